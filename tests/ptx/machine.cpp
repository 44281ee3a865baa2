#include "tests/ptx/machine.hpp"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

#include "kernels/cuda/entry.hpp"

namespace nullnet::ptx {
namespace {

constexpr u32 default_shared = 48 << 10;

Settings from_environment() {
  Settings s;
  for (const auto& [name, value] : {std::pair{"SEED", &s.seed},
                                    {"DEVICES", &s.devices},
                                    {"PROCESSORS", &s.processors},
                                    {"SHARED", &s.shared},
                                    {"MEMORY", &s.memory},
                                    {"CHECKS", &s.checks},
                                    {"COUNT", &s.count}}) {
    if (const char* text = std::getenv(fmt::format("NULLNET_PTX_{}", name).c_str()))
      *value = std::stoull(text);
  }
  if (const char* folder = std::getenv("NULLNET_PTX_COVERAGE")) s.coverage = folder;
  return s;
}

/// Appends a line to the function's file, with a 1 for each basic block that ran and a 0 for the
/// rest.
void note_coverage(const std::filesystem::path& folder, const Function& function) {
  std::string line;
  for (const BasicBlock& block : function.blocks) line += block.executed ? '1' : '0';
  if (!line.starts_with('1')) return;
  std::filesystem::create_directories(folder);
  std::ofstream(folder / coverage_key(function), std::ios::app) << line + '\n';
}

/// The project's kernels say where their blocks' scratch is. It holds nothing when they start.
void find_scratch(Launch& launch) {
  if (launch.kernel.name.find("run_kernel") == std::string_view::npos) return;
  CudaTask task{};
  std::memcpy(&task, launch.arguments.back().data(), sizeof task);
  launch.scratch = reinterpret_cast<u64>(task.scratch);
  launch.scratch_per_block = task.global_bytes;
}

}  // namespace

Module& Binary::module() {
  if (!module_) module_ = std::make_unique<Module>(embedded_ptx(wrapper_));
  return *module_;
}

u32 Kernel::static_bytes() const {
  u32 bytes = 0;
  for (const Variable& variable : function().shared) bytes += variable.bytes;
  return bytes;
}

Machine::Machine() : settings(from_environment()) {}

Machine::~Machine() {
  if (settings.count != 0 && !counts.empty()) fmt::print(stderr, "{}", table_of(counts));
  for (Binary& binary : binaries) {
    if (settings.coverage.empty() || !binary.loaded()) continue;
    for (const auto& [name, function] : binary.module().functions())
      note_coverage(settings.coverage, function);
  }
}

cudaError_t Machine::launch(Kernel& kernel, dim3 grid, dim3 block, void** arguments,
                            u32 dynamic_bytes, CUstream_st& stream) {
  Function& function = kernel.function();
  if (grid.x == 0 || block.x == 0 || block.x > function.most_threads)
    return cudaErrorInvalidConfiguration;
  const u32 allowed = kernel.dynamic_bytes_allowed
                          .try_emplace(stream.device, default_shared - kernel.static_bytes())
                          .first->second;
  if (dynamic_bytes > allowed) return cudaErrorInvalidValue;
  if (grid.y * grid.z * block.y * block.z != 1 || block.x % warp_lanes != 0 ||
      grid.x >= Access::several)
    throw Fault("an unknown shape of launch");

  if (std::exchange(dice_seed_, settings.seed) != settings.seed) dice_ = Dice(settings.seed);
  const std::string name = short_name(function.name);
  Counts& tally = counts[name];
  ++tally.launches;
  tally.blocks = grid.x;
  tally.threads = block.x;
  tally.shared_bytes = dynamic_bytes;
  Launch launch{settings, heap,          dice_,  clock_,  tally,        kernel.binary->module(),
                function, stream.device, grid.x, block.x, dynamic_bytes};
  for (const Variable& parameter : function.parameters)
    launch.arguments.emplace_back(static_cast<const char*>(*arguments++), parameter.bytes);
  find_scratch(launch);
  stream.tasks.emplace_back([name, running = std::make_shared<Grid>(std::move(launch))] {
    try {
      return running->advance();
    } catch (const Fault& fault) {
      throw Fault(name + ": " + fault.what());
    }
  });
  return cudaSuccess;
}

bool Machine::advance(CUstream_st& stream) {
  if (!stream.tasks.empty() && stream.tasks.front()()) stream.tasks.pop_front();
  return stream.tasks.empty();
}

void Machine::fail(int device, const std::string& what) {
  fmt::print(stderr, "PTX interpreter: {}\n", what);
  faults[device] = what;
  for (CUstream_st& stream : streams) {
    if (stream.device == device) stream.tasks.clear();
  }
}

Machine& machine() {
  static Machine only;
  return only;
}

std::string coverage_key(const Function& function) {
  return fmt::format("{:016x}", std::hash<std::string_view>{}(function.text));
}

Settings& settings() { return machine().settings; }

std::map<std::string, Counts> take_counts() { return std::exchange(machine().counts, {}); }

std::string table_of(const std::map<std::string, Counts>& kernels) {
  std::string table =
      "| kernel | launches | blocks | threads | shared, B | warp instructions | active lanes "
      "| barriers | global requests | sectors | shared requests | passes | local requests | "
      "atomics |\n"
      "|---|---:|---:|---:|---:|---:|---:|---:|---:|---:|---:|---:|---:|---:|\n";
  for (const auto& [name, c] : kernels) {
    table += fmt::format(
        "| {} | {} | {} | {} | {} | {} | {:.1f} | {} | {} | {} | {} | {} | {} | {} |\n", name,
        c.launches, c.blocks, c.threads, c.shared_bytes, c.instructions,
        static_cast<double>(c.active_lanes) / c.instructions, c.barriers, c.global_requests,
        c.sectors, c.shared_requests, c.shared_passes, c.local_requests, c.atomics);
  }
  return table;
}

}  // namespace nullnet::ptx
