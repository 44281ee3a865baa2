// The Metropolis test for integer energies. exp(-beta * rise) is a product of factors that the host
// has worked out, so no back end rounds differently.
#pragma once

#include "kernels/core/random.hpp"

namespace nullnet {

struct Boltzmann {
  u64 factors[32];  ///< exp(-beta * 2^i), in units of 2^-64.

  /// True with chance min(1, exp(-beta * rise)), if the coin is a random word.
  NN_INLINE bool accepts(i64 rise, u64 coin) const {
    if (rise <= 0) return true;
    u64 chance = rise >> 32 == 0 ? ~u64{0} : 0;
    for (u32 bits = u32(rise); bits != 0; bits &= bits - 1) {
      chance = below(chance, factors[lowest_bit(bits)]);
    }
    return coin < chance;
  }
};

}  // namespace nullnet
