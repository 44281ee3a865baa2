#include "host/engine/models/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/support/option.hpp"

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

void finish_weights(const std::string& text, const Context& context, Model& model) {
  Plan& plan = model.plan;
  Weighting& weighting = plan.weighting;
  const Network* network = model.start ? model.start.get() : context.network;
  if (std::holds_alternative<FromCounts>(plan.source) ||
      std::holds_alternative<RandomSeries>(plan.source)) {
    if (!plan.steps.empty() || model.shuffles_weights) {
      throw InputError(text + ": counts and correlation draw their own weights, and take no steps");
    }
    weighting.network = network;
    return;
  }
  if (network != nullptr && always_has(plan, network->graph.edges.size())) {
    weighting = weighting_of(*network);
  }
  if (model.shuffles_weights) {
    const bool fits = model.annealing_sweeps > 0;
    const std::string fault =
        fault_of_weights(plan, network, fits ? Usable::positive : Usable::signs);
    if (!fault.empty()) {
      throw InputError(
          fmt::format("{}: it needs {}weights, and {}", text, fits ? "positive " : "", fault));
    }
    if (fits) plan_annealing(*weighting.network, model.annealing_sweeps, weighting);
  }
  if (!weighting.pool || (model.start && plan.steps.empty() && !model.shuffles_weights)) return;
  // Only chains rewire arcs, and they keep each node's number of them.
  weighting.by_source = model.start && plan.kind == Kind::directed && !model.shuffles_weights;
  weighting.starts =
      table_of(weighting.by_source ? starts_by_source(weighting.network->graph)
                                   : std::vector<u32>{0, static_cast<u32>(weighting.pool->size())});
}

}  // namespace nullnet
