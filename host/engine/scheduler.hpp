// Each worker runs on a thread of its own, while the caller's thread takes the results in order,
// keeps the heartbeat, and stops everything if either throws.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "host/engine/heartbeat.hpp"
#include "host/engine/worker.hpp"

namespace nullnet {

using Workers = std::vector<std::shared_ptr<Worker>>;

/// Shares the samples from `first` up to `last` among the workers, which get their first batches in
/// order. If a sample fails, all batches before its own are still delivered.
void schedule(const Workers& workers, const Job& job, u64 first, u64 last, Heartbeat heartbeat,
              const std::function<void(Batch&)>& deliver);

}  // namespace nullnet
