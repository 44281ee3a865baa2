#include "host/report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include "host/support/printable.hpp"

namespace nullnet::report {
namespace {

constexpr std::size_t gap = 2;
constexpr std::size_t widest_cell = 40;

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

std::string with_separators(std::string number) {
  const std::size_t first = number.find_first_not_of("+-");
  for (std::size_t end = std::min(number.find('.'), number.size()); end > first + 3;) {
    number.insert(end -= 3, ",");
  }
  return number;
}

}  // namespace

void append_exact(std::string& text, Value value) {
  if (std::isnan(double{value})) return;
  char buffer[32];
  const auto end = value.is_count() ? std::to_chars(buffer, std::end(buffer), value.count())
                                    : std::to_chars(buffer, std::end(buffer), double{value});
  text.append(buffer, end.ptr);
}

Value in_units(double figure, bool count) {
  const bool whole = count && figure >= 0 && figure < 0x1p64 && figure == std::floor(figure);
  return whole ? Value(static_cast<std::uint64_t>(figure)) : Value(figure);
}

std::string count_text(std::uint64_t count) { return with_separators(std::to_string(count)); }

std::string real_text(double value, int digits) {
  if (std::isnan(value)) return "-";
  if (value == 0) return "0";
  const double size = std::abs(value);
  if (size >= 1e13 || size < 1e-4) return fmt::format("{:.{}g}", value, digits);
  const int decimals = digits - 1 - static_cast<int>(std::floor(std::log10(size)));
  const bool whole = value == std::round(value);
  return with_separators(fmt::format("{:.{}f}", value, whole ? 0 : std::max(decimals, 0)));
}

std::string value_text(Value value, int digits) {
  return value.is_count() ? count_text(value.count()) : real_text(value, digits);
}

std::string unless_undefined(double value, std::string text) {
  return std::isnan(value) ? "" : std::move(text);
}

std::string percent_text(double share) {
  // Rounding must not turn "nearly all" into "all".
  if (share > 0.999 && share < 1) return "over 99.9%";
  return fmt::format("{:.{}g}%", 100 * share, share > 0.99 ? 3 : 2);
}

std::string p_text(double p) {
  if (std::isnan(p)) return "-";
  return p < 0.001 ? fmt::format("{:.1e}", p) : fmt::format("{:.3f}", p);
}

std::string signed_text(double value, int decimals) {
  if (std::isnan(value)) return "-";
  if (std::abs(value) >= 1e5) return fmt::format("{:+.0e}", value);
  return value == 0 ? "0" : fmt::format("{:+.{}f}", value, std::abs(value) < 100 ? decimals : 0);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count_text(count), noun, count == 1 ? "" : "s");
}

std::string histogram_text(const Histogram& histogram, double observed) {
  static constexpr std::array bars{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const double tallest = *std::max_element(histogram.counts.begin(), histogram.counts.end());
  if (tallest == 0) return "";
  constexpr double bins = Histogram::bins;
  const double position = (observed - histogram.low) / histogram.bin_width;
  const bool before = position < 0;
  const bool after = position > bins * (1 + 1e-9);
  std::string text = before ? "<" : "";
  for (std::size_t bin = 0; bin < Histogram::bins; ++bin) {
    if (!before && std::round(position) == static_cast<double>(bin)) text += '|';
    text += bars[static_cast<std::size_t>(std::ceil(8 * (histogram.counts[bin] / tallest)))];
  }
  if (std::round(position) >= bins) text += after ? '>' : '|';
  return text;
}

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::string shortened(std::string_view label, std::size_t width) {
  std::string text = printable(label);
  if (width_of(text) <= width) return text;
  std::size_t end = 0;
  for (std::size_t seen = 0; (seen += starts_character(text[end])) < width;) ++end;
  return text.substr(0, end) + "…";
}

std::string paragraph(std::string_view lead, std::string_view text) {
  std::string lines = printable(lead);
  const std::size_t indent = width_of(lines);
  std::size_t used = indent;
  std::istringstream words{printable(text, line_controls)};
  for (std::string word; words >> word; used += width_of(word)) {
    if (used > indent && used + 1 + width_of(word) > page_width) {
      lines += '\n' + std::string(indent, ' ');
      used = indent;
    } else if (used > indent) {
      lines += ' ';
      ++used;
    }
    lines += word;
  }
  return lines + '\n';
}

void TextTable::add(Row row) {
  row.resize(headings_.size());
  for (std::string& cell : row) cell = shortened(cell, widest_cell);
  rows_.push_back(std::move(row));
}

std::string TextTable::text() const {
  Row titles;
  std::vector<std::size_t> widths;
  std::vector<std::size_t> shown;
  std::size_t total = 0;
  for (std::size_t c = 0; c < headings_.size(); ++c) {
    titles.push_back(shortened(headings_[c].text, widest_cell));
    std::size_t width = 0;
    for (const Row& row : rows_) width = std::max(width, width_of(row[c]));
    widths.push_back(std::max(width, width_of(titles[c])));
    if (c == 0 || width > 0) {
      shown.push_back(c);
      total += widths[c] + gap;
    }
  }
  while (total > page_width + gap) {
    const auto victim = std::max_element(shown.begin(), shown.end(), [&](auto a, auto b) {
      return headings_[a].expendable < headings_[b].expendable;
    });
    if (headings_[*victim].expendable == 0) break;
    total -= widths[*victim] + gap;
    shown.erase(victim);
  }

  std::string text;
  std::size_t next = 1;
  do {
    std::vector<std::size_t> block{0};
    for (std::size_t used = widths[0]; next < shown.size(); ++next) {
      used += gap + widths[shown[next]];
      if (used > page_width && block.size() > 1) break;
      block.push_back(shown[next]);
    }
    const auto add_line = [&](const Row& row) {
      std::string line;
      for (const std::size_t c : block) {
        const std::string padding(widths[c] - width_of(row[c]), ' ');
        line += c == 0 || headings_[c].left ? row[c] + padding : padding + row[c];
        line.append(gap, ' ');
      }
      line.erase(line.find_last_not_of(' ') + 1);
      if (!line.empty()) text += line + '\n';
    };
    if (!text.empty()) text += '\n';
    add_line(titles);
    for (const Row& row : rows_) add_line(row);
  } while (next < shown.size());
  return text;
}

}  // namespace nullnet::report
