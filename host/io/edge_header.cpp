// Finds an edge list's title and header. A row is only ever set aside if none of its labels is a
// node further down; one that could still be an edge is left to check_first_row().
#include <algorithm>

#include "host/io/layout.hpp"

namespace nullnet::io {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;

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

// Whether a word names column `c`. It does above numbers; if it is a usual name and the nodes are
// not called like it; and if it differs from every label below in one way of spelling.
bool names_column(std::string_view cell, std::size_t c, Rows below) {
  const std::string noun = cell.size() == 1 ? "" : node_noun(cell);
  unsigned differences = below.size() >= enough_rows ? ~0U : 0;
  bool usual = cell.size() == 1 ? below.size() > 1 : !noun.empty();
  bool numbers = !below[0][c].empty();
  for (const Row& row : below) {
    differences &= spelling(cell) ^ spelling(row[c]);
    usual = usual && (noun.empty() ? row[c].size() > 2 : !folded(row[c]).starts_with(noun));
    numbers = numbers && !is_word(row[c]);
  }
  return is_word(cell) && (numbers || usual || differences != 0);
}

// `shift` is 1 if the row has no cell above the first column. pandas leaves that cell empty, and
// numbers the columns that have no names.
bool reads_as_header(const Row& row, Rows below, std::size_t shift) {
  const std::size_t index = row[0].empty() && !below[0][0].empty();
  if (row[index] == "0" && row[index + 1] == "1") {
    const auto unlike = [&](const Row& r) {
      return is_word(r[0]) || (below.size() >= enough_rows && r[2].find('.') != npos);
    };
    return index == 1 || (to_count(row.cells.back()) == row.used() - 1 && all_of(below, unlike));
  }
  // Two names are evidence enough, and so is one beside the ends.
  std::size_t evidence = 2 * index;
  for (std::size_t c = 0; c < std::min<std::size_t>(row.used(), 50); ++c) {
    if (!names_column(row[c], c + shift, below)) continue;
    evidence += shift == 0 && (c > 1 || below.size() > 2) && to_number(below[0][c]) ? 2 : 1;
  }
  return evidence >= 2 && is_word(row[index]) && is_word(row[index + 1]);
}

}  // namespace

EdgeLayout find_header(const DelimitedText& table, const ReadOptions& options) {
  EdgeLayout layout;
  const Rows rows(table.sample);
  layout.width = std::max<std::size_t>(2, most_common(rows, &Row::used));
  const auto fits = [&](const Row& row) {
    return row.used() == layout.width || row.size == rows.back().size;
  };
  for (const std::string& comment : table.comments) {
    if (!layout.declared) layout.declared = kind_in_comment(comment);
  }
  // SNAP, STRING and BioGRID put the header in the last comment.
  for (const char delimiter : {' ', table.delimiter}) {
    Fields fields;
    if (!table.comments.empty())
      fields.split(std::string_view(table.comments.back()).substr(1), delimiter);
    const Row row = row_of(0, fields);
    const bool tabular = delimiter != ' ' && row.size > 2 && all_of(row.cells, is_word);
    if (fits(row) && (tabular || names_the_ends(row.cells, options) || paired_names(row.cells) ||
                      starts_with_nouns(row)))
      layout.header = row.cells;
  }
  const bool commented = names_the_ends(layout.header, options);
  const auto header_at = [&](std::size_t i) {
    layout.titles = i;
    layout.header_row = true;
    layout.header = rows[i].cells;
    return layout;
  };
  for (std::size_t i = 0; i < std::min(max_titles, rows.size()); ++i) {
    const Row& row = rows[i];
    const Rows below = rows.subspan(i + 1);
    const bool stranger = !below.empty() && is_stranger(row, below, layout.width);
    // A sentence such as "Flights from Oslo to Rome" is wider than the rows.
    const bool sentence = table.delimiter == ' ' && row.used() > layout.width;
    const bool shifted = !fits(row) && row.size + 1 == layout.width;
    const bool from_r = shifted && table.quotes_first_field && to_count(rows.back()[0]);
    const bool may_be =
        !commented && !below.empty() && (stranger || row[0] == "0") && (fits(row) || shifted);
    if (options.header != false &&
        ((!sentence && names_the_ends(row.cells, options)) ||
         (may_be && (from_r || reads_as_header(row, below, shifted ? 1 : 0)))))
      return header_at(i);
    if (!stranger || options.skip || below.back().used() + row.used() == 2) break;
    // With no header below, a title is certain only if it is no pair, or stands above numeric ids.
    const bool ids = to_number(rows.back()[0]) && to_number(rows.back()[1]);
    if (layout.titles == i && row.used() != layout.width &&
        (ids || row[0].empty() || row[1].empty()))
      ++layout.titles;
  }
  return options.header == true && layout.header.empty() ? header_at(0) : layout;
}

}  // namespace nullnet::io
