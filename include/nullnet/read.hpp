#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nullnet/network.hpp"

namespace nullnet {

struct ReadOptions {
  /// Unless given: what the file declares; else bipartite for a list whose two columns share no
  /// label, and undirected for any other.
  std::optional<Kind> kind;
  /// Source, target and optionally weight, as numbers from 1 or as header names.
  std::vector<std::string> columns;
  std::optional<double> threshold;  ///< Keep the weights above this.
  std::optional<double> density;    ///< Keep the strongest pairs, this share of all pairs.
  std::string format;               ///< One of input_formats(); empty to detect it.
  bool largest_component = false;
  std::optional<bool>
      header{};  ///< Whether a table's first row is a header; unless given, detected.
  /// Lines to skip at the top. If given, even as 0, no other line is taken for a title.
  std::optional<std::uint64_t> skip{};
  /// Which of a file's several networks or relations: its name, or its number from 1. Of a MATLAB
  /// file: a variable, or a variable and one matrix of its stack, as in "W:3".
  std::string network{};
  /// Files of node attributes: each a table with a column of labels, or a bare list of labels.
  std::vector<std::string> nodes{};
  /// Keep negative weights, with their signs. A threshold or density then goes by a weight's size.
  bool keep_signs = false;
};

/// "edges", "matrix", "npy", "mat", "mtx", "gml", "graphml", "pajek", "sif",
/// "adjacency", "dimacs", "metis" and "ucinet".
std::vector<std::string> input_formats();

/// Reads a file, gzipped or not; "-" is standard input. Throws InputError, naming file and line.
Network read_network(const std::string& path, const ReadOptions& options = {});

/// A matrix in memory, by the rules for files. `cells` are the (row, column) of its non-zero
/// entries, and `weights` their values (empty: all 1). `labels` is empty, or names the rows and,
/// if the matrix is bipartite (not square, or options.kind says so), then the columns.
Network network_from_matrix(std::uint32_t rows, std::uint32_t columns, std::span<const Edge> cells,
                            std::span<const double> weights, std::vector<std::string> labels,
                            const ReadOptions& options = {});

/// Edges in memory, by the rules for files. `weights` and `labels` may be empty; a NaN weight is
/// a missing one. In a bipartite network `sides` gives each node's side, 0 (left) or 1; without
/// it the sources are on the left. The left side's nodes move to the front, with their
/// `attributes`.
Network network_from_edges(std::uint32_t nodes, Kind declared, std::vector<Edge> edges,
                           std::span<const double> weights, std::vector<std::string> labels,
                           const ReadOptions& options = {},
                           std::span<const std::uint8_t> sides = {},
                           std::vector<Attribute> attributes = {});

}  // namespace nullnet
