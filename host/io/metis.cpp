// METIS: a line with the numbers of nodes and edges, and then each node's neighbours, from 1, on a
// line of their own. An empty line is a node without any.
#include <algorithm>

#include "host/io/formats.hpp"
#include "host/io/limits.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

struct Sizes {
  std::uint64_t nodes;
  std::uint64_t edges;
  std::uint64_t stride;  // 2 if each neighbour is followed by a weight.
  bool node_sizes;
  std::uint64_t leading;  // The node's size and weights, which come before its neighbours.
};

bool next_line(InputFile& file, Fields& fields) {
  for (std::string_view line; file.next(line);) {
    if (trim(line).starts_with('%')) continue;
    fields.split(line, ' ');
    return true;
  }
  return false;
}

// The third number's digits say whether nodes have sizes, nodes have weights and edges have
// weights.
std::optional<Sizes> read_sizes(InputFile& file, Fields& fields) {
  while (next_line(file, fields) && fields.size() == 0) {
  }
  const auto nodes = to_count(fields[0]);
  const auto edges = to_count(fields[1]);
  const auto flags = fields.size() > 2 ? to_count(fields[2]) : 0;
  const auto weights = fields.size() > 3 ? to_count(fields[3]) : 1;
  if (!nodes || !edges || !flags || !weights || fields.size() > 4 || *weights > max_nodes ||
      !one_of(std::to_string(*flags), "0 1 10 11 100 101 110 111")) {
    return std::nullopt;
  }
  return Sizes{*nodes, *edges, 1 + *flags % 10, *flags >= 100,
               *flags / 100 + *flags / 10 % 10 * *weights};
}

}  // namespace

bool is_metis(InputFile& file, bool named_so) {
  const InputFile::Lookahead lookahead(file);
  Fields fields;
  const std::optional<Sizes> sizes = read_sizes(file, fields);
  if (!sizes || sizes->edges == 0) return false;
  const std::uint64_t first_line = file.line();
  const std::size_t width = fields.size();
  bool ragged = false;
  std::uint64_t ends = 0;
  for (std::uint64_t v = 1; next_line(file, fields); ++v) {
    if (v > sizes->nodes && fields.size() != 0) return false;
    ragged = ragged || (fields.size() != width && fields.size() != 0);
    for (std::size_t i = sizes->leading; i < fields.size(); i += sizes->stride, ++ends) {
      const std::uint64_t neighbour = to_count(fields[i]).value_or(0);
      if (neighbour == 0 || neighbour > sizes->nodes) return false;
    }
    if (lookahead.bytes() > (named_so || ragged ? 1U << 20 : 1U << 16)) return named_so || ragged;
  }
  if (ends != 2 * sizes->edges) return named_so && ragged;
  if (named_so || ragged) return true;
  fail_at(first_line,
          "this may give the numbers of nodes and edges. Give {} if each further line lists a "
          "node's neighbours, {} if each is an edge, or {} if this line is an edge too",
          option("input-format", "metis"), option("skip", std::to_string(first_line)),
          option("no-header"));
}

Raw read_metis(InputFile& file, const ReadOptions& options) {
  Fields fields;
  const std::optional<Sizes> sizes = read_sizes(file, fields);
  if (!sizes) fail_at(file.line(), "expected the numbers of nodes and edges, as METIS has them");
  require_size(sizes->nodes, sizes->edges);
  Raw raw;
  raw.reading.format = "METIS";
  raw.declared = Kind::undirected;
  raw.nodes = sizes->nodes;
  raw.number_nodes(raw.nodes, 1);
  raw.distinct_labels = true;
  std::vector<Edge> returns;  // The second listing of each edge, turned round.
  for (std::uint32_t u = 0; next_line(file, fields); ++u) {
    if (fields.size() == 0) continue;
    if (u >= raw.nodes)
      fail_at(file.line(), "more lines than the {} nodes that the file declares", raw.nodes);
    if (fields.size() < sizes->leading || (fields.size() - sizes->leading) % sizes->stride != 0) {
      fail_at(file.line(), "the line lacks a weight that the first line announces");
    }
    for (std::size_t i = 0; i < sizes->leading; ++i) {
      const std::size_t number = i + 1 - sizes->node_sizes;
      raw.attribute(number == 0   ? "size"
                    : number == 1 ? "weight"
                                  : fmt::format("weight{}", number))[u] = fields[i];
    }
    for (std::size_t i = sizes->leading; i < fields.size(); i += sizes->stride) {
      const std::uint32_t v = node_at(file.line(), fields[i], raw.nodes);
      if (v < u) returns.push_back({v, u});
      if (v >= u)
        raw.add({u, v}, sizes->stride == 2 ? number_at(file.line(), fields[i + 1]) : no_weight);
    }
  }
  std::vector<Edge> firsts = raw.edges;
  std::erase_if(firsts, [](Edge edge) { return edge.source == edge.target; });
  std::ranges::sort(firsts);
  std::ranges::sort(returns);
  if (firsts != returns || (firsts.size() != sizes->edges && raw.edges.size() != sizes->edges)) {
    fail(
        "METIS lists each of the {} edges at both of its ends, and this file does not; it may be "
        "cut short, or in another format",
        sizes->edges);
  }
  if (options.kind == Kind::directed) raw.mirror(std::vector(raw.edges.size(), true));
  return raw;
}

}  // namespace nullnet::io
