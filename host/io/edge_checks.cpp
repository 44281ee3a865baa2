#include "host/io/edge_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "host/io/label_index.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

// Smaller networks are typed, not exported, and show these signs by chance.
constexpr std::size_t enough = 20;

// Exports spell an id as 1e+05 or 7.0 in one column only, and a missing one as NA.
void check_numeric_ids(const std::vector<std::string>& labels) {
  std::vector<std::pair<double, std::uint32_t>> reals;
  const std::string* missing = nullptr;
  for (std::uint32_t v = 0; v < labels.size(); ++v) {
    if (to_count(labels[v])) continue;
    const std::optional<double> value = to_number(labels[v]);
    if (!value && labels[v] != "-") return;
    if (!value || std::isnan(*value)) {
      missing = &labels[v];
    } else {
      reals.emplace_back(*value, v);
    }
  }
  if (missing != nullptr) {
    fail(
        "all ids are numbers except {}, which looks like a missing value. Remove those lines, or "
        "name the columns with {} if it is a node",
        shown(*missing), option("columns"));
  }
  std::sort(reals.begin(), reals.end());
  std::size_t twins = 0;
  for (std::size_t v = 0; v < labels.size() && !reals.empty(); ++v) {
    const auto id = to_count(labels[v]);
    if (!id) continue;
    const auto twin =
        std::lower_bound(reals.begin(), reals.end(), std::pair<double, std::uint32_t>(*id, 0));
    if (twin == reals.end() || twin->first != static_cast<double>(*id)) continue;
    if (++twins >= 5 || labels[twin->second].find('+') != npos) {
      fail(
          "the ids {} and {} are one number in two spellings. Write them alike, or name the "
          "columns with {} if they are different nodes",
          shown(labels[v]), shown(labels[twin->second]), option("columns"));
    }
  }
}

void note_letter_case(Raw& raw) {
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

}  // namespace

void check_columns(const DelimitedText& table, const EdgeLayout& layout, const ReadOptions& options,
                   bool could_be_matrix) {
  const Rows rows = Rows(table.sample).subspan(layout.titles);
  const auto columns = [](auto... at) {
    return option("columns", fmt::format("{}", fmt::join(std::array{at + 1 ...}, ",")));
  };
  if (!layout.named && layout.width > 2 && rows.back()[0].starts_with('(') &&
      rows.back()[0].find(')') == npos) {
    fail_at(rows[0].line, "put labels such as (0, 1) in double quotes");
  }
  if (layout.rival) {
    fail(
        "it is not clear which two columns hold the nodes; the first rows are {}. Say which, as "
        "with {} or {}; or give {} if each row is {}",
        shown(rows), columns(layout.rival->source, layout.rival->target),
        columns(layout.source, layout.target),
        option("input-format", could_be_matrix ? "matrix" : "adjacency"),
        could_be_matrix ? "a row of a matrix" : "a node and its neighbours");
  }
  if (could_be_matrix) fail_as_ambiguous("the table that starts with " + shown(rows));
  if (layout.weights.size() > 1 && (options.threshold || options.density)) {
    fail("{} columns could hold the weights; the first rows are {}. Name it third, as in {}",
         layout.weights.size(), shown(rows),
         columns(layout.source, layout.target, layout.weights.back()));
  }
}

// A row of another width is often a label with a space or a delimiter in it, or an adjacency list.
void check_width(const DelimitedText& table, const EdgeLayout& layout) {
  const Fields& fields = table.fields();
  const std::size_t used = fields.used();
  if (used == layout.width) return;
  // Fields at the end may be empty, and a weight may be left out.
  const std::size_t room =
      std::max({layout.width, layout.header.size(),
                std::min(table.sample[layout.first()].size, table.sample.back().size)});
  if (table.delimiter != ' ' && used <= room) return;
  if (std::max(used, layout.width) == 3 &&
      (used == 2 ? !layout.weights.empty() : to_number(fields[2]).has_value()))
    return;
  fail_at(table.line(),
          "{} fields, where other lines have {}. Give {} if each line is a node and its "
          "neighbours, or {} to ignore all other fields; put labels with spaces or delimiters in "
          "double quotes",
          used, layout.width, option("input-format", "adjacency"), option("columns", "1,2"));
}

void check_first_row(const Raw& raw, const DelimitedText& table, const EdgeLayout& layout,
                     const ReadOptions& options) {
  const std::uint64_t others = raw.edges.size() - 1;
  if (options.header || others < 2) return;
  const Row& row = table.sample[layout.first()];
  const Rows below = Rows(table.sample).subspan(layout.first() + 1);
  const std::string_view source = row[layout.source];
  const std::string_view target = row[layout.target];
  const std::string skip = option("skip", std::to_string(row.line));
  const bool odd_words = others >= enough && std::ranges::all_of(below, [&](const Row& edge) {
                           return to_count(edge[layout.source]) && to_count(edge[layout.target]);
                         });
  if (layout.header_row) {
    if (!odd_words || !is_word(source) || !is_word(target) || !options.columns.empty()) return;
    fail_at(row.line,
            "the only line with text under the header may give units or types. If it does, start "
            "it with #; if it is an edge, give {}",
            option("header"));
  }
  const bool sizes = row.used() == 2 && to_count(target) == others && options.columns.empty();
  if (!layout.header.empty() || (!sizes && !is_word(source) && !is_word(target))) return;
  std::vector<std::uint32_t> degree(raw.nodes);
  for (const auto [u, v] : raw.edges) ++degree[u], ++degree[v];
  const auto [u, v] = raw.edges[0];
  const std::uint64_t nodes = raw.nodes - (degree[u] == 1) - (degree[v] == 1);
  if (sizes && nodes != raw.nodes && to_count(source) >= nodes - 1 &&
      (others >= enough || to_count(source) == nodes)) {
    fail_at(row.line,
            "{} and {} may be this network's numbers of nodes and edges. If so, give {}; if the "
            "line is an edge, give {}",
            source, target, skip, option("no-header"));
  }
  // In a short list an isolated edge is no surprise, least of all one like "a b" or "n1 n2".
  const auto isolated = [&](Edge e) { return degree[e.source] == 1 && degree[e.target] == 1; };
  const bool alone = is_word(source) && is_word(target) && isolated(raw.edges[0]) &&
                     20 * (std::ranges::count_if(raw.edges, isolated) - 1ULL) < others &&
                     (others >= enough || ((options.columns.empty() || layout.width > 2) &&
                                           source.size() != target.size()));
  if (!alone && !odd_words) return;
  fail_at(row.line,
          "{} is unlike the lines below, such as {}. Give {}{} if it is a header, {} if it is a "
          "title, or {} if it is an edge",
          shown(Rows(&row, 1)), shown(below.first(1)),
          layout.titles == 0 ? "" : option("skip", std::to_string(row.line - 1)) + " ",
          option("header"), skip, option("no-header"));
}

void check_spellings(Raw& raw, const DelimitedText& table, const ReadOptions& options) {
  const auto tag = [](const std::string& label) {
    return label.starts_with('#') || label.starts_with('%');
  };
  if (table.tight_comment != 0 && std::any_of(raw.labels.begin(), raw.labels.end(), tag)) {
    fail_at(table.tight_comment,
            "this may be a comment or an edge, since some labels start with # or %. Put such "
            "labels in double quotes, or a space after the comment's first character");
  }
  if (options.columns.empty() && (raw.nodes >= enough || !raw.end_names[0].empty()))
    check_numeric_ids(raw.labels);
  note_letter_case(raw);
}

}  // namespace nullnet::io
