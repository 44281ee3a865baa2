#include "host/engine/gpu_check.hpp"

#include <algorithm>

namespace nullnet {
namespace {

/// What the check of each job should cost the CPU.
constexpr double check_seconds = 0.05;

/// A watchdog ends a kernel after about two seconds. A display's GPU holds some hundreds of samples
/// at once, and may be no faster than two cores, which leaves this much of a core for each.
constexpr double watchdog_sample_seconds = 0.005;

/// A measurement is one sample, which the check would do twice. So it gets the same nodes and
/// statistics, with only as many of the edges as `core_seconds` pay for.
Plan affordable_part(const Job& job, double core_seconds) {
  Plan plan = job.plan;
  const auto* source = std::get_if<FromGraph>(&plan.source);
  if (source == nullptr || !plan.steps.empty() || plan.weighting.starts) return plan;
  const std::vector<Edge>& edges = *source->edges;
  const double affordable = plan.typical_edges * core_seconds / (job.core_seconds({}) + 1e-9);
  const auto kept = static_cast<u32>(std::min(plan.typical_edges, std::max(affordable, 256.0)));
  plan.source = FromGraph{table_of(std::vector<Edge>(edges.begin(), edges.begin() + kept))};
  plan.typical_edges = kept;
  plan.tail_degrees = plan.head_degrees = nullptr;
  return plan;
}

bool same_bits(const Batch& one, const Batch& other) {
  return same_graphs(one, other) && one.values == other.values && one.sums == other.sums;
}

}  // namespace

GpuCheck::GpuCheck(const std::vector<Demand>& demands, const Options& options) : options_(options) {
  const double budget = check_seconds * thread_count(options);
  const std::unique_ptr<Worker> cpu = device_worker(open_all_cores(options));
  supervise({options, "checking"}, cpu->stop(), [&] {
    for (const auto& [whole, samples] : demands) {
      const double seconds = whole.core_seconds(options.sweeps);
      longest_sample_ = std::max(longest_sample_, seconds);
      const Job job{plans_.emplace_back(affordable_part(whole, budget)), whole.selection,
                    whole.seed, true};
      const auto count = static_cast<u64>(std::clamp(budget / (seconds + 1e-9), 1.0, 4.0));
      cases_.push_back({job, cpu->run(job, 0, std::min(count, samples))});
    }
  });
}

std::string GpuCheck::objection(const std::function<std::shared_ptr<Worker>()>& open) const {
  std::string why;
  // Whatever a driver or its libraries throw. What the heartbeat throws must pass, though.
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      why = std::string("it failed a check: ") + error.what();
    } catch (...) {
      why = "it failed a check";
    }
  };
  std::shared_ptr<Worker> gpu;
  guarded([&] { gpu = open(); });
  if (!gpu) return why;
  if (gpu->has_watchdog() && longest_sample_ > watchdog_sample_seconds) {
    return "it drives a display, whose watchdog would end kernels as long as this job's";
  }
  supervise({options_, "checking"}, gpu->stop(), [&] {
    guarded([&] {
      const auto agrees = [&](const Case& one) {
        return same_bits(one.expected, gpu->run(one.job, 0, one.expected.count));
      };
      if (!std::ranges::all_of(cases_, agrees)) {
        why = "it failed a check: its results differ from the CPU's";
      }
    });
  });
  return why;
}

}  // namespace nullnet
