// Finds an edge list's title and header. A row is only ever set aside if none of its labels is a
// node further down; one that could still be an edge is left to check_first_row().
#include <algorithm>

#include "host/io/layout.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;
using std::ranges::count_if;

constexpr std::size_t max_titles = 20;
constexpr std::size_t enough_rows = 10;  // To trust a pattern that all of them follow.

// Whether the cells hold the user's names for the columns, or source and target.
bool names_the_ends(std::span<const std::string> cells, const ReadOptions& options) {
  if (all_of(options.columns, [](auto& column) { return to_count(column).has_value(); }))
    return stated_ends(cells).has_value();
  return all_of(options.columns, [&](auto& name) { return find_column(cells, name) != npos; });
}

bool starts_with_nouns(const Row& row) {
  return !node_noun(row[0]).empty() && !node_noun(row[1]).empty();
}

// Whether the row starts with a word, and with none that starts a row of data below it.
bool is_stranger(const Row& row, Rows below, std::size_t width) {
  const auto recurs = [&](std::string_view cell) {
    return is_word(cell) && any_of(below, [&](const Row& other) {
             return (other[0] == cell || other[1] == cell) && other.used() <= width + 1 &&
                    other.cells != row.cells && !starts_with_nouns(other);
           });
  };
  return !(to_number(row[0]) && !is_word(row[1])) && !recurs(row[0]) && !recurs(row[1]);
}

// A bit for each of: digits, spaces, small letters, and a capital at the start.
unsigned spelling(std::string_view cell) {
  const auto has = [&](std::string_view text, char least, char most) -> unsigned {
    return any_of(text, [&](char c) { return c >= least && c <= most; });
  };
  return has(cell, '0', '9') | has(cell, ' ', ' ') << 1U | has(cell, 'a', 'z') << 2U |
         has(cell.substr(0, 1), 'A', 'Z') << 3U;
}

// Whether a cell reads as its column's name: it is a usual one and the nodes are not called like
// it, or it differs from every label below in one way of spelling.
bool names_column(std::string_view cell, std::size_t c, Rows below) {
  const std::string noun = cell.size() == 1 ? "" : node_noun(cell);
  unsigned differences = below.size() >= enough_rows ? ~0U : 0;
  bool usual = cell.size() == 1 ? below.size() > 1 : !noun.empty();
  for (const Row& row : below) {
    differences &= spelling(cell) ^ spelling(row[c]);
    usual = usual && (noun.empty() ? row[c].size() > 2 : !folded(row[c]).starts_with(noun));
  }
  return is_word(cell) && (usual || differences != 0);
}

// `shift` is 1 if the row has no cell above the first column.
bool reads_as_header(const Row& row, Rows below, std::size_t shift) {
  if (below.empty()) return false;
  const std::size_t columns = std::min<std::size_t>(row.cells.size(), 50);
  const bool index = row[0].empty() && columns > 2 && !below[0][0].empty();
  if (row[index] == "0" && row[index + 1] == "1") {  // What pandas calls unnamed columns.
    const auto unlike = [&](const Row& r) {
      return is_word(r[0]) || (below.size() >= enough_rows && r[2].find('.') != npos);
    };
    return index || (to_count(row.cells.back()) == columns - 1 && all_of(below, unlike));
  }
  if (!is_word(row[index]) || !is_word(row[index + 1])) return false;
  for (std::size_t c = 0; c < columns; ++c) {
    const std::size_t numbers =
        count_if(below, [&](auto& r) { return to_number(r[c + shift]).has_value(); });
    const bool above_numbers = is_word(row[c]) && !is_word(below[0][c + shift]) &&
                               4 * numbers > 3 * below.size() && shift == 0 &&
                               (c > 1 || below.size() > 2 || !is_word(below[0][1 - c]));
    if (above_numbers || (names_column(row[c], c + shift, below) &&
                          names_column(row[c + 1], c + shift + 1, below))) {
      return true;
    }
  }
  return index;
}

// A row that lacks only a weight or empty fields has the shape of an edge, and so has any row from
// which the user picks columns. Above numeric ids, words of another width are a title all the same.
bool could_be_edge(const Row& row, const DelimitedText& table, const EdgeLayout& layout,
                   const ReadOptions& options) {
  const Row& last = table.sample.back();
  if (row.cells.size() == layout.width) return true;
  if (row[0].empty() || row[1].empty() || (to_number(last[0]) && to_number(last[1]))) return false;
  return !options.columns.empty() || row[2].starts_with('{') ||
         (table.delimiter != ' ' && row.cells.size() <= last.size) ||
         (row.cells.size() <= 3 && !is_word(row[2]) && !is_word(last[2]) && layout.width <= 3);
}

// SNAP, STRING and BioGRID put the header in the last comment.
std::vector<std::string> header_in_comment(const DelimitedText& table, const EdgeLayout& layout,
                                           const ReadOptions& options) {
  if (table.comments.empty()) return {};
  for (const char delimiter : {table.delimiter, ' '}) {
    Fields fields;
    fields.split(std::string_view(table.comments.back()).substr(1), delimiter);
    const Row row = row_of(0, fields);
    if (row.cells.size() != layout.width && row.size != table.sample.back().size) continue;
    const bool tabular = delimiter != ' ' && row.size > 2 && all_of(row.cells, is_word);
    if (tabular || names_the_ends(row.cells, options) || paired_names(row.cells) ||
        starts_with_nouns(row)) {
      return row.cells;
    }
  }
  return {};
}

}  // namespace

std::size_t find_column(std::span<const std::string> header, const std::string& column) {
  if (const auto number = to_count(column)) {
    if (*number == 0 || *number > max_edges)
      fail("{} counts from 1, and has {}", option("columns"), column);
    return *number - 1;
  }
  auto at = std::ranges::find(header, column);
  if (at == header.end()) at = std::ranges::find(header, folded(column), folded);
  return at == header.end() ? npos : at - header.begin();
}

EdgeLayout find_header(const DelimitedText& table, const ReadOptions& options) {
  EdgeLayout layout;
  for (const std::string& comment : table.comments) {
    if (!layout.declared) layout.declared = kind_in_comment(comment);
  }
  const Rows rows(table.sample);
  layout.width = std::max<std::size_t>(2, most_common(rows, &Row::used));
  layout.header = header_in_comment(table, layout, options);
  const bool commented = names_the_ends(layout.header, options);
  const auto header_at = [&](std::size_t i) {
    layout.titles = i;
    layout.header_row = true;
    layout.header = rows[i].cells;
    return layout;
  };
  for (std::size_t i = 0; i < std::min(options.skip ? 1 : max_titles, rows.size()); ++i) {
    const Row& row = rows[i];
    const Rows below = rows.subspan(i + 1);
    const bool stranger = is_stranger(row, below, layout.width);
    const bool fits = row.used() == layout.width || row.size == rows.back().size;
    // A sentence such as "Flights from Oslo to Rome" is wider than the rows.
    const bool sentence = table.delimiter == ' ' && row.used() > layout.width;
    if (options.header != false &&
        ((!sentence && names_the_ends(row.cells, options)) ||
         (!commented && (stranger || row[0] == "0") && (fits || row.size + 1 == layout.width) &&
          reads_as_header(row, below, fits ? 0 : 1)))) {
      return header_at(i);
    }
    if (!stranger || below.empty() || options.skip || below.back().used() + row.used() == 2) break;
    if (layout.titles == i && !could_be_edge(row, table, layout, options)) ++layout.titles;
  }
  return options.header == true && layout.header.empty() ? header_at(0) : layout;
}

}  // namespace nullnet::io
