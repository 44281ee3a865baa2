// How the lanes of a warp part and meet again. Those at the lowest rank run, so lanes that are
// ahead wait wherever the others may still come.
#include "tests/ptx/warp.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace nullnet::ptx {

Warp::Warp(Block& block, u32 first_thread)
    : block_(&block),
      first_thread_(first_thread),
      registers_(std::make_unique_for_overwrite<Row[]>(block.launch.kernel.top.registers)) {
  std::iota(registers_[lane_index].begin(), registers_[lane_index].end(), 0);
  std::iota(registers_[thread_index].begin(), registers_[thread_index].end(), first_thread);
  registers_[block_size].fill(block.launch.threads);
  registers_[block_index].fill(block.index);
  BasicBlock& entry = block.launch.kernel.blocks.front();
  enqueue({&entry, entry.rank, all_lanes});
}

Mask Warp::where(Operand predicate, Mask mask) const {
  const Row& row = (*this)[predicate];
  u64 holds = 0;
  for (u64 lane = 0; lane < warp_lanes; ++lane) holds |= (row[lane] & 1) << lane;
  return holds & mask;
}

void Warp::run() {
  Launch& launch = block_->launch;
  banks_ = {registers_.get(), launch.module.constants()};
  try {
    while (!ready_.empty()) {
      // Now and then another warp takes over, or lanes go ahead of their turn.
      const u32 roll = launch.dice.below(16);
      if (roll == 1) return;
      const auto chosen = ready_.end() - 1 - (roll == 2 ? launch.dice.below(ready_.size()) : 0);
      const Group group = *chosen;
      ready_.erase(chosen);
      execute(*group.at, group.lanes);
    }
    if (meeting_.empty()) return;
    current_ = &meeting_.front().at->code.back();
    throw Fault("lanes wait for others in their mask, which never come");
  } catch (const Fault& fault) {
    const std::string other =
        fault.other == none ? "" : "; the other is " + launch.module.describe(fault.other);
    throw Fault(fmt::format("{}, by {}{}", fault.what(), launch.module.describe(current_->position),
                            other));
  }
}

void Warp::execute(BasicBlock& code, Mask mask) {
  code.executed = true;
  Counts& counts = block_->launch.counts;
  counts.instructions += code.code.size();
  counts.active_lanes += code.code.size() * std::popcount(mask);
  Mask ended = 0;
  for (const Instruction& in : code.code) {
    current_ = &in;
    Mask active = in.guard == Guard::always ? mask : where(in.predicate, mask);
    if (in.guard == Guard::if_false) active ^= mask;
    if (active == 0) continue;
    if (&in == &code.code.back() && code.ending != Ending::ordinary) {
      ended = active;
      end(code, active);
    } else {
      in.run(*this, in, active);
    }
  }
  follow(code, code.next, mask & ~ended);
}

void Warp::end(BasicBlock& code, Mask mask) {
  if (code.ending == Ending::branch) {
    follow(code, code.target, mask);
  } else if (code.ending == Ending::collective) {
    meet(code, mask);
  } else if (code.ending == Ending::barrier) {
    const Instruction& in = code.code.back();
    voted_ |= in.count == 3 && where(in.operands[2], mask) != 0;
    block_->arrive(code, std::popcount(mask));
  } else if (code.ending == Ending::call) {
    Row& callers = (*this)[code.function->caller];
    for_lanes(mask, [&](u32 lane) { callers[lane] = reinterpret_cast<u64>(&code); });
    BasicBlock& entry = code.function->blocks.front();
    enqueue({&entry, entry.rank, mask});
  } else if (code.ending == Ending::return_) {
    const Row& callers = (*this)[code.function->caller];
    for_lanes(mask, [&](u32 lane) {
      const auto& caller = *reinterpret_cast<const BasicBlock*>(callers[lane]);
      follow(caller, caller.next, 1U << lane);
    });
  }
}

void Warp::meet(BasicBlock& code, Mask mask) {
  const auto earlier = std::ranges::find(meeting_, &code, &Group::at);
  if (earlier != meeting_.end()) {
    mask |= earlier->lanes;
    meeting_.erase(earlier);
  }
  const Instruction& in = code.code.back();
  const Row& masks = (*this)[in.operands[in.count - 1]];
  Mask complete = 0;
  for_lanes(mask, [&](u32 lane) {
    const Mask members = masks[lane];
    if ((members >> lane & 1) == 0) throw Fault("a lane is not in its own mask");
    if ((members & ~mask) != 0) return;
    if (Mask(masks[std::countr_zero(members)]) != members)
      throw Fault("the masks of lanes disagree");
    complete |= 1U << lane;
  });
  if (complete != mask) meeting_.push_back({&code, 0, mask & ~complete});
  in.run(*this, in, complete);
  follow(code, code.next, complete);
}

void Warp::leave_barrier(BasicBlock& barrier, bool any_voted) {
  const Instruction& in = barrier.code.back();
  if (in.count == 3) (*this)[in.operands[0]].fill(any_voted);
  voted_ = false;
  follow(barrier, barrier.next, all_lanes);
}

void Warp::follow(const BasicBlock& from, BasicBlock* to, Mask mask) {
  if (mask == 0) return;
  if (to == nullptr) throw Fault("control runs off the end of a function");
  enqueue({to, to->rank > from.rank ? to->rank : to->rank_on_repeat, mask});
}

void Warp::enqueue(Group group) {
  auto place = ready_.end();
  while (place != ready_.begin() && place[-1].rank <= group.rank) --place;
  if (place != ready_.end() && place->rank == group.rank) {
    place->lanes |= group.lanes;
  } else {
    ready_.insert(place, group);
  }
}

}  // namespace nullnet::ptx
