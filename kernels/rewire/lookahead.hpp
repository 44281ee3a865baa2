// Whether each move leaves a graph connected, in time O(log^2 m) a move however long its paths are.
// It must be asked about every move that is kept, in their order.
//
// Proposals never look at the state, so the slots that coming attempts will touch are known, and
// this is dynamic connectivity offline (Eppstein 1994). Attempts are grouped into aligned blocks of
// 1, 2, 4, ... While a block lasts, the slots that it does not touch cannot change, and their ends
// are joined in a union-find. Entering half of a block joins those that only the other half
// touches; leaving it undoes these joins. So each attempt is read once for each size of block.
#pragma once

#include "kernels/core/forest.hpp"
#include "kernels/rewire/sweeps.hpp"

namespace nullnet {

class Lookahead {
 public:
  /// For graphs of up to `edges` edges, connected on their first `span` nodes.
  NN_INLINE Lookahead(Arena& arena, u32 span, u32 edges)
      : span_(span),
        top_level_(greater(detour_level + 1, bit_width(lesser(edges / 4, 1U << 19)))),
        touches_(arena.large<Touch>(2U << top_level_)),
        last_touch_(arena.large<u32>(edges)),
        parent_(arena.large<u32>(span)),
        size_(arena.large<u32>(span)),
        joined_(arena.large<u32>(span)),
        joins_at_(arena.large<u32>(top_level_ + 1)) {}

  /// For the chain's present graph, whatever it was before.
  NN_INLINE void start(const Schedule& schedule) {
    switches_ = schedule.switches;
    detours_ = schedule.detours;
    last_ = never;
  }

  /// With the move made, as attempt t. Ends in a barrier.
  template <class Team, class Set, u32 N>
  NN_INLINE bool allows(Team& team, const Chain<Set>& chain, const Move<N>&, u64 t) {
    // Reversing a 3-cycle disconnects nothing, but it changes a slot that was not foreseen.
    if (N > 1 && t < first_detour) {
      last_ = never;
      return true;
    }
    const u32 shared = bit_width(t ^ last_);
    last_ = t;
    if (shared > top_level_) plan(team, chain, t >> top_level_ << top_level_);
    const u32 place = t & ((1U << top_level_) - 1);
    return team.any(leads(team) &&
                    connected(chain, place, lesser(shared, top_level_), N > 1 ? detour_level : 0));
  }

 private:
  static constexpr u64 never = ~u64{0};
  static constexpr u32 detour_level = 2;
  static_assert(1U << detour_level == longest_move);

  /// Touches 2i and 2i + 1 are those of the i-th exchange in the largest block.
  struct Touch {
    u32 slot;
    u32 earlier, later;  ///< The nearest touches of the same slot, or `none`.
  };

  /// Enters the largest block, which starts at attempt `first`.
  template <class Team, class Set>
  NN_APART void plan(Team& team, const Chain<Set>& chain, u64 first) {
    const u32 slots = chain.proposer.slots;
    WordReader<Team> words(first < first_detour ? switches_ : detours_);
    for (u32 i : each(team, 1U << top_level_)) {
      const Exchange x = chain.proposer(words[first + i]);
      touches_[2 * i] = {x.p / 2, none, none};
      touches_[2 * i + 1] = {x.q / 2, none, none};
    }
    fill(team, last_touch_, slots, none);
    once(team, [&] {
      for (u32 k = 0; k < 2U << top_level_; ++k) {
        u32& last = last_touch_[touches_[k].slot];
        touches_[k].earlier = last;
        if (last != none) touches_[last].later = k;
        last = k;
      }
      joins_at_[top_level_] = joins_ = 0;
    });
    const Forest forest{parent_};
    sets_ = forest.components(team, span_, slots, [&](u32 slot) {
      return last_touch_[slot] == none ? chain.edge(slot) : Edge{0, 0};
    });
    for (u32 v : each(team, span_)) {
      forest.root(team, v);
      size_[v] = 1;
    }
    team.sync();
  }

  /// Goes from the block of 2^from attempts that has `place` in it to that of 2^to, and joins the
  /// slots of that too. On one lane.
  template <class Set>
  NN_INLINE bool connected(const Chain<Set>& chain, u32 place, u32 from, u32 to) {
    while (joins_ > joins_at_[from]) {
      const u32 v = joined_[--joins_];
      size_[parent_[v]] -= size_[v];
      parent_[v] = v;
    }
    for (u32 level = from; level-- > to;) {
      const u32 other_half = ((place >> level) ^ 1) << level;
      for (u32 k = 2 * other_half; k < 2 * (other_half + (1U << level)) && !whole(); ++k) {
        // The touch of a slot that is nearest to this half joins it, unless this half has one too.
        const u32 nearer = other_half > place ? touches_[k].earlier : touches_[k].later;
        if ((nearer ^ k) >> (level + 2) != 0) join(chain.edge(touches_[k].slot));
      }
      joins_at_[level] = joins_;
    }
    for (u32 k = 0; k < 2U << to; ++k) join(chain.edge(touches_[2 * place + k].slot));
    return whole();
  }

  NN_INLINE bool whole() const { return joins_ + 1 == sets_; }

  NN_INLINE u32 root(u32 v) const {
    while (parent_[v] != v) v = parent_[v];
    return v;
  }

  /// By size and without shortening paths, so that it can be undone.
  NN_INLINE void join(Edge e) {
    u32 small = root(e.source);
    u32 large = root(e.target);
    if (small == large) return;
    if (size_[large] < size_[small]) exchange(small, large);
    parent_[small] = large;
    size_[large] += size_[small];
    joined_[joins_++] = small;
  }

  u32 span_;
  u32 top_level_;
  Touch* touches_;
  u32* last_touch_;
  u32* parent_;
  u32* size_;
  u32* joined_;    ///< The roots that were hung from others, in order.
  u32* joins_at_;  ///< How many of them there were on entering the present block of each size.
  Stream switches_{}, detours_{};
  u64 last_ = never;  ///< The attempt that was last asked about.
  u32 sets_ = 0;      ///< On entering the largest block.
  u32 joins_ = 0;     ///< Since then. Only the leading lane knows.
};

}  // namespace nullnet
