#include "host/report/accumulator.hpp"

#include <algorithm>
#include <cmath>

namespace nullnet::report {
namespace {

/// Isomorphic graphs can differ in the last bits of a real statistic, which is no difference.
double slack_of(Value value) { return value.is_count() ? 0 : 1e-9 * std::abs(double{value}); }

}  // namespace

void Accumulator::add(Value value, Value observed, std::size_t keep) {
  if (!std::isfinite(double{value})) return;
  if (count_++ == 0) origin_ = value;
  const double offset = difference(value, origin_);
  sum_ += offset;
  squares_ += offset * offset;
  least_ = std::min(least_, offset);
  greatest_ = std::max(greatest_, offset);
  const double excess = difference(value, observed);
  const double slack = std::isfinite(excess) ? slack_of(observed) : 0;
  at_or_above_ += excess >= -slack;
  at_or_below_ += excess <= slack;
  if (count_ > keep) return;
  const bool fits = std::abs(offset) < 0x1p127 && static_cast<float>(offset) == offset;
  if (kept_.index() == 0 && !fits) kept_ = kept();
  std::visit(
      [&](auto& offsets) {
        offsets.reserve(std::min<std::size_t>(keep, 64));
        offsets.push_back(offset);
      },
      kept_);
}

std::vector<double> Accumulator::kept() const {
  return std::visit(
      [](auto& offsets) { return std::vector<double>(offsets.begin(), offsets.end()); }, kept_);
}

bool Accumulator::constant() const { return greatest_ - least_ <= slack_of(origin_); }

// Interpolates between order statistics, as NumPy and R do by default.
double Accumulator::quantile(std::vector<double>& offsets, double share) const {
  const double position = share * static_cast<double>(offsets.size() - 1);
  const auto below = offsets.begin() + static_cast<std::ptrdiff_t>(position);
  std::nth_element(offsets.begin(), below, offsets.end());
  if (below + 1 == offsets.end()) return at(*below);
  const double above = *std::min_element(below + 1, offsets.end());
  return at(*below + (above - *below) * (position - std::floor(position)));
}

Summary Accumulator::summary(Value observed, std::uint64_t samples) const {
  Summary s;
  s.undefined_samples = samples - count_;
  const bool compared = !std::isnan(double{observed});
  if (count_ == 0) {
    s.unseen = samples > 0 && compared;
    return s;
  }
  const auto n = static_cast<double>(count_);
  const double shift = constant() ? 0 : sum_ / n;
  s.mean = at(shift);
  s.min = constant() ? s.mean : at(least_);
  s.max = constant() ? s.mean : at(greatest_);
  if (count_ > 1) {
    s.sd = constant() ? 0 : std::sqrt(std::max(0.0, squares_ - sum_ * (sum_ / n)) / (n - 1));
  }
  std::vector<double> offsets = kept();
  s.q025 = quantile(offsets, 0.025);
  s.median = quantile(offsets, 0.5);
  s.q975 = quantile(offsets, 0.975);
  if (!compared) return s;
  if (s.sd > 0) s.z = (difference(observed, origin_) - shift) / s.sd;
  if (s.mean != 0) s.ratio = observed / s.mean;
  s.p_upper = static_cast<double>(1 + at_or_above_) / (1 + n);
  s.p_lower = static_cast<double>(1 + at_or_below_) / (1 + n);
  s.p = std::min(1.0, 2 * std::min(s.p_upper, s.p_lower));
  s.unseen = at_or_above_ == 0 || at_or_below_ == 0;
  return s;
}

void Accumulator::fill(Histogram& histogram, double scale) const {
  const double start = origin_ * scale - histogram.low;
  for (const double offset : kept()) {
    const double bin = (start + offset * scale) / histogram.bin_width;
    ++histogram.counts[static_cast<std::size_t>(bin > 0 ? std::min<double>(bin, Histogram::bins - 1)
                                                        : 0)];
  }
}

}  // namespace nullnet::report
