// How long a quantity takes to forget the start graph, judged from its values in a few chains.
#pragma once

#include <span>

#include "kernels/core/base.hpp"

namespace nullnet {

/// With fewer chains than this, a likely variance takes the place of those that are missing.
inline constexpr double enough_chains = 16;

/// One quantity in each of some chains, read after rising numbers of sweeps from 0 on.
struct Series {
  std::span<const u32> sweeps;     ///< At least three.
  std::span<const double> values;  ///< Reading by reading, with one for each chain.
  /// A generous guess at the variance once mixed.
  double likely_variance;
};

/// The sweeps after which the quantity's mean is within a tenth of a standard deviation of its
/// limit. If that is more than were run, it only says that those were too few. `rivals` is the
/// number of like quantities that are judged, of which chance makes some look slow.
double settling_time(const Series& series, std::size_t rivals);

}  // namespace nullnet
