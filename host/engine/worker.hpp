// What turns a range of sample indices into a batch: a device, or the reference path.
#pragma once

#include <memory>
#include <optional>

#include "host/engine/statistics/selection.hpp"
#include "host/plan/plan.hpp"
#include "nullnet/study.hpp"

namespace nullnet {

struct Job {
  const Plan& plan;
  const Selection& selection;
  u64 seed;  ///< The key of the random streams.
  bool keep_graphs;

  bool carries_weights() const { return keep_graphs || selection.uses_weights(); }
  /// On the host, in a Batch.
  double bytes_per_sample() const;
  /// Rough costs of a sample on one core, which decide where work goes and never what it gives.
  double core_seconds(std::optional<u32> sweeps) const;
  double all_pairs_seconds() const;
};

class Worker {
 public:
  virtual ~Worker() = default;

  /// Workers of one name are equally fast.
  virtual std::string name() const = 0;
  virtual bool has_watchdog() const { return false; }
  /// The samples that it works on at once, so that a smaller batch would take as long.
  virtual u32 resident(const Job&) { return 1; }
  /// How many samples to ask for next. It follows the device's limits and its speed so far.
  virtual u32 batch_size(const Job&) { return 1; }
  /// The values of custom statistics are left undefined.
  virtual Batch run(const Job& job, u64 first, u32 count) = 0;
  /// Gives back its memory and forgets its jobs.
  virtual void reset() { stop().request(false); }

  // These two may be called while another thread is in run().
  virtual Stop& stop() = 0;
  virtual LaunchProgress progress() { return {}; }
};

/// A sample for each team that can be resident on the device, as far as memory allows.
u32 resident_samples(const Limits& limits, const Job& job);

/// Whether two batches have kept the same edges, with the same weights.
bool same_graphs(const Batch& one, const Batch& other);

std::unique_ptr<Worker> device_worker(std::unique_ptr<Device> device);
std::unique_ptr<Worker> reference_worker();

}  // namespace nullnet
