// What kind of network a matrix is, whichever format it came in.
#include <algorithm>
#include <cmath>

#include "host/io/limits.hpp"
#include "host/io/raw.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

// Symmetric matrices are often saved as one triangle, with zeros or NA in the other. But so is a
// graph without cycles whose nodes are in order, and a few arcs may all point one way by chance.
void settle_triangle(Raw& raw, const ReadOptions& options) {
  std::size_t cells[2] = {};
  bool real = false;
  for (std::size_t i = 0; i < raw.edges.size(); ++i) {
    const auto [u, v] = raw.edges[i];
    if (u == v || std::isnan(raw.weights[i])) continue;
    ++cells[u > v];
    real = real || raw.weights[i] != std::floor(raw.weights[i]);
  }
  if (cells[0] != 0 && cells[1] != 0) return;
  const bool lower = cells[1] != 0;
  if (!options.kind && cells[lower] >= (real ? 3 : 5)) {
    fail(
        "only the {} triangle of the matrix has values. Give {} if it is half of a symmetric "
        "matrix, or {} if each value is an arc from its row to its column",
        lower ? "lower" : "upper", option("undirected"), option("directed"));
  }
  if (options.kind == Kind::undirected && cells[lower] != 0) {
    raw.keep_if([&](Edge cell, double) {
      return lower ? cell.source >= cell.target : cell.source <= cell.target;
    });
  }
}

// Up to rounding: a computed correlation matrix often differs from its transpose in the last bits.
// Only the first `size` rows and columns count, and they must have `least` pairs of cells.
bool is_symmetric(const Raw& raw, std::uint64_t size, std::size_t least) {
  struct Cell {
    Edge at;
    double weight;
  };
  std::vector<Cell> halves[2];
  double scale = 0;
  for (std::size_t i = 0; i < raw.edges.size(); ++i) {
    const auto [u, v] = raw.edges[i];
    if (u == v || std::max(u, v) >= size) continue;
    halves[u > v].push_back({{std::min(u, v), std::max(u, v)}, raw.weights[i]});
    scale = std::fmax(scale, std::abs(raw.weights[i]));
  }
  if (halves[0].size() != halves[1].size() || halves[0].size() < least) return false;
  for (auto& half : halves) {
    std::sort(half.begin(), half.end(), [](const Cell& a, const Cell& b) { return a.at < b.at; });
  }
  const auto same = [&](const Cell& a, const Cell& b) {
    const double magnitude =
        std::max(std::min(scale, 1.0), std::min(std::abs(a.weight), std::abs(b.weight)));
    return a.at == b.at &&
           (a.weight == b.weight || std::abs(a.weight - b.weight) <= 1e-6 * magnitude ||
            (std::isnan(a.weight) && std::isnan(b.weight)));
  };
  return std::equal(halves[0].begin(), halves[0].end(), halves[1].begin(), same);
}

}  // namespace

void cells_to_edges(Raw& raw, std::uint64_t rows, std::uint64_t columns,
                    const ReadOptions& options) {
  require_size(std::max(rows, columns), raw.edges.size());
  raw.matrix = true;
  raw.weights.resize(raw.edges.size(), 1);
  raw.keep_if([](Edge, double weight) { return weight != 0; });

  if (rows != columns || raw.declared == Kind::bipartite || options.kind == Kind::bipartite) {
    if (raw.labels.empty() && !raw.declared &&
        options.kind.value_or(Kind::bipartite) != Kind::bipartite) {
      fail(
          "{} needs a square matrix, and this one has {} and {}; {} reads it as an incidence "
          "matrix",
          option(name_of(*options.kind)), counted(rows, "row"), counted(columns, "column"),
          option("bipartite"));
    }
    const std::uint64_t side = std::min(rows, columns);
    if (!raw.declared && !options.kind && raw.edges.size() < 0.9 * rows * columns &&
        is_symmetric(raw, side, 10)) {
      fail(
          "the matrix has {} rows and {} columns, but is symmetric as far as it is square, as if "
          "cut short; {} reads it as an incidence matrix",
          rows, columns, option("bipartite"));
    }
    require_size(rows + columns, raw.edges.size());
    if (raw.declared == Kind::undirected) raw.mirror(std::vector(raw.edges.size(), true));
    raw.nodes = rows + columns;
    raw.split_at(rows);
    for (Edge& edge : raw.edges) edge.target += rows;
    raw.note(fmt::format("An incidence matrix: {} on one side, {} on the other.",
                         counted(rows, "row"), counted(columns, "column")));
    return;
  }

  raw.nodes = rows;
  if (raw.declared == Kind::undirected) {  // Only one half is stored.
    if (options.kind == Kind::directed) raw.mirror(std::vector(raw.edges.size(), true));
  } else if (raw.declared || options.kind == Kind::directed) {
    return;
  } else if (is_symmetric(raw, rows, 0)) {
    raw.keep_if([](Edge cell, double) { return cell.source <= cell.target; });
    raw.note("The matrix is symmetric, so the network is undirected.");
  } else if (options.kind) {
    settle_triangle(raw, options);
    raw.note("The matrix is not symmetric: a pair is an edge if either direction is.");
  } else {
    settle_triangle(raw, options);
    raw.declared = Kind::directed;
    raw.note(
        fmt::format("The matrix is not symmetric, so edges are directed from row to column; {} "
                    "merges the two directions.",
                    option("undirected")));
  }
}

}  // namespace nullnet::io
