// Formats in which a line is a node and its neighbours: adjacency lists, and SIF, which has a
// relation between the two.
#include "host/io/formats.hpp"
#include "host/io/label_index.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {

Raw read_adjacency(InputFile& file, const ReadOptions& options) {
  Raw raw;
  raw.reading.format = "adjacency list";
  DelimitedText table(file, options);
  EdgeCollector collector(raw);
  if (options.header == true) table.next();
  while (table.next()) {
    const Fields& fields = table.fields();
    std::string_view node = fields[0];
    if (node.ends_with(':')) node.remove_suffix(1);
    if (node.empty()) fail_at(table.line(), "the line does not start with a node");
    const std::size_t first = fields[1] == ":" ? 2 : 1;
    if (fields.used() <= first) collector.add_node(table.line(), node);
    for (std::size_t i = first; i < fields.size(); ++i) {
      if (!fields[i].empty()) collector.add(table.line(), node, fields[i], no_weight);
    }
  }
  raw.sides_share_ids = collector.finish();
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
  raw.note(options.kind
               ? "Relation types were ignored."
               : fmt::format("Relation types were ignored. SIF states no direction; {} reads "
                             "each edge from source to target.",
                             option("directed")));
  return raw;
}

}  // namespace nullnet::io
