// LanePacks (core/lane_packs.hpp) for one thread: a row of 16 numbers in vector registers.
#pragma once

#include "kernels/core/crew.hpp"
#include "kernels/cpu/simd.hpp"

namespace nullnet::NN_SIMD {

using Doubles = double __attribute__((vector_size(8 * vector_words)));
using Shorts = u16 __attribute__((vector_size(vector_words == 2 ? 16 : 32)));

/// Rows must be aligned to their size.
struct VectorPacks {
  using Real = Registers<Doubles, pack_lanes * sizeof(double)>;
  using Small = Registers<Shorts, pack_lanes * sizeof(u16)>;

  NN_INLINE u32 lane() const { return 0; }
  NN_INLINE u32 size() const { return 1; }
  NN_INLINE LaneCrew crew() const { return {}; }

  template <class Number>
  NN_INLINE VectorPacks of() const {
    return {};
  }

  NN_INLINE Real all(double x) const {
    Real real;
    for (Doubles& part : real.part) part = x - Doubles{};
    return real;
  }

  NN_INLINE Real load(const double* rows, u64 row = 0) const {
    return from<Real, Doubles>(rows + row * pack_lanes);
  }
  NN_INLINE Small load(const u16* rows, u64 row = 0) const {
    return from<Small, Shorts>(rows + row * pack_lanes);
  }

  NN_INLINE void clear(double* row) const { to<Doubles>(row, Real{}); }
  NN_INLINE void clear(u16* row) const { to<Shorts>(row, Small{}); }

  NN_INLINE void insert(double* row, u32 mask, Real x) const {
    for (u32 i = 0; i < Real::size; ++i) {
      const Words held = Words(reinterpret_cast<const Doubles*>(row)[i]);
#ifdef __AVX512F__
      x.part[i] = Doubles(_mm512_mask_or_epi64(held, mask >> 8 * i, held, Words(x.part[i])));
#else
      x.part[i] = Doubles(held | (Words(x.part[i]) & spread(mask, i)));
#endif
    }
    to<Doubles>(row, x);
  }

