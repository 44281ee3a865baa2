// The interpreted computer: its code, its devices' memory and their streams. Work is done only
// while the host waits for it or asks about it, so a missing wait shows.
#pragma once

#include <cuda_runtime_api.h>

#include <deque>
#include <functional>
#include <list>
#include <mutex>

#include "tests/ptx/warp.hpp"

/// What a cudaStream_t points to. A task returns true once it is complete.
struct CUstream_st {
  int device;
  std::deque<std::function<bool()>> tasks;
};

namespace nullnet::ptx {

/// The code of one source file.
class Binary {
 public:
  explicit Binary(const void* wrapper) : wrapper_(wrapper) {}

  bool loaded() const { return module_ != nullptr; }
  Module& module();

 private:
  const void* wrapper_;
  std::unique_ptr<Module> module_;
};

struct Kernel {
  Binary* binary;
  std::string name;
  std::map<int, u32> dynamic_bytes_allowed;  ///< By device, where it has been raised.

  Function& function() const { return binary->module().decoded(name); }
  u32 static_bytes() const;
};

struct Machine {
  Machine();
  /// Prints the counts and notes the coverage, if the settings ask for that.
  ~Machine();

  /// Queues a launch, or says why a GPU would not.
  cudaError_t launch(Kernel& kernel, dim3 grid, dim3 block, void** arguments, u32 dynamic_bytes,
                     CUstream_st& stream);

  /// Does some of a stream's work. True if none is left.
  bool advance(CUstream_st& stream);

  /// Reports a fault, and drops the device's work.
  void fail(int device, const std::string& what);

  std::mutex mutex;
  Settings settings;
  std::list<Binary> binaries;
  std::map<const void*, Kernel> kernels;  ///< By the host function that stands for each.
  std::list<CUstream_st> streams;
  Heap heap;
  std::map<int, std::string> faults;  ///< By device.
  std::map<std::string, Counts> counts;

 private:
  Dice dice_{0};
  u64 dice_seed_ = 0;
  u32 clock_ = 1;
};

Machine& machine();

/// The name of a function's file in the folder of coverage. It changes whenever its code does.
std::string coverage_key(const Function& function);

}  // namespace nullnet::ptx
