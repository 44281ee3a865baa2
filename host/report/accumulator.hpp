// The running summary of one column over one ensemble.
#pragma once

#include <limits>
#include <variant>
#include <vector>

#include "nullnet/result.hpp"

namespace nullnet::report {

/// Values are held as differences from the first one. That keeps a small spread around a huge count
/// from cancelling away, and gives a constant column a deviation of exactly 0.
class Accumulator {
 public:
  /// The first `keep` values are kept for quantiles. One that is not finite is left out.
  void add(Value value, Value observed, std::size_t keep);

  /// Over `samples` calls of add(), without a histogram.
  Summary summary(Value observed, std::uint64_t samples) const;

  /// Counts the kept values, each multiplied by `scale`, into the histogram's bins.
  void fill(Histogram& histogram, double scale) const;

 private:
  std::vector<double> kept() const;
  bool constant() const;
  double at(double offset) const { return origin_ + offset; }
  double quantile(std::vector<double>& offsets, double share) const;

  Value origin_;
  double sum_ = 0;
  double squares_ = 0;
  double least_ = std::numeric_limits<double>::infinity();
  double greatest_ = -std::numeric_limits<double>::infinity();
  std::uint64_t count_ = 0;
  std::uint64_t at_or_above_ = 0;
  std::uint64_t at_or_below_ = 0;
  /// As floats for as long as those are exact, which they are for most counts.
  std::variant<std::vector<float>, std::vector<double>> kept_;
};

}  // namespace nullnet::report
