// Reports and exports hold labels as they are, which a file needs and a terminal must not get.
#pragma once

#include <unistd.h>

#include <iostream>
#include <string>

#include "host/support/printable.hpp"

namespace nullnet::cli {

/// While it lives, what std::cout sends to a terminal is made printable, a line at a time.
class ScreenGuard : std::streambuf {
 public:
  ScreenGuard() : screen_(std::cout.rdbuf()) {
    if (isatty(STDOUT_FILENO) == 1) std::cout.rdbuf(this);
  }
  ScreenGuard(const ScreenGuard&) = delete;
  ScreenGuard& operator=(const ScreenGuard&) = delete;
  ~ScreenGuard() override {
    pass_line();
    std::cout.rdbuf(screen_);
  }

 private:
  bool pass_line() {
    const std::string shown = printable(line_, line_controls);
    line_.clear();
    const auto size = static_cast<std::streamsize>(shown.size());
    return screen_->sputn(shown.data(), size) == size;
  }

  int_type overflow(int_type byte) override {
    if (byte == traits_type::eof()) return 0;
    line_ += traits_type::to_char_type(byte);
    return byte != '\n' || pass_line() ? byte : traits_type::eof();
  }

  int sync() override { return pass_line() ? screen_->pubsync() : -1; }

  std::streambuf* screen_;
  std::string line_;
};

}  // namespace nullnet::cli
