// What stands behind a Study. Tests make one directly, to run it on emulated devices.
#pragma once

#include "host/engine/hardware.hpp"
#include "host/engine/models/model.hpp"

namespace nullnet {

struct Study::Engine {
  using Chooser = std::function<Hardware(const Options&, Effort)>;

  Engine(Question question, Options settings, const Chooser& choose = choose_hardware);

  void draw(const Job& job, u64 first, u64 count, const char* stage,
            const std::function<void(Batch&)>& deliver);

  /// Fills in the batch's custom statistics, from its graphs.
  void apply_custom(const Ensemble& shape, Batch& batch) const;

  Options options;
  Result outline;
  u64 seed = 0;
  std::vector<Model> models;
  std::vector<u64> keys;  ///< Of each model's random streams.
  Selection selection;

 private:
  void plan_models(const std::vector<std::string>& texts, Workspace& setup);
  void select_statistics(bool observe);
  void cross_check();
  void observe_network();
  Effort effort(bool observe) const;

  bool network_given_;
  Plan network_plan_;
  Hardware hardware_;
  Workers workers_;
};

}  // namespace nullnet
