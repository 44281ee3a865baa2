// Words, numbers and labels as files spell them, and the way that readers report a fault.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "nullnet/error.hpp"

namespace nullnet::io {

inline constexpr auto npos = std::string_view::npos;

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail_at(std::uint64_t line, fmt::format_string<Args...> format, Args&&... args) {
  fail("line {}: {}", line, fmt::format(format, std::forward<Args>(args)...));
}

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Runs `read`, and puts the file's name in front of what it refuses.
template <class Read>
auto naming_file(const std::string& name, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    fail("{}{} {}", name, message.starts_with("line ") ? "," : ":", message);
  }
}

[[noreturn]] void fail_as_ambiguous(std::string_view what);

/// `text` for a message: in quotes, shortened, and printable whatever bytes it holds.
std::string shown(std::string_view text);

/// "1 edge", "2 edges".
std::string counted(std::uint64_t count, std::string_view noun);

std::string lower_case(std::string_view text);

/// Lower case without ASCII punctuation and spaces: "Source ID" and "source_id" are one name.
std::string folded(std::string_view text);

/// Whether `word` is among the space-separated `words`.
bool one_of(std::string_view word, std::string_view words);

/// Decimal digits alone. What does not fit in 64 bits gives the largest value.
std::optional<std::uint64_t> to_count(std::string_view text);

/// A real number with a decimal point or comma. NA, NaN and their like give NaN.
std::optional<double> to_number(std::string_view text);

/// A cell of a matrix: a number, or TRUE or FALSE as R, pandas and spreadsheets write them.
std::optional<double> to_cell(std::string_view text);

/// Whether a cell holds text, and not a number or nothing.
bool is_word(std::string_view text);

/// As to_cell, but fails on anything else.
double number_at(std::uint64_t line, std::string_view text);

/// A node that a file numbers from 1 to `nodes`, as an index from 0.
std::uint32_t node_at(std::uint64_t line, std::string_view text, std::uint64_t nodes);

/// Whether `text` is UTF-8 that JSON and XML can hold.
bool is_text(std::string_view text);

/// Fails unless `label` is such text, and not too long.
void check_label(std::uint64_t line, std::string_view label);

}  // namespace nullnet::io
