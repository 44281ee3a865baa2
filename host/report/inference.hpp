#pragma once

#include "nullnet/result.hpp"

namespace nullnet::report {

/// The false discovery rate at which reports call a column significant.
inline constexpr double significance_level = 0.05;

/// Adds what follows from several columns' summaries together, and notes on reading them.
void infer(Result& result);

}  // namespace nullnet::report
