// Which weights a model's graphs get.
#pragma once

#include <string>

#include "host/engine/models/model.hpp"
#include "host/plan/usable_weights.hpp"

namespace nullnet {

/// After the last term of the model `text`: has the network's weights dealt to its graphs, if they
/// have as many edges.
void finish_weights(const std::string& text, const Context& context, Model& model);

/// Has the dealt weights exchanged to fit the network's strengths.
void plan_annealing(const Network& network, u32 sweeps, Weighting& weighting);

/// A note on how close that fit is, from a few samples. The plan's chains must have their sweeps.
std::string describe_fit(Workspace& space, const Plan& plan, u64 seed);

}  // namespace nullnet
