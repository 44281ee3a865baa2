// Degree sequences, and the graphs that are built on them.
#include <algorithm>
#include <numeric>

#include "host/plan/fault.hpp"
#include "host/reference/common.hpp"

namespace nullnet::reference {
namespace {

/// Erdos and Gallai's inequalities.
bool feasible(std::vector<u32> degrees, bool connected) {
  check_stop();
  std::ranges::sort(degrees, std::greater<>());
  const u64 n = degrees.size();
  const u64 sum = std::accumulate(degrees.begin(), degrees.end(), u64{0});
  if (sum % 2 != 0 || (connected && (degrees.back() == 0 || sum < 2 * (n - 1)))) return false;
  u64 wanted = 0;
  for (u64 k = 1; k <= n && degrees[k - 1] >= k; ++k) {
    wanted += degrees[k - 1];
    u64 room = k * (k - 1);
    for (u64 i = k; i < n; ++i) room += std::min<u64>(degrees[i], k);
    if (wanted > room) return false;
  }
  return true;
}

u32 draw_degree(const FromDegrees& source, u64 word) {
  return source.smallest +
         (std::ranges::upper_bound(*source.law, word >> 1) - source.law->begin() - 1);
}

u64 weight(const FromDegrees& source, u32 degree) {
  if (degree < source.smallest || degree - source.smallest >= source.law->size() - 1) return 0;
  return (*source.law)[degree - source.smallest + 1] - (*source.law)[degree - source.smallest];
}

std::vector<u32> redraw(const FromDegrees& source, u32 n, Stream stream) {
  std::vector<u32> degrees(n);
  for (u32 round = 0; round < source.redraws; ++round) {
    for (u32 v = 0; v < n; ++v) degrees[v] = draw_degree(source, stream.word(round, v));
    if (feasible(degrees, source.connected)) return degrees;
  }
  raise(Fault::no_degree_sequence);
  return {};
}

/// The one node of the largest degree, or `none`.
u32 hub_of(const std::vector<u32>& degrees) {
  const auto top = std::ranges::max_element(degrees);
  return std::ranges::count(degrees, *top) == 1 ? top - degrees.begin() : none;
}

std::vector<u32> by_chain(const FromDegrees& source, u32 n, Streams streams) {
  const Stream stream = streams.of(0, Purpose::degree_chain);
  std::vector<u32> degrees = *source.chain_start;
  for (u64 t = 0; t < degree_chain_steps(n); ++t) {
    const auto word = [&](u32 i) { return stream.word(4 * t + i); };
    const bool moves_hub = t % 4 >= 2;
    const u32 u = below(word(0), n);
    const u32 v = moves_hub ? hub_of(degrees) : below(word(1), n);
    if (v == none || u == v) continue;
    std::vector<u32> next = degrees;
    if (t % 4 == 3) {
      const u32 shift = 2 + 2 * below(word(2), u64{1} << below(word(1), bit_width(n)));
      next[v] += word(2) % 2 == 0 ? shift : -shift;
    } else {
      next[u] = draw_degree(source, word(2));
      next[v] = moves_hub ? degrees[v] + degrees[u] - next[u] : draw_degree(source, word(3));
    }
    if (moves_hub && (hub_of(next) != v ||
                      below(word(3), weight(source, degrees[v])) >= weight(source, next[v]))) {
      continue;
    }
    if (feasible(next, source.connected)) degrees = next;
  }
  std::vector<u32> mixed;
  for (u32 v : shuffled(n, streams.of(0, Purpose::shuffle))) mixed.push_back(degrees[v]);
  return mixed;
}

/// The node with the fewest stubs is joined to those with the most. Among equals, later nodes in
/// the first order go first, in both roles.
void havel_hakimi(Graph& graph, std::vector<u32> left) {
  std::vector<u32> nodes = by_falling(left);
  while (true) {
    check_stop();
    std::erase_if(nodes, [&](u32 v) { return left[v] == 0; });
    if (nodes.empty()) return;
    const u32 node = nodes.back();
    nodes.pop_back();
    std::vector<u32> places(nodes.size());
    std::iota(places.rbegin(), places.rend(), 0);
    std::ranges::stable_sort(places, [&](u32 i, u32 j) { return left[nodes[i]] > left[nodes[j]]; });
    places.resize(left[node]);
    std::ranges::sort(places);
    for (u32 place : places) {
      graph.edges.push_back({node, nodes[place]});
      --left[nodes[place]];
    }
  }
}

std::vector<u32> shuffled_stubs(const std::vector<u32>& counts, Stream stream) {
  std::vector<u32> stubs;
  for (u32 v = 0; v < counts.size(); ++v) stubs.insert(stubs.end(), counts[v], v);
  std::vector<u32> mixed;
  for (u32 i : shuffled(stubs.size(), stream)) mixed.push_back(stubs[i]);
  return mixed;
}

}  // namespace

void from_degrees(Sample& sample, const FromDegrees& source, u32 span, Streams streams) {
  std::vector<u32> degrees;
  if (source.given) {
    degrees = *source.given;
  } else {
    degrees = source.chain_start ? by_chain(source, span, streams)
                                 : redraw(source, span, streams.of(0, Purpose::degrees));
  }
  if (!source.match_stubs) return havel_hakimi(sample.graph, degrees);

  const std::vector<u32> stubs = shuffled_stubs(degrees, streams.of(0, Purpose::shuffle));
  std::set<Edge> edges;
  for (std::size_t i = 0; i < stubs.size(); i += 2) {
    if (stubs[i] != stubs[i + 1])
      edges.insert(canonical({stubs[i], stubs[i + 1]}, Kind::undirected));
  }
  sample.graph.edges.assign(edges.begin(), edges.end());
  sample.erased = stubs.size() / 2 - edges.size();
}

void random_tree(Graph& graph, u32 span, Stream stream) {
  std::vector<u32> counts = undirected_degrees(graph);
  counts.resize(span);
  std::vector<u32> leaves;
  for (u32 v = 0; v < span; ++v) {
    if (--counts[v] == 0) leaves.push_back(v);
  }
  graph.edges.clear();
  auto leaf = leaves.begin();
  u32 last = *leaf++;
  std::set<u32> seen;
  for (u32 v : shuffled_stubs(counts, stream)) {
    graph.edges.push_back({last, seen.insert(v).second ? v : *leaf++});
    last = v;
  }
  graph.edges.push_back({last, *leaf});
}

}  // namespace nullnet::reference
