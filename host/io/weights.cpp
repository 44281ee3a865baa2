// Which weighted pairs become edges. Where no choice is safe, the user has to make it.
#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "host/io/raw.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

// The weight of each distinct pair that has one above `floor`; of a repeated pair, the largest.
std::vector<double> pair_weights(const Raw& raw, Kind kind, double floor = 0) {
  std::vector<std::pair<Edge, double>> pairs;
  for (std::size_t i = 0; i < raw.edges.size(); ++i) {
    auto [u, v] = raw.edges[i];
    if (kind != Kind::directed && u > v) std::swap(u, v);
    if (u != v && raw.weights[i] > floor) pairs.push_back({{u, v}, raw.weights[i]});
  }
  std::sort(pairs.begin(), pairs.end(), std::greater());
  std::vector<double> weights;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (i == 0 || pairs[i].first != pairs[i - 1].first) weights.push_back(pairs[i].second);
  }
  return weights;
}

// Self-loops pass whatever their weight, as on a correlation matrix's diagonal: they are dropped
// and counted later. Gives the number of entries that did not pass.
template <class Predicate>
std::uint64_t keep_if(Raw& raw, Predicate passes) {
  return raw.keep_if(
      [&](Edge edge, double weight) { return edge.source == edge.target || passes(weight); });
}

std::string ways_to_choose() {
  return fmt::format("Choose the edges with {} or {}", option("threshold", "X"),
                     option("density", "X"));
}

// A correlation or distance matrix gives nearly every pair a weight, and so does a matrix that was
// melted into a list, with 0 for no edge. A small weighted network may be complete by chance, so
// edge lists need more pairs than matrices before they count as full.
void refuse_if_full(const Raw& raw, Kind kind, double pairs, bool zeros) {
  const double full = pairs >= 190 ? 0.9 * pairs : pairs;
  if (pairs < (raw.matrix ? 3 : zeros ? 9 : 28) || raw.edges.size() < full) return;
  const std::vector<double> weights = pair_weights(raw, kind, -HUGE_VAL);
  const auto [least, most] = std::minmax_element(weights.begin(), weights.end());
  if (weights.size() < full || *least == *most) return;
  fail(
      "{} of the {:.0f} pairs have a weight, from {} to {}, so this would be analysed as a {}"
      "complete graph. {} ({} keeps all{})",
      weights.size(), pairs, *least, *most, weights.size() < pairs ? "nearly " : "",
      ways_to_choose(), option("threshold", "0"), *least > 0 ? "" : " that are positive");
}

// Pairs that tie with the last one are all kept: any other choice would depend on their order.
void keep_strongest(Raw& raw, Kind kind, double pairs, double density) {
  std::vector<double> weights = pair_weights(raw, kind);
  const auto wanted = static_cast<std::uint64_t>(std::round(density * pairs));
  if (wanted == 0) fail("a density of {} keeps none of the {:.0f} pairs", density, pairs);
  if (weights.empty())
    fail("{} keeps only positive weights, and there are none", option("density"));
  const auto last = weights.begin() + std::min<std::uint64_t>(wanted, weights.size()) - 1;
  std::nth_element(weights.begin(), last, weights.end(), std::greater());
  const auto passes = [cut = *last](double weight) { return weight >= cut; };
  const std::uint64_t kept = std::count_if(weights.begin(), weights.end(), passes);
  keep_if(raw, passes);
  raw.note(fmt::format("Kept the strongest {} of {:.0f} pairs, with weights of {} or more.", kept,
                       pairs, *last));
  if (kept != wanted) {
    raw.note(fmt::format("The density is {:.4g}, not {}: {}.", kept / pairs, density,
                         kept > wanted ? "pairs that tie at the cut are all kept"
                                       : "no other pair has a positive weight"));
    raw.reading.warnings.push_back(raw.reading.notes.back());
  }
}

