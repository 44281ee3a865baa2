// The loop of every run: samples from a source go to the tally, the directory and the caller.
#pragma once

#include "host/run/claim.hpp"

namespace nullnet::store {

using Sink = std::function<void(const Batch&)>;

/// Gives an ensemble's samples in order: a study, a cluster, or finished shards.
using Supply = std::function<void(std::size_t ensemble, std::uint64_t first, std::uint64_t count,
                                  const Sink& sink)>;

/// `claim` may be null. The samples that its directory already holds are not asked of the source.
Result collect(const Result& outline, const Manifest& wanted, const Claim* claim,
               const Supply& source, const RunOptions& options,
               const std::function<void(const char*)>& heartbeat);

}  // namespace nullnet::store
