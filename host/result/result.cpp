#include "nullnet/result.hpp"

#include <algorithm>

namespace nullnet {

bool Ensemble::settled() const {
  return std::ranges::all_of(mixing,
                             [](const Mixing& chain) { return chain.mixed || chain.frozen; });
}

const Drift* Ensemble::drift_of(std::size_t column) const {
  const auto found = std::ranges::lower_bound(drifts, column, {}, &Drift::column);
  return found != drifts.end() && found->column == column ? &*found : nullptr;
}

Value Result::observed_against(const Ensemble& ensemble, std::size_t column) const {
  return columns.held(column) ? observed[column] : Value(ensemble.stats[column].ratio);
}

}  // namespace nullnet
