// When a chain has not mixed, some statistics may have settled all the same. Each column is tested
// on chains of its own, by comparing its values where the samples stop with those further on.
#pragma once

#include <functional>

#include "host/engine/plan.hpp"
#include "nullnet/study.hpp"

namespace nullnet {

/// Measures the samples of a plan from 0 up to `count`, on streams that no real sample uses.
using Measure =
    std::function<void(const Plan& plan, u64 count, const std::function<void(const Batch&)>& sink)>;

/// Fills in the ensemble's drifts, unless it is settled. `samples` is the size of the job, to which
/// the effort is scaled.
void find_drifts(Ensemble& ensemble, const Plan& plan, const ColumnList& columns, u64 samples,
                 const Measure& measure);

}  // namespace nullnet
