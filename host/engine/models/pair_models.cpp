// The steps that keep something about the edges themselves: their signs, and their lengths.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "host/engine/models/registry.hpp"
#include "host/engine/models/weights.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"
#include "nullnet/read.hpp"

namespace nullnet {
namespace {

/// `distance` has tables of all pairs, with 7 bytes for each.
constexpr u32 most_nodes_in_space = 1U << 13;

/// For each ordered pair of nodes in turn.
using Distances = std::vector<double>;

ChainStep& chain_on_network(const Term& term, const Context& context, Model& model) {
  if (!model.start) term.refuse("it needs a network, not a generator");
  plan_degree(term, context, model);
  return std::get<ChainStep>(model.plan.steps.back());
}

/// Calls visit(u, v) for the ordered pairs that an edge could join, facing either way.
template <class Visit>
void for_pairs(const Graph& graph, Visit visit) {
  for (u32 u = 0; u < graph.nodes; ++u) {
    for (u32 v = 0; v < graph.nodes; ++v) {
      if (graph.kind == Kind::bipartite ? (u < graph.left) != (v < graph.left) : u != v)
        visit(u, v);
    }
  }
}

Distances from_coordinates(const Term& term, const Network& network) {
  const u32 n = network.graph.nodes;
  const bool named = term.has("x") || term.has("y") || term.has("z");
  Distances distances(std::size_t{n} * n);
  u32 axes = 0;
  for (const std::string axis : {"x", "y", "z"}) {
    if (named ? !term.has(axis)
              : std::ranges::count(network.attributes, axis, &Attribute::name) == 0)
      continue;
    const std::string name = named ? term.text(axis) : axis;
    const std::vector<double> at = numbers_of(attribute_of(network, name));
    if (at.empty()) term.refuse(fmt::format("the attribute {} is not a number", io::shown(name)));
    const auto missing = std::ranges::find_if(at, [](double x) { return !std::isfinite(x); });
    if (missing != at.end()) {
      term.refuse(fmt::format("node {} has no finite {}",
                              io::shown(network.labels[missing - at.begin()]), io::shown(name)));
    }
    for_pairs(network.graph,
              [&](u32 u, u32 v) { distances[u * n + v] += (at[u] - at[v]) * (at[u] - at[v]); });
    ++axes;
  }
  if (axes == 0) {
    term.refuse(fmt::format(
        "it needs the nodes' attributes x, y and z (see {}), others as in distance:x=NAME,y=NAME, "
        "or a matrix of distances as in distance:file=F",
        option("nodes")));
  }
  for (double& distance : distances) distance = std::sqrt(distance);
  return distances;
}

/// One triangle of the matrix is enough.
Distances from_file(const Term& term, const Network& network) {
  if (term.has("x") || term.has("y") || term.has("z"))
    term.refuse("give either coordinates or a file of distances");
  ReadOptions options;
  options.kind = Kind::directed;
  options.threshold = 0;
  const Network matrix = read_network(term.text("file"), options);
  const std::string fault = fault_of_weights(matrix, Usable::positive);
  if (!fault.empty()) term.refuse("the file must give finite distances as weights, and " + fault);

  const u32 n = network.graph.nodes;
  const std::vector<std::string> names = distinct_names(network);
  std::unordered_map<std::string_view, u32> nodes;
  for (u32 v = 0; v < n; ++v) nodes.emplace(names[v], v);
  Distances given(std::size_t{n} * n);
  for (std::size_t e = 0; e < matrix.weights.size(); ++e) {
    const auto u = nodes.find(matrix.labels[matrix.graph.edges[e].source]);
    const auto v = nodes.find(matrix.labels[matrix.graph.edges[e].target]);
    if (u != nodes.end() && v != nodes.end()) given[u->second * n + v->second] = matrix.weights[e];
  }
  Distances distances(given.size());
  for_pairs(network.graph, [&](u32 u, u32 v) {
    const auto [least, most] = std::minmax(given[u * n + v], given[v * n + u]);
    if (most == 0 || (least != 0 && most - least > 1e-5 * most)) {
      term.refuse(fmt::format("the file has {} between the nodes labelled {} and {}",
                              most == 0 ? "no positive distance" : "two different distances",
                              io::shown(names[u]), io::shown(names[v])));
    }
    distances[u * n + v] = most;
  });
  return distances;
}

/// The network's edges, by their index, in the order of a key.
template <class Key>
std::vector<u32> edges_by(const Network& network, Key key) {
  std::vector<u32> order(network.graph.edges.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, key);
  return order;
}

template <class T>
Table<T> in_order(const std::vector<T>& values, const std::vector<u32>& order) {
  std::vector<T> ordered;
  ordered.reserve(order.size());
  for (const u32 e : order) ordered.push_back(values[e]);
  return table_of(std::move(ordered));
}

/// Has the weights dealt within each sign that the chain keeps, and by rank if there are lengths.
void deal_apart(const ChainStep& chain, Model& model) {
  const Network& network = *model.start;
  const Graph& graph = network.graph;
  Weighting& how = model.plan.weighting;
  const auto sign = [&](u32 e) { return u32{chain.positives != none && network.weights[e] < 0}; };
  const std::vector<u32> by_sign = edges_by(network, sign);
  model.plan.source = FromGraph{in_order(graph.edges, by_sign)};
  how.positives = chain.positives;
  how.lengths = model.lengths;
  if (how.lengths) {
    how.pool = in_order(network.weights, edges_by(network, [&](u32 e) {
                          const auto [u, v] = graph.edges[e];
                          return std::pair{sign(e), (*how.lengths)[u * graph.nodes + v]};
                        }));
    return;
  }
  how.pool = in_order(network.weights, by_sign);
  const u32 classes = how.by_source ? graph.nodes : 1;
  std::vector<u32> starts(2 * classes + 1);
  for (const u32 e : by_sign)
    ++starts[sign(e) * classes + (how.by_source ? graph.edges[e].source : 0) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  how.starts = table_of(std::move(starts));
}

}  // namespace

void plan_signed(const Term& term, const Context& context, Model& model) {
  ChainStep& chain = chain_on_network(term, context, model);
  const Network& network = *model.start;
  const std::string fault = fault_of_weights(network, Usable::signs);
  if (!fault.empty()) term.refuse("it takes signs from the weights, and " + fault);
  const std::size_t edges = network.graph.edges.size();
  chain.positives = std::ranges::count_if(network.weights, [](double w) { return w > 0; });
  if (chain.positives == 0 || chain.positives == edges) {
    model.notes.push_back(fmt::format("No edge is {}, so signed keeps no more than degree does.",
                                      chain.positives == 0 ? "positive" : "negative"));
    return;
  }
  // Signs may move where no edge can. Exchanging them needs a table of all pairs, and a sparse
  // graph has room to move without.
  chain.rigid = false;
  chain.exchanges_signs = pairs_of(network.graph.nodes) <= std::max<u64>(1U << 15, 16 * edges);
}

void plan_distance(const Term& term, const Context& context, Model& model) {
  ChainStep& chain = chain_on_network(term, context, model);
  if (chain.bins) term.refuse("a model takes one set of distances");
  const Graph& graph = model.start->graph;
  if (graph.nodes > most_nodes_in_space)
    term.refuse(fmt::format("the network may have {} nodes at most", most_nodes_in_space));
  const u32 count = term.whole("bins", 1, 256, 10);
  const Distances distances =
      term.has("file") ? from_file(term, *model.start) : from_coordinates(term, *model.start);
  const double longest = std::ranges::max(distances);
  double shortest = longest;
  for_pairs(graph,
            [&](u32 u, u32 v) { shortest = std::min(shortest, distances[u * graph.nodes + v]); });
  if (!(shortest < longest && std::isfinite(longest)))
    term.refuse("the distances must be finite, and not all the same");

  std::vector<u8> bins(distances.size());
  std::vector<u32> lengths(distances.size());
  for_pairs(graph, [&](u32 u, u32 v) {
    const u32 pair = u * graph.nodes + v;
    // Rounded to a float, so that equal lengths are equal in any unit. Its bits rise with it.
    const auto share = static_cast<float>((distances[pair] - shortest) / (longest - shortest) + 1);
    lengths[pair] = std::bit_cast<u32>(share);
    // A length on the border of two bins is in the upper, however it was rounded.
    bins[pair] = std::min(count - 1, static_cast<u32>((share - 1.0 + 0x1p-23) * count));
  });
  std::vector<u32> starts(graph.nodes * count + 1);
  const auto ring = [&](u32 u, u32 v) { return u * count + bins[u * graph.nodes + v]; };
  for_pairs(graph, [&](u32 u, u32 v) { ++starts[ring(u, v) + 1]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  chain.ring_starts = table_of(starts);
  std::vector<u16> rings(starts.back());
  for_pairs(graph, [&](u32 u, u32 v) { rings[starts[ring(u, v)]++] = v; });
  chain.rings = table_of(std::move(rings));
  chain.bins = table_of(std::move(bins));
  model.lengths = table_of(std::move(lengths));
}

void finish_pairs(const std::string& text, Model& model) {
  for (Step& step : model.plan.steps) {
    auto* chain = std::get_if<ChainStep>(&step);
    if (chain == nullptr || !chain->keeps_pairs()) continue;
    const bool signs = chain->positives != none;
    const std::string name = !signs ? "distance" : (chain->bins ? "signed+distance" : "signed");
    if (model.plan.steps.size() > 1 || chain->name != "degree") {
      throw InputError(fmt::format(
          "{}: {} runs a chain of its own, which knows no other rule, and a second step that "
          "moves edges would undo it; leave the others out",
          text, name));
    }
    if (signs && model.shuffles_weights) {
      throw InputError(text +
                       ": shuffling the weights would undo the signs that signed keeps; it deals "
                       "the weights within each sign by itself");
    }
    if (signs) chain->rings = nullptr;  // An exchange of signs does not keep Links up to date.
    chain->name = name;
    chain->detours = true;
    if (model.plan.weighting.pool && !model.shuffles_weights) deal_apart(*chain, model);
  }
}

}  // namespace nullnet
