// Exact betweenness: of each node, and its largest and mean value.
#include "kernels/measure/betweenness.hpp"

#include <numeric>

#include "host/engine/statistics/pass.hpp"

namespace nullnet {
namespace {

const Statistic largest{
    .name = "betweenness.max", .title = "largest betweenness", .summary = "exact betweenness"};
const Statistic mean{.name = "betweenness.mean", .title = "mean betweenness"};
const Statistic of_nodes{.name = "node.betweenness",
                         .title = "betweenness",
                         .summary = "the betweenness of each node",
                         .axis = Axis::nodes};

Pass plan(Planning& planning) {
  const Output highest = planning.output(largest);
  const Output average = planning.output(mean);
  const Output each_node = planning.output(of_nodes);
  const auto summary = planning.record<ScoreSummary>();
  const auto scores = planning.record<u64>(each_node ? planning.request.nodes() : 0);
  Pass pass;
  pass.seconds_per_node_and_edge = 1e-9;
  pass.launch = [=](Views& views) {
    Workspace& space = views.space;
    const u64 stride = BatchCores::stride_for(views.graphs);
    const BatchCores cores{views.graphs, space.array<char>(stride), stride};
    const BatchRows out = views.out_rows();
    space.launch(BuildCores{cores, out, views.in_rows()});
    space.launch_in_parts(ScorePaths{cores, {}, views.faults}, divide_up(out.nodes, pack_lanes));
    space.launch(SummariseScores{cores, views[summary], views[scores]});
  };
  pass.decode = [=](const Found& found, Row& row) {
    // The total is a whole number: each pair adds its distance less one.
    const u128 total = (found[summary].total.value() + (u64{1} << 31)) >> 32;
    row.set(highest, double_of(found[summary].largest));
    row.set(average, quotient(real(total), found.plan.nodes));
    for (u32 v = 0; v < scores.count; ++v) row.set(each_node, v, double_of(found.all(scores)[v]));
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    const std::vector<double> all = reference::betweenness(sample.graph);
    row.set(highest, std::ranges::max(all));
    row.set(average, quotient(std::accumulate(all.begin(), all.end(), 0.0), all.size()));
    for (u32 v = 0; v < all.size(); ++v) row.set(each_node, v, all[v]);
  };
  return pass;
}

}  // namespace

Definition betweenness_statistics() { return {{&largest, &mean, &of_nodes}, plan}; }

}  // namespace nullnet
