// The models that are about weights: the steps shuffle and strength, which act once the edges are
// drawn, and the generators counts and correlation, which draw edges and weights together.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/engine/models/registry.hpp"
#include "host/engine/models/weights.hpp"
#include "host/support/option.hpp"

namespace nullnet {
namespace {

/// Both generators hold a whole matrix for each sample, and index it with 32 bits.
constexpr double most_cells = 0x1p28;

const Network& fitted_network(const Term& term, const Context& context, Kind kind, Model& model) {
  if (context.network == nullptr) term.refuse("it needs a network to be fitted to");
  if (context.network->graph.kind != kind) {
    term.refuse(fmt::format("it needs a network that is {}, and this one is {}; see {}",
                            name_of(kind), name_of(context.network->graph.kind),
                            option(name_of(kind))));
  }
  size_plan(term, context, kind, model);
  model.keeps_nodes = true;
  return *context.network;
}

}  // namespace

void plan_shuffle(const Term&, const Context&, Model& model) { model.shuffles_weights = true; }

void plan_strength(const Term& term, const Context&, Model& model) {
  if (!model.start && !model.keeps_nodes) {
    term.refuse("it needs the network's own nodes, as in degree+strength");
  }
  model.shuffles_weights = true;
  model.annealing_sweeps = term.whole("effort", 1, 1U << 16, 1);
}

void plan_counts(const Term& term, const Context& context, Model& model) {
  const Network& network = fitted_network(term, context, Kind::bipartite, model);
  const Graph& graph = network.graph;
  const std::string fault = fault_of_weights(network, Usable::counts);
  if (!fault.empty()) term.refuse("it needs weights that are counts, and " + fault);
  std::vector<u32> totals(graph.nodes);
  double total = 0;
  for (std::size_t e = 0; e < graph.edges.size(); ++e) {
    total += network.weights[e];
    if (total >= 0x1p32) term.refuse("the counts must add up to less than 2^32");
    totals[graph.edges[e].source] += static_cast<u32>(network.weights[e]);
    totals[graph.edges[e].target] += static_cast<u32>(network.weights[e]);
  }
  const double cells = 1.0 * graph.left * (graph.nodes - graph.left);
  if (cells > most_cells) term.refuse("the matrix may have 2^28 cells at most");
  model.plan.typical_edges = std::min(total, cells);
  model.plan.source = FromCounts{table_of(std::move(totals))};
}

void plan_correlation(const Term& term, const Context& context, Model& model) {
  const Network& network = fitted_network(term, context, Kind::undirected, model);
  const std::optional<Correlations>& seen = network.reading.correlations;
  if (!seen && !(term.has("mean") && term.has("sd"))) {
    term.refuse(fmt::format(
        "it needs a whole correlation matrix, read with {} or a {} of 0 or more; otherwise give "
        "the mean and sd of all the correlations, as in correlation:mean=0.2,sd=0.15",
        option("density"), option("threshold")));
  }
  const double mean = term.has("mean") ? term.real("mean", -1, 1) : seen->mean;
  const double sd = term.has("sd") ? term.real("sd", 1e-6, 1) : seen->sd;

  // Let the level be a share r of each series' mean square. By the delta method, the cosines of
  // series of length T then have mean r and variance (1 - r)^2 (1 + 2r - r^2) / T.
  const double r = std::clamp(mean, 0.0, 0.999);
  const double spread = (1 - r) * (1 - r) * (1 + 2 * r - r * r);
  const double length = std::clamp(std::round(spread / (sd * sd)), 2.0, 0x1p16);
  const double n = model.plan.nodes;
  if (n * std::max(n, length) > most_cells) term.refuse("the network has too many nodes for it");
  const bool by_threshold = seen && seen->threshold;
  const double threshold = by_threshold ? *seen->threshold : 0;
  const auto edges = static_cast<u32>(network.graph.edges.size());
  model.plan.typical_edges = edges;
  model.plan.source =
      RandomSeries{static_cast<u32>(length),
                   static_cast<int>(std::round(std::sqrt(noise_variance * r / (1 - r)))), threshold,
                   by_threshold ? static_cast<u32>(pairs_of(model.plan.nodes)) : edges};
  model.notes.push_back(fmt::format(
      "Random series of {} points give correlations of {:.3f} ± {:.3f}, to match {:.3f} ± {:.3f}. "
      "Each sample keeps {}.",
      length, r, std::sqrt(spread / length), mean, sd,
      by_threshold ? fmt::format("those above {}", threshold)
                   : fmt::format("the strongest {}", edges)));
}

}  // namespace nullnet
