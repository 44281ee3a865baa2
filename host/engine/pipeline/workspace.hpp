// A device's memory for one batch at a time. Arrays are handed out in order and reused by the next
// batch, so a long run allocates only while its batches are still growing.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "kernels/core/views.hpp"
#include "kernels/device/device.hpp"

namespace nullnet {

class Workspace {
 public:
  explicit Workspace(std::unique_ptr<Device> device) : device_(std::move(device)) {}

  Device& device() { return *device_; }
  u32 graphs() const { return graphs_; }
  /// The bytes of this batch's arrays.
  std::size_t footprint() const { return footprint_; }

  /// Starts a batch; earlier arrays are void.
  void begin(u32 graphs);
  /// Gives all memory back.
  void release();

  /// Arrays taken after mark() are void after rewind().
  std::size_t mark() const { return taken_; }
  void rewind(std::size_t mark) { taken_ = mark; }

  /// `length` elements for each graph, with arbitrary contents.
  template <class T>
  T* array(std::size_t length) {
    return static_cast<T*>(take(length * graphs_ * sizeof(T)));
  }

  template <class T>
  T* zeros(std::size_t length) {
    T* memory = array<T>(length);
    device_->zero(memory, length * graphs_ * sizeof(T));
    return memory;
  }

  Graphs new_graphs(Kind kind, u32 nodes, u32 capacity) {
    return {array<Edge>(capacity), array<u32>(1), nodes, capacity, kind};
  }

  Cells new_cells(u32 width) { return {zeros<u64>(width), width}; }

  /// The device's copy of a table, which kernels only read. Null for no table.
  template <class T>
  T* constant(const std::shared_ptr<const std::vector<T>>& table) {
    if (!table) return nullptr;
    return static_cast<T*>(copy_of(table, table->data(), table->size() * sizeof(T)));
  }

  template <class T>
  std::vector<T> download(const T* array, std::size_t length) {
    std::vector<T> copy(length * graphs_);
    device_->download(copy.data(), array, copy.size() * sizeof(T));
    return copy;
  }

  /// One team for each graph.
  template <class Kernel>
  void launch(const Kernel& kernel) {
    device_->launch(kernel, graphs_, scratch_);
  }

  /// Cuts each graph into as many `kernel.parts` as keep the device busy, and `most` at most.
  template <class Kernel>
  void launch_in_parts(Kernel kernel, u32 most) {
    kernel.parts = parts(kernel.lanes(), most);
    device_->launch(kernel, graphs_ * kernel.parts.count, scratch_);
  }

  /// Work of many launches may say here how far it is, from 0 to 1, for another thread to show.
  std::atomic<double> share_done = 0;
  /// For launches in parts. By default a few, so that no team is left with the last long one; more
  /// show a long launch's progress finely.
  std::optional<u32> items_per_team;

 private:
  void* take(std::size_t bytes);
  void* copy_of(std::shared_ptr<const void> owner, const void* data, std::size_t bytes);
  Parts parts(u32 lanes, u32 most) const;

  std::unique_ptr<Device> device_;
  Buffer scratch_{*device_};
  std::deque<Buffer> arrays_;
  /// By owner, since a later table may get the address of one that is gone.
  std::map<std::shared_ptr<const void>, Buffer, std::owner_less<>> constants_;
  std::size_t taken_ = 0;
  std::size_t footprint_ = 0;
  u32 graphs_ = 0;
};

/// The cells from `offset` on.
inline Cells operator+(Cells cells, std::size_t offset) {
  return {cells.first + offset, cells.stride};
}

/// The cells that a struct of 64-bit fields takes.
template <class Record>
inline constexpr u32 cells_in = sizeof(Record) / sizeof(u64);

template <class Record>
const Record& record_at(const u64* cells) {
  return *reinterpret_cast<const Record*>(cells);
}

}  // namespace nullnet
