// Whether a statistic or a step can use the weights that it would get.
#pragma once

#include <string>

#include "host/plan/plan.hpp"
#include "nullnet/network.hpp"

namespace nullnet {

/// What weights have to be, besides finite: other than 0, above 0, or whole numbers above 0.
enum class Usable : u8 { signs, positive, counts };

/// Empty if every edge has such a weight. Otherwise what is amiss, as a clause that names an edge.
std::string fault_of_weights(const Network& network, Usable usable);

/// The same for the graphs of a plan. `network` is the study's, and may be null.
std::string fault_of_weights(const Plan& plan, const Network* network, Usable usable);

}  // namespace nullnet
