// Local efficiency, with and without weights, and weighted nestedness.
#include "kernels/measure/neighbourhoods.hpp"

#include "host/engine/statistics/length_rows.hpp"
#include "host/engine/statistics/pass.hpp"
#include "host/reference/weighted.hpp"

namespace nullnet {
namespace {

const Statistic plain{.name = "local_efficiency",
                      .title = "local efficiency",
                      .summary = "the mean efficiency among a node's neighbours",
                      .needs = {.one_side = true}};
const Statistic weighted{.name = "weighted.local_efficiency",
                         .group = "weighted.local_efficiency",
                         .title = "weighted local efficiency",
                         .summary = "local efficiency with weights, as Wang et al. define it",
                         .needs = {.one_side = true, .weights = true}};
const Statistic nodf{.name = "weighted.nodf",
                     .group = "weighted.nodf",
                     .title = "weighted NODF",
                     .summary = "the weighted nestedness of a bipartite graph, from 0 to 100",
                     .needs = {.weights = true},
                     .undefined_when = "each side has only one node"};

Pass plan_efficiency(Planning& planning, const Statistic& statistic) {
  const Output mean = planning.output(statistic);
  const bool weighs = statistic.needs.weights;
  const auto sum = planning.record<Sum128>();
  Pass pass;
  pass.launch = [=](Views& views) {
    const BatchLengthRows rows =
        length_rows(views, weighs ? Length::inverse_root : Length::one, true);
    views.space.launch_in_parts(SumLocalEfficiency{rows, !weighs, {}, views[sum]},
                                views.graphs.nodes / 8);
  };
  pass.decode = [=](const Found& found, Row& row) {
    row.set(mean, quotient(found[sum].as_fixed_point(), found.plan.nodes));
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    const reference::Weights ones(sample.graph.edges.size(), 1);
    row.set(mean, reference::local_efficiency(sample.graph, weighs ? sample.weights : ones));
  };
  return pass;
}

Pass plan_nodf(Planning& planning) {
  if (!planning.request.all(Kind::bipartite)) {
    planning.term.refuse("only a bipartite network has a nestedness");
  }
  const Output nestedness = planning.output(nodf);
  const auto sum = planning.record<Sum128>();
  Pass pass;
  pass.launch = [=](Views& views) {
    views.space.launch(SumNestedness{length_rows(views, Length::weight, false), views[sum]});
  };
  pass.decode = [=](const Found& found, Row& row) {
    const u64 pairs = pairs_of(found.plan.left) + pairs_of(found.plan.nodes - found.plan.left);
    row.set(nestedness, quotient(100 * found[sum].as_fixed_point(), pairs));
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    row.set(nestedness, reference::weighted_nodf(sample.graph, sample.weights));
  };
  return pass;
}

}  // namespace

Definition local_efficiency_statistics() {
  return {{&plain}, [](Planning& planning) { return plan_efficiency(planning, plain); }};
}

Definition weighted_local_efficiency_statistics() {
  return {{&weighted}, [](Planning& planning) { return plan_efficiency(planning, weighted); }};
}

Definition weighted_nodf_statistics() { return {{&nodf}, plan_nodf}; }

}  // namespace nullnet
