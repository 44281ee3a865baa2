// The weights of a sample whose edges have been drawn.
#include <algorithm>

#include "host/reference/common.hpp"

namespace nullnet::reference {

void deal_weights(Sample& sample, const Weighting& how, Streams streams) {
  const std::vector<Edge>& edges = sample.graph.edges;
  sample.weights.assign(how.pool->begin(), how.pool->begin() + std::ssize(edges));
  if (!how.starts) return;
  std::vector<u32> order = shuffled(edges.size(), streams.of(0, Purpose::shuffle));
  if (how.by_source) std::ranges::stable_sort(order, {}, [&](u32 e) { return edges[e].source; });
  for (u32 rank = 0; rank < order.size(); ++rank) sample.weights[order[rank]] = (*how.pool)[rank];
}

}  // namespace nullnet::reference
