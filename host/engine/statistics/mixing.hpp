#pragma once

#include "kernels/measure/degree_mixing.hpp"

namespace nullnet {

/// Undefined if the degrees at either end are all the same.
double assortativity_of(const DegreeSums& sums);

}  // namespace nullnet
