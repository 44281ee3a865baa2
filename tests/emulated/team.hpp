// The emulated team: the CUDA team's primitives on a Block of fibers.
#pragma once

#include "kernels/core/wide.hpp"
#include "tests/emulated/device.hpp"

namespace nullnet::emulated {

class Team : public WideTeam<Team> {
 public:
  Team(const Task& task, u32 lane)
      : task_(task), block_(*task.block), lane_(lane), size_(task.lanes) {}

  u32 lane() const { return lane_; }
  u32 size() const { return size_; }
  u32* counter(u32 slot) const { return task_.counters + slot; }
  bool stopped(Site site = Site::here()) const {
    return any(lane_ == 0 && task_.stop->requested(), site);
  }

  void sync(Site site = Site::here()) const {
    if (!task_.probe->skips(site, lane_)) block_.meet(Meeting::barrier, size_, 0, 0, site);
  }

  // clang-format off
  template <class T> T sum(T x, Site site = Site::here()) const { return T(all(Meeting::sum, x, site).value); }
  template <class T> T min(T x, Site site = Site::here()) const { return T(all(Meeting::min, x, site).value); }
  template <class T> T max(T x, Site site = Site::here()) const { return T(all(Meeting::max, x, site).value); }
  bool any(bool x, Site site = Site::here()) const { return max(u32{x}, site) != 0; }
  // clang-format on

  u32 scan(u32 x, u32& total, Site site = Site::here()) const {
    const Answer answer = all(Meeting::sum, x, site);
    total = u32(answer.value);
    return u32(answer.before);
  }

  u32 ballot(bool x, u32 width, Site site = Site::here()) const {
    return block_.meet(Meeting::ballot, width, x, 0, site).value;
  }

  template <class T>
  T shuffle_xor(T x, u32 gap, u32 width, Site site = Site::here()) const {
    if constexpr (std::is_floating_point_v<T>) {
      return double_of(shuffle_xor(bits_of(x), gap, width, site));
    } else {
      return T(block_.meet(Meeting::shuffle, width, x, gap, site).value);
    }
  }

  // clang-format off
  template <class T> T load(const T* at) const { T x; __atomic_load(jostled(at), &x, __ATOMIC_RELAXED); return x; }
  void load_pair(const double* at, double& first, double& second) const { first = load(at); second = load(at + 1); }
  template <class T> void store(T* at, T x) const { __atomic_store(jostled(at), &x, __ATOMIC_RELAXED); }
  template <class T> T add(T* at, T x) const { return __atomic_fetch_add(jostled(at), x, __ATOMIC_RELAXED); }
  template <class T> T bit_or(T* at, T x) const { return __atomic_fetch_or(jostled(at), x, __ATOMIC_RELAXED); }
  void bit_xor(u32* at, u32 x) const { __atomic_fetch_xor(jostled(at), x, __ATOMIC_RELAXED); }
  // No other lane runs between the load and the store.
  u32 min_into(u32* at, u32 x) const { const u32 old = load(at); __atomic_store_n(at, lesser(old, x), __ATOMIC_RELAXED); return old; }
  void max_into(u64* at, u64 x) const { __atomic_store_n(at, greater(load(at), x), __ATOMIC_RELAXED); }
  // clang-format on

  template <class T>
  T swap_if(T* at, T expected, T x) const {
    __atomic_compare_exchange_n(jostled(at), &expected, x, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
    return expected;
  }

 private:
  Answer all(Meeting what, u64 x, Site site) const { return block_.meet(what, size_, x, 0, site); }

  template <class T>
  T* jostled(T* at) const {
    block_.jostle();
    return at;
  }

  const Task& task_;
  Block& block_;
  u32 lane_;
  u32 size_;
};

template <class Kernel>
void run(const void* arguments, const Task& task) {
  task.block->run(task.lanes, [&](u32 lane) {
    const Kernel kernel = *static_cast<const Kernel*>(arguments);
    Arena arena(task.fast, task.large, task.lanes);
    const auto scratch = kernel.scratch(arena);
    Team team(task, lane);
    for (u32 item = task.first_item; item < task.items && !team.stopped(); item += task.teams) {
      kernel(team, item, scratch);
    }
  });
}

}  // namespace nullnet::emulated
