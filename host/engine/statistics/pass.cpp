#include "host/engine/statistics/pass.hpp"

#include <fmt/format.h>

namespace nullnet {

u32 Planning::side() const {
  if (!term.has("side")) return 0;
  if (!request.all(Kind::bipartite)) term.refuse("only a bipartite network has sides");
  const std::string& name = term.text("side");
  if (name != "left" && name != "right") term.refuse("side must be left or right");
  return name == "right" ? 1 : 0;
}

std::vector<u32> Planning::nodes_for_pairs(u32 first, u32 last) const {
  const u32 least = term.whole("min_degree", 0, max_nodes, 0);
  const std::vector<u32> degrees = reference::undirected_degrees(request.network->graph);
  std::vector<u32> nodes;
  for (u32 v = first; v < last; ++v) {
    if (degrees[v] >= least) nodes.push_back(v);
  }
  if (nodes.empty()) term.refuse("it leaves no pair of nodes; lower min_degree");
  return nodes;
}

Value checked_count(u128 count, const char* of_what) {
  if (count >> 64 != 0) {
    throw Error(fmt::format("the number of {} does not fit in 64 bits", of_what));
  }
  return static_cast<u64>(count);
}

}  // namespace nullnet
