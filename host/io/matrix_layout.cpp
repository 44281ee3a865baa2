// Finds a text matrix's title and labels, and tells a matrix from an edge list.
#include <algorithm>
#include <cmath>
#include <set>

#include "host/io/layout.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

// Source, target, weight and time: a table no wider than this is most likely an edge list.
constexpr std::size_t narrow = 4;

std::vector<std::string> column_of(Rows rows, std::size_t column) {
  std::vector<std::string> cells;
  for (const Row& row : rows) cells.emplace_back(row[column]);
  return cells;
}

bool mostly_words(std::span<const std::string> cells) {
  return 2 * static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), is_word)) >
         cells.size();
}

// A few repeats, such as two species called "Unknown", are usual among labels.
bool mostly_distinct(std::span<const std::string> cells) {
  return 10 * std::set<std::string_view>(cells.begin(), cells.end()).size() >= 9 * cells.size();
}

// At least three consecutive integers.
bool is_counting(std::span<const std::string> cells) {
  if (cells.size() < 3 || !to_count(cells[0])) return false;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (to_count(cells[i]) != *to_count(cells[0]) + i) return false;
  }
  return true;
}

// What the numbers in the sample look like. The ends are its first two columns of values.
struct Numbers {
  bool binary = true;
  bool whole = true;
  bool whole_ends = true;
  bool square = false;
  bool adjacency = false;     // Square, and symmetric or with an empty diagonal.
  std::size_t zero_ends = 0;  // Rows in which both ends are 0.
  std::size_t zero_firsts = 0;
  std::size_t zeros = 0;
};

Numbers survey(const DelimitedText& table, const MatrixLayout& layout) {
  const auto body = std::span(table.sample).subspan(layout.first());
  const std::size_t columns = layout.width - layout.first_value();
  const auto value = [&](std::size_t r, std::size_t c) {
    const double number = to_cell(body[r][layout.first_value() + c]).value_or(0);
    return std::isnan(number) ? 0 : number;
  };
  Numbers numbers;
  numbers.square = table.sample_is_all && body.size() == columns;
  bool symmetric = numbers.square;
  bool hollow = numbers.square;
  for (std::size_t r = 0; r < body.size(); ++r) {
    for (std::size_t c = 0; c < std::min<std::size_t>(columns, 100); ++c) {
      const double number = value(r, c);
      numbers.binary = numbers.binary && (number == 0 || number == 1);
      if (number != std::floor(number)) (c < 2 ? numbers.whole_ends : numbers.whole) = false;
      symmetric = symmetric && number == value(c, r);
      hollow = hollow && (r != c || number == 0);
      numbers.zeros += number == 0;
    }
    numbers.zero_firsts += value(r, 0) == 0;
    numbers.zero_ends += value(r, 0) == 0 && value(r, 1) == 0;
  }
  numbers.adjacency = symmetric || hollow;
  return numbers;
}

// True is a matrix, false an edge list, and nothing means that it could be either.
using Verdict = std::optional<bool>;

Verdict matrix_if(bool sure) { return sure ? Verdict(true) : std::nullopt; }

Verdict judge_labelled(const DelimitedText& table, const MatrixLayout& layout,
                       const Numbers& numbers) {
  const Rows body = Rows(table.sample).subspan(layout.first());
  const std::vector<std::string> labels = column_of(body, layout.margin);
  const std::size_t values = layout.width - layout.first_value();
  const bool many = values >= narrow;
  if (!mostly_distinct(labels) && !many) return false;
  if (numbers.binary && (body.size() > 2 || layout.header_row)) return true;
  const Row& top = table.sample[layout.titles];
  if (numbers.square && layout.header_row &&
      (many || numbers.adjacency || top.cells.back() == labels.back()))
    return true;
  if (!mostly_distinct(labels)) return std::nullopt;
  if (mostly_words(labels)) {
    return matrix_if(many || (layout.header_row && top[layout.margin].empty()) ||
                     numbers.adjacency || numbers.zero_firsts > 1);
  }
  // The labels may be the row numbers of an edge list.
  if (values > narrow || !numbers.whole_ends || numbers.adjacency) return true;
  return values == 2 ? Verdict(false) : std::nullopt;
}

Verdict judge_bare(const DelimitedText& table, const MatrixLayout& layout, const Numbers& numbers) {
  const std::size_t rows = table.sample.size() - layout.first();
  const std::size_t columns = layout.width - layout.margin;
  const bool many = columns > narrow;
  if (!numbers.whole_ends) return matrix_if(many || numbers.square || numbers.zero_firsts > 0);
  if (numbers.square) {
    if (!many && !numbers.whole && !numbers.adjacency) return false;
    return matrix_if(many ||
                     ((numbers.adjacency || numbers.binary) && (columns > 3 || layout.header_row)));
  }
  if (numbers.binary) return matrix_if(columns > 3);
  // An edge list does not repeat the self-loop "0 0".
  const bool sparse = numbers.zero_ends > 1 && 10 * numbers.zero_ends >= rows;
  if (!many && !sparse) return false;
  return matrix_if(many && (sparse || (columns > 16 && 2 * columns > rows)));
}

}  // namespace

