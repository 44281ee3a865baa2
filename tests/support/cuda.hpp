// For tests that need a CUDA device. Each has "Cuda" in its name, by which ctest runs it again on
// the PTX interpreter, and bench/gpu-check on a GPU.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "kernels/cuda/device.hpp"

namespace nullnet::test {

/// Whether the device is the interpreter, which is too slow for work of a GPU's size.
inline bool interpreted() { return std::getenv("NULLNET_PTX_SEED") != nullptr; }

/// Skips the test without a device, unless the environment says that there must be one.
#define NULLNET_NEEDS_CUDA()                                                                     \
  if (const CudaCensus census = cuda_census(); census.devices == 0) {                            \
    const char* required = std::getenv("NULLNET_REQUIRE_GPU");                                   \
    ASSERT_FALSE(interpreted() || (required != nullptr && *required == '1')) << census.why_none; \
    GTEST_SKIP() << census.why_none;                                                             \
  }

/// A stream on the first device, with an eighth of its memory.
inline std::unique_ptr<Device> open_gpu(const Tuning& tuning = {}) {
  auto device = open_cuda(0, 8);
  device->tuning = tuning;
  return device;
}

}  // namespace nullnet::test
