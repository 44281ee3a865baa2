#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nullnet/network.hpp"
#include "nullnet/statistic.hpp"

namespace nullnet {

/// The pilot's probes after some sweeps, as means over its chains.
struct TracePoint {
  std::uint32_t sweeps = 0;
  double overlap = 0;         ///< Share of the start graph's edges that are present.
  double degree_product = 0;  ///< Sum over edges of the product of their ends' degrees.
  double triangles = 0;
};

/// The probes of a TracePoint, under their names in reports and their titles in figures.
struct ProbeField {
  const char* name;
  const char* title;
  double TracePoint::*member;
};

inline constexpr std::array probe_fields{
    ProbeField{"overlap", "start edges still present", &TracePoint::overlap},
    ProbeField{"degree_product", "sum of degree products", &TracePoint::degree_product},
    ProbeField{"triangles", "triangles", &TracePoint::triangles}};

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

/// A column whose mean is, or may be, still moving where the chains stop. It gets no z and no p.
struct Drift {
  std::size_t column = 0;
  double from = undefined;  ///< Its mean in some test chains, after the samples' sweeps,
  double to = undefined;    ///< and in the same chains after Ensemble::drift_sweeps.
  /// Whether the two differ by more than chance. If not, a part of the graph is too slow to show.
  bool seen = true;
};

/// Equal bins from `low` on; far outliers count in the end bins. A column's histograms have the
/// same bins in every ensemble.
struct Histogram {
  static constexpr std::size_t bins = 16;
  double low = undefined;
  double bin_width = undefined;
  std::array<std::uint32_t, bins> counts{};  ///< Over the samples that the quantiles use.
};

/// One column over one ensemble. What needs an observed value is undefined without one, and z, the
/// p-values and the significance are undefined too if the column drifts.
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
  bool weighted = false;     ///< Its graphs have a weight for each edge.
  /// Only if the model starts from a file whose labels are not those of the study's network.
  std::vector<std::string> labels;
  std::uint64_t seed = 0;
  std::string backend;         ///< "cuda", "cpu" or "reference".
  std::vector<Mixing> mixing;  ///< One for each chain in the model, in order.
  std::vector<Drift> drifts;   ///< By column. Sought only if a chain did not mix.
  std::uint32_t drift_sweeps = 0;
  std::string connected_model;         ///< The same model kept connected, if there is one.
  double law_mean_degree = undefined;  ///< The mean of p, for models that draw their degrees.
  std::vector<std::string> notes;      ///< Sentences for the user: fits, warnings.
  std::uint64_t samples = 0;
  std::vector<Summary> stats;  ///< One for each column.
  std::vector<Family> families;
  /// For each statistic: its totals if it is one of pairs, else null. See pairs.hpp.
  std::vector<std::shared_ptr<const Sums>> sums;
  double mean_degree = undefined;         ///< Realised, if degree.mean was measured.
  double disconnected_share = undefined;  ///< Of the samples, if components was measured.
  double small_world = undefined;         ///< Sigma, if clustering and path_length were compared.

  /// Whether each chain mixed, or cannot move at all.
  bool settled() const;
  /// The column's drift, or null.
  const Drift* drift_of(std::size_t column) const;
};

/// The fields of Ensemble that statistics fill, under their names in reports.
struct HeadlineField {
  Headline headline;
  const char* name;
  double Ensemble::*member;
};

inline constexpr std::array headline_fields{
    HeadlineField{Headline::mean_degree, "mean_degree", &Ensemble::mean_degree},
    HeadlineField{Headline::disconnected_share, "disconnected_share",
                  &Ensemble::disconnected_share},
    HeadlineField{Headline::small_world, "small_world", &Ensemble::small_world}};

struct Result {
  std::optional<Network> network;
  ColumnList columns;
  bool measured = false;        ///< Whether the network was: in compare and measure.
  std::vector<Value> observed;  ///< If so, one for each column,
  /// and for each statistic its value for each pair if it is one of pairs, else null.
  std::vector<std::shared_ptr<const std::vector<std::uint32_t>>> observed_pairs;
  std::vector<Ensemble> ensembles;
  std::string backend_note;        ///< What runs the job, and why.
  std::vector<std::string> notes;  ///< Sentences for the user on the choice of statistics.

  bool compares() const { return measured && !ensembles.empty(); }

  /// The network's value as it is compared with one ensemble. This is observed[column], except that
  /// a Statistic::quotient_of has one for each ensemble, of which `observed` holds the first.
  Value observed_against(const Ensemble& ensemble, std::size_t column) const;
};

}  // namespace nullnet
