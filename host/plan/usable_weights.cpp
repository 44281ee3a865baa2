#include "host/plan/usable_weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/support/option.hpp"
#include "host/support/printable.hpp"

namespace nullnet {

std::string fault_of_weights(const Network& network, Usable usable) {
  const std::vector<double>& weights = network.weights;
  if (weights.size() != network.graph.edges.size()) return "the network has none";
  const auto unusable = [&](double w) {
    return !std::isfinite(w) || (usable == Usable::signs ? w == 0 : w <= 0) ||
           (usable == Usable::counts && w != std::floor(w));
  };
  const auto first = std::ranges::find_if(weights, unusable);
  if (first == weights.end()) return "";
  const Edge edge = network.graph.edges[first - weights.begin()];
  const bool arc = network.graph.kind == Kind::directed;
  std::string fault =
      fmt::format("the {} '{}' {} '{}' has {}", arc ? "arc from" : "edge between",
                  printable(network.labels[edge.source]), arc ? "to" : "and",
                  printable(network.labels[edge.target]),
                  std::isnan(*first) ? "none" : fmt::format("the weight {}", *first));
  if (const auto count = std::ranges::count_if(weights, unusable); count > 1) {
    fault += fmt::format(" (the first of {} that cannot be used)", count);
  }
  if (*first <= 0) fault += fmt::format("; {} keeps the positive ones", option("threshold", "0"));
  return fault;
}

std::string fault_of_weights(const Plan& plan, const Network* network, Usable usable) {
  if (plan.weighting.network != nullptr) return fault_of_weights(*plan.weighting.network, usable);
  if (network == nullptr) return "generated graphs have none";
  if (network->weights.empty()) return "the network has none";
  return fmt::format(
      "the network's can be dealt only under models whose graphs all have its {} edges, such as "
      "degree or er",
      network->graph.edges.size());
}

}  // namespace nullnet
