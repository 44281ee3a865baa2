// A GPU that nobody asked for has to earn its place, on a little of the study's own work.
#pragma once

#include <deque>
#include <functional>

#include "host/engine/hardware.hpp"

namespace nullnet {

class GpuCheck {
 public:
  /// Does that work on the CPU. The options and the jobs have to outlive it.
  GpuCheck(const std::vector<Demand>& demands, const Options& options);

  /// Why the GPU that `open` gives must be left out, or nothing if it gives the CPU's bits.
  std::string objection(const std::function<std::shared_ptr<Worker>()>& open) const;

 private:
  struct Case {
    Job job;
    Batch expected;
  };

  const Options& options_;
  std::deque<Plan> plans_;
  std::vector<Case> cases_;
  double longest_sample_ = 0;  ///< In seconds of a core.
};

}  // namespace nullnet
