// Growth by preferential attachment: `pa` (Barabasi and Albert 1999) and `price` (Price 1976). Each
// new node links to m distinct older ones, each drawn in proportion to a constant plus the links
// that it has received. It needs more than m nodes.
//
// A draw is either the target of a uniform earlier edge or a uniform node, so no weights are kept
// (as in Batagelj and Brandes 2005). Lanes take consecutive nodes, and the first that draws an edge
// not yet made ends the window.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/views.hpp"
#include "kernels/core/windows.hpp"

namespace nullnet {

struct Growth {
  u32 links;         ///< m. Growth starts from a complete graph on m + 1 nodes, new towards old.
  bool seed_counts;  ///< Whether the links of that graph count as received.
  u32 unit_bits;     ///< A received link weighs 2^unit_bits,
  u64 constant;      ///< and a node this much.

  NN_INLINE u32 first_edge_of(u32 node) const {
    return pairs_of(links + 1) + (node - links - 1) * links;
  }
};

struct Grow {
  Graphs graphs;
  Streams streams;
  Growth growth;

  NN_INLINE u32 lanes() const { return window_lanes(graphs.nodes / growth.links); }
  /// With many links a lone lane notes who chose each node last, to spot repeats without a search,
  /// and draws a node's words in vectors.
  NN_INLINE bool notes(u32 lanes) const { return lanes == 1 && growth.links > 8; }
  NN_INLINE u32* scratch(Arena& arena) const {
    return arena.large<u32>(notes(arena.lanes()) ? graphs.nodes : 0);
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, u32* chosen_by) const {
    if (notes(team.size())) {
      fill(team, chosen_by, graphs.nodes, 0);
    } else {
      chosen_by = nullptr;
    }
    Edge* edges = graphs.edges_of(graph);
    const Stream stream = streams.of(graph, Purpose::growth);
    for (u32 v : each(team, growth.links + 1)) {
      for (u32 u = 0; u < v; ++u) edges[pairs_of(v) + u] = {v, u};
    }
    team.sync();
    WordReader<Team> words(stream);
    for (u32 next = growth.links + 1; next < graphs.nodes;) {
      const u32 v = next + team.lane();
      Draw draw{};
      const auto word_at = [&](u32 step) {
        if (chosen_by != nullptr) return words[u64{v} << 32 | step];
        if (step % 2 == 0) draw = stream.draw(u64{v} << 31 | step / 2);
        return step % 2 == 0 ? draw.first : draw.second;
      };
      const bool done =
          v < graphs.nodes && attach(word_at, v, growth.first_edge_of(next), edges, chosen_by);
      next += team.min(done ? team.size() : team.lane());
    }
    if (leads(team)) graphs.sizes[graph] = growth.first_edge_of(graphs.nodes);
  }

 private:
  /// All ones or zero, to choose without a branch that no processor could predict.
  NN_INLINE static u64 mask_if(bool condition) { return -u64{condition}; }

  /// False if node v draws an edge from `made` on.
  template <class WordAt>
  NN_INLINE bool attach(WordAt word_at, u32 v, u32 made, Edge* edges, u32* chosen_by) const {
    const u32 m = growth.links;
    const u32 first = growth.first_edge_of(v);
    const u32 skipped = growth.seed_counts ? 0 : pairs_of(m + 1);
    const u64 of_edges = u64{first - skipped} << growth.unit_bits;
    const u64 total = of_edges + growth.constant * v;
    for (u32 found = 0, step = 0; found < m; ++step) {
      const u64 x = below(word_at(step), total);
      const u64 copies = mask_if(x < of_edges);
      const u32 copied = (skipped + u32(x >> growth.unit_bits)) & copies;
      if (copied >= made) return false;
      const u32 uniform = ((x - of_edges) & ~copies) / growth.constant;
      const u32 target = (edges[copied].target & copies) | uniform;
      bool repeat = false;
      if (chosen_by != nullptr) {
        repeat = chosen_by[target] == v;
        chosen_by[target] = v;
      } else {
        for (u32 i = 0; i < found; ++i) repeat |= edges[first + i].target == target;
      }
      edges[first + found] = {v, target};
      found += !repeat;
    }
    return true;
  }
};

}  // namespace nullnet
