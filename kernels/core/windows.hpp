// Takes the steps of a sequential random process, a window of them at a time, and leaves exactly
// the state that one step after another would. No result depends on the window's size.
//
// Step t must be a function of word t of a stream and of the state. A GPU's team judges one step
// per lane against the same state. A step is stale if an earlier one in the window writes something
// that it touches; the steps before the first stale one are committed together, and the next window
// starts there. One lane alone draws the window's words in vector registers, works out all its
// addresses ahead, and takes the steps in turn, working out afresh those whose operands changed.
//
// A process provides:
//   propose(t, word)                  a Proposal, without reading the state
//   fetch(proposal)                   its Operands: the few words of state that decide what else
//                                     it reads
//   address(proposal, operands)       the Addresses of the rest, by arithmetic alone
//   judge(team, proposal, addresses)  a step with a `verdict`; it only reads
//   names(step, addresses)            the Names of all that the step touches (claims.hpp)
//   commit(team, step)                carries out an accepted step
//   together(team, t, proposal)       the whole team takes a step that one lane cannot judge
//   cached(), warm(addresses)         for prefetching
//   Pair                              the type of the words in Operands and Addresses
#pragma once

#include "kernels/core/claims.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/team.hpp"

namespace nullnet {

enum class Verdict : u8 { refuse, accept, together };

inline constexpr u32 max_solo_window = 128;

/// A state of up to this size stays in a core's own cache, and prefetching would only cost time.
inline constexpr u64 cache_bytes = 768 << 10;

/// Windows of about the square root of m steps have about one clash among m edges. From 8,192
/// edges only a few chains fit a multiprocessor's shared memory, and each brings four warps.
NN_INLINE u32 window_lanes(u32 edges) {
  const u32 fewest = edges < 8192 ? warp_lanes : 4 * warp_lanes;
  return lesser(max_lanes, greater(fewest, root_above(edges) / 2));
}

/// A window's structs of `Word`s, stored field by field so that loops over them vectorise.
template <class T, class Word>
class Columns {
 public:
  NN_INLINE T operator[](u64 i) const {
    Row row;
    for (u32 k = 0; k < width; ++k) row.words[k] = columns_[k][i];
    return __builtin_bit_cast(T, row);
  }

  NN_INLINE void set(u64 i, const T& value) {
    const Row row = __builtin_bit_cast(Row, value);
    for (u32 k = 0; k < width; ++k) columns_[k][i] = row.words[k];
  }

 private:
  static constexpr u32 width = sizeof(T) / sizeof(Word);  // NOLINT(bugprone-sizeof-expression)
  struct Row {
    Word words[width];
  };

  alignas(64) Word columns_[width][max_solo_window];
};

template <class Team, class Process>
NN_INLINE u64 run_in_turn(Team& team, Stream stream, u64 t, u64 end, Process& process) {
  constexpr u64 steps_ahead = 16;
  u64 words[max_solo_window + 64];
  Columns<typename Process::Proposal, u32> proposals;
  Columns<typename Process::Operands, typename Process::Pair> operands;
  Columns<typename Process::Addresses, typename Process::Pair> addresses;
  u64 accepted = 0;
  while (t < end) {
    const u64 count = lesser<u64>(lesser(team.window(), max_solo_window), end - t);
    const u32 odd = t % 2;
    team.draw_words(stream, t - odd, count + odd, words);
    for (u64 i = 0; i < count; ++i) proposals.set(i, process.propose(t + i, words[odd + i]));
    for (u64 i = 0; i < count; ++i) operands.set(i, process.fetch(proposals[i]));
    for (u64 i = 0; i < count; ++i) addresses.set(i, process.address(proposals[i], operands[i]));
    const u64 cold = process.cached() ? 0 : count;
    for (u64 i = 0; i < lesser(cold, steps_ahead); ++i) process.warm(addresses[i]);
    for (u64 i = 0; i < count; ++i) {
      if (i + steps_ahead < cold) process.warm(addresses[i + steps_ahead]);
      auto current = process.fetch(proposals[i]);
      if (__builtin_expect(!(current == operands[i]), 0))
        addresses.set(i, process.address(proposals[i], current));
      auto step = process.judge(team, proposals[i], addresses[i]);
      if (step.verdict == Verdict::accept) {
        process.commit(team, step);
        ++accepted;
      } else if (step.verdict == Verdict::together) {
        accepted += process.together(team, t + i, proposals[i]);
      }
    }
    t += count;
  }
  return accepted;
}

template <class Team, class Process>
NN_INLINE u64 run_at_once(Team& team, Claims claims, Stream stream, u64 t, u64 end,
                          Process& process) {
  u64 accepted = 0;
  claims.clear(team);
  team.sync();
  // Steps far beyond where windows end would only slow the search for the first stale one, so a
  // window has about twice as many steps as the last few committed.
  u32 reach = team.size();
  while (t < end) {
    // Lanes past the window repeat its last step, and never commit it.
    const u32 count = lesser<u64>(end - t, lesser(reach, team.size()));
    const u64 mine = t + lesser(team.lane(), count - 1);
    const auto proposal = process.propose(mine, stream.word(mine));
    const auto addresses = process.address(proposal, process.fetch(proposal));
    const auto step = process.judge(team, proposal, addresses);
    const bool writes = step.verdict == Verdict::accept && team.lane() < count;
    const WindowEnd wanted = step.verdict == Verdict::together && team.lane() < count
                                 ? WindowEnd::at(team.lane())
                                 : WindowEnd::before(count);
    const WindowEnd stop = claims.settle(team, process.names(step, addresses), writes, wanted);

    if (writes && team.lane() < stop.lane()) {
      process.commit(team, step);
      ++accepted;
    }
    claims.clear(team);
    team.sync();
    t += stop.lane();
    reach = reach / 2 + stop.lane() + 2;
    if (stop.is_at()) {
      const bool taken = process.together(team, t, process.propose(t, stream.word(t)));
      accepted += taken && leads(team);
      team.sync();
      ++t;
    }
  }
  return team.sum(accepted);
}

/// Takes the steps from `first` up to `end` and returns how many were accepted. Starts and ends
/// with a barrier. The process is copied, so that its fields can stay in registers.
template <class Team, class Process>
NN_BODY u64 run_windows(Team& team, Claims claims, Stream stream, u64 first, u64 end,
                        Process process) {
  if constexpr (Team::solo) {
    return run_in_turn(team, stream, first, end, process);
  } else {
    return run_at_once(team, claims, stream, first, end, process);
  }
}

}  // namespace nullnet
