#include "host/io/edge_checks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "host/io/label_index.hpp"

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
    if (!value) return;
    if (std::isnan(*value)) {
      missing = &labels[v];
    } else {
      reals.emplace_back(*value, v);
    }
  }
  if (missing != nullptr) {
    fail(
        "all ids are numbers except {}, which looks like a missing value. Remove those lines, or "
        "give --columns 1,2 if it is a node",
        shown(*missing));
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
          "the ids {} and {} are one number in two spellings. Write them alike, or give "
          "--columns 1,2 if they are different nodes",
          shown(labels[v]), shown(labels[twin->second]));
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

void check_columns(const DelimitedText& table, const EdgeLayout& layout) {
  const auto body = std::span(table.sample).subspan(layout.first());
  if (layout.named || layout.width < 3 || body.empty()) return;
  const std::size_t at = layout.source;
  if (body[0][at].starts_with('(') && body[0][at].find(')') == npos) {
    fail_at(body[0].line, "put labels such as (0, 1) in double quotes");
  }
  std::set<std::string_view> columns[3];
  for (const Row& row : body) {
    for (std::size_t c = 0; c < 3; ++c) columns[c].insert(row[at + c]);
  }
  const auto meet = [&](std::size_t a, std::size_t b) {
    return std::any_of(columns[a].begin(), columns[a].end(),
                       [&](auto cell) { return columns[b].contains(cell); });
  };
  // In "a activates b" the first two columns would make a star around "activates".
  const bool text_third =
      layout.weight != at + 2 && !to_number(body[0][at + 2]) && !body[0][at + 2].starts_with('{');
  if (text_third && !meet(0, 1) && (meet(0, 2) || 4 * columns[1].size() <= columns[2].size())) {
    fail(
        "the targets seem to be in the third column, not the second; say which with --columns "
        "1,3 or --columns 1,2, or give --input-format sif");
  }
  const bool counts_rows = layout.header.size() > at + 2 && columns[0].size() == body.size() &&
                           one_of(folded(layout.header[at]), "id edge edgeid index row") &&
                           !is_weight_name(layout.header[at + 2]);
  if (counts_rows || (text_third && !meet(0, 1) && meet(1, 2))) {
    fail(
        "the first column does not seem to hold nodes; say which two do, such as --columns 2,3 "
        "or --columns 1,2");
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
      (used == 2 ? layout.weight != npos : to_number(fields[2]).has_value()))
    return;
  fail_at(table.line(),
          "{} fields, where other lines have {}. Put labels with spaces or delimiters in double "
          "quotes; --columns 1,2 ignores all other fields",
          used, layout.width);
}

void check_first_row(const Raw& raw, const DelimitedText& table, const EdgeLayout& layout,
                     const ReadOptions& options) {
  const std::uint64_t others = raw.edges.size() - 1;
  if (others < enough) return;
  const Row& row = table.sample[layout.first()];
  const std::string_view source = row[layout.source];
  const std::string_view target = row[layout.target];
  const auto is_word = [](std::string_view cell) {
    return cell.find_first_of("03456789") == npos && !to_number(cell);
  };
  const auto has_numbers = [&](const Row& edge) {
    return to_count(edge[layout.source]) && to_count(edge[layout.target]);
  };
  const bool numbers_follow =
      std::all_of(table.sample.begin() + layout.first() + 1, table.sample.end(), has_numbers);
  if (!layout.header.empty()) {
    if (!numbers_follow || !is_word(source) || !is_word(target) || !options.columns.empty()) return;
    fail_at(
        row.line,
        "the only line with text under the header may give units or types. If it does, start it "
        "with #; if it is an edge, name the ends with --columns");
  }
  if ((is_word(source) || is_word(target)) && numbers_follow) {
    fail_at(row.line,
            "the only line with text may be a title. If it is, start it with #; if it is an edge, "
            "put a header of source and target above it");
  }
  const bool sizes = !layout.named && row.cells.size() == 2 && to_count(target) == others;
  if (!sizes && !(is_word(source) && is_word(target))) return;

  std::vector<std::uint32_t> degree(raw.nodes);
  for (const auto [u, v] : raw.edges) ++degree[u], ++degree[v];
  const auto [u, v] = raw.edges[0];
  if (sizes) {
    const std::uint64_t nodes = raw.nodes - (degree[u] == 1) - (degree[v] == 1);
    if (to_count(source) != nodes || nodes == raw.nodes) return;
    fail_at(row.line,
            "{} and {} are this network's numbers of nodes and edges. If the line is not an edge, "
            "start it with #; if it is, give --columns 1,2",
            nodes, others);
  }
  const auto isolated = [&](Edge e) { return degree[e.source] == 1 && degree[e.target] == 1; };
  if (isolated(raw.edges[0]) &&
      100 * (std::count_if(raw.edges.begin(), raw.edges.end(), isolated) - 1ULL) < others) {
    fail_at(row.line,
            "{} and {} appear nowhere else, so this may be a header. If it is, give its names with "
            "--columns; if it is an edge, put a header of source and target above it",
            shown(source), shown(target));
  }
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
  if (options.columns.empty() && raw.nodes >= enough) check_numeric_ids(raw.labels);
  note_letter_case(raw);
}

}  // namespace nullnet::io
