// How often each pair of nodes is linked.
#include "host/engine/statistics/pass.hpp"
#include "kernels/measure/count_links.hpp"

namespace nullnet {
namespace {

const Statistic edge_probability{.name = "edge_probability",
                                 .title = "whether two nodes are linked",
                                 .summary = "how often each pair of nodes is linked",
                                 .element = Element::count,
                                 .axis = Axis::pairs,
                                 .parameters = "min_degree",
                                 .indicator = true};

Pass plan(Planning& planning) {
  const Output output = planning.output(edge_probability);
  const Graph& network = planning.request.network->graph;
  NodePairs& pairs = planning.describe(output).pairs;
  if (network.kind == Kind::bipartite) {
    pairs = {planning.nodes_for_pairs(0, network.left),
             planning.nodes_for_pairs(network.left, network.nodes)};
  } else {
    pairs = {planning.nodes_for_pairs(0, network.nodes), {}, network.kind == Kind::directed};
  }
  Pass pass;
  pass.launch = [=](Views& views) { views.space.launch(CountLinks{views.graphs, views[output]}); };
  pass.reference_pairs = [](const reference::Sample& sample) {
    return reference::link_indicator(sample.graph);
  };
  return pass;
}

}  // namespace

Definition edge_probability_statistics() {
  return {{&edge_probability}, plan, {"edge_probability", "edge_probability:min_degree=3"}};
}

}  // namespace nullnet
