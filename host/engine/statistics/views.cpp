#include "host/engine/statistics/views.hpp"

#include "kernels/measure/degree_mixing.hpp"
#include "kernels/measure/rows.hpp"
#include "kernels/measure/underlying.hpp"

namespace nullnet {

Views::Views(Workspace& space, const Plan& plan, Graphs graphs, Streams streams, Cells faults)
    : space(space), plan(plan), graphs(graphs), streams(streams), faults(faults) {
  if (plan.tail_degrees) {
    degrees_ = {{space.constant(plan.tail_degrees), space.constant(plan.head_degrees)}, 0};
  }
}

BatchDegrees Views::count_degrees(std::optional<BatchDegrees>& degrees, Graphs of) {
  if (!degrees) {
    u32* tail = space.array<u32>(of.nodes);
    degrees = {{tail, of.directed() ? space.array<u32>(of.nodes) : tail}, of.nodes};
    space.launch(CountDegrees{of, *degrees});
  }
  return *degrees;
}

BatchDegrees Views::degrees() { return count_degrees(degrees_, graphs); }

BatchDegrees Views::undirected_degrees() {
  return graphs.directed() ? count_degrees(undirected_degrees_, undirected()) : degrees();
}

Graphs Views::undirected() {
  if (!graphs.directed()) return graphs;
  if (!undirected_) {
    undirected_ = space.new_graphs(Kind::undirected, graphs.nodes, graphs.capacity);
    links_ = space.array<u8>(graphs.capacity);
    space.launch(MergeArcs{graphs, *undirected_, links_});
  }
  return *undirected_;
}

BatchRows Views::new_rows(u32 entries) {
  return {space.array<u32>(graphs.nodes + 1), space.array<u32>(entries), graphs.nodes, entries};
}

BatchRows Views::build_rows(std::optional<BatchRows>& rows, bool forward, bool backward) {
  if (!rows) {
    const bool both = forward && backward;
    rows = new_rows(graphs.capacity * (both ? 2 : 1));
    space.launch(BuildRows{both ? undirected() : graphs, both ? undirected_degrees() : degrees(),
                           *rows, forward, backward});
  }
  return *rows;
}

BatchRows Views::undirected_rows() { return build_rows(undirected_rows_, true, true); }

BatchRows Views::out_rows() {
  return graphs.directed() ? build_rows(out_rows_, true, false) : undirected_rows();
}

BatchRows Views::in_rows() {
  return graphs.directed() ? build_rows(in_rows_, false, true) : undirected_rows();
}

BatchRankedRows Views::ranked_rows(bool below) {
  if (!ranked_rows_ || (below && !ranked_below_)) {
    const Graphs pairs = undirected();
    const u32 entries = 2 * pairs.capacity;
    ranked_below_ = below || graphs.directed();  // The directed censuses may come later.
    ranked_rows_ = {new_rows(entries), space.array<u32>(graphs.nodes),
                    space.array<u32>(graphs.nodes),
                    graphs.directed() ? space.array<u8>(entries) : nullptr};
    space.launch(RankRows{pairs, undirected_degrees(), links_, *ranked_rows_, ranked_below_});
  }
  return *ranked_rows_;
}

void Views::mix_degrees(Cells sums, Cells profile, u32 bins) {
  space.launch(MixDegrees{graphs, degrees(), sums, profile, bins, plan.left});
}

void Views::count_subgraphs(Cells counts, bool four_nodes, Cells by_node) {
  const BatchRankedRows ranked = ranked_rows(four_nodes);
  const TriangleCounts triangles{space.zeros<u32>(graphs.nodes),
                                 four_nodes ? space.zeros<u32>(ranked.rows.capacity) : nullptr};
  space.launch_in_parts(FindSubgraphs{ranked, {}, triangles, counts}, graphs.nodes / 64);
  space.launch(SumSubgraphs{ranked, triangles, counts, by_node});
}

}  // namespace nullnet
