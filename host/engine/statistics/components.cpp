// The (weak) components of a graph.
#include "kernels/measure/components.hpp"

#include "host/engine/statistics/pass.hpp"

namespace nullnet {
namespace {

const Statistic components{.name = "components",
                           .title = "components",
                           .summary = "the number of (weak) components",
                           .element = Element::count,
                           .headline = Headline::disconnected_share};
const Statistic giant{.name = "giant",
                      .title = "share in the giant component",
                      .summary = "the largest component's share of the nodes"};

Pass plan(Planning& planning) {
  const Output count = planning.output(components);
  const Output share = planning.output(giant);
  const auto record = planning.record<ComponentCount>();
  Pass pass;
  pass.launch = [=](Views& views) {
    views.space.launch(CountComponents{views.graphs, views[record]});
  };
  pass.decode = [=](const Found& found, Row& row) {
    row.set(count, found[record].components);
    row.set(share, quotient(found[record].largest, found.plan.nodes));
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    const std::vector<u32> sizes = reference::component_sizes(sample.graph);
    row.set(count, sizes.size());
    row.set(share, quotient(std::ranges::max(sizes), sample.graph.nodes));
  };
  return pass;
}

}  // namespace

Definition component_statistics() { return {{&components, &giant}, plan}; }

}  // namespace nullnet
