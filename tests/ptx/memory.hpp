// Device memory, with the history that shows races and reads of what was never written.
#pragma once

#include <cstdlib>
#include <memory>

#include "tests/ptx/program.hpp"

namespace nullnet::ptx {

// A generic address is the number of a window, above an offset. Shared and local memory have a
// window each, and so has every allocation, ever. Within its window each shared variable has a
// megabyte. So no overrun lands in a neighbour, and no address is valid in two spaces.
inline constexpr u32 window_bits = 40;
inline constexpr u32 first_allocation = 3;
inline constexpr u32 variable_bits = 20;
inline constexpr u32 local_base = 0x7000'0000;
inline constexpr u32 nowhere = 0x7800'0000;

constexpr u64 window_of(Space space) {
  return u64{space == Space::shared ? 1U : 2U} << window_bits;
}

constexpr Space space_of(u64 generic) {
  const u64 window = generic >> window_bits;
  return window == 1 ? Space::shared : window == 2 ? Space::local : Space::global;
}

constexpr u32 shared_address(u32 variable) { return (variable + 1) << variable_bits; }

enum class Use : u8 { read, write, update };

/// Who touched some bytes, and when.
struct Access {
  static constexpr u16 several = 0x3FFF;

  u32 epoch;     ///< All blocks share one clock, which ticks whenever one of them leaves a barrier.
  u32 position;  ///< The instruction's.
  u16 block;
  u16 thread : 14;
  Scope scope : 2;
};

/// An allocation, or a block's copy of a shared variable.
class Region {
 public:
  /// Without `checked`, it keeps no history.
  Region(std::size_t bytes, bool checked);

  /// Throws Fault unless all the bytes are inside.
  std::byte* at(u64 offset, u64 bytes) const {
    if (offset > bytes_ || bytes > bytes_ - offset) out_of_bounds(offset);
    return data_.get() + offset;
  }

  /// Throws Fault if an aligned access reads what was never written, or races with an earlier one.
  /// Only a barrier orders two threads of a block, and only the start of a launch two blocks.
  void record(u64 offset, u32 bytes, Use use, Access access, u32 launch_epoch);

  void record_host_write(u64 offset, u64 bytes);

  /// What was written before this epoch counts as never written.
  void forget_before(u32 epoch) { valid_since_ = epoch; }

  std::size_t bytes() const { return bytes_; }

 private:
  struct History {
    Access write, plain_read, atomic_read;
  };

  /// A word has one history until it is accessed in part, and from then on one for each byte.
  struct Word {
    History whole;
    bool split;
  };

  /// Zeros, which cost nothing until they are touched.
  template <class T>
  struct Zeros : std::unique_ptr<T[], decltype(&std::free)> {
    explicit Zeros(std::size_t count) : Zeros::unique_ptr(nullptr, &std::free) {
      if (count == 0) return;
      this->reset(static_cast<T*>(std::calloc(count, sizeof(T))));
      if (!*this) throw Fault("the interpreter itself is out of memory");
    }
  };

  [[noreturn]] void out_of_bounds(u64 offset) const;
  void split(u64 word);
  template <class Visit>
  void for_histories(u64 offset, u64 bytes, Visit visit);

  std::size_t bytes_;
  u32 valid_since_ = 1;
  Zeros<std::byte> data_;
  Zeros<Word> words_;
  Zeros<History> parts_{0};
};

/// The global memory of all devices.
class Heap {
 public:
  u64 allocate(int device, std::size_t bytes, bool checked);
  void release(u64 address);
  std::size_t used(int device) const;

  /// Throws Fault unless the address is in the window of a live allocation of this device.
  Region& region(int device, u64 address) const {
    const u64 index = (address >> window_bits) - first_allocation;
    if (index >= allocations_.size() || allocations_[index].device != device) invalid(address);
    return *allocations_[index].region;
  }

  static u64 offset(u64 address) { return address % (u64{1} << window_bits); }

 private:
  struct Allocation {
    int device;  ///< Negative once it is freed.
    std::unique_ptr<Region> region;
  };

  [[noreturn]] void invalid(u64 address) const;

  std::vector<Allocation> allocations_;
};

}  // namespace nullnet::ptx
