// Which weights a model's graphs get, and whether they can be used.
#pragma once

#include <string>

#include "host/engine/models/model.hpp"

namespace nullnet {

/// Empty if every edge has a finite weight other than 0, which is positive unless `any_sign`.
/// Otherwise what is amiss, as a clause that names an edge.
std::string fault_of_weights(const Network& network, bool any_sign);

/// The same for the graphs of a plan. `network` is the study's, and may be null.
std::string fault_of_weights(const Plan& plan, const Network* network, bool any_sign);

/// After the last term: has the network's weights dealt to the model's graphs, if they have as many
/// edges.
void finish_weights(const Context& context, Model& model);

}  // namespace nullnet
