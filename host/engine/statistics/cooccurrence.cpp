// The neighbours that two nodes share: the weights of a bipartite graph's projection onto one side.
#include "kernels/measure/cooccurrence.hpp"

#include "host/engine/statistics/pass.hpp"

namespace nullnet {
namespace {

const Statistic cooccurrence{.name = "cooccurrence",
                             .title = "the neighbours that two nodes share",
                             .element = Element::count,
                             .axis = Axis::pairs,
                             .parameters = "side, min_degree"};

Pass plan(Planning& planning) {
  const Output output = planning.output(cooccurrence);
  const Graph& network = planning.request.network->graph;
  const bool right = planning.side() == 1;
  const u32 last = right || network.left == 0 ? network.nodes : network.left;
  planning.describe(output).pairs = {planning.nodes_for_pairs(right ? network.left : 0, last)};
  Pass pass;
  pass.launch = [=](Views& views) {
    views.space.launch_in_parts(CountShared{views.undirected_rows(), {}, views[output]},
                                std::min(views.graphs.nodes / 64, 256U));
  };
  pass.reference_pairs = [](const reference::Sample& sample) {
    return reference::shared_neighbours(sample.graph);
  };
  return pass;
}

}  // namespace

Definition cooccurrence_statistics() {
  return {{&cooccurrence}, plan, {"cooccurrence", "cooccurrence:side=right,min_degree=2"}};
}

}  // namespace nullnet