MatrixLayout matrix_layout(const DelimitedText& table, const ReadOptions& options) {
  MatrixLayout layout;
  std::span rows(table.sample);
  // Rows end in empty fields where a spreadsheet pads them, or where zeros are left blank.
  const std::size_t size = most_common(rows, &Row::size);
  const auto is_title = [&](const Row& row) {
    const auto filled =
        std::count_if(row.cells.begin(), row.cells.end(), [](auto& cell) { return !cell.empty(); });
    return std::any_of(row.cells.begin(), row.cells.end(), is_word) &&
           (row.size + 1 < size || row.size > size ||
            (filled <= 2 && row.cells.size() < std::min<std::size_t>(size - 1, 3) &&
             !to_cell(row[1])) ||
            (filled == 1 && size > 2));
  };
  while (!options.skip && rows.size() > 1 && is_title(rows[0])) rows = rows.subspan(1);
  layout.titles = table.sample.size() - rows.size();
  layout.margin = size;
  for (const Row& row : rows) {
    const auto first =
        std::find_if(row.cells.begin(), row.cells.end(), [](auto& cell) { return !cell.empty(); });
    layout.margin = std::min<std::size_t>(layout.margin, first - row.cells.begin());
    layout.width = std::max(layout.width, std::min(size, row.cells.size()));
  }
  const Row& top = rows[0];
  const auto body = rows.subspan(1);
  if (body.empty() || top.cells.size() <= layout.margin) return layout;

  const std::string_view corner = top[layout.margin];
  const auto whole_top = std::span(top.cells).subspan(layout.margin);
  const auto heads = whole_top.subspan(1);
  const std::vector<std::string> firsts = column_of(body, layout.margin);
  const std::size_t columns = layout.width - layout.margin;
  const bool plain_top = std::all_of(whole_top.begin(), whole_top.end(),
                                     [](auto& cell) { return one_of(cell, "0 1"); });
  layout.short_header = top.size + 1 == size && top.cells.size() + 1 == layout.width &&
                        !plain_top && mostly_distinct(whole_top) && mostly_distinct(firsts);
  // An empty corner may also be the start of an empty diagonal.
  const bool marked_corner =
      mostly_distinct(heads) && mostly_distinct(firsts) &&
      (corner.empty() ? !body[0][layout.margin + 1].empty() || is_counting(heads)
                      : is_word(corner) && !mostly_words(firsts) && !mostly_words(heads));
  // In a narrow table, numbers are labels only if they leave a square with an empty diagonal.
  const auto leaves_square = [&](Rows rest, std::size_t first) {
    bool hollow = rest.size() + first == layout.width;
    for (std::size_t i = 0; hollow && i < rest.size(); ++i)
      hollow = to_cell(rest[i][first + i]) == 0;
    return hollow;
  };
  const bool numbered_rows =
      (is_counting(column_of(rows, layout.margin)) && leaves_square(rows, layout.margin + 1)) ||
      (is_counting(firsts) && (one_of(folded(corner), "id node name label index") ||
                               (columns > narrow && firsts.size() >= narrow)));
  layout.row_labels = layout.short_header || marked_corner || numbered_rows || mostly_words(firsts);
  const bool numbered_columns = layout.row_labels
                                    ? is_counting(heads)
                                    : is_counting(whole_top) && one_of(corner, "0 1") &&
                                          (columns > narrow || leaves_square(body, layout.margin));
  layout.header_row =
      options.header.value_or(layout.short_header || marked_corner || numbered_columns ||
                              mostly_words(heads) || (corner.empty() && layout.row_labels));
  return layout;
}

Verdict is_matrix(const DelimitedText& table, const EdgeLayout& edges, const MatrixLayout& matrix,
                  const ReadOptions& options) {
  const auto body = std::span(table.sample).subspan(matrix.first());
  const std::size_t columns = matrix.width - matrix.margin;
  if (columns <= 2 || (columns <= narrow && (edges.declared || body.size() < 2))) return false;
  if (body.empty() || (body.size() == 1 && !matrix.header_row)) {
    if (edges.named || columns < 2 * narrow) return false;
    return std::nullopt;
  }
  // A matrix may have nodes called source and target; then they label its rows too.
  const std::vector<std::string> firsts = column_of(body, matrix.margin);
  if (edges.named && (edges.header.empty() || !matrix.row_labels ||
                      std::count(firsts.begin(), firsts.end(), edges.header[edges.target]) == 0)) {
    return false;
  }
  for (std::size_t c = matrix.margin + 1; c < std::min(matrix.width, matrix.margin + 100); ++c) {
    if (!mostly_words(column_of(body, c))) continue;
    // An edge list may have columns of text, but its targets are not mostly 0.
    const std::size_t zeros = std::count_if(body.begin(), body.end(), [&](const Row& row) {
      return to_cell(row[matrix.margin + 1]) == 0;
    });
    const bool row_labels = edges.header_row && edges.name(c).empty() &&
                            !is_word(body[0][matrix.margin]) && table.sample[edges.titles].size > c;
    if (!row_labels && (columns <= narrow || edges.paired || 2 * zeros < body.size())) return false;
    fail("column {} holds text. In a matrix only the first column can; for an edge list, give {}",
         c + 1, option("input-format", "edges"));
  }
  const std::string weight = edges.name(edges.weight());
  if (columns <= narrow && weight.size() > 1 && is_weight_name(weight)) return false;
  const Numbers numbers = survey(table, matrix);
  if (edges.paired && !mostly_words(firsts) && !numbers.binary && !numbers.adjacency) return false;
  if (numbers.binary && !matrix.row_labels && options.kind == Kind::bipartite) return true;
  const Verdict verdict = (matrix.row_labels ? judge_labelled : judge_bare)(table, matrix, numbers);
  // Many rows of a few numbers that are seldom 0 may be records of edges, each with an id.
  const bool records = edges.rival && body.size() > 4 * columns && numbers.zeros < body.size() &&
                       !table.sample[matrix.titles][matrix.margin].empty();
  return verdict == true && records ? std::nullopt : verdict;
}

}  // namespace nullnet::io
