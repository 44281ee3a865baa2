// Edge lists, and SIF, which is an edge list with a relation between the source and its targets.
#include <algorithm>

#include "host/io/csv.hpp"
#include "host/io/edge_checks.hpp"
#include "host/io/formats.hpp"
#include "host/io/label_index.hpp"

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
    return column < layout.header.size() ? shown(layout.header[column])
                                         : fmt::format("column {}", column + 1);
  };
  if (layout.header_row) {
    raw.note(fmt::format("Line {} is a header: edges go from {} to {}.",
                         table.sample[layout.titles].line, name(layout.source),
                         name(layout.target)));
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
  check_columns(table, layout);
  Raw raw;
  raw.reading.format = "edge list";
  raw.declared = layout.declared;
  EdgeCollector collector(raw);
  const bool exported = options.columns.empty() &&
                        layout.header == std::vector<std::string>{"sample", "source", "target"};
  const bool must_be_weight =
      options.columns.empty() ? layout.weight < layout.width : options.columns.size() == 3;
  std::string storage[2];
  std::vector<bool> undirected;
  for (std::size_t i = 0; i < layout.first(); ++i) table.next();
  while (table.next()) {
    const Fields& fields = table.fields();
    const std::string_view source = fields[layout.source];
    const std::string_view target = fields[layout.target];
    if (source.empty() || target.empty()) {
      fail_at(table.line(),
              "an edge needs a source in column {} and a target in column {}, but the line has {}",
              layout.source + 1, layout.target + 1,
              fields.used() == 1 ? "only " + shown(fields[0])
              : source.empty()   ? "no source"
                                 : "no target");
    }
    // Files that were joined end to end repeat their header.
    if (layout.header_row && !exported && source == table.sample[layout.titles][layout.source] &&
        target == table.sample[layout.titles][layout.target]) {
      continue;
    }
    if (exported && fields[0] != table.sample[layout.first()][0]) {
      fail_at(
          table.line(),
          "a second sample starts; export one with --index, or merge them all with --columns 2,3");
    }
    double weight = no_weight;
    if (fields.size() != 2 || layout.width != 2) {
      if (table.delimiter == ' ' && fields[2].starts_with('{')) {
        weight = weight_in_braces(table);
      } else {
        if (options.columns.empty()) check_width(table, layout);
        if (must_be_weight || to_number(fields[layout.weight])) {
          weight = table.number(fields[layout.weight], no_weight);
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

Raw read_sif(InputFile& file, const ReadOptions& options) {
  Raw raw;
  raw.reading.format = "SIF";
  EdgeCollector collector(raw);
  // The format's own rule: with tabs in the file, names may hold spaces.
  const char delimiter = file.peek(1 << 20).find('\t') == npos ? ' ' : '\t';
  Fields fields;
  for (std::string_view line; file.next(line);) {
    line = trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    if (fields.split(line, delimiter) != Fields::Status::ok || fields.used() == 2 ||
        fields[0].empty()) {
      fail_at(file.line(), "expected a node alone, or a source, a relation and targets");
    }
    if (fields.used() == 1) collector.add_node(file.line(), fields[0]);
    for (std::size_t i = 2; i < fields.size(); ++i) {
      if (!fields[i].empty()) collector.add(file.line(), fields[0], fields[i], no_weight);
    }
  }
  collector.finish();
  raw.note(options.kind ? "Relation types were ignored."
                        : "Relation types were ignored. SIF states no direction; --directed reads "
                          "each edge from source to target.");
  return raw;
}

}  // namespace nullnet::io
