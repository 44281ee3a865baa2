// Finds an edge list's title, header and columns.
#include <algorithm>
#include <map>

#include "host/io/layout.hpp"

namespace nullnet::io {
namespace {

constexpr std::size_t max_titles = 20;
constexpr std::size_t enough_rows = 10;  // To trust a pattern that all of them follow.

constexpr std::string_view source_names = "source src from origin sender regulator tf";
constexpr std::string_view target_names =
    "target tgt trg dst dest destination to receiver recipient targetgene";
constexpr std::string_view weight_names =
    "weight weights wt w value score combinedscore strength correlation corr count rating";
constexpr std::string_view other_names =
    "id edgeid key index time timestamp t ts date year day month layer type label name sample";
constexpr std::string_view node_names =
    "node vertex id name label v x n col column var gene protein interactor user item actor movie "
    "author paper person character plant pollinator host parasite predator prey consumer resource "
    "species region roi city airport country word ego alter head tail parent child pre post start "
    "end follower followee citing cited drug disease customer product group member";

// "FromNodeId" and "source_name" are "from" and "source".
std::string plain_name(std::string_view cell) {
  std::string name = folded(cell);
  for (const std::string_view suffix : {"id", "name", "label", "node", "vertex"}) {
    if (name.size() > suffix.size() && name.ends_with(suffix))
      name.resize(name.size() - suffix.size());
  }
  return name;
}

std::size_t find_name(const std::vector<std::string>& header, std::string_view names) {
  // The names are in order of preference, as is an exact match.
  for (const bool exact : {true, false}) {
    for (std::size_t start = 0, end = 0; end != npos; start = end + 1) {
      end = names.find(' ', start);
      for (std::size_t i = 0; i < std::min<std::size_t>(header.size(), 200); ++i) {
        if ((exact ? folded(header[i]) : plain_name(header[i])) == names.substr(start, end - start))
          return i;
      }
    }
  }
  return npos;
}

// A column of --columns; npos if it is a name that the header lacks.
std::size_t find_column(const std::vector<std::string>& header, const std::string& column) {
  if (const auto number = to_count(column)) {
    if (*number == 0 || *number > max_edges) fail("--columns counts from 1, and has {}", column);
    return *number - 1;
  }
  auto at = std::find(header.begin(), header.end(), column);
  if (at == header.end()) {
    at = std::find_if(header.begin(), header.end(),
                      [&](const std::string& cell) { return folded(cell) == folded(column); });
  }
  return at == header.end() ? npos : at - header.begin();
}

// Whether these cells are a header for certain: they hold the user's names, or source and target.
bool names_the_ends(const std::vector<std::string>& cells, const ReadOptions& options) {
  bool by_name = false;
  for (const std::string& column : options.columns) {
    if (find_column(cells, column) == npos) return false;
    by_name = by_name || !to_count(column);
  }
  return by_name ||
         (find_name(cells, source_names) != npos && find_name(cells, target_names) != npos);
}

// Judges a row near the top by the rows below it.
struct Judge {
  const EdgeLayout& layout;
  const Row& row;
  std::span<const Row> body;

  template <class Predicate>
  bool all(std::size_t column, Predicate holds) const {
    return !body.empty() &&
           std::all_of(body.begin(), body.end(), [&](const Row& r) { return holds(r[column]); });
  }

  static bool numeric(std::string_view cell) { return to_number(cell).has_value(); }
  static bool has_digit(std::string_view cell) { return cell.find_first_of("0123456789") != npos; }

  bool mostly_numeric(std::size_t column) const {
    const std::size_t count =
        std::count_if(body.begin(), body.end(), [&](const Row& r) { return numeric(r[column]); });
    return 4 * count > 3 * body.size();
  }

  bool recurs() const {
    return std::any_of(body.begin(), body.end(), [&](const Row& other) {
      for (const std::size_t a : {layout.source, layout.target}) {
        for (const std::size_t b : {layout.source, layout.target}) {
          if (!row[a].empty() && row[a] == other[b] && row.cells != other.cells) return true;
        }
      }
      return false;
    });
  }

  // Text where all other rows have numbers, or no digits where all others have some.
  bool stands_out() const {
    const auto odd_number = [&](std::size_t c) { return !numeric(row[c]) && all(c, numeric); };
    const auto odd_digits = [&](std::size_t c) { return !has_digit(row[c]) && all(c, has_digit); };
    if (odd_number(layout.source) && odd_number(layout.target)) return true;
    for (std::size_t c = 0; c < std::min<std::size_t>(row.cells.size(), 200); ++c) {
      const bool is_end = c == layout.source || c == layout.target;
      if (row[c].empty()) continue;
      if (is_end
              ? (body.size() > 2 && odd_number(c)) || (body.size() >= enough_rows && odd_digits(c))
              : !numeric(row[c]) && !numeric(row[layout.source]) && mostly_numeric(c)) {
        return true;
      }
    }
    return false;
  }

