// CPU cores as a device.
#pragma once

#include <memory>
#include <vector>

#include "kernels/device/device.hpp"

namespace nullnet {

enum class Simd : u8 { baseline, avx2, avx512 };

const char* name_of(Simd level);

/// The levels that this processor runs, from the lowest up to the best or, if the environment
/// variable NULLNET_SIMD names a level, up to that one.
std::vector<Simd> simd_levels();

/// A device that spreads each launch over `threads` threads.
std::unique_ptr<Device> open_cpu(Simd level, unsigned threads, std::size_t memory);

}  // namespace nullnet
