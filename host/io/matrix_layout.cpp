// Finds a text matrix's title and labels, and tells a matrix from an edge list.
#include <algorithm>
#include <cmath>
#include <set>

#include "host/io/layout.hpp"

namespace nullnet::io {
namespace {

using std::ranges::all_of;
using std::ranges::count_if;
using Cells = std::span<const std::string>;

// Source, target, weight and time: a table no wider than this is most likely an edge list.
constexpr std::size_t narrow = 4;

std::vector<std::string> column_of(Rows rows, std::size_t column) {
  std::vector<std::string> cells;
  for (const Row& row : rows) cells.emplace_back(row[column]);
  return cells;
}

bool mostly_words(Cells cells) { return 2 * count_if(cells, is_word) > std::ssize(cells); }

// A few repeats, such as two species called "Unknown", are usual among labels.
bool mostly_distinct(Cells cells) {
  return 10 * std::set<std::string_view>(cells.begin(), cells.end()).size() >= 9 * cells.size();
}

// At least three consecutive integers.
bool is_counting(Cells cells) {
  const auto jumps = [](auto& a, auto& b) {
    return !to_count(a) || to_count(b) != *to_count(a) + 1;
  };
  return cells.size() >= 3 && std::ranges::adjacent_find(cells, jumps) == cells.end();
}

// Text and missing values count as 0.
double value(std::string_view cell) {
  const double number = to_cell(cell).value_or(0);
  return std::isnan(number) ? 0 : number;
}

// Whether the columns from `first` to `width` are a square, symmetric or with an empty diagonal.
bool is_adjacency(Rows rows, std::size_t first, std::size_t width) {
  bool hollow = first + rows.size() == width;
  bool symmetric = hollow;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    hollow = hollow && value(rows[r][first + r]) == 0;
    for (std::size_t c = 0; symmetric && c < r; ++c)
      symmetric = value(rows[r][first + c]) == value(rows[c][first + r]);
  }
  return hollow || symmetric;
}

}  // namespace

MatrixLayout matrix_layout(const DelimitedText& table, const ReadOptions& options) {
  MatrixLayout layout;
  Rows rows(table.sample);
  // Rows end in empty fields where a spreadsheet pads them, or where zeros are left blank.
  const std::size_t size = most_common(rows, &Row::size);
  const auto filled = [](const std::string& cell) { return !cell.empty(); };
  const auto is_title = [&](const Row& row) {
    return std::ranges::any_of(row.cells, is_word) &&
           (row.size + 1 < size || row.size > size ||
            (size > 3 && row.used() == 2 && is_word(row[1])) ||
            (count_if(row.cells, filled) == 1 && size > 2));
  };
  while (!options.skip && rows.size() > 1 && is_title(rows[0])) rows = rows.subspan(1);
  layout.titles = table.sample.size() - rows.size();
  std::size_t& margin = layout.margin = size;
  for (const Row& row : rows) {
    margin =
        std::min<std::size_t>(margin, std::ranges::find_if(row.cells, filled) - row.cells.begin());
    layout.width = std::max(layout.width, std::min(size, row.used()));
  }
  const Rows body = rows.subspan(1);
  if (body.empty() || rows[0].used() <= margin) return layout;

  const Cells top = Cells(rows[0].cells).subspan(margin);
  const Cells heads = top.subspan(1);
  const std::string& corner = top[0];
  const std::vector<std::string> firsts = column_of(body, margin);
  layout.short_header = rows[0].size + 1 == size && rows[0].used() + 1 == layout.width &&
                        !all_of(top, [](auto& cell) { return one_of(cell, "0 1"); }) &&
                        mostly_distinct(top) && mostly_distinct(firsts);
  // An empty corner may also be the start of an empty diagonal.
  const bool marked_corner =
      mostly_distinct(heads) && mostly_distinct(firsts) &&
      (corner.empty() ? !body[0][margin + 1].empty() || is_counting(heads)
                      : is_word(corner) && !mostly_words(firsts) && !mostly_words(heads));
  // In a narrow table, consecutive numbers are labels only if they leave an adjacency matrix.
  const bool wide = layout.width - margin > narrow;
  const bool numbered_rows =
      (is_counting(column_of(rows, margin)) && is_adjacency(rows, margin + 1, layout.width)) ||
      (is_counting(firsts) &&
       (one_of(folded(corner), "id node name label index") || (wide && body.size() >= narrow)));
  layout.row_labels = layout.short_header || marked_corner || numbered_rows || mostly_words(firsts);
  const bool numbered_columns = layout.row_labels
                                    ? is_counting(heads)
                                    : is_counting(top) && one_of(corner, "0 1") &&
                                          (wide || is_adjacency(body, margin, layout.width));
  layout.header_row =
      options.header.value_or(layout.short_header || marked_corner || numbered_columns ||
                              mostly_words(heads) || (corner.empty() && layout.row_labels));
  return layout;
}

