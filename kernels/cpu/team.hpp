// The CPU team: one thread, so collectives are identities and atomics are plain accesses.
// NN_SIMD names the instruction set, which keeps each level's instantiations apart.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/cpu/entry.hpp"
#include "kernels/cpu/packs.hpp"
#include "kernels/cpu/philox.hpp"

namespace nullnet::NN_SIMD {

class Team {
 public:
  static constexpr bool solo = true;
  using Bits = Bits512;

  explicit Team(const CpuTask& task) : task_(task), alone_(task.alone) {}

  NN_INLINE static constexpr u32 lane() { return 0; }
  NN_INLINE static constexpr u32 size() { return 1; }
  NN_INLINE u32 window() const { return task_.window; }
  NN_INLINE bool stopped() const { return task_.stop->requested(); }

  // clang-format off
  NN_INLINE static void sync() {}
  NN_INLINE static bool any(bool x) { return x; }
  NN_INLINE static u32 scan(u32 x, u32& total) { total = x; return 0; }
  template <class T> NN_INLINE static T sum(T x) { return x; }
  template <class T> NN_INLINE static T min(T x) { return x; }
  template <class T> NN_INLINE static T max(T x) { return x; }

  template <class T> NN_INLINE static T load(const T* at) { return *at; }
  template <class T> NN_INLINE static void store(T* at, T x) { *at = x; }
  template <class T> NN_INLINE static T add(T* at, T x) { const T old = *at; *at = old + x; return old; }
  template <class T> NN_INLINE static T bit_or(T* at, T x) { const T old = *at; *at = old | x; return old; }
  NN_INLINE static void bit_xor(u32* at, u32 x) { *at ^= x; }
  NN_INLINE static u32 min_into(u32* at, u32 x) { const u32 old = *at; *at = lesser(old, x); return old; }
  NN_INLINE static void max_into(u64* at, u64 x) { *at = greater(*at, x); }
  // clang-format on

  template <class T>
  NN_INLINE static T swap_if(T* at, T expected, T x) {
    const T old = *at;
    if (old == expected) *at = x;
    return old;
  }

  template <class T>
  NN_INLINE T add_across(T* at, T x) const {
    return alone_ ? add(at, x) : __atomic_fetch_add(at, x, __ATOMIC_RELAXED);
  }

  NN_INLINE static void count_if(u32* at, bool wanted) { *at += wanted; }

  NN_INLINE void count_across_if(u32* at, bool wanted) const {
    if (alone_ || wanted) add_across(at, u32{wanted});
  }

  NN_INLINE static void max_across(u64* at, u64 x) {
    u64 old = __atomic_load_n(at, __ATOMIC_RELAXED);
    while (old < x &&
           !__atomic_compare_exchange_n(at, &old, x, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
  }

  template <class Key>
  NN_INLINE static u32 match(const Key* cells, Key key) {
    return NN_SIMD::match(cells, key);
  }

  template <class Key>
  NN_INLINE static void put(Key* cells, u32 mask, Key key) {
    NN_SIMD::put(cells, mask, key);
  }

  NN_INLINE static u32 search(const u32* row, u32 first, u32 last, u32 key) {
    return NN_SIMD::search(row, first, last, key);
  }

  NN_INLINE static void draw_words(Stream stream, u64 first, u32 count, u64* words) {
    NN_SIMD::draw_words(stream, first, count, words);
  }

  NN_INLINE static VectorPacks packs() { return {}; }
  NN_INLINE static u32 count(const Bits& bits) { return NN_SIMD::count(bits); }
  NN_INLINE static bool empty(const Bits& bits) { return NN_SIMD::empty(bits); }
  NN_INLINE static Bits only_bit(u32 i) {
    Bits bits{};
    bits.part[i / 64 / vector_words][i / 64 % vector_words] = static_cast<i64>(u64{1} << i % 64);
    return bits;
  }
  NN_INLINE static Bits lowest_bits(u32 count) {
    Bits bits{};
    for (u32 i = 0; i < count; i += 64) {
      bits.part[i / 64 / vector_words][i / 64 % vector_words] =
          static_cast<i64>(~u64{0} >> (64 - lesser(count - i, 64U)));
    }
    return bits;
  }

 private:
  const CpuTask& task_;
  bool alone_;
};

template <class Kernel>
void run(const void* arguments, const CpuTask& task) {
  const Kernel kernel = *static_cast<const Kernel*>(arguments);
  Arena arena(task.fast, task.large, 1);
  const auto scratch = kernel.scratch(arena);
  Team team(task);
  while (!team.stopped()) {
    // Atomic even for a lone team, since another thread reads the counter to show progress.
    const u32 item = __atomic_fetch_add(task.next_item, 1U, __ATOMIC_RELAXED);
    if (item >= task.items) break;
    kernel(team, item, scratch);
  }
}

}  // namespace nullnet::NN_SIMD