  // "plant,pollinator" or "gene1,gene2", unless the nodes themselves are called gene3 and so on.
  bool has_column_names() const {
    const auto longer = [](std::string_view cell) { return cell.size() > 2; };
    if (one_of(fmt::format("{},{}", folded(row[layout.source]), folded(row[layout.target])),
               "a,b i,j u,v x,y s,t")) {
      return body.size() > 1 && all(layout.source, longer) && all(layout.target, longer);
    }
    for (const std::size_t c : {layout.source, layout.target}) {
      std::string name = plain_name(row[c]);
      if (!one_of(name, node_names) && name.find_last_of("012abijuvxy") == name.size() - 1 &&
          !name.empty()) {
        name.pop_back();
      }
      if (!one_of(name, node_names) && !one_of(name, source_names) && !one_of(name, target_names)) {
        return false;
      }
      const auto unlike = [&](std::string_view cell) { return !folded(cell).starts_with(name); };
      if (folded(row[c]).size() < 2 || !all(c, unlike)) return false;
    }
    return true;
  }

  // The 0,1 that pandas writes for unnamed columns.
  bool has_column_numbers() const {
    const auto text = [](std::string_view cell) { return !numeric(cell); };
    return row[layout.source] == "0" && row[layout.target] == "1" && body.size() > 1 &&
           all(layout.source, text) && all(layout.target, text);
  }

