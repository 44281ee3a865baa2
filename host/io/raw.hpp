// A network as its source states it, before the user's options apply. Every format and the
// in-memory entry points end here, so that all of them follow the same rules.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nullnet/read.hpp"

namespace nullnet::io {

inline constexpr double no_weight = std::numeric_limits<double>::quiet_NaN();

struct Raw {
  std::optional<Kind> declared;
  std::uint32_t nodes = 0;
  std::vector<Edge> edges;
  std::vector<double> weights;      ///< Empty, or one for each edge.
  std::vector<std::string> labels;  ///< Empty, or one for each node.
  std::vector<std::uint8_t> sides;  ///< Empty, or 0 or 1 for each node.
  std::vector<Attribute> attributes;
  bool matrix = false;
  bool list = false;                     ///< The nodes are known only from the edges.
  std::array<std::string, 2> end_names;  ///< Of a list's two columns.
  std::string weight_name;               ///< Such as "column 3"; empty if the format says where.
  bool weights_guessed = false;          ///< Neither the user nor the file calls them weights.
  bool distinct_labels = false;          ///< The labels are known not to repeat.
  bool sides_share_ids = false;  ///< If bipartite, source 1 and target 1 are different nodes.
  Reading reading;

  void add(Edge edge, double weight = no_weight);

  /// As add(), but NaN is a value too.
  void add_cell(Edge cell, double value) {
    add(cell, 0);
    weights.back() = value;
  }

  /// Adds the reverse of each edge for which `which` is set.
  void mirror(const std::vector<bool>& which);

  /// For a file with directed edges: if it is read so, its `undirected` ones go both ways.
  void mix_directions(const std::vector<bool>& undirected, const ReadOptions& options);

  /// Labels each of `count` further nodes with its number, from `first`.
  void number_nodes(std::uint32_t count, std::uint32_t first);

  /// Keeps the edges for which keep(edge, weight) holds, and gives the number of the others.
  template <class Predicate>
  std::uint64_t keep_if(Predicate keep) {
    const std::size_t before = edges.size();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < before; ++i) {
      if (!keep(edges[i], weights[i])) continue;
      edges[kept] = edges[i];
      weights[kept++] = weights[i];
    }
    edges.resize(kept);
    weights.resize(kept);
    return before - kept;
  }

  /// The values of an attribute, which is added if it is new, for at least `nodes` nodes.
  std::vector<std::string>& attribute(std::string_view name);

  /// Declares the first `left` nodes to be one side, and the others the other.
  void split_at(std::uint32_t left);

  void note(std::string sentence) { reading.notes.push_back(std::move(sentence)); }
};

/// Takes `raw.edges` as the cells of a matrix, and makes edges of them. A square matrix is
/// undirected if symmetric and otherwise directed, unless it is declared or asked to be something
/// else; any other is bipartite, and then `raw.labels` names the rows and then the columns.
void cells_to_edges(Raw& raw, std::uint64_t rows, std::uint64_t columns,
                    const ReadOptions& options);

/// Keeps the edges that the weights and the options select.
/// `pairs` is the number of edges that a complete graph of this kind has.
void select_by_weight(Raw& raw, Kind kind, double pairs, const ReadOptions& options);

/// The same for a signed network, which it leaves with the weights' sizes. Gives the sorted pairs
/// that are negative, for restore_signs once the network is simple.
std::vector<Edge> select_by_size(Raw& raw, Kind kind, double pairs, const ReadOptions& options);
void restore_signs(Network& network, const std::vector<Edge>& negative);

/// The kind of a list that states none: bipartite if its columns share no label. Fails if they seem
/// to hold two kinds of node and yet share some.
Kind kind_of_list(Raw& raw);

/// Renumbers the nodes so that the left side comes first, and gives its size. Without `raw.sides`
/// the sources are on the left.
std::uint32_t left_side_first(Raw& raw);

/// Sorts a network's edges, drops its self-loops and merges its repeats. Gives the number of
/// undirected edges that were listed in both directions.
std::uint64_t simplify(Network& network);

/// The nodes' values in the order of `nodes`, which may leave some out or repeat them.
std::vector<std::string> values_at(const std::vector<std::string>& values,
                                   const std::vector<std::uint32_t>& nodes);

/// Checks edges in memory, as the readers check a file line by line.
Raw from_memory(std::vector<Edge> edges, std::uint32_t sources, std::uint32_t targets,
                std::span<const double> weights, std::vector<std::string> labels);

void check_options(const ReadOptions& options);

Network finish(Raw raw, const ReadOptions& options);

}  // namespace nullnet::io
