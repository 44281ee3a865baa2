// Showing progress, and stopping on Ctrl-C or a scheduler's SIGTERM.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "nullnet/options.hpp"

namespace nullnet::cli {

/// Thrown from the library's callbacks, so that a run saves its progress on the way out.
struct Interrupted {
  int signal;
};

/// From now on those signals end the program at once, unless a Terminal says there is work to save.
void handle_signals();

/// Shows progress on standard error for as long as it lives: a bar on a terminal, and otherwise a
/// line each minute, for a log.
class Terminal {
 public:
  Terminal(bool shown, bool work_to_save);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// Takes note of how far a stage is, for the next tick.
  void locate(const Progress& progress) { progress_ = progress; }

  /// Both throw Interrupted once a signal has come.
  void tick(const char* stage);
  void advance(std::uint64_t done, std::uint64_t total);

 private:
  using Clock = std::chrono::steady_clock;

  std::string bar(double share) const;
  std::string stage_line(const char* stage) const;
  std::string samples_line() const;

  bool shown_;
  bool on_terminal_;
  Progress progress_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_ = started_;
  Clock::time_point advanced_ = started_;
  std::uint64_t done_at_start_ = 0;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace nullnet::cli
