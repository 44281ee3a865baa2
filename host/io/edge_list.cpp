// Edge lists: a row for each edge.
#include <algorithm>

#include "host/io/csv.hpp"
#include "host/io/formats.hpp"
#include "host/io/label_index.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

std::string_view unguarded(std::string_view field, std::string& storage) {
  if (field[0] != '=' && field[0] != '\'') return field;
  return storage = original_text(field);
}

// NetworkX ends each line with the edge's attributes: {'weight': 4}.
double weight_in_braces(DelimitedText& table) {
  const Fields& fields = table.fields();
  for (std::size_t i = 2; i < fields.size(); ++i) {
    if (!fields[i].ends_with("'weight':")) continue;
    std::string_view value = fields[i + 1];
    value.remove_prefix(value.find('(') + 1);  // np.float64(0.5)
    return table.number(value.substr(0, value.find_first_of("),}")), no_weight);
  }
  return no_weight;
}

void describe(Raw& raw, const DelimitedText& table, const EdgeLayout& layout) {
  note_titles(raw, table, layout.titles);
  const auto name = [&](std::size_t column) {
    return layout.name(column).empty() ? fmt::format("column {}", column + 1)
                                       : shown(layout.name(column));
  };
  if (raw.weight_name.empty()) raw.weight_name = name(layout.weight());
  if (layout.header_row) {
    raw.note(fmt::format("Line {} is a header: edges go from {} to {}.",
                         table.sample[layout.titles].line, name(layout.source),
                         name(layout.target)));
  } else if (layout.width > 3 || layout.source + layout.target > 1) {
    raw.note(fmt::format("Edges go from {} to {}.", name(layout.source), name(layout.target)));
  }
  const std::size_t known = 2 + !raw.weights.empty() + (layout.type != npos);
  if (layout.width > known && !table.sample.back()[2].starts_with('{')) {
    raw.note(fmt::format("Ignored {}.", counted(layout.width - known, "other column")));
  }
}

}  // namespace

void note_titles(Raw& raw, const DelimitedText& table, std::size_t titles) {
  for (const Row& row : std::span(table.sample).first(std::min<std::size_t>(titles, 20))) {
    std::string text;
    for (const std::string& cell : row.cells) text += (text.empty() ? "" : " ") + cell;
    raw.note(fmt::format("Line {} was skipped as a title: {}.", row.line, shown(text)));
  }
}

Raw read_edge_list(DelimitedText& table, const EdgeLayout& layout, const ReadOptions& options) {
  Raw raw;
  raw.reading.format = "edge list";
  raw.declared = layout.declared;
  EdgeCollector collector(raw);
  const bool exported = options.columns.empty() &&
                        layout.header == std::vector<std::string>{"sample", "source", "target"};
  raw.end_names = {layout.name(layout.source), layout.name(layout.target)};
  const std::size_t weights = layout.weight();
  const bool two_columns = options.columns.size() == 2;
  raw.weights_guessed = options.columns.size() != 3 &&
                        (two_columns || !one_of(folded(layout.name(weights)), "weight weights"));
  const bool must_be_weight = options.columns.empty() ? weights < layout.width : !two_columns;
  std::string storage[2];
  std::vector<bool> undirected;
  for (std::size_t i = 0; i < layout.first(); ++i) table.next();
  while (table.next()) {
    const Fields& fields = table.fields();
    const std::string_view source = fields[layout.source];
    const std::string_view target = fields[layout.target];
    if (source.empty() || target.empty()) {
      fail_at(
          table.line(),
          "an edge needs a source in column {} and a target in column {}, but the line has {}{}",
          layout.source + 1, layout.target + 1,
          fields.used() == 1 ? "only " + shown(fields[0])
          : source.empty()   ? "no source"
                             : "no target",
          fields.used() == 1
              ? fmt::format("; {} reads a node and its neighbours, if any, from each line",
                            option("input-format", "adjacency"))
              : "");
    }
    // Files that were joined end to end repeat their header.
    if (layout.header_row && !exported && source == table.sample[layout.titles][layout.source] &&
        target == table.sample[layout.titles][layout.target] && is_word(source)) {
      continue;
    }
    if (exported && fields[0] != table.sample[layout.first()][0]) {
      fail_at(table.line(),
              "a second sample starts; export one by its index, or merge them all with {}",
              option("columns", "2,3"));
    }
    double weight = no_weight;
    if (fields.size() != 2 || layout.width != 2) {
      if (table.delimiter == ' ' && fields[2].starts_with('{')) {
        weight = weight_in_braces(table);
        raw.weights_guessed = two_columns;
        if (raw.weight_name.empty()) raw.weight_name = "'weight'";
      } else {
        if (options.columns.empty()) check_width(table, layout);
        if (must_be_weight || to_number(fields[weights])) {
          weight = table.number(fields[weights], no_weight);
        }
      }
    }
    if (layout.type != npos) undirected.push_back(folded(fields[layout.type]) != "directed");
    collector.add(table.line(), unguarded(source, storage[0]), unguarded(target, storage[1]),
                  weight);
  }
  if (raw.edges.empty()) fail("there are no edges below the header");
  table.check_decimal_commas();
  const bool integers = collector.finish();
  raw.sides_share_ids = integers || layout.declared == Kind::bipartite;
  check_first_row(raw, table, layout, options);
  if (std::find(undirected.begin(), undirected.end(), false) != undirected.end()) {
    raw.declared = Kind::directed;
    raw.mix_directions(undirected, options);
  }
  describe(raw, table, layout);
  if (!integers) check_spellings(raw, table, options);
  return raw;
}

}  // namespace nullnet::io