// A table is a matrix if both its shape and its cells say so, and an edge list if neither does.
std::optional<bool> is_matrix(const DelimitedText& table, const EdgeLayout& edges,
                              const MatrixLayout& matrix, const ReadOptions& options) {
  const Rows body = Rows(table.sample).subspan(matrix.first());
  const std::vector<std::string> firsts = column_of(body, matrix.margin);
  const bool named_rows = mostly_words(firsts);
  const std::size_t source = named_rows ? matrix.margin : matrix.first_value();  // If it is a list.
  const std::size_t columns = matrix.width - source;
  const bool wide = columns > narrow;
  const std::string weight = edges.name(edges.weight());
  // A matrix may have nodes called source and target; then they label its rows too.
  if (matrix.width <= matrix.margin + 2 || body.empty() ||
      (edges.named && std::ranges::count(firsts, edges.name(edges.target)) == 0) ||
      (!wide && (edges.declared || body.size() < 2 || (named_rows && !mostly_distinct(firsts)) ||
                 (weight.size() > 1 && is_weight_name(weight))))) {
    return false;
  }

  // An edge list has neither fractions for targets, nor the self-loop "0 0" again and again.
  bool binary = true;
  bool whole = true;
  bool fractions = false;
  std::size_t zeros = 0;
  std::size_t loops = 0;
  const std::size_t end = std::min(matrix.width, source + 100);
  std::size_t c = matrix.first_value();
  for (; c < end && !mostly_words(column_of(body, c)); ++c) {
    for (const Row& row : body) {
      const double number = value(row[c]);
      binary = binary && (number == 0 || number == 1);
      whole = whole && number == std::floor(number);
      zeros += number == 0;
      fractions = fractions || (c == source + 1 && number != std::floor(number));
      loops += c == source + 1 && number == 0 && value(row[source]) == 0;
    }
  }
  const bool square = table.sample_is_all && matrix.first_value() + body.size() == matrix.width;
  const bool adjacency = square && is_adjacency(body, matrix.first_value(), matrix.width);
  const bool cells = binary || adjacency || fractions || (loops > 1 && 10 * loops >= body.size());
  // Only a list has a further column of text, unless a matrix has its labels on the right.
  if (c < end)
    return cells && c > source + 1 && !edges.paired ? std::nullopt : std::optional(false);
  if (!cells && (columns == 2 || !(wide || matrix.row_labels || (square && whole)))) return false;
  if (edges.paired && !named_rows && !binary && !adjacency) return false;

  // Three rows of three integers may be anything. Some shapes need no further evidence.
  const bool labels = matrix.row_labels && mostly_distinct(firsts);
  const bool shape = wide || labels || (binary && options.kind == Kind::bipartite) ||
                     (square && (columns > 3 || matrix.header_row || fractions));
  const bool open_corner = table.sample[matrix.titles][matrix.margin].empty();
  const bool same_labels =
      square && matrix.header_row && table.sample[matrix.titles].cells.back() == firsts.back();
  const bool plain = (wide && (square || labels)) || (labels && named_rows && open_corner) ||
                     same_labels ||
                     (columns > 16 && 2 * columns > body.size() && !matrix.row_labels);
  // Many rows of a few numbers that are seldom 0 may be records of edges, each with an id.
  const bool records = body.size() > 4 * columns && zeros < body.size() && !open_corner;
  return ((shape && cells) || plain) && !records && body.size() > 1 ? std::optional(true)
                                                                    : std::nullopt;
}

}  // namespace nullnet::io
