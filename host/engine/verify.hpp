// Equivalence checks between back ends, for `nullnet verify` and the tests.
#pragma once

#include "host/engine/engine.hpp"

namespace nullnet {

/// Some samples of a model, with some statistics. Without a model, the network itself.
struct Case {
  std::string name;
  std::optional<Network> network;
  std::string model;
  std::vector<std::string> stats;
  u64 samples = 3;
  u32 sweeps = 3;
  bool compared = false;  ///< The network is measured too, for the tails of pairs to be counted.
};

/// A case made ready once, so that many workers can run it.
class Trial {
 public:
  explicit Trial(const Case& subject);

  const ColumnList& columns() const { return engine_->outline.columns; }

  /// All its samples, `batch_size` at a time.
  Batch run(Worker& worker, u32 batch_size) const;

  /// What differs, or nothing. Graphs and integers must be equal, and reals within `tolerance`.
  std::string difference(const Batch& expected, const Batch& found, double tolerance) const;

 private:
  u64 samples_;
  std::unique_ptr<Study::Engine> engine_;
  Plan plan_;
};

inline constexpr double reference_tolerance = 1e-9;

/// For each kind of network: every listed statistic that suits it, and every listed model that can
/// be fitted to it or run on it without any.
std::vector<Case> registry_cases();

/// Small cases for the models that need parameters, and for kernels' other methods.
std::vector<Case> standard_cases();

/// The graph of a generator's first sample.
Network generated_network(const std::string& model, u64 seed = 1);

}  // namespace nullnet
