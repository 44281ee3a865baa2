// Keeps writers apart without the file system's locks, which Lustre lacks when it is mounted with
// noflock, and confines to one machine with localflock.
//
// A writer makes a file .writer.ID and then looks for others, so of two that start together at
// least one sees the other. What a killed writer left must not block the run. On its own machine
// the name tells whether its process lives. From elsewhere only the file does: its owner changes it
// every second, and loses it after a long silence.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <thread>

#include "host/run/file.hpp"

namespace nullnet::store {

class Lease {
 public:
  using Seconds = std::chrono::duration<double>;
  static constexpr std::string_view prefix = ".writer.";

  /// Throws InputError if the directory has a live writer. `waiting` is called during any wait.
  Lease(const Path& directory, const std::function<void()>& waiting, Seconds silence = Seconds(20));
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  /// Throws Error if this process was silent for so long that another has taken over.
  void require_held() const;

 private:
  void announce();
  void withdraw() noexcept;
  std::optional<Path> live_rival(const std::function<void()>& waiting) const;

  Path path_;
  Seconds silence_;
  std::jthread renewer_;
};

/// Throws InputError: someone else is writing the directory.
[[noreturn]] void in_use(const Path& directory, const Path& evidence);

}  // namespace nullnet::store
