#include "host/io/text.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <locale>

#include "host/io/limits.hpp"
#include "host/support/option.hpp"
#include "host/support/printable.hpp"

namespace nullnet::io {

std::string shown(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 60);
  while (size > 56 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  return fmt::format("'{}{}'", printable(text.substr(0, size)), size < text.size() ? "..." : "");
}

void fail_as_ambiguous(std::string_view what) {
  fail("{} could be either a matrix or an edge list; say which with {} or {}", what,
       option("input-format", "matrix"), option("input-format", "edges"));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c += c >= 'A' && c <= 'Z' ? 'a' - 'A' : 0;
  return result;
}

std::string folded(std::string_view text) {
  std::string result = lower_case(text);
  std::erase_if(result, [](std::uint8_t c) {
    return c < 128 && (c < 'a' || c > 'z') && (c < '0' || c > '9');
  });
  return result;
}

bool one_of(std::string_view word, std::string_view words) {
  for (std::size_t start = 0, end = 0; end != npos; start = end + 1) {
    end = words.find(' ', start);
    if (words.substr(start, end - start) == word) return true;
  }
  return false;
}

std::optional<std::uint64_t> to_count(std::string_view text) {
  std::uint64_t value = std::numeric_limits<std::uint64_t>::max();
  const char* end = text.data() + text.size();
  if (text.empty() || std::from_chars(text.data(), end, value).ptr != end) return std::nullopt;
  return value;
}

std::optional<double> to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (stop == end) return error == std::errc{} ? std::optional(value) : std::nullopt;
  if (*stop == ',' && text.size() < 100) {
    std::string with_point(text);
    with_point[stop - text.data()] = '.';
    return to_number(with_point);
  }
  if (text.starts_with("\u2212") && text.size() < 100) {
    return to_number("-" + std::string(text.substr(3)));
  }
  if (one_of(text, "NA N/A n/a #N/A <NA> NULL null None")) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return std::nullopt;
}

std::optional<double> to_cell(std::string_view text) {
  if (const auto number = to_number(text)) return number;
  if (one_of(text, "TRUE True true")) return 1;
  if (one_of(text, "FALSE False false")) return 0;
  return std::nullopt;
}

bool is_word(std::string_view text) { return !text.empty() && !to_cell(text); }

double number_at(std::uint64_t line, std::string_view text) {
  const std::optional<double> value = to_cell(text);
  if (!value) fail_at(line, "expected a number, found {}", shown(text));
  return *value;
}

std::uint32_t node_at(std::uint64_t line, std::string_view text, std::uint64_t nodes) {
  const std::uint64_t number = to_count(text).value_or(0);
  if (number == 0 || number > nodes)
    fail_at(line, "expected a node from 1 to {}, found {}", nodes, shown(text));
  return number - 1;
}

bool is_text(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; })) {
    return true;
  }
  using Decoder = std::codecvt<char32_t, char, std::mbstate_t>;
  std::u32string points(text.size(), 0);
  std::mbstate_t state{};
  const char* read = nullptr;
  char32_t* written = nullptr;
  std::use_facet<Decoder>(std::locale::classic())
      .in(state, text.data(), text.data() + text.size(), read, points.data(),
          points.data() + points.size(), written);
  return read == text.data() + text.size() && std::all_of(points.data(), written, [](char32_t c) {
           if (c < ' ') return c == '\t' || c == '\n' || c == '\r';
           return (c < 0xD800 || c > 0xDFFF) && c != 0xFFFE && c != 0xFFFF;
         });
}

void check_label(std::uint64_t line, std::string_view label) {
  if (label.size() > max_label_bytes) {
    fail_at(line, "the label {} is longer than the limit of {} bytes", shown(label),
            max_label_bytes);
  }
  if (!is_text(label)) {
    fail_at(line, "the label {} is not printable UTF-8 text; save the file as UTF-8", shown(label));
  }
}

}  // namespace nullnet::io