// A full matrix of values from -1 to 1 is taken for correlations if its diagonal is 1. Many people
// clear the diagonal, and then it takes negative values, and a spread that series could give.
std::optional<Correlations> as_correlations(const Raw& raw, double pairs) {
  constexpr double rounding = 1e-4;
  std::uint64_t ones_on_diagonal = 0;
  bool missing = false;
  for (std::size_t i = 0; i < raw.edges.size(); ++i) {
    const double weight = raw.weights[i];
    if (raw.edges[i].source == raw.edges[i].target) {
      ones_on_diagonal += std::abs(weight - 1) < rounding;
    } else if (std::abs(weight) > 1 + rounding) {
      return std::nullopt;
    } else {
      missing = missing || std::isnan(weight);
    }
  }
  if (static_cast<double>(raw.edges.size()) < 0.75 * pairs) return std::nullopt;
  const std::vector<double> values = pair_weights(raw, Kind::undirected, -2);
  if (values.empty()) return std::nullopt;
  // Correlations that were rounded to 0 are not listed.
  const double count = missing ? static_cast<double>(values.size()) : pairs;
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  const double square =
      std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / count;
  const double sd = std::sqrt(square - mean * mean);
  const bool marked =
      ones_on_diagonal > 0.9 * raw.nodes || (std::ranges::min(values) < 0 && sd > 0.01);
  const bool graded = std::ranges::any_of(values, [](double r) { return std::abs(r) < 1; });
  if (!marked || !graded || !(sd > 1e-6)) return std::nullopt;
  return Correlations{mean, sd};
}

// Without a threshold or a density. A weight that was only guessed never deletes an edge.
void keep_listed(Raw& raw, Kind kind, double pairs, const ReadOptions& options) {
  std::uint64_t negative = 0;
  std::uint64_t zeros = 0;
  for (std::size_t i = 0; i < raw.edges.size(); ++i) {
    if (raw.edges[i].source == raw.edges[i].target) continue;
    negative += raw.weights[i] < 0;
    zeros += raw.weights[i] == 0;
  }
  if (negative != 0 && !(raw.weights_guessed && options.columns.size() == 2)) {
    fail("found {}. {}: {} keeps the positive weights, and {} keeps all, with their signs",
         counted(negative, "negative weight"), ways_to_choose(), option("threshold", "0"),
         option("signed"));
  }
  if (zeros != 0 && raw.weights_guessed) {
    raw.note(fmt::format("Kept {} with a value of 0; {} drops such edges.", counted(zeros, "edge"),
                         option("threshold", "0")));
  } else if (zeros != 0) {
    keep_if(raw, [](double weight) { return weight != 0; });
    raw.note(fmt::format("Dropped {} of weight 0; {} keeps such edges.", counted(zeros, "edge"),
                         option("threshold", "-1")));
  }
  refuse_if_full(raw, kind, pairs, zeros != 0 && raw.weights_guessed);
}

}  // namespace

void select_by_weight(Raw& raw, Kind kind, double pairs, const ReadOptions& options) {
  const bool chosen = options.threshold || options.density;
  if (raw.weights.empty()) {
    if (!chosen || raw.edges.empty()) return;
    fail(
        "a threshold or density needs weights, and none were found; in an edge list, name their "
        "column third, as in {}",
        option("columns", "1,2,4"));
  }
  std::uint64_t missing = 0;
  bool weighted = !raw.matrix;
  for (std::size_t i = 0; i < raw.edges.size(); ++i) {
    if (raw.edges[i].source == raw.edges[i].target) continue;
    missing += std::isnan(raw.weights[i]);
    weighted = weighted || (raw.weights[i] != 1 && !std::isnan(raw.weights[i]));
  }
  // An edge without a weight is still an edge; a cell without a value may or may not be one.
  if (missing != 0 && raw.matrix && !chosen) {
    fail("the matrix has missing values (NA or NaN); {} reads them as no edge",
         option("threshold", "0"));
  }
  if (missing != 0 && !raw.matrix && chosen) {
    fail("a threshold or density needs a weight on every edge, but found {} without one",
         counted(missing, "edge"));
  }
  if (weighted) {
    raw.note(fmt::format("The edges have weights{}{}, which unweighted statistics ignore.",
                         raw.weight_name.empty() ? "" : ", from ", raw.weight_name));
  }
  if (raw.matrix && kind == Kind::undirected && chosen && !options.keep_signs &&
      options.threshold.value_or(0) >= 0) {
    raw.reading.correlations = as_correlations(raw, pairs);
    if (raw.reading.correlations) raw.reading.correlations->threshold = options.threshold;
  }
  if (options.density) {
    keep_strongest(raw, kind, pairs, *options.density);
  } else if (options.threshold) {
    const auto dropped = keep_if(raw, [&](double weight) { return weight > *options.threshold; });
    raw.note(fmt::format("Kept the weights above {}, and dropped {}.", *options.threshold,
                         counted(dropped, "other")));
  } else {
    keep_listed(raw, kind, pairs, options);
  }
  if (!weighted) raw.weights = std::vector<double>();
}

}  // namespace nullnet::io
