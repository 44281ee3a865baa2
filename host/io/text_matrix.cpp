// Adjacency and incidence matrices as text, with or without labels.
#include <algorithm>

#include "host/io/csv.hpp"
#include "host/io/formats.hpp"
#include "host/io/label_index.hpp"
#include "host/io/limits.hpp"

namespace nullnet::io {
namespace {

using Labels = std::vector<std::string>;

std::string label_at(std::uint64_t line, std::string_view field) {
  if (field.empty()) fail_at(line, "a row or column of the matrix has no label");
  check_label(line, field);
  return original_text(field);
}

// 0, 1, 2 or V1, V2, V3: what pandas and R write for an axis that has no names.
bool is_default(const Labels& labels) {
  for (const std::string_view prefix : {"", "V", "X"}) {
    for (const std::size_t first : {0, 1}) {
      std::size_t i = 0;
      while (i < labels.size() && labels[i] == fmt::format("{}{}", prefix, first + i)) ++i;
      if (i == labels.size()) return true;
    }
  }
  return labels.empty();
}

// R turns the column "1a b" into "X1a.b", and leaves the row as it is.
bool same_name(const std::string& row, const std::string& column) {
  return folded(row) == folded(column) || "x" + folded(row) == folded(column);
}

// Rows and columns may name the same nodes, in any order; or two sides; or, as in a food web's
// table of consumers and resources, some of the same nodes.
void match_labels(Raw& raw, const Labels& rows, const Labels& columns, std::uint64_t& height,
                  std::uint64_t& width, const ReadOptions& options) {
  const bool sided = options.kind == Kind::bipartite;
  const bool unnamed = is_default(rows) || is_default(columns);
  if (!sided && height == width &&
      (rows.empty() || columns.empty() ||
       std::equal(rows.begin(), rows.end(), columns.begin(), same_name))) {
    raw.labels = rows.empty() ? columns : rows;
    if (raw.labels.empty()) raw.number_nodes(height, 0);
    return;
  }
  LabelIndex index;
  std::vector<std::uint32_t> row_nodes;
  std::vector<std::uint32_t> column_nodes;
  for (const std::string& label : rows) row_nodes.push_back(index.add(label).first);
  const std::uint32_t distinct_rows = index.size();
  std::size_t shared = 0;
  for (const std::string& label : columns) {
    column_nodes.push_back(index.add(label).first);
    shared += column_nodes.back() < distinct_rows;
  }
  const bool permuted = height == width && shared == width && index.size() == height;
  if (!sided && height == width && unnamed && !permuted) {
    raw.labels = is_default(columns) ? rows : columns;
  } else if (!sided && (permuted || (shared != 0 && !unnamed))) {
    if (!permuted && !options.kind) {
      fail(
          "{} of the {} column labels also label rows. With --directed or --undirected a label is "
          "one node; with --bipartite rows and columns are different nodes",
          shared, width);
    }
    for (Edge& cell : raw.edges) cell = {row_nodes[cell.source], column_nodes[cell.target]};
    height = width = index.size();
    raw.labels = std::move(index).release();
  } else {
    if (!rows.empty() && !columns.empty()) raw.declared = Kind::bipartite;
    if (rows.empty() && columns.empty()) return;
    raw.labels = rows;
    if (rows.empty()) raw.number_nodes(height, 0);
    raw.labels.insert(raw.labels.end(), columns.begin(), columns.end());
    if (columns.empty()) raw.number_nodes(width, 0);
  }
}

}  // namespace

Raw read_text_matrix(DelimitedText& table, const MatrixLayout& layout, const ReadOptions& options) {
  Raw raw;
  raw.reading.format = "matrix";
  note_titles(raw, table, layout.titles);
  const std::size_t start = layout.first_value();
  if (layout.width <= start) fail("the matrix has no columns of numbers");
  std::uint64_t width = layout.width - start;
  std::uint64_t height = 0;
  Labels rows;
  Labels columns;
  for (std::size_t i = 0; i < layout.first(); ++i) table.next();
  for (std::size_t c = start; layout.header_row && c < layout.width; ++c) {
    columns.push_back(label_at(table.line(), table.fields()[c - layout.short_header]));
  }
  for (; table.next(); ++height) {
    const Fields& fields = table.fields();
    if (fields.size() < layout.width || fields.used() > layout.width) {
      fail_at(table.line(), "{}, where other rows of the matrix have {}",
              counted(fields.used(), "field"), layout.width);
    }
    for (std::size_t c = 0; c < layout.margin; ++c) {
      if (!fields[c].empty()) fail_at(table.line(), "{} is outside the matrix", shown(fields[c]));
    }
    require_size(height, 0);
    if (layout.row_labels) rows.push_back(label_at(table.line(), fields[layout.margin]));
    for (std::uint32_t c = 0; c < width; ++c) {
      const std::string_view cell = fields[start + c];
      const double value = cell == "-" ? 0 : table.number(cell, 0);
      if (value != 0) raw.add_cell({static_cast<std::uint32_t>(height), c}, value);
    }
  }
  if (height == 0) fail("the matrix has no rows of numbers");
  table.check_decimal_commas();
  for (const Labels* labels : {&rows, &columns}) {
    if (!labels->empty() && one_of(folded(labels->back()), "total totals sum grandtotal")) {
      fail("the last row or column, {}, looks like a sum; remove it, or rename it if it is a node",
           shown(labels->back()));
    }
  }
  // Where zeros are left blank, the last nodes' columns may be all empty.
  if (columns.empty() && height > width && start + height == table.sample.back().size)
    width = height;
  match_labels(raw, rows, columns, height, width, options);
  cells_to_edges(raw, height, width, options);
  return raw;
}

}  // namespace nullnet::io
