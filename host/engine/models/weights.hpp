// Which weights a model's graphs get, and whether they can be used.
#pragma once

#include <string>

#include "host/engine/models/model.hpp"

namespace nullnet {

/// What weights have to be, besides finite: other than 0, above 0, or whole numbers above 0.
enum class Usable : u8 { signs, positive, counts };

/// Empty if every edge has such a weight. Otherwise what is amiss, as a clause that names an edge.
std::string fault_of_weights(const Network& network, Usable usable);

/// The same for the graphs of a plan. `network` is the study's, and may be null.
std::string fault_of_weights(const Plan& plan, const Network* network, Usable usable);

/// After the last term of the model `text`: has the network's weights dealt to its graphs, if they
/// have as many edges.
void finish_weights(const std::string& text, const Context& context, Model& model);

/// Has the dealt weights exchanged to fit the network's strengths.
void plan_annealing(const Network& network, u32 sweeps, Weighting& weighting);

/// A note on how close that fit is, from a few samples. The plan's chains must have their sweeps.
std::string describe_fit(Workspace& space, const Plan& plan, u64 seed);

}  // namespace nullnet
