// What a chain that has not mixed does to each column. It is tested on chains of its own, by
// comparing its values where the samples stop with those further on.
#pragma once

#include <functional>

#include "host/plan/plan.hpp"
#include "nullnet/study.hpp"

namespace nullnet {

/// Measures the samples of a plan from 0 up to `count`, on streams that no real sample uses.
using Measure =
    std::function<void(const Plan& plan, u64 count, const std::function<void(const Batch&)>& sink)>;

/// Fills in the ensemble's drifts, unless it is settled. If the user chose the sweeps, those are
/// the columns that are seen to move. If the pilot gave up, some part of the graph is slower than
/// any test, and they are all columns.
void find_drifts(Ensemble& ensemble, const Plan& plan, const ColumnList& columns,
                 const Options& options, const Measure& measure);

}  // namespace nullnet
