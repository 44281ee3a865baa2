#include "host/engine/pipeline/workspace.hpp"

#include <algorithm>

namespace nullnet {

void Workspace::begin(u32 graphs) {
  graphs_ = graphs;
  taken_ = 0;
  footprint_ = 0;
}

void Workspace::release() {
  scratch_.release();
  arrays_.clear();
  constants_.clear();
}

void* Workspace::take(std::size_t bytes) {
  if (taken_ == arrays_.size()) arrays_.emplace_back(*device_);
  Buffer& buffer = arrays_[taken_++];
  footprint_ += bytes;
  // Generated graphs differ a little in size from batch to batch.
  const bool regrows = buffer.bytes() > 0 && bytes > buffer.bytes();
  return buffer.reserve(std::max<std::size_t>(1, regrows ? bytes + bytes / 8 : bytes));
}

void* Workspace::copy_of(std::shared_ptr<const void> owner, const void* data, std::size_t bytes) {
  if (!device_->limits().is_gpu()) return const_cast<void*>(data);
  Buffer& buffer = constants_.try_emplace(std::move(owner), *device_).first->second;
  const bool is_new = buffer.bytes() == 0;
  void* memory = buffer.reserve(bytes);
  if (is_new) device_->upload(memory, data, bytes);
  return memory;
}

Parts Workspace::parts(u32 lanes, u32 most) const {
  const Limits& limits = device_->limits();
  const u32 teams = limits.processors * std::max(1U, limits.lanes_per_processor / lanes);
  const u32 wanted = divide_up(items_per_team.value_or(teams == 1 ? 1 : 4) * teams, graphs_);
  return {std::clamp(wanted, 1U, std::max(1U, most))};
}

}  // namespace nullnet
