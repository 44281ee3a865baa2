#pragma once

#include "kernels/core/views.hpp"

namespace nullnet {

/// Throws the error that a fault stands for, if it is one.
void raise(Fault fault);

}  // namespace nullnet
