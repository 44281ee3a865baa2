// The schedule of the step `strength`, and the fit that it reaches.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "host/engine/models/weights.hpp"
#include "host/engine/pipeline/pipeline.hpp"

namespace nullnet {
namespace {

/// For each node, the sum of value_of(e) over its edges. In-arcs are summed after all out-arcs.
template <class T, class ValueOf>
std::vector<T> sums_at_nodes(Kind kind, u32 nodes, std::span<const Edge> edges, ValueOf value_of) {
  const u32 heads = kind == Kind::directed ? nodes : 0;
  std::vector<T> sums(heads + nodes);
  for (std::size_t e = 0; e < edges.size(); ++e) {
    sums[edges[e].source] += value_of(e);
    sums[heads + edges[e].target] += value_of(e);
  }
  return sums;
}

/// Sums of products about the means, of two lists of one length.
template <class A, class B>
double comoment(const std::vector<A>& a, const std::vector<B>& b) {
  const auto count = static_cast<double>(a.size());
  const double mean_a = std::accumulate(a.begin(), a.end(), 0.0) / count;
  const double mean_b = std::accumulate(b.begin(), b.end(), 0.0) / count;
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - mean_a) * (b[i] - mean_b);
  return sum;
}

}  // namespace

void plan_annealing(const Network& network, u32 sweeps, Weighting& weighting) {
  const Graph& graph = network.graph;
  const auto edges = static_cast<u32>(graph.edges.size());
  if (edges == 0) return;
  Annealing& how = weighting.annealing;
  how.sweeps = sweeps;
  how.scale = 0x1p24 / std::ranges::max(network.weights);
  if (!std::isfinite(2 * how.scale)) throw InputError("the weights are too small to be added up");
  std::vector<u32> units(edges);
  for (u32 e = 0; e < edges; ++e) units[e] = units_of(network.weights[e], how.scale);
  weighting.strengths = table_of(
      sums_at_nodes<u64>(graph.kind, graph.nodes, graph.edges, [&](u32 e) { return units[e]; }));

  // At first the heaviest weight can just move, or it would stick at a node that it does not suit.
  // At last only errors of a few per cent of the weights' deviation are let through.
  const auto [least, most] = std::ranges::minmax(units);
  how.hottest = Annealing::freezing_point(most - least);
  how.cooling = (1 + 5e-4 * comoment(units, units) / edges) / (1 + how.hottest);
  // Square roots, unlike pow, round alike everywhere.
  for (u32 root = 1; root < Annealing::temperatures; root *= 2)
    how.cooling = std::sqrt(how.cooling);

  // A proposal meets a node of degree k with chance 2k / edges. Let the busiest node be in about
  // one of a window's, so that few exchanges are lost to each other.
  const u32 busiest = std::ranges::max(
      sums_at_nodes<u32>(graph.kind, graph.nodes, graph.edges, [](u32) { return 1; }));
  how.window = std::clamp(edges / (2 * busiest), 1U, max_lanes);
}

std::string describe_fit(Workspace& space, const Plan& plan, u64 seed) {
  const std::vector<u64>& targets = *plan.weighting.strengths;
  space.begin(plan.typical_edges > 1e5 ? 1 : 8);
  const Drawn drawn =
      draw_samples(space, plan, {seed, 0, pilot_stage}, space.new_cells(cells_in<RowHead>), true);
  const u32 size = drawn.graphs.capacity;
  const std::vector<Edge> edges = space.download(drawn.graphs.edges, size);
  const std::vector<double> weights = space.download(drawn.weights, size);
  double correlation = 0;
  double error = 0;
  for (std::size_t first = 0; first < edges.size(); first += size) {
    const std::vector<double> found = sums_at_nodes<double>(
        plan.kind, plan.nodes, std::span(edges).subspan(first, size),
        [&](u32 e) { return units_of(weights[first + e], plan.weighting.annealing.scale); });
    correlation +=
        comoment(found, targets) / std::sqrt(comoment(found, found) * comoment(targets, targets));
    for (std::size_t v = 0; v < found.size(); ++v) error += std::abs(found[v] - targets[v]);
  }
  error /= space.graphs() * std::accumulate(targets.begin(), targets.end(), 0.0);
  correlation /= space.graphs();
  return fmt::format(
      "Strengths are fitted, and not kept exactly. In trial samples they differ from the "
      "network's by {:.2g}% of the mean strength{}.",
      100 * error,
      std::isfinite(correlation)
          ? fmt::format(", and correlate with them at r = {:.6f}", correlation)
          : "");
}

}  // namespace nullnet
