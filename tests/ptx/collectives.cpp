// The instructions that exchange registers among the lanes named in their last operand. A handler
// is called once all of those lanes have arrived.
#include <algorithm>

#include "tests/ptx/instructions.hpp"
#include "tests/ptx/warp.hpp"

namespace nullnet::ptx {
namespace {

/// Sets each lane's result to compute(lane, members), once all have read their sources.
template <class Compute>
void exchange_among(Warp& warp, const Instruction& in, Mask mask, Compute compute) {
  const Row& members = warp[in.operands[in.count - 1]];
  Row results;
  for_lanes(mask, [&](u32 lane) { results[lane] = compute(lane, Mask(members[lane])); });
  Row& result = warp[in.operands[0]];
  for_lanes(mask, [&](u32 lane) { result[lane] = results[lane]; });
}

enum class Shuffle { up, down, butterfly, index };

/// The fourth operand has the bits of a lane that name its segment, above a limit within that. A
/// lane whose source is past the limit keeps its own value, and its flag says so.
template <Shuffle Mode>
void shuffle(Warp& warp, const Instruction& in, Mask mask) {
  exchange_among(warp, in, mask, [&](u32 own, Mask members) {
    const int lane = static_cast<int>(own);
    const int step = static_cast<int>(warp[in.operands[2]][own] % warp_lanes);
    const u64 bounds = warp[in.operands[3]][own];
    const int segment_bits = static_cast<int>((bounds >> 8) % warp_lanes);
    const auto in_segment = [&](int place) {
      return (lane & segment_bits) | (place & ~segment_bits);
    };
    const int limit = in_segment(static_cast<int>(bounds % warp_lanes));
    const int wanted = Mode == Shuffle::up          ? lane - step
                       : Mode == Shuffle::down      ? lane + step
                       : Mode == Shuffle::butterfly ? lane ^ step
                                                    : in_segment(step);
    const bool inside = Mode == Shuffle::up ? wanted >= limit : wanted <= limit;
    const int source = inside ? wanted : lane;
    if ((members >> source & 1) == 0) throw Fault("a shuffle reads a lane outside its mask");
    warp[in.flag][own] = inside;
    return warp[in.operands[1]][source];
  });
}

/// The handler that gives a lane F(the members whose predicate holds, the members).
template <class F>
Handler vote(F) {
  return [](Warp& warp, const Instruction& in, Mask mask) {
    const Mask ayes = warp.where(in.operands[1], mask);
    exchange_among(warp, in, mask, [&](u32, Mask members) { return F{}(ayes & members, members); });
  };
}

/// The handler that folds the members' values with F.
template <class F>
Handler reduction(F) {
  return [](Warp& warp, const Instruction& in, Mask mask) {
    const Row& values = warp[in.operands[1]];
    Mask folded = 0;
    u32 result = 0;
    exchange_among(warp, in, mask, [&](u32, Mask members) {
      if (members == folded) return result;
      folded = members;
      result = values[std::countr_zero(members)];
      for_lanes(members & (members - 1), [&](u32 lane) { result = F{}(result, values[lane]); });
      return result;
    });
  };
}

}  // namespace

void add_collectives(Handlers& h) {
  h.add("shfl.sync.up", {"b32"}, shuffle<Shuffle::up>);
  h.add("shfl.sync.down", {"b32"}, shuffle<Shuffle::down>);
  h.add("shfl.sync.bfly", {"b32"}, shuffle<Shuffle::butterfly>);
  h.add("shfl.sync.idx", {"b32"}, shuffle<Shuffle::index>);
  h.add("vote.sync.ballot", {"b32"}, vote([](Mask ayes, Mask) { return ayes; }));
  h.add("vote.sync.any", {"pred"}, vote([](Mask ayes, Mask) { return ayes != 0; }));
  h.add("vote.sync.all", {"pred"}, vote([](Mask ayes, Mask members) { return ayes == members; }));
  h.add("redux.sync.add", {"u32", "s32"}, reduction([](u32 a, u32 b) { return a + b; }));
  h.add("redux.sync.min", {"u32"}, reduction([](u32 a, u32 b) { return std::min(a, b); }));
  h.add("redux.sync.max", {"u32"}, reduction([](u32 a, u32 b) { return std::max(a, b); }));
}

}  // namespace nullnet::ptx
