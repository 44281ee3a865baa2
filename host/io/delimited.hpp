// Rows of delimited text: what edge lists and matrices share.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/input_file.hpp"
#include "nullnet/read.hpp"

namespace nullnet::io {

inline bool is_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with('%');
}

/// The fields of one line. A field may be in double quotes, in which "" stands for one.
class Fields {
 public:
  enum class Status : std::uint8_t { ok, open_quote, text_after_quote };

  /// A space as `delimiter` stands for any run of spaces and tabs; a # after those ends the line.
  /// A colon stands for two, as in MovieLens. The fields last as long as `line` does.
  Status split(std::string_view line, char delimiter);

  std::size_t size() const { return fields_.size(); }

  /// The size without the empty fields at the end.
  std::size_t used() const;

  /// Empty past the end.
  std::string_view operator[](std::size_t i) const { return i < size() ? fields_[i] : ""; }

 private:
  std::vector<std::string_view> fields_;
  std::string unescaped_;
};

/// A row from the start of a table, kept to work out what the table is.
struct Row {
  std::uint64_t line = 0;
  std::size_t size = 0;            ///< With the empty fields at the end.
  std::vector<std::string> cells;  ///< Without them.

  std::size_t used() const { return cells.size(); }
  std::string_view operator[](std::size_t i) const {
    return i < cells.size() ? std::string_view(cells[i]) : "";
  }
};

using Rows = std::span<const Row>;

Row row_of(std::uint64_t line, const Fields& fields);

/// The first three rows, for a message.
std::string shown(Rows rows);

/// The value of `measure` that most rows have; of equally common ones, the later.
std::size_t most_common(Rows rows, const std::function<std::size_t(const Row&)>& measure);

class DelimitedText {
 public:
  /// Looks ahead to find the delimiter, the comments on top and the sample.
  DelimitedText(InputFile& file, const ReadOptions& options);

  /// Moves to the next row that is neither empty nor a comment, starting with the sample's first.
  bool next();

  const Fields& fields() const { return fields_; }

  /// The line on which the row starts.
  std::uint64_t line() const { return line_; }

  /// A field as a number; an empty one gives `otherwise`.
  double number(std::string_view field, double otherwise);

  /// Fails if weights matter, and it stayed open whether those like 1,234 have a decimal comma.
  void check_decimal_commas() const;

  char delimiter = ' ';
  std::vector<Row> sample;
  bool sample_is_all = false;
  bool quotes_first_field = false;    ///< On all of the first lines, as R does.
  std::vector<std::string> comments;  ///< Those above the first row, with their # or %.
  std::uint64_t tight_comment = 0;    ///< The first line like "#a b", which may be meant as data.

 private:
  void find_delimiter();

  InputFile& file_;
  Fields fields_;
  std::string joined_;
  std::uint64_t line_ = 0;
  bool weights_matter_;
  bool lone_labels_;  // A line may hold one label alone.
  bool decimal_comma_ = false;
  std::uint64_t doubtful_line_ = 0;
  std::string doubtful_number_;
};

/// The kind of network that a comment states, as those of SNAP and KONECT do.
std::optional<Kind> kind_in_comment(std::string_view comment);

}  // namespace nullnet::io
