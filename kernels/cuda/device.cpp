#include "kernels/cuda/device.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <mutex>
#include <thread>

#include "kernels/cuda/entry.hpp"

namespace nullnet {
namespace {

/// Room for CudaTeam::Storage, which counts against a block's shared memory.
constexpr std::size_t static_shared = 1024;

void check(cudaError_t status, const std::string& doing) {
  if (status != cudaSuccess)
    throw Error("CUDA failed " + doing + ": " + cudaGetErrorString(status));
}

template <class... Kernel>
const void* function_of(KernelList<Kernel...>, u32 kernel, bool shared) {
  return std::array{&cuda_function<Kernel>...}[kernel](shared);
}

struct Owner {
  // A failure here has nobody to go to, and any real fault was reported by the call that met it.
  void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
  void operator()(void* memory) const { cudaFree(memory); }
};
using OwnedStream = std::unique_ptr<CUstream_st, Owner>;

OwnedStream new_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "to create a stream");
  return OwnedStream(stream);
}

template <class T>
std::unique_ptr<T, Owner> new_array(std::size_t count) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, count * sizeof(T)), "to allocate");
  return std::unique_ptr<T, Owner>(static_cast<T*>(memory));
}

std::string driver_complaint() {
  constexpr int built = CUDART_VERSION / 1000;
  const std::string needed = "this build, with CUDA " + std::to_string(built) + ", needs " +
                             (built == 12   ? "version 525 or later"
                              : built == 13 ? "version 580 or later"
                                            : "a version that supports it");
  int supported = 0;
  cudaDriverGetVersion(&supported);
  if (supported == 0) return "no NVIDIA driver is installed; " + needed;
  return "the NVIDIA driver supports only CUDA " + std::to_string(supported / 1000) + "." +
         std::to_string(supported % 1000 / 10) + "; " + needed;
}

class CudaDevice final : public Device {
 public:
  CudaDevice(int ordinal, const std::string& name, const Limits& limits)
      : Device("cuda (" + name + ")", limits), ordinal_(ordinal) {
    zero(queue_.get(), sizeof(CudaQueue));
    zero(stop_flag_.get(), sizeof(u32));
  }

