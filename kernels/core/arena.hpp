// A team's scratch memory. A kernel carves its arrays from an arena; the host carves the same
// arrays from an empty one to learn their size, and decides where they go.
#pragma once

#include "kernels/core/base.hpp"

namespace nullnet {

/// The forms of a set of edges, from that for the smallest graphs to that for the largest.
enum class SetKind : u8 { matrix, compact, narrow, broad };

class Arena {
 public:
  static constexpr std::size_t alignment = 64;

  NN_INLINE Arena(char* fast, char* large, u32 lanes, SetKind first_set = SetKind::matrix)
      : fast_(fast), large_(large), lanes_(lanes), first_set_(first_set) {}

  /// The team's size: 1 on a CPU.
  NN_INLINE u32 lanes() const { return lanes_; }

  /// Earlier kinds are ruled out, so that tests reach the code for large graphs with small ones.
  NN_INLINE SetKind first_set() const { return first_set_; }

  /// In shared memory on a GPU, if all of a kernel's fast arrays fit. The contents are arbitrary.
  template <class T>
  NN_INLINE T* fast(std::size_t count) {
    return carve<T>(fast_, fast_bytes_, count);
  }

  /// Always in global memory.
  template <class T>
  NN_INLINE T* large(std::size_t count) {
    return carve<T>(large_, large_bytes_, count);
  }

  NN_INLINE std::size_t fast_bytes() const { return fast_bytes_; }
  NN_INLINE std::size_t large_bytes() const { return large_bytes_; }

 private:
  template <class T>
  NN_INLINE static T* carve(char* base, std::size_t& used, std::size_t count) {
    char* at = base + used;
    used += divide_up(count * sizeof(T), alignment) * alignment;
    return reinterpret_cast<T*>(at);
  }

  char* fast_;
  char* large_;
  std::size_t fast_bytes_ = 0;
  std::size_t large_bytes_ = 0;
  u32 lanes_;
  SetKind first_set_;
};

}  // namespace nullnet
