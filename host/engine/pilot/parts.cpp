#include "host/engine/pilot/parts.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace nullnet {
namespace {

constexpr u32 pace_count = 4;

/// Nodes have one side, or in a digraph two.
u32 sides_of(const Plan& plan) { return plan.kind == Kind::directed ? 2 * plan.nodes : plan.nodes; }
u32 head_side(const Plan& plan, Edge e) { return sides_of(plan) - plan.nodes + e.target; }

}  // namespace

Paces paces_of(const std::vector<u8>& is_kept, u32 chains) {
  Paces paces(is_kept.size() / chains);
  for (std::size_t e = 0; e < paces.size(); ++e) {
    u32 lost = chains;
    for (u32 chain = 0; chain < chains; ++chain) lost -= is_kept[chain * paces.size() + e];
    paces[e] = (lost > 0) + (4 * lost > chains) + (4 * lost > 3 * chains);
  }
  return paces;
}

EdgeParts parts_by_node(const Plan& plan, const std::vector<Edge>& edges) {
  EdgeParts parts{.per_edge = 2, .count = sides_of(plan), .of_edges = {}};
  parts.of_edges.reserve(2 * edges.size());
  for (const Edge& e : edges) {
    parts.of_edges.push_back(e.source);
    parts.of_edges.push_back(head_side(plan, e));
  }
  return parts;
}

EdgeParts parts_by_pace(const Plan& plan, const std::vector<Edge>& edges, const Paces& paces,
                        const std::vector<u32>* groups) {
  EdgeParts parts{.per_edge = groups != nullptr ? 4U : 3U, .of_edges = {}};
  std::map<std::tuple<u8, u32, u32>, u32> blocks;
  const auto block_of = [&](std::size_t e) -> u32& {
    u32 one = (*groups)[edges[e].source];
    u32 other = (*groups)[edges[e].target];
    if (plan.kind == Kind::undirected && other < one) std::swap(one, other);
    return blocks.try_emplace({paces[e], one, other}, pace_count + blocks.size()).first->second;
  };
  for (std::size_t e = 0; groups != nullptr && e < edges.size(); ++e) block_of(e);
  parts.pooled = pace_count + blocks.size();
  parts.count = parts.pooled + 2 * sides_of(plan);

  parts.of_edges.reserve(parts.per_edge * edges.size());
  for (std::size_t e = 0; e < edges.size(); ++e) {
    const u32 first_side = parts.pooled + (paces[e] < pace_count / 2 ? 0 : sides_of(plan));
    parts.of_edges.push_back(paces[e]);
    parts.of_edges.push_back(first_side + edges[e].source);
    parts.of_edges.push_back(first_side + head_side(plan, edges[e]));
    if (groups != nullptr) parts.of_edges.push_back(block_of(e));
  }
  return parts;
}

}  // namespace nullnet
