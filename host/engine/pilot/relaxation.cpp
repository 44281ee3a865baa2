// A few dozen chains can only see a bias of about one standard deviation, ten times what a sample
// may have. But a reversible chain's bias is a sum of decaying exponentials. So we find the last
// reading at which it can be seen, measure how fast it was falling there, and extrapolate.
#include "host/engine/pilot/relaxation.hpp"

#include <algorithm>
#include <cmath>

namespace nullnet {
namespace {

constexpr double tolerated_bias = 0.1;

/// Half the variance of the difference between two readings. Unlike the variance of one reading,
/// it leaves out how the chains' start graphs differ.
double variance_of(const double* one, const double* other, std::size_t chains, double likely) {
  const auto count = static_cast<double>(chains);
  double sum = 0;
  for (std::size_t i = 0; i < chains; ++i) sum += one[i] - other[i];
  double squares = 0;
  for (std::size_t i = 0; i < chains; ++i) {
    const double deviation = one[i] - other[i] - sum / count;
    squares += deviation * deviation;
  }
  const double missing = std::max(0.0, enough_chains - count);
  return (squares / 2 + missing * likely) / (count + missing - 1);
}

/// The standard errors by which a reading has to differ. Two in a row must, which makes a false
/// alarm among all the rivals rare; the last factor is the first correction from normal to Student.
double threshold(std::size_t rivals, double chains) {
  const double square = 8 + 1.5 * std::log(static_cast<double>(rivals));
  return std::sqrt(square) * (1 + square / (4 * std::max(chains, enough_chains)));
}

}  // namespace

double settling_time(const Series& series, std::size_t rivals) {
  const std::size_t readings = series.sweeps.size();
  const std::size_t chains = series.values.size() / readings;
  const auto count = static_cast<double>(chains);
  const auto reading = [&](std::size_t r) { return series.values.data() + r * chains; };
  const double* last = reading(readings - 1);
  const double* last_but_one = reading(readings - 2);
  const double variance = variance_of(last, last_but_one, chains, series.likely_variance);
  const double limit = threshold(rivals, count);

  // The distance of a reading's mean from that of the last two, and its standard error.
  struct Gap {
    double size, error;
  };
  const double errors_per_deviation = std::sqrt(count / 1.5);
  const auto gap_at = [&](std::size_t r) {
    const double* values = reading(r);
    double sum = 0;
    double changes = 0;
    for (std::size_t i = 0; i < chains; ++i) {
      const double change = values[i] - (last[i] + last_but_one[i]) / 2;
      sum += change;
      changes += std::abs(change);
    }
    // A count that seldom changes may show no variance, yet its changes come as Poisson events.
    return Gap{std::abs(sum) / count, std::sqrt(std::max(1.5 * count * variance, changes)) / count};
  };
  const auto shows = [&](Gap gap) { return gap.size > limit * gap.error; };

  for (std::size_t r = readings - 3; r > 0; --r) {
    const Gap gap = gap_at(r);
    if (!shows(gap) || !shows(gap_at(r - 1))) continue;
    const std::size_t earlier = r - std::min<std::size_t>(r, 2);
    const double time = series.sweeps[r];
    // The last gap that shows is likely to be one that chance has widened.
    const double size = gap.size - limit * gap.error / 4;
    const double fall = std::log(std::max(1.0, gap_at(earlier).size / size));
    // The bias cannot be seen at a later reading, so it has not stopped falling.
    const double rate = std::max(fall / (time - series.sweeps[earlier]), 1 / (2 * time));
    const double bias = size / gap.error / errors_per_deviation;
    return time + std::log(std::max(1.0, bias / tolerated_bias)) / rate;
  }
  return 0;
}

}  // namespace nullnet
