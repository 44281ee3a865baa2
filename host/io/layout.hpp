// Works out from a table's first rows where its title, header, labels and data are, and whether
// it is an edge list or a matrix. What the user names always holds. Anything else needs evidence in
// the rows, and without it the user is asked.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/io/delimited.hpp"
#include "host/io/names.hpp"
#include "host/io/text.hpp"

namespace nullnet::io {

struct Raw;

struct EdgeLayout {
  std::size_t titles = 0;  ///< Rows above the header or the data.
  bool header_row = false;
  std::vector<std::string> header;  ///< From that row or from a comment; may be empty.
  std::size_t width = 0;            ///< The usual number of fields.
  std::optional<Kind> declared;

  std::size_t source = 0;
  std::size_t target = 1;
  bool named = false;                ///< The header, or the user, says which columns are the ends.
  bool paired = false;               ///< They have names such as gene1 and gene2.
  std::optional<ColumnPair> rival;   ///< Columns that may be the ends just as well.
  std::vector<std::size_t> weights;  ///< The columns that may hold the weights.
  std::size_t type = npos;           ///< Gephi's column of Directed and Undirected.

  std::size_t first() const { return titles + header_row; }
  std::size_t weight() const { return weights.size() == 1 ? weights[0] : npos; }
  std::string name(std::size_t column) const {
    return column < header.size() ? header[column] : "";
  }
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

/// The title, the header and the width; find_columns() adds the rest.
EdgeLayout find_header(const DelimitedText& table, const ReadOptions& options);
void find_columns(const DelimitedText& table, const ReadOptions& options, EdgeLayout& layout);

/// A column that the user gave by number or name; npos if the header lacks the name.
std::size_t find_column(std::span<const std::string> header, const std::string& column);

MatrixLayout matrix_layout(const DelimitedText& table, const ReadOptions& options);

/// Whether the table is a matrix; nothing if it could be either.
std::optional<bool> is_matrix(const DelimitedText& table, const EdgeLayout& edges,
                              const MatrixLayout& matrix, const ReadOptions& options);

/// Before reading: is it settled which columns hold the nodes and, if they matter, the weights?
void check_columns(const DelimitedText& table, const EdgeLayout& layout, const ReadOptions& options,
                   bool could_be_matrix);

/// For each row: does it have as many fields as the others?
void check_width(const DelimitedText& table, const EdgeLayout& layout);

/// After reading: is the first edge really one? Was one taken for a comment, or a node misspelled?
void check_first_row(const Raw& raw, const DelimitedText& table, const EdgeLayout& layout,
                     const ReadOptions& options);
void check_spellings(Raw& raw, const DelimitedText& table, const ReadOptions& options);

}  // namespace nullnet::io
