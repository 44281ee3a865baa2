#include "host/cli/launcher.hpp"

namespace nullnet::cli {

const bool built_with_mpi = false;

std::unique_ptr<Cluster> join_ranks() { return nullptr; }

void leave_ranks(int /*status*/) {}

int local_rank() { return 0; }

}  // namespace nullnet::cli
