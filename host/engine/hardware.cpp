#include "host/engine/hardware.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "host/support/platform.hpp"
#include "kernels/cpu/device.hpp"
#include "kernels/cuda/device.hpp"
#include "nullnet/catalog.hpp"

namespace nullnet {
namespace {

Hardware reference_hardware(const Options& options) {
  return {"reference", "the reference path, as asked", thread_count(options), [](unsigned count) {
            Workers workers;
            while (workers.size() < count) workers.push_back(reference_worker());
            return workers;
          }};
}

/// Two streams on each GPU, so that one computes while the other's results come back.
Hardware cuda_hardware(const Options& options, int present, const std::string& why) {
  std::vector<int> devices = options.devices;
  if (devices.empty()) {
    devices.resize(present);
    std::iota(devices.begin(), devices.end(), 0);
  }
  for (int device : devices) {
    if (device < 0 || device >= present) {
      throw InputError(
          fmt::format("there is no CUDA device {}; this machine has 0 to {}", device, present - 1));
    }
  }
  const auto gpus = static_cast<unsigned>(devices.size());
  return {
      "cuda",
      fmt::format("cuda, device{} {}, {}", gpus > 1 ? "s" : "", fmt::join(devices, ","), why),
      2 * gpus, [=](unsigned count) {
        Workers workers;
        for (unsigned i = 0; i < count; ++i) {
          workers.push_back(device_worker(open_cuda(devices[i % gpus], divide_up(count, gpus))));
        }
        return workers;
      }};
}

}  // namespace

unsigned thread_count(const Options& options) {
  if (options.threads > 4096) throw InputError("the number of threads must be 4096 or less");
  return options.threads != 0 ? options.threads : usable_cores();
}

std::unique_ptr<Device> open_all_cores(const Options& options) {
  return open_cpu(simd_levels().back(), thread_count(options), usable_memory());
}

Hardware cpu_hardware(const Options& options, const std::string& why) {
  const Simd level = simd_levels().back();
  const unsigned threads = thread_count(options);
  return {"cpu",
          fmt::format("cpu ({}, {} thread{}), {}", name_of(level), threads, threads > 1 ? "s" : "",
                      why),
          threads, [=](unsigned count) {
            Workers workers;
            for (unsigned i = 0; i < count; ++i) {
              workers.push_back(
                  device_worker(open_cpu(level, (threads + i) / count, usable_memory() / count)));
            }
            return workers;
          }};
}

Hardware choose_hardware(const Options& options, Effort effort) {
  if (options.backend == Backend::reference) return reference_hardware(options);
  if (options.backend == Backend::cpu) return cpu_hardware(options, "as asked");

  const bool wanted = options.backend == Backend::cuda || !options.devices.empty();
  if (!wanted && cuda_built()) {
    // Starting CUDA takes some tenths of a second, and one chain is faster on a core than on a
    // block.
    const unsigned threads = thread_count(options);
    if (effort.core_seconds / threads < 0.5) {
      return cpu_hardware(options, "because the job is too short to gain from a GPU");
    }
    if (effort.independent_items < 2.0 * threads) {
      return cpu_hardware(options, "because the job has too few samples to fill a GPU");
    }
  }
  const CudaCensus census = cuda_census();
  if (census.devices > 0) {
    return cuda_hardware(options, census.devices, wanted ? "as asked" : "because the job is large");
  }
  if (wanted) {
    throw InputError(fmt::format(
        "CUDA was asked for, but no GPU can be used: {}; pass --backend cpu", census.why_none));
  }
  return cpu_hardware(options, fmt::format("because no GPU can be used: {}", census.why_none));
}

int cuda_device_count() { return cuda_census().devices; }

}  // namespace nullnet