  bool reads_as_title() const {
    if (one_of(folded(row[layout.target]), "network graph edges edgelist list data interactions") &&
        body.size() > 2)
      return true;
    // Set apart by the only empty line.
    return body.size() >= enough_rows && body.front().line > row.line + 1 &&
           body.back().line - body.front().line + 1 == body.size();
  }
};

void find_unnamed_header(const DelimitedText& table, const ReadOptions& options,
                         EdgeLayout& layout) {
  const std::span rows(table.sample);
  // Each row is judged by rows far enough down to be past the other title rows.
  const std::size_t limit = std::min(max_titles, rows.size() - 1);
  std::size_t preamble = 0;
  bool header = false;
  for (std::size_t i = limit; i-- > 0 && preamble == 0;) {
    const Judge judge{layout, rows[i], rows.subspan(i + 1)};
    const Row& row = rows[i];
    const bool numbers = Judge::numeric(row[layout.source]) &&
                         (row.cells.size() == 1 || Judge::numeric(row[layout.target]));
    if (judge.recurs() || (numbers && !judge.has_column_numbers())) continue;
    header = row.cells.size() > 1 && (judge.stands_out() || judge.has_column_names() || numbers);
    const bool sentence = table.delimiter == ' ' && options.columns.empty() &&
                          judge.body.size() > 2 && row.cells.size() > layout.width &&
                          !row[2].starts_with('{') &&
                          !(row.cells.size() == 3 && Judge::numeric(row[2]));
    if (!header && row.cells.size() > 1 && !sentence && !judge.reads_as_title()) continue;
    // Below the top, such a row is a title only if nothing above it looks like an edge.
    const auto titular = [&](const Row& above) {
      const Judge other{layout, above, judge.body};
      return !other.recurs() &&
             (above.cells.size() != layout.width
                  ? !Judge::numeric(above[0])
                  : header && other.stands_out() && judge.body.size() >= enough_rows);
    };
    if (std::all_of(rows.begin(), rows.begin() + i, titular)) preamble = i + 1;
  }
  if (preamble == 0) return;
  const Row& last = rows[preamble - 1];
  layout.header_row =
      header && (last.cells.size() == layout.width || last.size == rows.back().size);
  layout.titles = preamble - layout.header_row;
  if (layout.header_row) layout.header = last.cells;
}

void find_named_header(const DelimitedText& table, const ReadOptions& options, EdgeLayout& layout) {
  const std::span rows(table.sample);
  for (std::size_t i = 0; i < std::min(max_titles, rows.size()); ++i) {
    // A sentence such as "Flights from Oslo to Rome" is wider than the rows.
    const bool fits = table.delimiter != ' ' || rows[i].cells.size() <= layout.width;
    const auto is_title = [&](const Row& row) {
      return !Judge{layout, row, rows.subspan(i + 1)}.recurs() && !Judge::numeric(row[0]) &&
             (row.cells.size() != layout.width || rows.size() > i + 2);
    };
    if (fits && names_the_ends(rows[i].cells, options) &&
        std::all_of(rows.begin(), rows.begin() + i, is_title)) {
      layout.titles = i;
      layout.header_row = layout.named = true;
      layout.header = rows[i].cells;
      // R leaves out the cell above the row names; those count the rows.
      if (i + 1 < rows.size() && rows[i + 1].cells.size() == layout.header.size() + 1 &&
          rows[i + 1][0] == "1" && rows.back()[0] == std::to_string(rows.size() - i - 1) &&
          rows.size() > i + 3) {
        layout.header.emplace(layout.header.begin());
      }
      return;
    }
  }
  if (table.comments.empty()) return;
  Fields fields;
  fields.split(std::string_view(table.comments.back()).substr(1),
               table.delimiter == '\t' ? ' ' : table.delimiter);
  std::vector<std::string> cells;
  for (std::size_t i = 0; i < fields.used(); ++i) cells.emplace_back(fields[i]);
  if (cells.size() == layout.width && names_the_ends(cells, options)) {
    layout.header = cells;
    layout.named = true;
  }
}

std::size_t find_weight(const DelimitedText& table, const EdgeLayout& layout) {
  const auto body = std::span(table.sample).subspan(layout.first());
  const auto holds_numbers = [&](std::size_t c) {
    std::ptrdiff_t balance = 0;
    for (const Row& row : body) balance += row[c].empty() ? 0 : Judge::numeric(row[c]) ? 1 : -1;
    return c != layout.source && c != layout.target && balance >= 0;
  };
  const std::size_t named = find_name(layout.header, weight_names);
  if (named != npos && holds_numbers(named)) return named;
  const std::size_t next = std::max(layout.source, layout.target) + 1;
  if (next < layout.header.size() && one_of(folded(layout.header[next]), other_names)) return npos;
  return holds_numbers(next) ? next : npos;
}

}  // namespace

bool is_weight_name(std::string_view cell) { return one_of(folded(cell), weight_names); }

std::size_t most_common(std::span<const Row> rows, std::size_t (*measure)(const Row&)) {
  std::map<std::size_t, std::size_t> counts;
  std::size_t best = 0;
  for (const Row& row : rows) {
    const std::size_t count = ++counts[measure(row)];
    if (count >= counts[best]) best = measure(row);
  }
  return best;
}

EdgeLayout edge_layout(const DelimitedText& table, const ReadOptions& options) {
  EdgeLayout layout;
  for (const std::string& comment : table.comments) {
    if (!layout.declared) layout.declared = kind_in_comment(comment);
  }
  const std::span rows(table.sample);
  layout.width =
      std::max<std::size_t>(2, most_common(rows, [](const Row& row) { return row.cells.size(); }));
  // A spreadsheet's empty columns, and the unnamed index column of pandas and R, hold no nodes.
  const auto is_spare = [&](std::size_t c) {
    return std::all_of(rows.begin() + (rows.size() > 3 ? rows.size() / 2 : 0), rows.end(),
                       [&](const Row& row) { return row[c].empty(); }) ||
           (c == 0 && rows[0][0].empty() && rows.size() > 1 && layout.width > 2 &&
            one_of(rows[1][0], "0 1"));
  };
  while (layout.source + 2 < layout.width && is_spare(layout.source)) ++layout.source;
  for (layout.target = layout.source + 1;
       layout.target + 1 < layout.width && is_spare(layout.target);) {
    ++layout.target;
  }

  find_named_header(table, options, layout);
  std::size_t* const roles[] = {&layout.source, &layout.target, &layout.weight};
  for (std::size_t i = 0; i < options.columns.size(); ++i) {
    *roles[i] = find_column(layout.header, options.columns[i]);
    if (*roles[i] == npos) {
      fail("no header has all the names in --columns, such as {}", shown(options.columns[i]));
    }
  }
  if (layout.source == layout.target) fail("--columns names one column as both source and target");
  if (!layout.named) {
    find_unnamed_header(table, options, layout);
  } else if (options.columns.empty()) {
    layout.source = find_name(layout.header, source_names);
    layout.target = find_name(layout.header, target_names);
  }
  layout.named = layout.named || !options.columns.empty();
  layout.type = find_name(layout.header, "type");
  const auto states_direction = [&](const Row& row) {
    return one_of(folded(row[layout.type]), "directed undirected");
  };
  if (!std::all_of(rows.begin() + layout.first(), rows.end(), states_direction)) layout.type = npos;
  if (layout.weight == npos) layout.weight = find_weight(table, layout);
  return layout;
}

}  // namespace nullnet::io
