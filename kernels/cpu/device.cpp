#include "kernels/cpu/device.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <thread>

#include "kernels/cpu/entry.hpp"

namespace nullnet {
namespace {

using Entry = void (*)(const void*, const CpuTask&);

template <class... Kernel>
Entry entry_of(KernelList<Kernel...>, [[maybe_unused]] Simd level, u32 kernel) {
#ifdef NN_HAS_AVX
  if (level == Simd::avx512) return std::array{&avx512::run<Kernel>...}[kernel];
  if (level == Simd::avx2) return std::array{&avx2::run<Kernel>...}[kernel];
#endif
  return std::array{&baseline::run<Kernel>...}[kernel];
}

class CpuDevice final : public Device {
 public:
  CpuDevice(Simd level, unsigned threads, std::size_t memory)
      : Device(std::string("cpu (") + name_of(level) + ")",
               {.processors = threads, .memory = memory}),
        level_(level) {}

  void upload(void* to, const void* from, std::size_t bytes) override {
    std::copy_n(static_cast<const char*>(from), bytes, static_cast<char*>(to));
  }
  void download(void* to, const void* from, std::size_t bytes) override { upload(to, from, bytes); }
  void zero(void* to, std::size_t bytes) override { std::fill_n(static_cast<char*>(to), bytes, 0); }
  u32 largest(const u32* values, u32 count) override {
    return *std::max_element(values, values + count);
  }

  LaunchProgress progress() const override {
    const std::lock_guard lock(mutex_);
    // Each team has taken one item that it has not finished.
    const u32 taken = __atomic_load_n(&next_item_, __ATOMIC_RELAXED);
    return {launches_, std::min(taken - std::min(taken, running_.teams), running_.items),
            running_.items};
  }

 private:
  void* allocate(std::size_t bytes) override {
    // Kernels jump about in large arrays, where small pages would cost a TLB miss a step.
    constexpr std::size_t huge_page = 2 << 20;
    const std::size_t alignment = bytes >= huge_page ? huge_page : Arena::alignment;
    bytes = divide_up(bytes, alignment) * alignment;
    void* memory = std::aligned_alloc(alignment, bytes);
    if (memory != nullptr && alignment == huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
  }

  void release(void* memory) override { std::free(memory); }

  void run(u32 kernel, const void* arguments, const Launch& launch) override {
    const Entry entry = entry_of(Kernels{}, level_, kernel);
    {
      const std::lock_guard lock(mutex_);
      ++launches_;
      running_ = launch;
      next_item_ = 0;
    }
    const auto work = [&](u32 team) {
      char* fast = launch.scratch + team * launch.global_bytes();
      entry(arguments, {.items = launch.items,
                        .next_item = &next_item_,
                        .fast = fast,
                        .large = fast + launch.fast_bytes,
                        .window = tuning.solo_window,
                        .alone = launch.teams == 1,
                        .stop = &stop});
    };
    std::vector<std::jthread> threads;
    for (u32 team = 1; team < launch.teams; ++team) threads.emplace_back(work, team);
    work(0);
  }

  Simd level_;
  mutable std::mutex mutex_;
  u32 launches_ = 0;
  Launch running_;
  u32 next_item_ = 0;
};

}  // namespace

const char* name_of(Simd level) {
  return std::array{"baseline", "avx2", "avx512"}[static_cast<u32>(level)];
}

std::vector<Simd> simd_levels() {
  std::vector<Simd> levels{Simd::baseline};
#ifdef NN_HAS_AVX
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
    levels.push_back(Simd::avx2);
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vpopcntdq")) {
      levels.push_back(Simd::avx512);
    }
  }
#endif
  if (const char* wanted = std::getenv("NULLNET_SIMD")) {
    while (!levels.empty() && std::strcmp(name_of(levels.back()), wanted) != 0) levels.pop_back();
    if (levels.empty()) {
      throw InputError(std::string("NULLNET_SIMD is '") + wanted +
                       "', which is not a level that this processor has (baseline, avx2, avx512)");
    }
  }
  return levels;
}

std::unique_ptr<Device> open_cpu(Simd level, unsigned threads, std::size_t memory) {
  return std::make_unique<CpuDevice>(level, threads, memory);
}

}  // namespace nullnet
