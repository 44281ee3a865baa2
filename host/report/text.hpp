// Numbers, paragraphs, histograms and aligned tables as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "nullnet/result.hpp"

namespace nullnet::report {

inline constexpr std::size_t page_width = 100;

/// For programs: all of a count's digits, or the fewest that give a double back. Undefined
/// values add nothing.
void append_exact(std::string& text, Value value);

/// A figure such as a median, as a count if it is a whole number and its column is one of counts.
Value in_units(double figure, bool count);

/// For people. An undefined value is "-".
std::string count_text(std::uint64_t count);
std::string real_text(double value, int digits = 4);
std::string value_text(Value value, int digits);
std::string percent_text(double share);
std::string p_text(double p);
std::string signed_text(double value, int decimals);

/// Only what is worth a reader's attention; a column of blanks is left out of a table.
std::string unless_undefined(double value, std::string text);

/// "1 edge", "2,000 edges".
std::string counted(std::uint64_t count, std::string_view noun);

/// One line of bars. An observed value is a "|" among them, or a "<" or ">" beyond them.
std::string histogram_text(const Histogram& histogram, double observed);

/// `lead`, then `text` in lines that all start where `lead` ends.
std::string paragraph(std::string_view lead, std::string_view text);

/// A label made safe to print, and cut to so many characters.
std::string shortened(std::string_view label, std::size_t width);

/// Characters, not bytes.
std::size_t width_of(std::string_view text);

/// Rows of cells under headings. The first column names the row.
class TextTable {
 public:
  struct Heading {
    std::string text;
    bool left = false;
    int expendable = 0;  ///< If the page is too narrow, columns go, highest first; 0 stays.
  };
  using Row = std::vector<std::string>;

  explicit TextTable(std::vector<Heading> headings) : headings_(std::move(headings)) {}

  void add(Row row);

  /// Columns with nothing in them are left out. What still does not fit the page continues in a
  /// further block, under the first column again.
  std::string text() const;

 private:
  std::vector<Heading> headings_;
  std::vector<Row> rows_;
};

}  // namespace nullnet::report
