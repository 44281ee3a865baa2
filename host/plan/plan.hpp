// A model with every parameter settled: what the device pipeline and the reference path both run.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "kernels/generate/draw_degrees.hpp"
#include "kernels/generate/grow.hpp"
#include "kernels/generate/scatter.hpp"
#include "kernels/generate/watts_strogatz.hpp"
#include "kernels/rewire/bias.hpp"
#include "kernels/rewire/reshape.hpp"
#include "kernels/weights/correlate.hpp"
#include "kernels/weights/fit_strengths.hpp"
#include "nullnet/network.hpp"

namespace nullnet {

/// Host data that devices keep copies of.
template <class T>
using Table = std::shared_ptr<const std::vector<T>>;

template <class T>
Table<T> table_of(std::vector<T> values) {
  return std::make_shared<const std::vector<T>>(std::move(values));
}

struct FromGraph {
  Table<Edge> edges;
};

/// A graph on a degree sequence: `given`, or else drawn from a law as in DrawDegrees.
struct FromDegrees {
  Table<u32> given;
  Table<Edge> realised;  ///< Havel-Hakimi's graph on `given`, which all samples start from.
  u32 smallest = 0;
  Table<u64> law;
  bool connected = false;
  u32 redraws = 1U << 20;
  Table<u32> chain_start;
  bool match_stubs = false;
};

/// Scattering, with `starts` on the host.
struct FromScattering {
  Scattering how;
  Table<u64> starts;
};

/// A table of counts with these totals, as in DrawCounts.
struct FromCounts {
  Table<u32> totals;
};

using Source = std::variant<FromGraph, FromDegrees, FromCounts, RandomSeries, Growth,
                            FromScattering, RewiredRing>;

/// One chain, for all the steps in a row that keep something or bias it.
struct ChainStep {
  std::string name;
  Keep keep{};
  Table<u32> groups = nullptr;  ///< As in ChainTask.
  std::optional<Bias> bias{};
  Boltzmann penalty{};  ///< For the excursions of `triads`.
  bool detours = false;
  bool rigid = false;  ///< The degrees are known to have one realisation.
  u32 sweeps = 0;      ///< Set by the pilot.
  /// For `signed` and `distance`, as in KeepPairs. The start graph has its positive edges first.
  u32 positives = none;
  bool exchanges_signs = false;
  Table<u8> bins = nullptr;
  Table<u32> ring_starts = nullptr;
  Table<u16> rings = nullptr;

  bool keeps_pairs() const { return positives != none || bins; }
  /// Whether its proposals keep all that it has to, so that attempts are cheap.
  bool plain() const { return !keep.connected && !needs_rules() && !bins; }
  /// Whether it checks more than connectivity alone, or that beside anything but the degrees.
  bool needs_rules() const {
    return bias || keep.triads || keep.checked_partitions() != 0 ||
           (keep.connected && (keep.mutual || keep.classes()));
  }
};

struct ReshapeStep {
  Reshape::Goal goal;
  Treatment treatment;
};

struct HubifyStep {
  Treatment treatment;
};

using Step = std::variant<ChainStep, ReshapeStep, HubifyStep>;

inline bool is_chain(const Step& step) { return std::holds_alternative<ChainStep>(step); }

/// How a sample gets its weights, once its edges are drawn. The tables are as in DealWeights.
struct Weighting {
  const Network* network = nullptr;  ///< Whose weights they are. Null if samples have none.
  Table<double> pool = nullptr;      ///< Null if the source draws weights of its own.
  Table<u32> starts = nullptr;
  bool by_source = false;
  u32 positives = none;
  Table<u32> lengths = nullptr;    ///< For DealByLength, if it is to run instead.
  Table<u64> strengths = nullptr;  ///< For FitStrengths, if it is to run.
  Annealing annealing{};
};

/// Each edge keeps its weight, if the network has any. The network has to outlive the result.
inline Weighting weighting_of(const Network& network) {
  if (network.weights.size() != network.graph.edges.size()) return {};
  return {&network, Table<double>(std::make_shared<int>(), &network.weights)};
}

struct Plan {
  Kind kind = Kind::undirected;
  u32 nodes = 0;
  u32 left = 0;
  u32 span = 0;  ///< The nodes from here on are isolated by construction.
  double typical_edges = 0;
  Source source;
  std::vector<Step> steps;  ///< The source draws on stage 0 of the streams, step i on stage i + 1.
  /// EndDegrees, if they are known to be the same in every sample.
  Table<u32> tail_degrees = nullptr, head_degrees = nullptr;
  bool is_network = false;  ///< It stands for the network that is observed, not for an ensemble.
  Weighting weighting{};
};

inline constexpr u32 most_steps = 100;
inline constexpr u32 weights_stage = 126;
inline constexpr u32 statistics_stage = 127;

/// The plan whose every sample is `graph`, which has to outlive it.
inline Plan plan_of(const Graph& graph) {
  return {.kind = graph.kind,
          .nodes = graph.nodes,
          .left = graph.left,
          .span = graph.nodes,
          .typical_edges = static_cast<double>(graph.edges.size()),
          .source = FromGraph{Table<Edge>(std::make_shared<int>(), &graph.edges)},
          .steps = {}};
}

/// The same, with the network's weights.
inline Plan plan_of(const Network& network) {
  Plan plan = plan_of(network.graph);
  plan.weighting = weighting_of(network);
  return plan;
}

template <class... Cases>
struct Match : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Match(Cases...) -> Match<Cases...>;

}  // namespace nullnet
