#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nullnet/options.hpp"
#include "nullnet/result.hpp"

namespace nullnet {

/// Changes whenever the same seed, model and index would give another graph.
inline constexpr int stream_version = 2;

/// What to study. `measure` has no models, `sample` observes nothing, `compare` has both.
struct Question {
  std::optional<Network> network;
  std::vector<std::string> models;
  bool observe = false;  ///< Measure the network, and compare it with the ensembles.
};

/// What to compare a network with, if the user names nothing: `degree` and, for a correlation
/// matrix, `correlation`. Thresholded correlations are clustered even if they are pure noise.
std::vector<std::string> default_nulls(const Network& network);

/// Consecutive samples of one ensemble.
struct Batch {
  std::size_t ensemble = 0;
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  /// An array for each of the outline's statistics. ColumnList::value finds a column's values in
  /// them.
  std::vector<Array> values{};
  /// If graphs were asked for, sample first + i has the edges from offsets[i] to offsets[i + 1].
  std::vector<std::uint64_t> offsets{};
  std::vector<Edge> edges{};
  /// If there are statistics of pairs: for each statistic, its totals over these samples.
  std::vector<Sums> sums{};
  /// One for each of `edges`, if the ensemble's graphs have weights.
  std::vector<double> weights{};
};

/// A question made ready to sample: models checked, network measured, chain lengths fixed.
/// Sample i of an ensemble depends only on the network, the model, the seed, the sweeps and i.
/// Ensembles of different models or networks are independent, even with one seed.
class Study {
 public:
  /// Throws InputError for a request that cannot be met, before any long work.
  Study(Question question, Options options);
  Study(Study&&) noexcept;
  Study& operator=(Study&&) noexcept;
  ~Study();

  /// Everything but what is summarised from samples: the ensembles' `samples`, `stats` and `sums`.
  const Result& outline() const;

  /// Draws and measures `count` samples from `first` on. `sink` gets them in order, on the
  /// calling thread, while later ones are computed; if it throws, the work stops.
  void draw(std::size_t ensemble, std::uint64_t first, std::uint64_t count, bool keep_graphs,
            const std::function<void(const Batch&)>& sink);

  struct Engine;

 private:
  std::unique_ptr<Engine> engine_;
};

/// The i-th graph of a batch that kept its graphs.
Graph graph_at(const Ensemble& ensemble, const Batch& batch, std::uint64_t i);

/// The weight of each of that graph's edges. Empty if the ensemble's graphs have none.
std::vector<double> weights_at(const Batch& batch, std::uint64_t i);

}  // namespace nullnet
