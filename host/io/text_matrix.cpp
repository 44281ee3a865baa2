// Adjacency and incidence matrices as text, with or without labels.
#include <algorithm>
#include <cmath>

#include "host/io/csv.hpp"
#include "host/io/formats.hpp"
#include "host/io/label_index.hpp"
#include "host/io/limits.hpp"
#include "host/support/option.hpp"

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
  const std::string name = folded(row);
  return name == folded(column) || "x" + name == folded(column);
}

// Whether the row or column `at` holds the sums of the others. `along` picks a cell's place on that
// axis. Each sum of a single value proves little, so at least `least` must be of several.
bool holds_sums(const Raw& raw, std::uint32_t Edge::*along, std::uint32_t at, std::size_t size,
                std::ptrdiff_t least) {
  std::vector<double> balance(size);
  std::vector<unsigned> terms(size);
  double scale = 0;
  for (std::size_t i = 0; i < raw.edges.size(); ++i) {
    const Edge cell = raw.edges[i];
    const std::uint32_t across = along == &Edge::source ? cell.target : cell.source;
    balance[across] += cell.*along == at ? -raw.weights[i] : raw.weights[i];
    terms[across] += cell.*along != at;
    scale = std::max(scale, std::abs(raw.weights[i]));
  }
  return std::ranges::all_of(balance,
                             [&](double rest) { return std::abs(rest) <= 1e-6 * scale; }) &&
         std::ranges::count_if(terms, [](unsigned count) { return count > 1; }) >= least;
}

// Drops an outermost row or column that holds totals, abundances or the sampling effort, and tells
// whether there was one. Such a name proves nothing if it is on both axes, or if most are like it.
bool drop_margin(Raw& raw, Labels& labels, std::uint64_t& count, const Labels& others,
                 std::size_t size, std::uint32_t Edge::*along) {
  if (labels.size() < 3) return false;
  const bool names_tell = !std::ranges::all_of(labels, is_margin_name);
  for (const std::uint32_t at : {count - 1, std::uint64_t{0}}) {
    const bool named = names_tell && is_margin_name(labels[at]);
    if (!(named && std::ranges::count(others, labels[at]) == 0) &&
        !holds_sums(raw, along, at, size, named ? 0 : 4)) {
      continue;
    }
    raw.note(fmt::format("The {} {} is a margin of the table, and no node.",
                         along == &Edge::source ? "row" : "column", shown(labels[at])));
    raw.keep_if([&](Edge cell, double) { return cell.*along != at; });
    for (Edge& cell : raw.edges) cell.*along -= cell.*along > at;
    labels.erase(labels.begin() + at);
    --count;
    return true;
  }
  return false;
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
          "{} of the {} column labels also label rows. With {} or {} a label is one node; with {} "
          "rows and columns are different nodes",
          shared, width, option("directed"), option("undirected"), option("bipartite"));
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
  for (int margins = 0; margins < 6; ++margins) {
    if (!drop_margin(raw, rows, height, columns, width, &Edge::source) &&
        !drop_margin(raw, columns, width, rows, height, &Edge::target)) {
      break;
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
