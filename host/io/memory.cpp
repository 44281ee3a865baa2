// Networks that are given in memory, and follow the rules for files.
#include <algorithm>

#include "host/io/limits.hpp"
#include "host/io/raw.hpp"
#include "host/io/text.hpp"

namespace nullnet {

io::Raw io::from_memory(std::vector<Edge> edges, std::uint32_t sources, std::uint32_t targets,
                        std::span<const double> weights, std::vector<std::string> labels) {
  require_size(std::max(sources, targets), edges.size());
  if (!weights.empty() && weights.size() != edges.size()) {
    fail("{} weights were given for {} edges", weights.size(), edges.size());
  }
  for (const auto [u, v] : edges) {
    if (u >= sources || v >= targets)
      fail("the edge ({}, {}) names a node that is not there", u, v);
  }
  for (const std::string& label : labels) {
    if (!is_text(label)) fail("the label {} is not printable UTF-8 text", shown(label));
  }
  Raw raw;
  raw.edges = std::move(edges);
  raw.weights.assign(weights.begin(), weights.end());
  raw.labels = std::move(labels);
  return raw;
}

Network network_from_matrix(std::uint32_t rows, std::uint32_t columns, std::span<const Edge> cells,
                            std::span<const double> weights, std::vector<std::string> labels,
                            const ReadOptions& options) {
  io::Raw raw =
      io::from_memory({cells.begin(), cells.end()}, rows, columns, weights, std::move(labels));
  io::cells_to_edges(raw, rows, columns, options);
  return io::finish(std::move(raw), options);
}

Network network_from_edges(std::uint32_t nodes, Kind declared, std::vector<Edge> edges,
                           std::span<const double> weights, std::vector<std::string> labels,
                           const ReadOptions& options, std::span<const std::uint8_t> sides,
                           std::vector<Attribute> attributes) {
  io::Raw raw = io::from_memory(std::move(edges), nodes, nodes, weights, std::move(labels));
  raw.nodes = nodes;
  raw.declared = declared;
  raw.attributes = std::move(attributes);
  raw.sides.assign(sides.begin(), sides.end());
  return io::finish(std::move(raw), options);
}

}  // namespace nullnet
