// Every statistic. The command line, the help text, Python and the equivalence checks learn of them
// here.
#pragma once

#include <vector>

#include "host/engine/statistics/pass.hpp"

namespace nullnet {

const std::vector<Definition>& definitions();

/// A copy of a listed descriptor, with its group filled in.
Statistic completed(const Statistic& listed);

}  // namespace nullnet
