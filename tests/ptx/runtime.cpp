// The calls of the CUDA runtime that the project and Thrust make. Any other fails to link.
#include <algorithm>
#include <chrono>
#include <cstring>
#include <thread>
#include <utility>

#include "tests/ptx/machine.hpp"

using namespace nullnet;
using namespace nullnet::ptx;

namespace {

constexpr int threads_per_processor = 2048;

thread_local int current_device = 0;
thread_local cudaError_t last_error = cudaSuccess;

/// Runs a call on the current device, alone, and keeps its error as the runtime does.
template <class Call>
cudaError_t on_device(Call call) {
  Machine& m = machine();
  const std::lock_guard lock(m.mutex);
  cudaError_t status = cudaErrorLaunchFailure;
  try {
    if (!m.faults.contains(current_device)) status = call(m);
  } catch (const std::exception& fault) {
    m.fail(current_device, fault.what());
  }
  if (status != cudaSuccess && status != cudaErrorNotReady) last_error = status;
  return status;
}

/// The stream must be a live one of the current device. The default stream is not, because it
/// would make the others wait.
template <class Call>
cudaError_t on_stream(cudaStream_t stream, Call call) {
  return on_device([&](Machine& m) {
    const bool live = std::ranges::any_of(m.streams, [&](auto& one) { return &one == stream; });
    return live && stream->device == current_device ? call(m) : cudaErrorInvalidResourceHandle;
  });
}

/// Queues a write to device memory.
cudaError_t write_later(void* to, std::string bytes, cudaStream_t stream) {
  return on_stream(stream, [&](Machine& m) {
    stream->tasks.emplace_back(
        [&m, stream, address = reinterpret_cast<u64>(to), bytes = std::move(bytes)] {
          Region& region = m.heap.region(stream->device, address);
          std::memcpy(region.at(Heap::offset(address), bytes.size()), bytes.data(), bytes.size());
          region.record_host_write(Heap::offset(address), bytes.size());
          return true;
        });
    return cudaSuccess;
  });
}

}  // namespace

extern "C" {

cudaError_t cudaDriverGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = static_cast<int>(settings().devices);
  return *count > 0 ? cudaSuccess : cudaErrorNoDevice;
}

cudaError_t cudaGetDevice(int* device) {
  *device = current_device;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  if (static_cast<u64>(device) >= settings().devices) return last_error = cudaErrorInvalidDevice;
  current_device = device;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* card, int /*device*/) {
  *card = {};
  std::strcpy(card->name, "PTX interpreter, not a GPU");
  card->multiProcessorCount = static_cast<int>(settings().processors);
  card->maxThreadsPerMultiProcessor = threads_per_processor;
  card->maxBlocksPerMultiProcessor = 32;
  card->regsPerMultiprocessor = 64 << 10;
  card->reservedSharedMemPerBlock = 1024;
  card->sharedMemPerBlockOptin = settings().shared;
  card->sharedMemPerMultiprocessor = settings().shared + card->reservedSharedMemPerBlock;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int /*device*/) {
  return on_device([&](Machine& m) {
    if (attribute != cudaDevAttrMultiProcessorCount && attribute != cudaDevAttrKernelExecTimeout)
      throw Fault("unknown attribute " + std::to_string(attribute));
    *value =
        attribute == cudaDevAttrMultiProcessorCount ? static_cast<int>(m.settings.processors) : 0;
    return cudaSuccess;
  });
}

/// Only clears a fault.
cudaError_t cudaDeviceReset() {
  const std::lock_guard lock(machine().mutex);
  machine().faults.erase(current_device);
  return last_error = cudaSuccess;
}

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return last_error; }
const char* cudaGetErrorName(cudaError_t /*error*/) { return "an error of the PTX interpreter"; }

const char* cudaGetErrorString(cudaError_t error) {
  thread_local std::string text;
  const std::lock_guard lock(machine().mutex);
  const auto fault = machine().faults.find(current_device);
  text = fault != machine().faults.end() ? fault->second : "error " + std::to_string(error);
  return text.c_str();
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  return on_device([&](Machine& m) {
    *total = m.settings.memory;
    *free = *total - m.heap.used(current_device);
    return cudaSuccess;
  });
}

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  return on_device([&](Machine& m) {
    if (m.heap.used(current_device) + bytes > m.settings.memory) return cudaErrorMemoryAllocation;
    *memory =
        reinterpret_cast<void*>(m.heap.allocate(current_device, bytes, m.settings.checks != 0));
    return cudaSuccess;
  });
}

/// Unlike a GPU's, it waits for no stream, so it shows a caller that relies on that.
cudaError_t cudaFree(void* memory) {
  return on_device([&](Machine& m) {
    if (memory != nullptr) m.heap.release(reinterpret_cast<u64>(memory));
    return cudaSuccess;
  });
}

cudaError_t cudaMemsetAsync(void* to, int value, std::size_t bytes, cudaStream_t stream) {
  return write_later(to, std::string(bytes, static_cast<char>(value)), stream);
}

/// As with pageable memory: an upload returns at once, and a download when it is complete.
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  if (kind == cudaMemcpyHostToDevice)
    return write_later(to, {static_cast<const char*>(from), bytes}, stream);
  if (const cudaError_t status = cudaStreamSynchronize(stream); status != cudaSuccess)
    return status;
  return on_device([&](Machine& m) {
    if (kind != cudaMemcpyDeviceToHost) throw Fault("an unknown kind of copy");
    const auto address = reinterpret_cast<u64>(from);
    std::memcpy(to, m.heap.region(current_device, address).at(Heap::offset(address), bytes), bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  return on_device([&](Machine& m) {
    *stream = &m.streams.emplace_back(CUstream_st{current_device, {}});
    return cudaSuccess;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const std::lock_guard lock(machine().mutex);
  machine().streams.remove_if([&](const CUstream_st& one) { return &one == stream; });
  return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return on_stream(
      stream, [&](Machine& m) { return m.advance(*stream) ? cudaSuccess : cudaErrorNotReady; });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  cudaError_t status{};
  while ((status = cudaStreamQuery(stream)) == cudaErrorNotReady)
    std::this_thread::sleep_for(std::chrono::microseconds(1));  // Lets other threads in.
  return status;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return on_device([&](Machine& m) {
    const Kernel& kernel = m.kernels.at(function);
    *attributes = {};
    attributes->sharedSizeBytes = kernel.static_bytes();
    attributes->ptxVersion = attributes->binaryVersion = kernel.binary->module().architecture();
    return cudaSuccess;
  });
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int bytes) {
  return on_device([&](Machine& m) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
      throw Fault("unknown attribute " + std::to_string(attribute));
    Kernel& kernel = m.kernels.at(function);
    if (bytes + kernel.static_bytes() > m.settings.shared) return cudaErrorInvalidValue;
    kernel.dynamic_bytes_allowed[current_device] = bytes;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void*,
                                                                   int threads, std::size_t,
                                                                   unsigned) {
  *blocks = threads_per_processor / threads;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             std::size_t shared, cudaStream_t stream) {
  return on_stream(stream, [&](Machine& m) {
    return m.launch(m.kernels.at(function), grid, block, arguments, shared, *stream);
  });
}

}  // extern "C"
