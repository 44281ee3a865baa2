// Almost any text reads as some edge list. These checks ask about those that may be meant
// otherwise.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "host/io/label_index.hpp"
#include "host/io/layout.hpp"
#include "host/io/raw.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

// Smaller networks are typed, not exported, and show these signs by chance.
constexpr std::size_t enough = 20;

// Refuses the table, with the doubt, the first rows in question and the ways to settle it.
[[noreturn]] void ask(std::string_view doubt, Rows rows, const std::vector<std::string>& choices) {
  fail_at(rows[0].line, "{}; the rows are {}. Give {}", doubt, shown(rows),
          fmt::join(choices, ", or "));
}

std::string columns(std::vector<std::size_t> places) {
  for (std::size_t& place : places) ++place;
  return option("columns", fmt::format("{}", fmt::join(places, ",")));
}

[[noreturn]] void ask_for_columns(std::string_view doubt, Rows rows, const std::string& choice) {
  ask(doubt, rows,
      {choice + " to name the ends and ignore other fields",
       option("input-format", "adjacency") + " if each row is a node and its neighbours",
       "double quotes to labels that hold spaces or delimiters"});
}

}  // namespace

void check_columns(const DelimitedText& table, const EdgeLayout& layout, const ReadOptions& options,
                   bool could_be_matrix) {
  const Rows rows = Rows(table.sample).subspan(layout.titles);
  std::string ends = columns({layout.source, layout.target});
  if (layout.rival) ends = columns({layout.rival->source, layout.rival->target}) + " or " + ends;
  if (could_be_matrix) {
    ask("this could be either a matrix or an edge list", rows,
        {option("input-format", "matrix"), layout.rival ? ends : option("input-format", "edges")});
  }
  if (layout.rival) ask_for_columns("it is not clear which two columns hold the nodes", rows, ends);
  if (layout.weights.size() > 1 && (options.threshold || options.density)) {
    ask(fmt::format("{} columns could hold the weights", layout.weights.size()), rows,
        {"it third, as in " + columns({layout.source, layout.target, layout.weights.back()})});
  }
}

void check_width(const DelimitedText& table, const EdgeLayout& layout) {
  const Fields& fields = table.fields();
  const std::size_t used = fields.used();
  // Fields at the end may be empty, and a weight may be left out.
  const std::size_t padded = std::min(table.sample[layout.first()].size, table.sample.back().size);
  if (used == layout.width ||
      (table.delimiter != ' ' && used <= std::max({layout.width, layout.header.size(), padded})) ||
      (std::max(used, layout.width) == 3 &&
       (used == 2 ? !layout.weights.empty() : to_number(fields[2]).has_value()))) {
    return;
  }
  std::string choice = columns({layout.source, layout.target});
  if (layout.header.empty() && table.line() == table.sample[layout.first()].line)
    choice = option("skip", std::to_string(table.line())) + " if the line is a title, or " + choice;
  ask_for_columns(fmt::format("{} fields, where other lines have {}", used, layout.width),
                  std::vector{row_of(table.line(), fields), table.sample.back()}, choice);
}

// A header, a title, units or sizes that were read as an edge bring labels that no other edge has.
void check_first_row(const Raw& raw, const DelimitedText& table, const EdgeLayout& layout,
                     const ReadOptions& options) {
  const std::uint64_t others = raw.edges.size() - 1;
  if (options.header || others < 2) return;
  const Rows rows = Rows(table.sample).subspan(layout.first());
  const std::string_view source = rows[0][layout.source];
  const std::string_view target = rows[0][layout.target];
  const bool words = is_word(source) && is_word(target);
  const bool above_ids = others >= enough && std::ranges::all_of(rows.subspan(1), [&](auto& row) {
                           return to_count(row[layout.source]) && to_count(row[layout.target]);
                         });
  if (layout.header_row && words && above_ids && options.columns.empty()) {
    ask("the only line with text under the header may give units or types", rows,
        {"the line a # in front", option("header") + " if it is an edge"});
  }
  const bool sizes = rows[0].used() == 2 && to_count(target) == others && options.columns.empty();
  if (!layout.header.empty() || (!sizes && !is_word(source) && !is_word(target))) return;
  std::vector<std::uint32_t> degree(raw.nodes);
  for (const auto [u, v] : raw.edges) ++degree[u], ++degree[v];
  const auto new_ends = [&](Edge e) { return (degree[e.source] == 1) + (degree[e.target] == 1); };
  const std::uint64_t nodes = raw.nodes - new_ends(raw.edges[0]);
  const bool counts =
      sizes && nodes != raw.nodes &&
      (others >= enough ? to_count(source) >= nodes - 1 : to_count(source) == nodes);
  // In a short list an isolated edge is no surprise, least of all one like "a b" or "n1 n2".
  const bool alone = words && new_ends(raw.edges[0]) == 2 &&
                     20 * (std::ranges::count(raw.edges, 2, new_ends) - 1ULL) < others &&
                     (others >= enough || ((options.columns.empty() || layout.width > 2) &&
                                           source.size() != target.size()));
  if (!counts && !alone && !(above_ids && (is_word(source) || is_word(target)))) return;
  const auto skip = [](std::uint64_t lines) { return option("skip", std::to_string(lines)); };
  ask("the first row may be a header, a title or the numbers of nodes and edges", rows,
      {(layout.titles == 0 ? "" : skip(rows[0].line - 1) + " ") + option("header") +
           " for a header",
       skip(rows[0].line) + " to leave it out", option("no-header") + " if it is an edge"});
}

void check_spellings(Raw& raw, const DelimitedText& table, const ReadOptions& options) {
  if (table.tight_comment != 0 && std::ranges::any_of(raw.labels, is_comment)) {
    fail_at(table.tight_comment,
            "this may be a comment or an edge, since some labels start with # or %. Put such "
            "labels in double quotes, or a space after the comment's first character");
  }
  // Exports spell a missing id as NA, and some ids as 1e+05 or 7.0 in one column only.
  if (options.columns.empty() && (raw.nodes >= enough || !raw.end_names[0].empty()) &&
      std::ranges::all_of(raw.labels, [](auto& id) { return id == "-" || to_number(id); })) {
    const std::unordered_set<std::string_view> ids(raw.labels.begin(), raw.labels.end());
    for (const std::string& id : raw.labels) {
      const double value = to_number(id).value_or(NAN);
      const std::string plain = fmt::format("{}", value);
      if (!std::isnan(value) && (to_count(id) || !to_count(plain) || !ids.contains(plain)))
        continue;
      fail("the id {} looks like {}. Mend the file, or give {} if it is a node of its own",
           shown(id), std::isnan(value) ? "a missing value" : "one of two spellings of " + plain,
           option("columns"));
    }
  }
  if (raw.nodes > 100'000) return;  // Typing mistakes belong to files that people type.
  LabelIndex seen;
  for (const std::string& label : raw.labels) {
    const auto [first, is_new] = seen.add(lower_case(label));
    if (is_new) continue;
    raw.note(
        fmt::format("Labels that differ in letter case, such as {} and {}, are different nodes.",
                    shown(raw.labels[first]), shown(label)));
    return;
  }
}

}  // namespace nullnet::io
