// Distances between all pairs of nodes, and the hierarchy of their shortest paths.
#include "host/engine/statistics/pass.hpp"
#include "kernels/measure/diameter.hpp"

namespace nullnet {
namespace {

constexpr const char* no_paths = "no two nodes have a path between them";
constexpr const char* no_pairs = "there is only one node";

const Statistic diameter{.name = "diameter",
                         .title = "diameter",
                         .summary = "the longest shortest path",
                         .element = Element::count,
                         .needs_connection = true};
const Statistic path_length{.name = "path_length",
                            .title = "mean path length",
                            .summary = "the mean distance over reachable pairs",
                            .undefined_when = no_paths,
                            .needs_connection = true};
const Statistic efficiency{.name = "efficiency",
                           .title = "efficiency",
                           .summary = "the mean of 1 / distance over all pairs",
                           .undefined_when = no_pairs,
                           .needs_connection = true};
const Statistic reachable{.name = "reachable",
                          .title = "share of pairs with a path",
                          .summary = "the share of ordered pairs that have a path",
                          .undefined_when = no_pairs};
const Statistic hierarchy{
    .name = "hierarchy",
    .title = "hierarchy",
    .summary = "the share of pairs with a shortest path that rises, then falls, in degree",
    .undefined_when = no_paths};

void sum_distances(Views& views, BatchRows out, BatchRows in, bool by_hierarchy, Cells cells,
                   SourceLists only = {}) {
  const u32 width = Wavefront::width(views.space.device().limits().lanes_per_processor);
  views.space.launch_in_parts(SumDistances{out, in, {}, by_hierarchy, cells, only},
                              divide_up(out.nodes, width));
}

Pass plan(Planning& planning) {
  const Output longest = planning.output(diameter);
  const Output mean = planning.output(path_length);
  const Output inverse = planning.output(efficiency);
  const Output reached = planning.output(reachable);
  const Output hierarchical = planning.output(hierarchy);
  const bool all_pairs = mean || inverse || reached;
  const bool distances = all_pairs || longest;
  // Hierarchy ignores directions, so on undirected graphs one search serves for both.
  const bool together = distances && hierarchical && !planning.request.some(Kind::directed);
  const auto sums = planning.record<DistanceSums>(distances);
  const auto rises = together ? sums : planning.record<DistanceSums>(bool(hierarchical));

  Pass pass;
  pass.seconds_per_node_and_edge = (distances ? 3e-11 : 0) + (hierarchical ? 8e-11 : 0);
  pass.launch = [=](Views& views) {
    if (distances) {
      const BatchRows out = views.out_rows();
      SourceLists only{};
      // On fewer nodes, searching from all of them is as quick.
      if (!all_pairs && !together && !views.graphs.directed() && out.nodes > 1024) {
        only = {views.space.array<u32>(out.nodes), views.space.array<u32>(1)};
        views.space.launch(BoundDiameter{views.graphs, out, only, views[sums]});
      }
      sum_distances(views, out, views.in_rows(), together, views[sums], only);
    }
    if (hierarchical && !together) {
      sum_distances(views, views.undirected_rows(), views.undirected_rows(), true, views[rises]);
    }
  };
  pass.decode = [=](const Found& found, Row& row) {
    if (hierarchical)
      row.set(hierarchical, quotient(found[rises].hierarchical, found[rises].pairs));
    if (!distances) return;
    const double pairs = 2 * pairs_of(found.plan.nodes);
    row.set(longest, found[sums].diameter);
    row.set(mean, quotient(real(found[sums].lengths.value()), found[sums].pairs));
    row.set(inverse, quotient(real(found[sums].inverse_lengths.value()) * 0x1p-63, pairs));
    row.set(reached, quotient(found[sums].pairs, pairs));
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    if (hierarchical) row.set(hierarchical, reference::hierarchy(sample.graph));
    if (!distances) return;
    const reference::Distances found(sample.graph);
    row.set(longest, found.diameter);
    row.set(mean, found.mean);
    row.set(inverse, found.efficiency);
    row.set(reached, found.reachable);
  };
  return pass;
}

}  // namespace

Definition distance_statistics() {
  return {{&diameter, &path_length, &efficiency, &reachable, &hierarchy}, plan};
}

}  // namespace nullnet
