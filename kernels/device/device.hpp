// The device interface: memory, copies and launches, in order, for one host thread. CPU cores and
// a CUDA stream implement it, so all planning above it is shared.
//
// A kernel is a trivially copyable struct, listed in kernels/CMakeLists.txt, with
//   lanes()                            the team width that it wants on a GPU
//   scratch(arena)                     a team's arrays
//   operator()(team, item, scratch)    the body
#pragma once

#include <string>
#include <type_traits>

#include "kernels/core/arena.hpp"
#include "kernels/core/team.hpp"
#include "kernels/device/kernels.hpp"
#include "kernels/device/stop.hpp"
#include "nullnet/error.hpp"

namespace nullnet {

struct Limits {
  u32 processors = 1;  ///< Threads, or multiprocessors.
  std::size_t memory = 0;
  u32 lanes_per_processor = 1;
  u32 teams_per_processor = 1;
  std::size_t shared_per_team = 0;
  std::size_t shared_per_processor = 0;
  bool watchdog = false;  ///< It drives a display, and ends any kernel that runs for some seconds.

  bool is_gpu() const { return lanes_per_processor > 1; }
};

/// Launch shapes that tests and benchmarks set. None of them changes a result.
struct Tuning {
  u32 lanes = 0;  ///< A power of two from 32 to 512; 0 leaves it to each kernel.
  u32 solo_window = 128;
  bool use_shared = true;
  SetKind first_set = SetKind::matrix;  ///< Only for a GPU.
};

struct Launch {
  u32 items = 0;
  u32 teams = 0;
  u32 lanes = 0;
  bool shared = false;  ///< Whether the fast arrays are in shared memory.
  std::size_t fast_bytes = 0;
  std::size_t large_bytes = 0;
  char* scratch = nullptr;  ///< global_bytes() for each team: any fast arrays, then the large.

  std::size_t global_bytes() const { return (shared ? 0 : fast_bytes) + large_bytes; }
};

/// How far the running launch is. Without items, that is not known.
struct LaunchProgress {
  u32 launch = 0;  ///< Differs from one launch to the next.
  u32 done = 0;
  u32 items = 0;
};

struct OutOfMemory : Error {
  using Error::Error;
};

class Device;

/// Device memory that grows on demand. Growing loses the contents.
class Buffer {
 public:
  explicit Buffer(Device& device) : device_(device) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { release(); }

  /// Throws OutOfMemory.
  void* reserve(std::size_t bytes);
  void release();
  std::size_t bytes() const { return bytes_; }

 private:
  Device& device_;
  void* memory_ = nullptr;
  std::size_t bytes_ = 0;
};

class Device {
 public:
  Device(std::string name, const Limits& limits) : name_(std::move(name)), limits_(limits) {}
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  const std::string& name() const { return name_; }
  const Limits& limits() const { return limits_; }
  std::size_t free_memory() const { return limits_.memory - used_; }

  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  /// Waits for all earlier work, as largest() does.
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;
  virtual void zero(void* to, std::size_t bytes) = 0;
  virtual u32 largest(const u32* values, u32 count) = 0;
  /// May be called from any thread.
  virtual LaunchProgress progress() const { return {}; }

  /// Runs kernel(team, item, ...) for each item, with the teams' arrays in `scratch`. Throws
  /// Stopped once `stop` is set, and OutOfMemory if not even one team's arrays fit.
  template <class Kernel>
  void launch(const Kernel& kernel, u32 items, Buffer& scratch) {
    static_assert(std::is_trivially_copyable_v<Kernel>);
    static char nowhere;
    const u32 wanted = tuning.lanes != 0 ? tuning.lanes : kernel.lanes();
    Arena arena(&nowhere, &nowhere, limits_.is_gpu() ? wanted : 1, tuning.first_set);
    kernel.scratch(arena);
    if (items > 0) run(index_of<Kernel>(Kernels{}), &kernel, plan(arena, items, scratch));
    throw_if_stopped();
  }

  Tuning tuning;
  Stop stop;

 protected:
  void throw_if_stopped() {
    if (!stop.requested()) return;
    abandon();
    throw Stopped{};
  }

 private:
  friend class Buffer;

  /// Cuts short any kernels that are still running or queued, and waits for them.
  virtual void abandon() {}
  /// Null if the memory is not to be had.
  virtual void* allocate(std::size_t bytes) = 0;
  /// Waits for any work that may use the memory.
  virtual void release(void* memory) = 0;
  virtual void run(u32 kernel, const void* arguments, const Launch& launch) = 0;

  Launch plan(const Arena& arena, u32 items, Buffer& scratch);

  template <class Wanted, class First, class... Rest>
  static constexpr u32 index_of(KernelList<First, Rest...>) {
    if constexpr (std::is_same_v<Wanted, First>) {
      return 0;
    } else {
      return 1 + index_of<Wanted>(KernelList<Rest...>{});
    }
  }

  std::string name_;
  Limits limits_;
  std::size_t used_ = 0;
};

}  // namespace nullnet
