#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "nullnet/network.hpp"

namespace nullnet {

/// A statistic's value. It holds every double and every 64-bit count exactly; NaN is "undefined".
using Value = long double;
static_assert(std::numeric_limits<Value>::digits >= 64);

inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

struct Column {
  std::string name;   ///< "triangles", "triads.030T", "node.betweenness.Valjean"
  std::string group;  ///< "triangles", "triads", "node.betweenness"
  std::string label;  ///< A plain name, where there is one: "feed-forward loop (id 38)".
  bool integer = false;

  friend bool operator==(const Column&, const Column&) = default;
};

/// The pilot's probes after some sweeps, as means over its chains.
struct TracePoint {
  std::uint32_t sweeps = 0;
  double overlap = 0;         ///< Share of the start graph's edges that are present.
  double degree_product = 0;  ///< Sum over edges of the product of their ends' degrees.
  double triangles = 0;
};

/// What the pilot found out about one rewiring step.
struct Mixing {
  std::string step;
  std::uint32_t sweeps = 0;  ///< Attempts per edge that each sample gets.
  double acceptance = 0;
  double overlap = 1;
  bool mixed = false;   ///< The probes stop drifting well within `sweeps`.
  bool frozen = false;  ///< No switch was ever accepted. A frozen chain is never `mixed`.
  std::vector<TracePoint> trace;
};

/// Equal bins from `low` on; far outliers count in the end bins. A column's histograms have the
/// same bins in every ensemble.
struct Histogram {
  static constexpr std::size_t bins = 16;
  double low = undefined;
  double bin_width = undefined;
  std::array<std::uint32_t, bins> counts{};  ///< Over the samples that the quantiles use.
};

/// One column over one ensemble. What needs an observed value is undefined without one.
struct Summary {
  double mean = undefined;
  double sd = undefined;
  double q025 = undefined;
  double median = undefined;
  double q975 = undefined;
  std::uint64_t undefined_samples = 0;
  double z = undefined;
  double p_upper = undefined;
  double p_lower = undefined;
  double min = undefined;
  double max = undefined;
  double p = undefined;             ///< Two-sided: twice the smaller tail, at most 1.
  double p_adjusted = undefined;    ///< Benjamini-Hochberg, within a Family.
  double ratio = undefined;         ///< Observed over mean.
  double significance = undefined;  ///< Motifs: this class's entry in the significance profile.
  bool unseen = false;              ///< The observed value lies beyond every sample's.
  Histogram histogram;
};

/// A group with so many columns that its p-values are adjusted for multiple testing.
struct Family {
  std::string group;
  std::uint64_t tests = 0;           ///< Its columns, less those that equal a constant null.
  std::uint64_t samples_needed = 0;  ///< For a lone finding's adjusted p to be able to reach 5%.
};

struct Ensemble {
  std::string model;  ///< As the user wrote it.
  Kind kind = Kind::undirected;
  std::uint32_t nodes = 0;
  std::uint32_t left = 0;    ///< As in Graph.
  bool keeps_nodes = false;  ///< Its graphs are on the nodes of the network, and have its labels.
  /// Only if the model starts from a file whose labels are not those of the study's network.
  std::vector<std::string> labels;
  std::uint64_t seed = 0;
  std::string backend;                 ///< "cuda", "cpu" or "reference".
  std::vector<Mixing> mixing;          ///< One for each chain in the model, in order.
  double law_mean_degree = undefined;  ///< The mean of p, for models that draw their degrees.
  std::vector<std::string> notes;      ///< Sentences for the user: fits, warnings.
  std::uint64_t samples = 0;
  std::vector<Summary> stats;  ///< One for each column.
  std::vector<Family> families;
  double mean_degree = undefined;         ///< Realised, if degree.mean was measured.
  double disconnected_share = undefined;  ///< Of the samples, if components was measured.
  double small_world = undefined;         ///< Sigma, if clustering and path_length were compared.
};

struct Result {
  std::optional<Network> network;
  std::vector<Column> columns;
  std::vector<Value> observed;  ///< One for each column; empty when nothing is compared.
  std::vector<Ensemble> ensembles;
  std::string backend_note;  ///< What runs the job, and why.
};

}  // namespace nullnet
