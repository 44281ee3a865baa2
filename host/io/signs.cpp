// Signed networks. The rules for weights apply to the weights' sizes, so the signs are taken off
// before edges are selected and merged, and put back afterwards.
#include <algorithm>
#include <cmath>

#include "host/io/raw.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

Edge pair_of(Edge edge, Kind kind) {
  if (kind != Kind::directed && edge.source > edge.target) std::swap(edge.source, edge.target);
  return edge;
}

std::vector<Edge> negative_pairs(const Raw& raw, Kind kind) {
  std::vector<Edge> negative;
  for (std::size_t i = 0; i < raw.edges.size(); ++i) {
    const auto [u, v] = raw.edges[i];
    if (raw.weights[i] < 0 && u != v) negative.push_back(pair_of({u, v}, kind));
  }
  std::sort(negative.begin(), negative.end());
  for (std::size_t i = 0; i < raw.edges.size(); ++i) {
    const Edge pair = pair_of(raw.edges[i], kind);
    if (raw.weights[i] > 0 && std::binary_search(negative.begin(), negative.end(), pair)) {
      fail("{} and {} are joined by both a positive and a negative weight{}",
           shown(raw.labels[pair.source]), shown(raw.labels[pair.target]),
           kind == Kind::undirected ? "; if direction matters, give " + option("directed") : "");
    }
  }
  return negative;
}

}  // namespace

std::vector<Edge> select_by_size(Raw& raw, Kind kind, double pairs, const ReadOptions& options) {
  if (raw.weights.empty() && !raw.edges.empty()) {
    fail("{} needs weights, and none were found; in an edge list, name their column, as in {}",
         option("signed"), option("columns", "1,2,4"));
  }
  std::vector<Edge> negative = negative_pairs(raw, kind);
  if (negative.empty() && raw.weights_guessed) {
    fail("{} has no negative value; name the column of signs third, as in {}", raw.weight_name,
         option("columns", "1,2,3"));
  }
  for (double& weight : raw.weights) weight = std::abs(weight);
  const bool chosen = options.threshold || options.density;
  if (chosen) {
    raw.note("Weights are compared by their size, whatever their sign.");
    select_by_weight(raw, kind, pairs, options);
    return negative;
  }
  const std::uint64_t unsigned_edges = raw.keep_if([&](Edge edge, double weight) {
    if (edge.source == edge.target) return true;
    if (std::isnan(weight)) {
      fail("the weight between {} and {} is missing, so it has no sign",
           shown(raw.labels[edge.source]), shown(raw.labels[edge.target]));
    }
    return weight != 0;
  });
  if (unsigned_edges != 0)
    raw.note(fmt::format("Dropped {} of weight 0.", counted(unsigned_edges, "edge")));
  if (!raw.weight_name.empty()) raw.note(fmt::format("The signs are from {}.", raw.weight_name));
  return negative;
}

void restore_signs(Network& network, const std::vector<Edge>& negative) {
  const std::vector<Edge>& edges = network.graph.edges;
  network.weights.resize(edges.size(), 1);
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (!std::binary_search(negative.begin(), negative.end(), edges[i])) continue;
    network.weights[i] = -network.weights[i];
    ++count;
  }
  network.reading.notes.push_back(
      fmt::format("Signed: {} positive and {} negative.", edges.size() - count, count));
}

}  // namespace nullnet::io
