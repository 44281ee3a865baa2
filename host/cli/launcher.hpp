// Being one of several processes started by mpirun or srun. A build has either mpi.cpp or
// no_mpi.cpp, so that only the program, and only if asked, depends on MPI.
#pragma once

#include <memory>

#include "nullnet/cluster.hpp"

namespace nullnet::cli {

extern const bool built_with_mpi;

/// Null unless a launcher started this process; then MPI is not even initialised.
std::unique_ptr<Cluster> join_ranks();

/// Ends this process's part. Any status but 0 stops every rank.
void leave_ranks(int status);

/// This process's place among the ranks on its machine.
int local_rank();

/// Whether a launcher has prepared this process to be one of several MPI ranks.
bool launched_for_mpi();

/// Whether a launcher has started other processes with this one, for MPI or not.
bool one_of_several();

}  // namespace nullnet::cli
