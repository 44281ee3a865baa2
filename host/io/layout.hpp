// Works out from a table's first rows where its title, header, labels and data are, and whether
// it is an edge list or a matrix. A guess that the rows do not bear out is an error, not a guess.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/io/delimited.hpp"
#include "host/io/text.hpp"

namespace nullnet::io {

struct EdgeLayout {
  std::size_t titles = 0;  ///< Rows above the header or the data.
  bool header_row = false;
  std::vector<std::string> header;  ///< From that row or from a comment; may be empty.
  bool named = false;               ///< The header, or the user, says which columns are the ends.
  std::size_t width = 0;            ///< The usual number of fields.
  std::size_t source = 0;
  std::size_t target = 1;
  std::size_t weight = npos;
  std::size_t type = npos;  ///< Gephi's column of Directed and Undirected.
  std::optional<Kind> declared;

  std::size_t first() const { return titles + header_row; }
};

struct MatrixLayout {
  std::size_t titles = 0;
  bool header_row = false;
  bool short_header = false;  ///< It has no cell above the row labels, as R writes it.
  bool row_labels = false;
  std::size_t margin = 0;  ///< Empty columns on the left.
  std::size_t width = 0;   ///< Fields in a row, with margin and label.

  std::size_t first() const { return titles + header_row; }
  std::size_t first_value() const { return margin + row_labels; }
};

EdgeLayout edge_layout(const DelimitedText& table, const ReadOptions& options);
MatrixLayout matrix_layout(const DelimitedText& table);

/// Fails if the table could be either.
bool is_matrix(const DelimitedText& table, const EdgeLayout& edges, const MatrixLayout& matrix,
               const ReadOptions& options);

[[noreturn]] void fail_as_ambiguous(std::string_view what);

bool is_weight_name(std::string_view cell);

/// The value of `measure` that most rows have; of equally common ones, the later.
std::size_t most_common(std::span<const Row> rows, std::size_t (*measure)(const Row&));

}  // namespace nullnet::io
