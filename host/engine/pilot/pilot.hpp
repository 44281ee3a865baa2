// The pilot, which finds how long each chain of a plan has to run.
#pragma once

#include <optional>

#include "host/engine/pipeline/workspace.hpp"
#include "host/plan/plan.hpp"
#include "nullnet/result.hpp"

namespace nullnet {

/// Sets the sweeps of each chain in the plan, to `fixed` if that is given, and reports on each.
/// The outcome depends only on the plan, the seed and `fixed`.
std::vector<Mixing> run_pilot(Workspace& space, Plan& plan, u64 seed, std::optional<u32> fixed,
                              std::vector<std::string>& notes);

}  // namespace nullnet