  // Copies from pageable memory return once the source may be reused.
  void upload(void* to, const void* from, std::size_t bytes) override {
    if (bytes == 0) return;
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream()), "to upload");
  }

  void download(void* to, const void* from, std::size_t bytes) override {
    wait();
    if (bytes == 0) return;
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream()), "to download");
    check(cudaStreamSynchronize(stream()), "to download");
  }

  void zero(void* to, std::size_t bytes) override {
    if (bytes > 0) check(cudaMemsetAsync(to, 0, bytes, stream()), "to clear memory");
  }

  u32 largest(const u32* values, u32 count) override {
    wait();
    cudaStream_t running = stream();
    try {
      return cuda_largest(values, count, reduction_.get(), running);
    } catch (const std::exception& failure) {  // Thrust has exceptions of its own.
      throw Error(std::string("CUDA failed to find a largest value: ") + failure.what());
    }
  }

  LaunchProgress progress() const override {
    const std::lock_guard lock(progress_mutex_);
    return progress_;
  }

 private:
  /// The current device is a property of the calling thread, which changes between batches.
  cudaStream_t stream() const {
    check(cudaSetDevice(ordinal_), "to select a device");
    return stream_.get();
  }

  /// Waits for the stream. It polls, so that a request to stop reaches kernels that are running.
  cudaError_t finish() {
    cudaError_t status = cudaSetDevice(ordinal_);
    if (status != cudaSuccess) return status;
    auto noted = std::chrono::steady_clock::now();
    while ((status = cudaStreamQuery(stream_.get())) == cudaErrorNotReady && !stop.requested()) {
      std::this_thread::sleep_for(std::chrono::microseconds(50));
      const auto now = std::chrono::steady_clock::now();
      if (now - noted < std::chrono::milliseconds(100)) continue;
      noted = now;
      CudaQueue queue{};
      cudaMemcpyAsync(&queue, queue_.get(), sizeof queue, cudaMemcpyDeviceToHost, side_.get());
      cudaStreamSynchronize(side_.get());
      note_progress(queue);
    }
    note_progress({});
    return status == cudaErrorNotReady ? interrupt() : status;
  }

  /// Each team has taken one item that it has not finished.
  void note_progress(const CudaQueue& queue) {
    const auto [serial, items, teams] = queue.running;
    const std::lock_guard lock(progress_mutex_);
    progress_ = {serial, std::min(items, std::max(queue.next_item, teams) - teams), items};
  }

  /// Raises the flag that kernels watch until all have ended. Faults are sticky, so the last call
  /// reports any.
  cudaError_t interrupt() {
    const u32 one = 1;
    cudaMemcpyAsync(stop_flag_.get(), &one, sizeof one, cudaMemcpyHostToDevice, side_.get());
    cudaStreamSynchronize(side_.get());
    cudaMemsetAsync(stop_flag_.get(), 0, sizeof one, stream_.get());
    return cudaStreamSynchronize(stream_.get());
  }

  void wait() {
    check(finish(), "in a kernel");
    throw_if_stopped();
  }

  void abandon() override { check(finish(), "in a kernel"); }

  void* allocate(std::size_t bytes) override {
    stream();
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();  // Not sticky: clear it, and let the caller ask for less.
      return nullptr;
    }
    check(status, "to allocate");
    return memory;
  }

  // Called from destructors. A fault is sticky, so the next checked call reports it.
  void release(void* memory) override {
    finish();
    cudaFree(memory);
  }

  void run(u32 kernel, const void* arguments, const Launch& launch) override {
    const std::string doing = std::string("to launch ") + kernel_names[kernel];
    const void* function = function_of(Kernels{}, kernel, launch.shared);
    zero(queue_.get(), sizeof(CudaQueue));
    // Always the most there is: the attribute is shared with the other streams' threads.
    check(cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(limits().shared_per_team)),
          doing);
    CudaTask task{.launch = {++launches_, launch.items, launch.teams},
                  .queue = queue_.get(),
                  .stop = stop_flag_.get(),
                  .scratch = launch.scratch,
                  .fast_bytes = launch.fast_bytes,
                  .global_bytes = launch.global_bytes(),
                  .shared = launch.shared,
                  .first_set = tuning.first_set};
    std::array<void*, 2> parameters{const_cast<void*>(arguments), &task};
    check(cudaLaunchKernel(function, dim3(launch.teams), dim3(launch.lanes), parameters.data(),
                           launch.shared ? launch.fast_bytes : 0, stream()),
          doing);
  }

  int ordinal_;
  OwnedStream stream_ = new_stream();
  OwnedStream side_ = new_stream();
  std::unique_ptr<CudaQueue, Owner> queue_ = new_array<CudaQueue>(1);
  std::unique_ptr<u32, Owner> stop_flag_ = new_array<u32>(1);
  std::unique_ptr<char, Owner> reduction_ = new_array<char>(reduction_bytes);
  u32 launches_ = 0;
  mutable std::mutex progress_mutex_;
  LaunchProgress progress_;
};

}  // namespace

bool cuda_built() { return true; }

CudaCensus cuda_census() {
  int devices = 0;
  const cudaError_t status = cudaGetDeviceCount(&devices);
  if (status == cudaErrorInsufficientDriver) return {0, driver_complaint()};
  if (status != cudaSuccess) return {0, cudaGetErrorString(status)};
  return {devices, devices == 0 ? "no CUDA device" : ""};
}

std::unique_ptr<Device> open_cuda(int ordinal, unsigned sharers) {
  check(cudaSetDevice(ordinal), "to select device " + std::to_string(ordinal));
  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, ordinal), "to describe the device");
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, function_of(Kernels{}, 0, true)),
        std::string("to load this build's code on the ") + card.name);
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "to measure free memory");
  int watchdog = 0;
  check(cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, ordinal),
        "to describe the device");
  // Kernels use 64 registers a lane or so; more blocks than that allows would only wait.
  const int lanes = std::min(card.maxThreadsPerMultiProcessor, card.regsPerMultiprocessor / 64);
  return std::make_unique<CudaDevice>(
      ordinal, card.name,
      Limits{.processors = static_cast<u32>(card.multiProcessorCount),
             .memory = free / 5 * 4 / sharers,
             .lanes_per_processor = static_cast<u32>(lanes),
             .teams_per_processor = static_cast<u32>(card.maxBlocksPerMultiProcessor),
             .shared_per_team = card.sharedMemPerBlockOptin - static_shared,
             .shared_per_processor = card.sharedMemPerMultiprocessor,
             .watchdog = watchdog != 0});
}

}  // namespace nullnet