  NN_INLINE void insert(u16* row, u32 mask, Small x) const {
#ifdef __AVX512F__
    x.part[0] = Shorts(_mm256_maskz_mov_epi16(mask, __m256i(x.part[0])));
#else
    alignas(32) static constexpr u16 bits[]{1,   2,   4,    8,    16,   32,   64,    128,
                                            256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const Small bit = load(bits);
    for (u32 i = 0; i < Small::size; ++i) x.part[i] &= Shorts((bit.part[i] & u16(mask)) != 0);
#endif
    to<Shorts>(row, load(row) | x);
  }

  NN_INLINE Real add(const Real& a, const Real& b) const { return a + b; }

  NN_INLINE Small add(Small a, const Small& b) const {
#ifdef __AVX2__
    a.part[0] = Shorts(_mm256_adds_epu16(__m256i(a.part[0]), __m256i(b.part[0])));
#else
    a = a + b;
    for (u32 i = 0; i < Small::size; ++i) a.part[i] |= Shorts(a.part[i] < b.part[i]);
#endif
    return a;
  }

  template <int Sign, class Pack>
  NN_INLINE Pack add_four(const Pack& sum, const Pack& a, const Pack& b, const Pack& c,
                          const Pack& d) const {
    Pack one = add(with_sign<Sign>(a), with_sign<Sign>(b));
    Pack two = add(with_sign<Sign>(c), with_sign<Sign>(d));
    return add(sum, add(one, two));
  }

  NN_INLINE Real divide(double x, const Real& counts) const { return all(x) / counts; }

  NN_INLINE Real max(Real a, const Real& b) const {
    for (u32 i = 0; i < Real::size; ++i) {
#if defined(__AVX512F__)
      a.part[i] = _mm512_maskz_max_pd(0xFF, b.part[i], a.part[i]);
#elif defined(__AVX2__)
      a.part[i] = _mm256_max_pd(b.part[i], a.part[i]);
#else
      a.part[i] = a.part[i] > b.part[i] ? a.part[i] : b.part[i];
#endif
    }
    return a;
  }

  NN_INLINE Real min(Real a, const Real& b) const {
    for (u32 i = 0; i < Real::size; ++i) {
#if defined(__AVX512F__)
      a.part[i] = _mm512_maskz_min_pd(0xFF, b.part[i], a.part[i]);
#elif defined(__AVX2__)
      a.part[i] = _mm256_min_pd(b.part[i], a.part[i]);
#else
      a.part[i] = a.part[i] < b.part[i] ? a.part[i] : b.part[i];
#endif
    }
    return a;
  }

  NN_INLINE Real if_above(Real x, double limit) const {
    for (Doubles& part : x.part) part = part > limit ? part : Doubles{};
    return x;
  }

  NN_INLINE Real real(const Real& x) const { return x; }

  NN_INLINE Real real(const Small& x) const {
#ifdef __AVX2__
    const __m128i low = _mm256_castsi256_si128(__m256i(x.part[0]));
    const __m128i high = _mm256_extracti128_si256(__m256i(x.part[0]), 1);
#endif
#if defined(__AVX512F__)
    return {_mm512_maskz_cvtepi32_pd(0xFF, _mm256_cvtepu16_epi32(low)),
            _mm512_maskz_cvtepi32_pd(0xFF, _mm256_cvtepu16_epi32(high))};
#elif defined(__AVX2__)
    return {_mm256_cvtepi32_pd(_mm_cvtepu16_epi32(low)),
            _mm256_cvtepi32_pd(_mm_cvtepu16_epi32(_mm_srli_si128(low, 8))),
            _mm256_cvtepi32_pd(_mm_cvtepu16_epi32(high)),
            _mm256_cvtepi32_pd(_mm_cvtepu16_epi32(_mm_srli_si128(high, 8)))};
#else
    Real real;
    for (u32 i = 0; i < pack_lanes; ++i) {
      const u16 count = x.part[i / 8][i % 8];
      real.part[i / 2][i % 2] = count;
    }
    return real;
#endif
  }

  NN_INLINE u32 nonzero(const Real& x) const {
    u32 mask = 0;
    for (u32 i = 0; i < Real::size; ++i) {
#if defined(__AVX512F__)
      const u32 bits = _mm512_test_epi64_mask(Words(x.part[i]), Words(x.part[i]));
#elif defined(__AVX2__)
      const u32 bits = _mm256_movemask_pd(__m256d(x.part[i] != 0));
#else
      const u32 bits = u32{x.part[i][0] != 0} | u32{x.part[i][1] != 0} << 1;
#endif
      mask |= bits << i * vector_words;
    }
    return mask;
  }

  NN_INLINE u32 nonzero(const Small& x) const {
#if defined(__AVX512F__)
    return _mm256_test_epi16_mask(__m256i(x.part[0]), __m256i(x.part[0]));
#elif defined(__AVX2__)
    const auto zero = __m256i(x.part[0] == 0);
    return 0xFFFF ^ _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(zero),
                                                      _mm256_extracti128_si256(zero, 1)));
#elif defined(__SSE2__)
    return _mm_movemask_epi8(_mm_packs_epi16(__m128i(x.part[0] != 0), __m128i(x.part[1] != 0)));
#else
    u32 mask = 0;
    for (u32 i = 0; i < pack_lanes; ++i) mask |= u32{x.part[i / 8][i % 8] != 0} << i;
    return mask;
#endif
  }

  NN_INLINE double total(Real x) const {
    for (u32 gap = Real::size / 2; gap > 0; gap /= 2) {
      for (u32 i = 0; i < gap; ++i) x.part[i] += x.part[i + gap];
    }
    Doubles sum = x.part[0];
#if defined(__AVX512F__)
    sum += __builtin_shufflevector(sum, sum, 4, 5, 6, 7, 0, 1, 2, 3);
    sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1, 6, 7, 4, 5);
#elif defined(__AVX2__)
    sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1);
#endif
    return sum[0] + sum[1];
  }

 private:
  template <int Sign, class Pack>
  NN_INLINE Pack with_sign(const Pack& x) const {
    if constexpr (Sign > 0) return max(x, all(0));
    if constexpr (Sign < 0) return min(x, all(0));
    return x;
  }

  template <class Pack, class Vector>
  NN_INLINE static Pack from(const void* row) {
    Pack x;
    for (u32 i = 0; i < Pack::size; ++i) x.part[i] = static_cast<const Vector*>(row)[i];
    return x;
  }

  template <class Vector, class Pack>
  NN_INLINE static void to(void* row, const Pack& x) {
    for (u32 i = 0; i < Pack::size; ++i) static_cast<Vector*>(row)[i] = x.part[i];
  }

#ifndef __AVX512F__
  /// For each byte, a word of ones for each of its set bits.
  struct Spreads {
    alignas(64) long long words[256][8]{};
    constexpr Spreads() {
      for (u32 byte = 0; byte < 256; ++byte) {
        for (u32 bit = 0; bit < 8; ++bit) words[byte][bit] = -static_cast<int>(byte >> bit & 1);
      }
    }
  };

  NN_INLINE static Words spread(u32 mask, u32 i) {
    static constexpr Spreads spreads;
    const u32 first = i * vector_words;
    return *reinterpret_cast<const Words*>(&spreads.words[mask >> first / 8 * 8 & 255][first % 8]);
  }
#endif
};

}  // namespace nullnet::NN_SIMD
