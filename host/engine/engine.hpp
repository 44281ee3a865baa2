// What stands behind a Study. Tests and benchmarks make one directly, to run its plans on workers
// of their own.
#pragma once

#include "host/engine/hardware.hpp"
#include "host/engine/models/model.hpp"

namespace nullnet {

struct Study::Engine {
  /// Only checks the options.
  explicit Engine(Options settings);

  /// Makes everything ready to draw. Whatever can be refused is, before any long work.
  static std::unique_ptr<Engine> prepare(Question question, Options options);

  Job job_of(std::size_t ensemble, bool keep_graphs) const;

  /// Fills in the batch's custom statistics, from its graphs: an ensemble's, or the network.
  void apply_custom(std::optional<std::size_t> ensemble, Batch& batch, const char* stage) const;

  Options options;
  u64 seed;
  Hardware hardware{options};
  Result outline;
  std::vector<Model> models;
  Selection selection;

 private:
  void take_network(Question& question);
  void plan_models(const std::vector<std::string>& texts, Workspace& setup);
  void select_statistics();
  void run_pilots(Workspace& setup);
  void observe_network();
  void look_for_drift(std::size_t ensemble);
  Job network_job() const;
  std::vector<Demand> demands() const;

  bool observed_ = false;
  bool network_given_ = false;  ///< Rather than brought by the first model.
  Plan network_plan_;
  u64 network_key_ = 0;
  std::vector<u64> keys_;  ///< Of each model's random streams.
};

}  // namespace nullnet
