// DIMACS: a line "p PROBLEM NODES EDGES", and then "e U V" for an edge or "a U V W" for an arc.
// The PACE challenges leave the letter out.
#include <algorithm>

#include "host/io/formats.hpp"
#include "host/io/limits.hpp"

namespace nullnet::io {

Raw read_dimacs(InputFile& file, const ReadOptions& options) {
  Raw raw;
  raw.reading.format = "DIMACS";
  std::optional<std::uint64_t> edges;
  std::vector<bool> undirected;
  Fields fields;
  for (std::string_view line; file.next(line);) {
    fields.split(line, ' ');
    const std::string_view key = fields[0];
    // n, v, d and x describe nodes, or the problem.
    if (key.empty() || key[0] == 'c' || key[0] == '%' || (edges && one_of(key, "n v d x")))
      continue;
    if (!edges) {
      const auto nodes = to_count(fields[2]);
      edges = to_count(fields[3]);
      if (key != "p" || !nodes || !edges)
        fail_at(file.line(), "expected p, a problem, and the numbers of nodes and edges");
      if (one_of(fields[1], "cnf wcnf sat"))
        fail_at(file.line(), "this DIMACS file is a formula, not a network");
      require_size(*nodes, *edges);
      raw.nodes = *nodes;
      raw.number_nodes(raw.nodes, 1);
      raw.distinct_labels = true;
      continue;
    }
    const std::size_t at = one_of(key, "e a") ? 1 : 0;
    // Of a flow's several numbers, none is plainly the weight.
    const bool weighted = fields.size() == at + 3;
    raw.add({node_at(file.line(), fields[at], raw.nodes),
             node_at(file.line(), fields[at + 1], raw.nodes)},
            weighted ? number_at(file.line(), fields[at + 2]) : no_weight);
    undirected.push_back(key != "a");
  }
  if (!edges) fail("there is no line that starts with p, as DIMACS has it");
  // Some files count each edge once and list it twice, or the other way round.
  if (raw.edges.size() < *edges && 2 * raw.edges.size() != *edges) {
    fail("the file is cut short: it has {} of the {} edges that it declares", raw.edges.size(),
         *edges);
  }
  raw.weights_guessed =
      true;  // They may be lengths or costs, for which 0 is a value like any other.
  const bool arcs = std::ranges::count(undirected, false) != 0;
  raw.declared = arcs ? Kind::directed : Kind::undirected;
  if (arcs) raw.mix_directions(undirected, options);
  return raw;
}

}  // namespace nullnet::io
