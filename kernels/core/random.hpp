// Random streams. Philox4x32-10 (Salmon et al. 2011) is a function of a key and a counter, so any
// lane can compute any draw: the key is the seed, and the counter holds the step, the sample, the
// purpose and the stage of the model. A change to what any draw means needs a new stream_version.
#pragma once

#define R123_USE_SSE 0
#ifdef __CUDA_ARCH__
// In 32-bit arithmetic: given the choice, nvcc does all ten rounds in 64 bits.
#define R123_USE_64BIT 0
#define R123_USE_MULHILO32_MULHI_INTRIN 1
#define R123_MULHILO32_MULHI_INTRIN __umulhi
#endif
#include <Random123/philox.h>

#include "kernels/core/bits.hpp"

namespace nullnet {

enum class Purpose : u32 {
  switches,
  detours,
  coins,
  degrees,
  degree_chain,
  shuffle,
  growth,
  edge_count,
  pairs,
  more_pairs,
  eligibility,
  partners,
  removal,
};

inline constexpr u64 max_samples = u64{1} << 48;
inline constexpr u32 pilot_stage = 128;  ///< Added to a stage, for the pilot's own streams.

struct Draw {
  u64 first, second;
};

struct Stream {
  u64 seed;
  u32 sample, tag;

  NN_INLINE Draw draw(u64 step) const {
    const philox4x32_ctr_t counter{{u32(step), u32(step >> 32), sample, tag}};
    const philox4x32_key_t key{{u32(seed), u32(seed >> 32)}};
    const philox4x32_ctr_t x = philox4x32(counter, key);
    return {u64{x.v[1]} << 32 | x.v[0], u64{x.v[3]} << 32 | x.v[2]};
  }

  /// The stream as a sequence of 64-bit words, two to a draw.
  NN_INLINE u64 word(u64 index) const {
    const Draw both = draw(index / 2);
    return index % 2 == 0 ? both.first : both.second;
  }

  NN_INLINE u64 word(u32 item, u32 index) const { return word(u64{item} << 32 | index); }
};

/// Stream::word for a lane that reads words mostly in order. One lane alone draws them in vectors.
template <class Team>
class WordReader {
 public:
  NN_INLINE explicit WordReader(Stream stream) : stream_(stream) {}

  NN_INLINE u64 operator[](u64 index) {
    if constexpr (Team::solo) {
      if (index / held != block_) {
        block_ = index / held;
        Team::draw_words(stream_, block_ * held, held, words_);
      }
      return words_[index % held];
    } else {
      return stream_.word(index);
    }
  }

 private:
  static constexpr u32 held = Team::solo ? 64 : 1;

  Stream stream_;
  u64 block_ = ~u64{0};
  u64 words_[held];
};

/// The streams of a batch, for one stage of a model: its generator, or one of its steps.
struct Streams {
  u64 seed;
  u64 first_sample;
  u32 stage;

  NN_INLINE Stream of(u32 graph, Purpose purpose) const {
    const u64 sample = first_sample + graph;
    return {seed, u32(sample), u32(sample >> 32) | u32(purpose) << 16 | stage << 24};
  }
};

/// Uniform below `bound`, to within bound / 2^64.
NN_INLINE u64 below(u64 word, u64 bound) { return static_cast<u128>(word) * bound >> 64; }

/// What is left of a word for a second choice, after below(word, bound).
NN_INLINE u64 rest(u64 word, u64 bound) { return word * bound; }

/// Uniform to within bound / 2^32: for tables, and proposals that need only be symmetric.
NN_INLINE u32 roughly_below(u32 word, u32 bound) { return high_product(word, bound); }

/// The outcome whose interval holds `word`, where starts[i] is the first word of outcome i.
NN_INLINE u32 outcome_of(u64 word, const u64* starts, u32 count) {
  u32 low = 0;
  while (count > 1) {
    const u32 half = count / 2;
    low += starts[low + half] <= word ? half : 0;
    count -= half;
  }
  return low;
}

}  // namespace nullnet
