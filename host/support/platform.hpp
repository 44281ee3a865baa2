// How much of the machine this process may use.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>

namespace nullnet {

/// The cores that this process may run on, or fewer if its CPU quota cannot keep them busy.
unsigned usable_cores();

/// The bytes that this process could use, within its control group's limit.
std::size_t usable_memory();

/// Hands freed memory back to the system, where the allocator would keep it for small blocks only.
void return_free_memory();

/// What a container or a job scheduler allows. Where it sets no limit, the largest value.
struct GroupLimits {
  std::size_t cores = std::numeric_limits<std::size_t>::max();  ///< The quota, rounded up.
  std::size_t memory = std::numeric_limits<std::size_t>::max();
};

/// The tightest limits of this process's control groups (version 1 or 2) and their ancestors,
/// from the proc/ and sys/ under `root`.
GroupLimits group_limits(const std::filesystem::path& root = "/");

}  // namespace nullnet
