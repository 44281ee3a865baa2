// Shortest paths by length: their mean, the efficiency, betweenness, and the small-world sigma that
// they give with the weighted clustering.
#include "kernels/measure/weighted_paths.hpp"

#include <algorithm>
#include <cmath>

#include "host/engine/statistics/length_rows.hpp"
#include "host/engine/statistics/pass.hpp"
#include "host/reference/weighted.hpp"

namespace nullnet {
namespace {

constexpr const char* uncountable =
    "an edge is too short to add to a path's length, or the shortest paths are too many to count";

const Statistic path_length{.name = "weighted.path_length",
                            .group = "weighted.path_length",
                            .title = "mean weighted path length",
                            .summary = "the mean distance over reachable pairs, by 1 / weight",
                            .needs = {.weights = true},
                            .parameters = "length",
                            .undefined_when = "no two nodes have a path between them",
                            .needs_connection = true};
const Statistic efficiency{.name = "weighted.efficiency",
                           .group = "weighted.efficiency",
                           .title = "weighted efficiency",
                           .summary = "the mean of 1 / that distance over all pairs",
                           .needs = {.weights = true},
                           .parameters = "length",
                           .undefined_when = "there is only one node, or an edge has no length",
                           .needs_connection = true};
const Statistic largest{.name = "weighted.betweenness.max",
                        .group = "weighted.betweenness",
                        .title = "largest weighted betweenness",
                        .summary = "exact betweenness, by that distance",
                        .needs = {.weights = true},
                        .parameters = "length",
                        .undefined_when = uncountable};
const Statistic of_nodes{.name = "node.weighted.betweenness",
                         .title = "weighted betweenness",
                         .summary = "the weighted betweenness of each node",
                         .axis = Axis::nodes,
                         .needs = {.weights = true},
                         .parameters = "length",
                         .undefined_when = uncountable};
const Statistic sigma{
    .name = "weighted.small_world",
    .group = "weighted.small_world",
    .title = "weighted small-world sigma",
    .summary = "sigma from weighted.clustering and weighted.path_length (compare only)",
    .needs = {.one_side = true, .comparison = true, .weights = true},
    .undefined_when = "no sample has a triangle, or no two nodes have a path",
    .needs_connection = true,
    .quotient_of = {"weighted.clustering", "weighted.path_length"}};

Length rule_of(const Planning& planning) {
  const std::string word = planning.term.word("length", "inverse");
  if (word == "inverse") return Length::inverse;
  if (word == "weight") return Length::weight;
  if (word != "log") {
    planning.term.refuse("length must be inverse (1 / weight), log (-log weight) or weight");
  }
  if (std::ranges::any_of(planning.request.network->weights, [](double w) { return w > 1; })) {
    planning.term.refuse("-log weight is a length only for weights up to 1, such as probabilities");
  }
  return Length::log;
}

reference::Weights lengths_of(reference::Weights weights, Length rule) {
  for (double& w : weights) {
    if (rule == Length::log) w = std::max(0.0, -std::log(w));
    if (rule == Length::inverse) w = 1 / w;
  }
  return weights;
}

Pass plan(Planning& planning) {
  const Output mean = planning.output(path_length);
  const Output inverse = planning.output(efficiency);
  const Output highest = planning.output(largest);
  const Output each_node = planning.output(of_nodes);
  const Length rule = rule_of(planning);
  const bool scored = highest || each_node;
  const u32 nodes = planning.request.nodes();
  const auto sums = planning.record<TileSums>(divide_up(nodes, tile_columns));
  const auto scores = planning.record<Sum128>(scored ? nodes : 0);

  const auto set_distances = [=](Row& row, const TileSums& all, u32 n) {
    row.set(mean, quotient(all.lengths, all.pairs));
    if (std::isfinite(all.inverse_lengths)) {
      row.set(inverse, quotient(all.inverse_lengths, 2 * pairs_of(n)));
    }
  };
  const auto set_scores = [=](Row& row, const std::vector<double>& ordered, Kind kind) {
    const double share = kind == Kind::directed ? 1 : 0.5;  // Each unordered pair counts once.
    if (!ordered.empty()) row.set(highest, share * std::ranges::max(ordered));
    for (u32 v = 0; v < ordered.size(); ++v) row.set(each_node, v, share * ordered[v]);
  };

  Pass pass;
  pass.seconds_per_node_and_edge = scored ? 1.5e-9 : 8e-10;
  pass.launch = [=](Views& views) {
    const SumWeightedPaths kernel{
        length_rows(views, rule, scored), {}, bool(inverse), views[sums], views[scores]};
    views.space.launch_in_parts(kernel, kernel.most_parts());
  };
  pass.decode = [=](const Found& found, Row& row) {
    TileSums all{};
    for (const TileSums& tile : std::span(found.all(sums), sums.count)) {
      all.pairs += tile.pairs;
      all.lengths += tile.lengths;
      all.inverse_lengths += tile.inverse_lengths;
      all.uncountable |= tile.uncountable;
    }
    set_distances(row, all, found.plan.nodes);
    std::vector<double> ordered(scored && all.uncountable == 0 ? found.plan.nodes : 0);
    for (u32 v = 0; v < ordered.size(); ++v) ordered[v] = found.all(scores)[v].as_fixed_point();
    set_scores(row, ordered, found.plan.kind);
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    const Graph& graph = sample.graph;
    const reference::Weights lengths = lengths_of(sample.weights, rule);
    const reference::WeightedDistances all(graph, lengths);
    set_distances(row, {all.pairs, all.sum, all.sum_of_inverses, 0}, graph.nodes);
    if (!scored) return;
    set_scores(row, reference::weighted_betweenness(graph, lengths, length_tolerance), graph.kind);
  };
  return pass;
}

}  // namespace

Definition weighted_path_statistics() {
  return {{&path_length, &efficiency, &largest, &of_nodes},
          plan,
          {"weighted.path_length", "weighted.efficiency", "weighted.betweenness",
           "node.weighted.betweenness", "weighted.efficiency:length=weight"}};
}

Definition weighted_small_world_statistics() {
  return {{&sigma}, [](Planning&) { return Pass{}; }};
}

}  // namespace nullnet
