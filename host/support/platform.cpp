#include "host/support/platform.hpp"

#include <malloc.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>

namespace nullnet {
namespace {

using Path = std::filesystem::path;

/// 0 for a missing file, and for "max" and -1, which stand for no limit.
std::size_t number_in(const Path& file, int position = 0) {
  std::ifstream in(file);
  std::int64_t number = 0;
  for (int i = 0; i <= position; ++i) in >> number;
  return in && number > 0 ? static_cast<std::size_t>(number) : 0;
}

/// The first file of each pair is version 2's, and the second version 1's.
void apply_group(const Path& group, GroupLimits& limits) {
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    const std::size_t bytes = number_in(group / name);
    if (bytes > 0) limits.memory = std::min(limits.memory, bytes);
  }
  const std::size_t quota = number_in(group / "cpu.max") + number_in(group / "cpu.cfs_quota_us");
  const std::size_t period =
      number_in(group / "cpu.max", 1) + number_in(group / "cpu.cfs_period_us");
  if (quota > 0 && period > 0) limits.cores = std::min(limits.cores, (quota - 1) / period + 1);
}

const GroupLimits& own_limits() {
  static const GroupLimits limits = group_limits();
  return limits;
}

}  // namespace

GroupLimits group_limits(const Path& root) {
  GroupLimits limits;
  std::ifstream lines(root / "proc/self/cgroup");
  // Lines are ID:CONTROLLERS:PATH. Version 2 lists no controllers, and a path may hold colons.
  for (std::string id, controllers, path; std::getline(lines, id, ':') &&
                                          std::getline(lines, controllers, ':') &&
                                          std::getline(lines, path);) {
    // Version 1 mounts "cpu,cpuacct" under either order of the names, and links "cpu" to it.
    const bool cpu = (',' + controllers + ',').find(",cpu,") != std::string::npos;
    for (const std::string& mount : {controllers, cpu ? "cpu" : controllers}) {
      // A scheduler sets its limits on an ancestor, and a container sees its group as the top.
      Path group = root / "sys/fs/cgroup" / mount;
      apply_group(group, limits);
      for (const Path& name : Path(path).relative_path()) apply_group(group /= name, limits);
    }
  }
  return limits;
}

void return_free_memory() {
  // Trimming misses what other threads have freed, so large blocks are mapped from now on.
  mallopt(M_MMAP_THRESHOLD, 1 << 19);
  malloc_trim(0);
}

unsigned usable_cores() {
  cpu_set_t allowed;
  const std::size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                ? static_cast<unsigned>(CPU_COUNT(&allowed))
                                : std::max(1U, std::thread::hardware_concurrency());
  return static_cast<unsigned>(std::min(cores, own_limits().cores));
}

std::size_t usable_memory() {
  static const std::size_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return std::min(installed, own_limits().memory) / 5 * 4;
}

}  // namespace nullnet
