#include "host/engine/drift.hpp"

#include <algorithm>
#include <cmath>

namespace nullnet {
namespace {

constexpr u32 further = 4;
constexpr u32 least_sweeps = 16;

/// In standard errors. It is low, because a z that is wrongly withheld costs less than one that is
/// wrongly given: about 1 settled column in 20 loses its own.
constexpr double threshold = 2;

struct Moments {
  double count = 0, mean = 0, squares = 0;

  void add(double value) {
    if (!std::isfinite(value)) return;
    const double step = value - mean;
    mean += step / ++count;
    squares += step * (value - mean);
  }
  double squared_error() const { return count > 1 ? squares / (count - 1) / count : 0; }
};

bool differ(const Moments& a, const Moments& b) {
  if (a.count == 0 || b.count == 0) return a.count != b.count;
  const double error = std::sqrt(a.squared_error() + b.squared_error());
  return std::abs(a.mean - b.mean) > threshold * error + 1e-9 * std::abs(a.mean);
}

}  // namespace

void find_drifts(Ensemble& ensemble, const Plan& plan, const ColumnList& columns,
                 const Options& options, const Measure& measure) {
  if (ensemble.settled() || columns.empty()) return;
  Plan longer = plan;
  auto report = ensemble.mixing.begin();
  for (Step& step : longer.steps) {
    auto* chain = std::get_if<ChainStep>(&step);
    if (chain == nullptr) continue;
    if (!report->mixed && !report->frozen) {
      ensemble.drift_sweeps = chain->sweeps = std::max(further * chain->sweeps, least_sweeps);
    }
    ++report;
  }

  const u64 chains = std::clamp<u64>(options.samples / 16, 24, 256);
  const auto moments_of = [&](const Plan& measured) {
    std::vector<Moments> moments(columns.size());
    measure(measured, chains, [&](const Batch& batch) {
      for (u64 i = 0; i < batch.count; ++i) {
        for (std::size_t c = 0; c < columns.size(); ++c)
          moments[c].add(columns.value(batch.values, i, c));
      }
    });
    return moments;
  };
  const std::vector<Moments> now = moments_of(plan);
  const std::vector<Moments> later = moments_of(longer);
  const auto mean = [](const Moments& moments) {
    return moments.count > 0 ? moments.mean : undefined;
  };
  for (std::size_t c = 0; c < columns.size(); ++c) {
    Drift drift{c, mean(now[c]), mean(later[c]), differ(now[c], later[c])};
    if (!columns.held(c)) {
      // A quotient drifts if either part does. It is relative to the means where the samples stop.
      const auto [above, below] = columns.operands(c);
      drift = {c, 1, mean(later[above]) / mean(now[above]) * mean(now[below]) / mean(later[below]),
               differ(now[above], later[above]) || differ(now[below], later[below])};
    }
    if (drift.seen || !options.sweeps) ensemble.drifts.push_back(drift);
  }
}

}  // namespace nullnet
