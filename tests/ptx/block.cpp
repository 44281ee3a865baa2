// Blocks: their memory, their barriers, and the turns that they take.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "tests/ptx/warp.hpp"

namespace nullnet::ptx {
namespace {

/// More would find no more races, and each has megabytes of registers.
constexpr std::size_t blocks_at_once = 4;

constexpr u64 instructions_at_once = 100'000;

}  // namespace

Block::Block(Launch& launch, u32 index)
    : launch(launch),
      index(index),
      local_(launch.threads * launch.kernel.top.local_bytes, std::byte{0xA5}) {
  for (const Variable& variable : launch.kernel.shared) {
    shared_.resize((variable.address >> variable_bits) + 1);
    shared_.back() = std::make_unique<Region>(
        variable.bytes == 0 ? launch.dynamic_bytes : variable.bytes, launch.settings.checks != 0);
  }
  for (u32 thread = 0; thread < launch.threads; ++thread) {
    for (std::size_t i = 0; i < launch.arguments.size(); ++i) {
      const auto [address, bytes] = launch.kernel.parameters[i];
      std::memcpy(local(thread, address, bytes), launch.arguments[i].data(), bytes);
    }
    if (thread % warp_lanes == 0) warps_.emplace_back(*this, thread);
  }
}

bool Block::advance() {
  epoch = ++launch.clock;
  while (std::ranges::any_of(warps_, &Warp::can_run)) {
    const u32 first = launch.dice.below(warps_.size());
    for (u32 w = 0; w < warps_.size(); ++w) warps_[(first + w) % warps_.size()].run();
  }
  if (barrier_ == nullptr) return false;
  if (arrived_ != launch.threads) {
    throw Fault("some threads exit while others wait at " +
                launch.module.describe(barrier_->code.back().position));
  }
  const bool any_voted = std::ranges::any_of(warps_, &Warp::voted);
  for (Warp& warp : warps_) warp.leave_barrier(*barrier_, any_voted);
  barrier_ = nullptr;
  arrived_ = 0;
  ++launch.counts.barriers;
  return true;
}

void Block::arrive(BasicBlock& barrier, u32 threads) {
  if (barrier_ != nullptr && barrier_ != &barrier)
    throw Fault("threads wait at different barriers", barrier_->code.back().position);
  barrier_ = &barrier;
  arrived_ += threads;
}

Region& Block::global_region(u64 address, u32 bytes) const {
  Region& region = launch.heap.region(launch.device, address);
  if (address >> window_bits == launch.scratch >> window_bits) {
    const u64 own = launch.scratch + index * launch.scratch_per_block;
    if (address < own || address + bytes > own + launch.scratch_per_block)
      throw Fault("an access out of the bounds of its block's scratch");
  }
  return region;
}

Region& Block::shared_region(u32 address) const {
  const u32 variable = address >> variable_bits;
  if (variable >= shared_.size() || !shared_[variable])
    throw Fault(fmt::format("{:#x} is no shared address", address));
  return *shared_[variable];
}

std::byte* Block::local(u32 thread, u32 address, u32 bytes) {
  const u32 frame = launch.kernel.top.local_bytes;
  const u64 offset = address - local_base;
  if (offset + bytes > frame) throw Fault(fmt::format("{:#x} is no local address", address));
  return &local_[thread * frame + offset];
}

bool Grid::advance() {
  if (started_ == 0) {
    launch_.epoch = ++launch_.clock;
    if (launch_.scratch_per_block > 0)
      launch_.heap.region(launch_.device, launch_.scratch).forget_before(launch_.epoch);
  }
  const u64 enough = launch_.counts.instructions + instructions_at_once;
  while (launch_.counts.instructions < enough) {
    while (started_ < launch_.blocks && running_.size() < blocks_at_once)
      running_.push_back(std::make_unique<Block>(launch_, started_++));
    if (running_.empty()) return true;
    turn_ = (turn_ + 1 + launch_.dice.below(blocks_at_once)) % running_.size();
    if (!running_[turn_]->advance()) running_.erase(running_.begin() + turn_);
  }
  return false;
}

}  // namespace nullnet::ptx
