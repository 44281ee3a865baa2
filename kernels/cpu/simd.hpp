// The CPU team's vectors, for the instruction set that this file is compiled with. They are the
// compiler's portable vector types, with x86 intrinsics where a bit mask meets a vector.
#pragma once

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "kernels/core/base.hpp"

namespace nullnet::NN_SIMD {

#if defined(__AVX512F__)
inline constexpr u32 vector_words = 8;
#elif defined(__AVX2__)
inline constexpr u32 vector_words = 4;
#else
inline constexpr u32 vector_words = 2;
#endif

using Words = long long __attribute__((vector_size(8 * vector_words)));

/// So many bytes in as many registers as they need. Do not declare a local one `const`: GCC 12 then
/// copies it through memory in halves, at a third of the speed.
template <class Vector, u32 Bytes>
struct Registers {
  static constexpr u32 size = Bytes / sizeof(Vector);
  Vector part[size];

#define NN_ELEMENTWISE(op)                                                  \
  NN_INLINE friend Registers operator op(Registers a, const Registers& b) { \
    for (u32 i = 0; i < size; ++i) a.part[i] = a.part[i] op b.part[i];      \
    return a;                                                               \
  }
  NN_ELEMENTWISE(+)
  NN_ELEMENTWISE(-)
  NN_ELEMENTWISE(*)
  NN_ELEMENTWISE(/)
  NN_ELEMENTWISE(|)
  NN_ELEMENTWISE(&)
  NN_ELEMENTWISE(^)
#undef NN_ELEMENTWISE
};

using Bits512 = Registers<Words, 64>;

NN_INLINE u32 count(const Bits512& bits) {
#ifdef __AVX512VPOPCNTDQ__
  const Words counts = _mm512_popcnt_epi64(bits.part[0]);
  const __m128i bytes = _mm512_maskz_cvtepi64_epi8(0xFF, counts);
  return _mm_cvtsi128_si32(_mm_sad_epu8(bytes, _mm_setzero_si128()));
#else
  u32 total = 0;
  for (const Words& part : bits.part) {
    for (u32 i = 0; i < vector_words; ++i) total += count_bits(part[i]);
  }
  return total;
#endif
}

NN_INLINE bool empty(const Bits512& bits) {
  Words all{};
  for (const Words& part : bits.part) all |= part;
#if defined(__AVX512F__)
  return _mm512_test_epi64_mask(all, all) == 0;
#elif defined(__AVX2__)
  return _mm256_testz_si256(all, all) != 0;
#else
  return (all[0] | all[1]) == 0;
#endif
}

template <class Key>
NN_INLINE u32 match(const Key* cells, Key key) {
#if defined(__AVX512F__)
  if constexpr (sizeof(Key) == 8) {
    return _mm512_cmpeq_epi64_mask(_mm512_load_si512(cells), _mm512_set1_epi64(key));
  }
#endif
#if defined(__AVX2__)
  // Loaded through the intrinsic, which may alias the cells; a plain dereference might not.
  const auto load = [&](u32 i) {
    return _mm256_load_si256(reinterpret_cast<const __m256i*>(cells) + i);
  };
  if constexpr (sizeof(Key) == 4) {
    return _mm256_movemask_ps(__m256(_mm256_cmpeq_epi32(load(0), _mm256_set1_epi32(key))));
  }
  const __m256i wanted = _mm256_set1_epi64x(key);
  return _mm256_movemask_pd(__m256d(load(0) == wanted)) |
         _mm256_movemask_pd(__m256d(load(1) == wanted)) << 4;
#else
  u32 found = 0;
  for (u32 i = 0; i < 8; ++i) found |= u32{cells[i] == key} << i;
  return found;
#endif
}

/// Sets the cells whose bits are in `mask`. The whole bucket is stored, so the address does not
/// depend on the mask, and later loads need not wait to learn it.
template <class Key>
NN_INLINE void put(Key* cells, u32 mask, Key key) {
#if defined(__AVX512F__)
  if constexpr (sizeof(Key) == 8) {
    _mm512_store_si512(cells, _mm512_mask_set1_epi64(_mm512_load_si512(cells), mask, key));
  } else {
    auto* bucket = reinterpret_cast<__m256i*>(cells);
    _mm256_store_si256(bucket, _mm256_mask_set1_epi32(_mm256_load_si256(bucket), mask, key));
  }
#elif defined(__AVX2__)
  auto* bucket = reinterpret_cast<__m256i*>(cells);
  const auto blend = [&](u32 i, __m256i keys, __m256i signs) {
    const __m256 had = __m256(_mm256_load_si256(bucket + i));
    _mm256_store_si256(bucket + i, __m256i(_mm256_blendv_ps(had, __m256(keys), __m256(signs))));
  };
  // Shifts bring each cell's bit to the sign of its words.
  const auto signs = [&](__m256i shifts) {
    return _mm256_sllv_epi32(_mm256_set1_epi32(mask), shifts);
  };
  if constexpr (sizeof(Key) == 8) {
    blend(0, _mm256_set1_epi64x(key), signs(_mm256_setr_epi32(31, 31, 30, 30, 29, 29, 28, 28)));
    blend(1, _mm256_set1_epi64x(key), signs(_mm256_setr_epi32(27, 27, 26, 26, 25, 25, 24, 24)));
  } else {
    blend(0, _mm256_set1_epi32(key), signs(_mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24)));
  }
#else
  cells[lowest_bit(mask)] = key;
#endif
}

NN_INLINE u32 search(const u32* row, u32 first, u32 last, u32 key) {
#ifdef __AVX2__
  for (constexpr u32 step = 2 * vector_words;; first += step) {
    const u32 wanted = _bzhi_u32(~0U, lesser(step, last - first));
#ifdef __AVX512F__
    const u32 equal = _mm512_cmpeq_epi32_mask(_mm512_maskz_loadu_epi32(wanted, row + first),
                                              _mm512_set1_epi32(key));
#else
    const __m256i lanes = _mm256_cmpgt_epi32(_mm256_set1_epi32(last - first),
                                             _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    const __m256i cells = _mm256_maskload_epi32(reinterpret_cast<const int*>(row + first), lanes);
    const u32 equal = _mm256_movemask_ps(__m256(_mm256_cmpeq_epi32(cells, _mm256_set1_epi32(key))));
#endif
    if ((equal & wanted) != 0) return first + lowest_bit(equal & wanted);
    if (last - first <= step) return none;
  }
#else
  return search_in_turn(row, first, last, key);
#endif
}

}  // namespace nullnet::NN_SIMD
