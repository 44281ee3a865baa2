// Packs on a GPU: arithmetic on rows of 16 numbers, by a few neighbouring lanes of a warp.
// cpu/packs.hpp does the same in vector registers, and rounds every real alike.
//
// A row holds doubles, or 16-bit counts whose sums stop at the largest value, and is aligned to its
// size. Bit i of a mask stands for number i. A lane reads two doubles or up to four counts in one
// load, so they share the work of finding the row, and a warp has four or eight rows in flight.
#pragma once

#include <type_traits>

#include "kernels/core/crew.hpp"

namespace nullnet {

/// One lane's share of a row of doubles.
struct alignas(16) RealPair {
  double low, high;

  NN_INLINE double operator[](u32 i) const { return i == 0 ? low : high; }
  NN_INLINE RealPair operator-(RealPair b) const { return {low - b.low, high - b.high}; }
  NN_INLINE RealPair operator*(RealPair b) const { return {low * b.low, high * b.high}; }
};

/// One lane's share of a row of counts, in one word.
template <u32 Size>
struct __attribute__((may_alias)) PackedCounts {
  using Word = std::conditional_t<Size == 4, u64, u32>;
  Word word;

  NN_INLINE u16 operator[](u32 i) const { return word >> 16 * i; }
};

/// As a group for each(), it gives each pack its own indices. A lane holds `Size` numbers.
template <class Team, u32 Size>
struct LanePacks {
  static constexpr u32 width = pack_lanes / Size;
  using Real = RealPair;
  using Small = PackedCounts<Size>;

  Team& team;

  NN_INLINE u32 lane() const { return team.lane() / width; }
  NN_INLINE u32 size() const { return team.size() / width; }
  /// The lanes of this pack.
  NN_INLINE WarpCrew<Team, width> crew() const { return {team}; }

  /// The packs that suit work on rows of this type alone.
  template <class Number>
  NN_INLINE auto of() const {
    return LanePacks < Team, std::is_same_v<Number, u16> ? 4 : 2 > {team};
  }

  NN_INLINE Real all(double x) const { return {x, x}; }

  /// Other packs may load a row of doubles while one inserts into it, but not a row of counts.
  NN_INLINE Real load(const double* rows, u64 row = 0) const {
    static_assert(Size == 2);
    Real x{};
    team.load_pair(&shares<Real>(rows)[row * width].low, x.low, x.high);
    return x;
  }
  NN_INLINE Small load(const u16* rows, u64 row = 0) const {
    return shares<Small>(rows)[row * width];
  }

  NN_INLINE void clear(double* row) const { *reinterpret_cast<Real*>(row + first()) = {}; }
  NN_INLINE void clear(u16* row) const { *reinterpret_cast<Small*>(row + first()) = {}; }

  /// Sets the numbers in the mask, which must be zero.
  template <class Number, class Share>
  NN_INLINE void insert(Number* row, u32 mask, Share x) const {
    for (u32 i = 0; i < Size; ++i) {
      if ((mask & 1U << (first() + i)) != 0) team.store(row + first() + i, x[i]);
    }
  }

  /// sum + ((a + b) + (c + d)), of all terms or only of those with the sign (1 or -1).
  template <int Sign>
  NN_INLINE Real add_four(Real sum, Real a, Real b, Real c, Real d) const {
    return {add_four<Sign>(sum.low, a.low, b.low, c.low, d.low),
            add_four<Sign>(sum.high, a.high, b.high, c.high, d.high)};
  }

  template <int>
  NN_INLINE Small add_four(Small sum, Small a, Small b, Small c, Small d) const {
    using Word = typename Small::Word;
    // Five counts below 2^13 cannot carry into the next.
    constexpr Word large = ~Word{0} / 0xFFFF * 0xE000;
    if (((sum.word | a.word | b.word | c.word | d.word) & large) == 0) [[likely]] {
      return {sum.word + a.word + b.word + c.word + d.word};
    }
    Word word = 0;
    for (u32 i = 0; i < Size; ++i) {
      word |= Word(lesser(sum[i] + a[i] + b[i] + c[i] + d[i], 0xFFFF)) << 16 * i;
    }
    return {word};
  }

  /// Arbitrary where a count is zero, since dividing by that takes a GPU's slow path.
  NN_INLINE Real divide(double x, Real counts) const {
    return {x / (counts.low == 0 ? 1 : counts.low), x / (counts.high == 0 ? 1 : counts.high)};
  }

  NN_INLINE Real max(Real a, Real b) const {
    return {greater(a.low, b.low), greater(a.high, b.high)};
  }
  NN_INLINE Real if_above(Real x, double limit) const {
    return {x.low > limit ? x.low : 0, x.high > limit ? x.high : 0};
  }
  template <class Share>
  NN_INLINE Real real(Share x) const {
    return {double(x[0]), double(x[1])};
  }

  template <class Share>
  NN_INLINE u32 nonzero(Share x) const {
    u32 mask = 0;
    for (u32 i = 0; i < Size; ++i) mask |= u32{x[i] != 0} << i;
    return crew().bit_or(mask << first());
  }

  /// Adds the row's halves, then its quarters and so on.
  NN_INLINE double total(Real x) const { return crew().sum(x.low) + crew().sum(x.high); }

 private:
  NN_INLINE u32 first() const { return crew().lane() * Size; }

  /// This lane's share of the first row.
  template <class Share, class Number>
  NN_INLINE const Share* shares(const Number* rows) const {
    return reinterpret_cast<const Share*>(rows + first());
  }

  /// x + |x| is twice x or zero, in one instruction where a choice takes three. Doubling changes no
  /// rounding.
  template <int Sign>
  NN_INLINE static double add_four(double sum, double a, double b, double c, double d) {
    if constexpr (Sign == 0) return sum + ((a + b) + (c + d));
    const auto twice = [](double x) { return Sign > 0 ? x + magnitude(x) : x - magnitude(x); };
    return sum + 0.5 * ((twice(a) + twice(b)) + (twice(c) + twice(d)));
  }
};

}  // namespace nullnet
