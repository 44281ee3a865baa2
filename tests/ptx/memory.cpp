#include "tests/ptx/memory.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace nullnet::ptx {
namespace {

constexpr u32 word_bytes = 4;

/// An access, as it meets the history of its bytes.
struct Arrival {
  Access now;
  u32 launch_epoch;

  bool concurrent(const Access& earlier) const {
    return earlier.epoch >= launch_epoch &&
           (earlier.block != now.block ||
            (earlier.epoch == now.epoch && earlier.thread != now.thread));
  }

  /// Concurrent accesses, one of them a write, must both be atomic in a scope that holds the other.
  void check(const Access& earlier) const {
    if (!concurrent(earlier)) return;
    const bool same_block = earlier.block == now.block;
    if (std::min(earlier.scope, now.scope) >= (same_block ? Scope::block : Scope::device)) return;
    throw Fault(same_block ? "a race within a block" : "a race between blocks", earlier.position);
  }

  /// Concurrent accesses merge into one that is concurrent with all that either would be.
  void join(Access& kept) const {
    if (concurrent(kept)) {
      kept.thread = Access::several;
      if (kept.block != now.block) kept.block = Access::several;
    } else if (kept.epoch != now.epoch) {
      kept = now;
    }
    kept.scope = std::min(kept.scope, now.scope);
  }
};

}  // namespace

Region::Region(std::size_t bytes, bool checked)
    : bytes_(bytes), data_(bytes), words_(checked ? divide_up<u64>(bytes, word_bytes) : 0) {}

void Region::out_of_bounds(u64 offset) const {
  throw Fault(fmt::format("an access out of bounds, at byte {} of {}", offset, bytes_));
}

void Region::split(u64 word) {
  if (!parts_) parts_ = Zeros<History>(bytes_ + word_bytes);
  std::fill_n(&parts_[word * word_bytes], word_bytes, words_[word].whole);
  words_[word].split = true;
}

template <class Visit>
void Region::for_histories(u64 offset, u64 bytes, Visit visit) {
  if (!words_) return;
  for (const u64 end = offset + bytes; offset < end;) {
    Word& word = words_[offset / word_bytes];
    if (!word.split && offset % word_bytes == 0 && end - offset >= word_bytes) {
      visit(word.whole);
      offset += word_bytes;
    } else {
      if (!word.split) split(offset / word_bytes);
      visit(parts_[offset++]);
    }
  }
}

void Region::record(u64 offset, u32 bytes, Use use, Access access, u32 launch_epoch) {
  const Arrival arrival{access, launch_epoch};
  for_histories(offset, bytes, [&](History& history) {
    if (use != Use::write && history.write.epoch < valid_since_)
      throw Fault(fmt::format("a read of uninitialised memory, at byte {} of {}", offset, bytes_));
    arrival.check(history.write);
    if (use == Use::read) {
      arrival.join(access.scope == Scope::plain ? history.plain_read : history.atomic_read);
    } else {
      arrival.check(history.plain_read);
      arrival.check(history.atomic_read);
      arrival.join(history.write);
    }
  });
}

// The host's epoch is before that of every launch.
void Region::record_host_write(u64 offset, u64 bytes) {
  for_histories(offset, bytes, [](History& history) { history.write.epoch = 1; });
}

u64 Heap::allocate(int device, std::size_t bytes, bool checked) {
  allocations_.push_back({device, std::make_unique<Region>(bytes, checked)});
  return (first_allocation + allocations_.size() - 1) << window_bits;
}

void Heap::release(u64 address) {
  const u64 index = (address >> window_bits) - first_allocation;
  if (index >= allocations_.size() || !allocations_[index].region || offset(address) != 0)
    throw Fault("freeing what is no allocation");
  allocations_[index] = {-1, nullptr};
}

std::size_t Heap::used(int device) const {
  std::size_t bytes = 0;
  for (const Allocation& one : allocations_)
    bytes += one.device == device ? one.region->bytes() : 0;
  return bytes;
}

void Heap::invalid(u64 address) const {
  const u64 index = (address >> window_bits) - first_allocation;
  if (index >= allocations_.size()) throw Fault(fmt::format("{:#x} is no global address", address));
  throw Fault(allocations_[index].region ? "an access to the memory of another device"
                                         : "an access to freed memory");
}

}  // namespace nullnet::ptx
