#include "host/engine/models/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/support/option.hpp"
#include "host/support/printable.hpp"

namespace nullnet {
namespace {

/// Whether every sample has so many edges.
bool always_has(const Plan& plan, std::size_t edges) {
  const bool fixed = std::visit(
      Match{[](const FromDegrees& source) { return source.given && !source.match_stubs; },
            [](const FromScattering& source) { return source.how.outcomes == 1; },
            [](const auto&) { return true; }},
      plan.source);
  const auto removes_edges = [](const Step& step) {
    const auto* reshape = std::get_if<ReshapeStep>(&step);
    return reshape != nullptr && reshape->goal == Reshape::Goal::dehub;
  };
  return fixed && plan.typical_edges == static_cast<double>(edges) &&
         std::ranges::none_of(plan.steps, removes_edges);
}

/// Where each node's arcs start among a network's sorted ones.
std::vector<u32> starts_by_source(const Graph& graph) {
  std::vector<u32> starts(graph.nodes + 1);
  for (const Edge edge : graph.edges) ++starts[edge.source + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return starts;
}

}  // namespace

std::string fault_of_weights(const Network& network, bool any_sign) {
  const std::vector<double>& weights = network.weights;
  if (weights.size() != network.graph.edges.size()) return "the network has none";
  const auto unusable = [&](double w) { return !std::isfinite(w) || (any_sign ? w == 0 : w <= 0); };
  const auto first = std::ranges::find_if(weights, unusable);
  if (first == weights.end()) return "";
  const Edge edge = network.graph.edges[first - weights.begin()];
  const bool arc = network.graph.kind == Kind::directed;
  const auto count = std::ranges::count_if(weights, unusable);
  return fmt::format("the {} '{}' {} '{}' has {}{}; {}", arc ? "arc from" : "edge between",
                     printable(network.labels[edge.source]), arc ? "to" : "and",
                     printable(network.labels[edge.target]),
                     std::isnan(*first) ? "none" : fmt::format("the weight {}", *first),
                     count > 1 ? fmt::format(" (the first of {} that cannot be used)", count) : "",
                     std::isfinite(*first)
                         ? option("threshold", "0") + " keeps only the positive ones"
                         : "give it a finite weight, or leave it out");
}

std::string fault_of_weights(const Plan& plan, const Network* network, bool any_sign) {
  if (plan.weighting.network != nullptr) return fault_of_weights(*plan.weighting.network, any_sign);
  if (network == nullptr) return "generated graphs have none";
  if (network->weights.empty()) return "the network has none";
  return fmt::format(
      "one of the models has none to give: the network's can be dealt only to graphs that all have "
      "its {} edges, such as those of degree or er",
      network->graph.edges.size());
}

void finish_weights(const Context& context, Model& model) {
  Plan& plan = model.plan;
  const Network* network = model.start ? model.start.get() : context.network;
  if (network == nullptr || !always_has(plan, network->graph.edges.size())) return;
  plan.weighting = weighting_of(*network);
  if (!plan.weighting.pool || (model.start && plan.steps.empty())) return;
  // Only chains rewire arcs, and they keep each node's number of them.
  plan.weighting.by_source = model.start && plan.kind == Kind::directed;
  plan.weighting.starts = table_of(
      plan.weighting.by_source ? starts_by_source(network->graph)
                               : std::vector<u32>{0, static_cast<u32>(network->weights.size())});
}

}  // namespace nullnet
