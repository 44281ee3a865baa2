// A PTX interpreter that stands in for the CUDA runtime, so that the code that nvcc made, and all
// the host code around it, run without a GPU. It is linked into a second copy of the library:
//
//     LD_LIBRARY_PATH=build/ptx build/nullnet verify --backend cuda
//
// It checks bounds, alignment, address spaces, races, uninitialised reads, barriers and the masks
// of shuffles. A fault is printed, and fails every later call on its device, as on a GPU. It says
// nothing about the assembler ptxas, a GPU's weak ordering of atomics, or time.
#pragma once

#include <map>
#include <string>

#include "kernels/core/base.hpp"

namespace nullnet::ptx {

/// Each starts as the environment's NULLNET_PTX_<NAME> says. A multiprocessor is an H100's.
struct Settings {
  u64 seed = 0;  ///< Unless 0, blocks, warps and lanes take turns at random.
  u64 devices = 1;
  u64 processors = 2;      ///< Of each device; an H100 has 132.
  u64 shared = 227 << 10;  ///< Bytes for a block. With 1024, all scratch is in global memory.
  u64 memory = 1 << 29;    ///< Bytes of each device.
  u64 checks = 1;          ///< With 0, races and uninitialised reads go unseen, and it is faster.
  u64 count = 0;  ///< With 1, sectors and passes are counted too, and all is printed at exit.
  std::string coverage;  ///< A folder in which to note, at exit, which code ran.
};

/// Change them only while no device is open.
Settings& settings();

/// The work of one kernel. A request is one instruction of one warp.
struct Counts {
  u64 launches = 0;
  u32 blocks = 0, threads = 0, shared_bytes = 0;  ///< Of the last launch.
  u64 instructions = 0;                           ///< Of warps.
  u64 active_lanes = 0;                           ///< Summed over those.
  u64 barriers = 0;
  u64 global_requests = 0, sectors = 0;
  u64 shared_requests = 0, shared_passes = 0;
  u64 local_requests = 0;
  u64 atomics = 0;
};

/// By kernel, since the last call. No kernel may be running.
std::map<std::string, Counts> take_counts();

/// As a Markdown table.
std::string table_of(const std::map<std::string, Counts>& kernels);

}  // namespace nullnet::ptx
