#include "host/cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>
#include <iostream>

#include "host/report/text.hpp"

namespace nullnet::cli {
namespace {

constexpr std::string_view erase_line = "\r\033[K";

// If the run has not stopped by itself after this long, it is ended; its last checkpoint holds.
constexpr unsigned grace_seconds = 10;

constexpr double log_seconds = 60;

std::atomic<int> received_signal = 0;
std::atomic<bool> saving = false;
std::atomic<bool> line_in_use = false;

void on_signal(int signal) {
  int earlier = 0;
  const bool first = received_signal.compare_exchange_strong(earlier, signal);
  if (saving && (first || signal != SIGALRM)) {
    if (first) alarm(grace_seconds);
    return;
  }
  if (line_in_use) {
    [[maybe_unused]] const auto written =
        write(STDERR_FILENO, erase_line.data(), erase_line.size());
  }
  _exit(128 + received_signal);
}

std::string duration_text(double seconds) {
  const auto whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

template <class Duration>
double in_seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGALRM}) std::signal(signal, on_signal);
  // A file size limit then shows as a failed write, with a message, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

Terminal::Terminal(bool shown, bool work_to_save)
    : shown_(shown), on_terminal_(isatty(STDERR_FILENO) == 1) {
  saving = work_to_save;
}

Terminal::~Terminal() {
  saving = false;
  if (line_in_use.exchange(false)) std::cerr << erase_line;
}

void Terminal::advance(std::uint64_t done, std::uint64_t total) {
  advanced_ = Clock::now();
  if (total_ == 0) {
    started_ = advanced_;
    done_at_start_ = done;
  }
  done_ = done;
  total_ = total;
  tick("sampling");
}

void Terminal::tick(const char* stage) {
  if (received_signal != 0) throw Interrupted{received_signal};
  const Clock::time_point now = Clock::now();
  const double pause = !on_terminal_ ? log_seconds : line_in_use ? 0.09 : 0.25;
  if (!shown_ || in_seconds(now - drawn_) < pause) return;
  drawn_ = now;
  const std::string line = total_ > 0 ? samples_line() : stage_line(stage);
  if (!on_terminal_) {
    std::cerr << fmt::format("nullnet: {}\n", line);
    return;
  }
  line_in_use = true;
  // With wrapping off, a narrow terminal cuts the line instead of scrolling.
  std::cerr << fmt::format("{}\033[?7l{}\033[?7h", erase_line, line);
}

std::string Terminal::bar(double share) const {
  const auto percent = static_cast<int>(100 * share);
  if (!on_terminal_) return fmt::format("{}%", percent);
  constexpr int width = 20;
  std::string line;
  for (int i = 0; i < width; ++i) line += i + 0.5 < share * width ? "█" : "░";
  return fmt::format("{} {:3}%", line, percent);
}

std::string Terminal::stage_line(const char* stage) const {
  const std::string_view name = stage;
  std::string line = fmt::format("{} for {}", name, duration_text(in_seconds(drawn_ - started_)));
  if (name != progress_.stage || progress_.share == 0) return line;
  line += fmt::format(", part {}: {}", progress_.part, bar(progress_.share));
  if (!progress_.seconds_left) return line;
  // A pilot ends as soon as its chain has settled.
  return fmt::format("{}, {}{} left", line, name == "pilot" ? "at most " : "",
                     duration_text(*progress_.seconds_left));
}

std::string Terminal::samples_line() const {
  std::string line = fmt::format("sampling {}, {} of {}",
                                 bar(static_cast<double>(done_) / static_cast<double>(total_)),
                                 report::count_text(done_), report::count_text(total_));
  if (done_ == done_at_start_) return line;
  const double rate =
      static_cast<double>(done_ - done_at_start_) / in_seconds(advanced_ - started_);
  const double left = static_cast<double>(total_ - done_) / rate - in_seconds(drawn_ - advanced_);
  return fmt::format("{}, {}/s, {} left", line, report::real_text(rate, 3),
                     duration_text(std::max(left, 0.0)));
}

}  // namespace nullnet::cli
