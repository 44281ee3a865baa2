// What launchers tell their processes through the environment.
#include "host/cli/launcher.hpp"

#include <cstdlib>
#include <initializer_list>
#include <optional>

namespace nullnet::cli {
namespace {

std::optional<int> first_of(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* number = std::getenv(name)) return std::atoi(number);
  }
  return std::nullopt;
}

}  // namespace

bool launched_for_mpi() {
  // srun --mpi=pmix gives a rank and no size.
  const auto ranks = first_of({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"});
  return ranks ? ranks > 1 : first_of({"PMIX_RANK"}).has_value();
}

bool one_of_several() {
  // The innermost launcher comes first, since mpirun may itself run under srun. SLURM_NTASKS alone
  // proves nothing: a batch script has it too, though only one process runs the script.
  auto tasks = first_of({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE", "PMIX_SIZE",
                         "JSM_NAMESPACE_SIZE", "FLUX_JOB_SIZE", "SLURM_STEP_NUM_TASKS"});
  if (!tasks && launched_for_mpi()) tasks = first_of({"SLURM_NTASKS", "SLURM_NPROCS"});
  if (tasks) return tasks > 1;
  return first_of({"PALS_LOCAL_SIZE"}) > 1 ||
         first_of({"PMIX_RANK", "PMI_RANK", "PALS_RANKID", "ALPS_APP_PE", "SLURM_PROCID"}) > 0;
}

}  // namespace nullnet::cli
