// The nodes' strengths, and the weighted rich club.
#include "kernels/measure/strengths.hpp"

#include <algorithm>
#include <set>

#include "host/engine/statistics/pass.hpp"
#include "host/reference/weighted.hpp"

namespace nullnet {
namespace {

const Statistic largest{.name = "strength.max",
                        .title = "largest strength",
                        .summary = "the sum of a node's weights",
                        .needs = {.weights = true}};
const Statistic of_nodes{.name = "node.strength",
                         .title = "strength",
                         .summary = "the strength of each node",
                         .axis = Axis::nodes,
                         .needs = {.weights = true}};
const Statistic rich_club{
    .name = "weighted.rich_club",
    .title = "weighted rich-club coefficient",
    .summary = "the weight among nodes of degree above K, over that of as many heaviest edges",
    .axis = Axis::bins,
    .needs = {.weights = true},
    .undefined_when = "no edge joins two nodes of such degrees",
    .key_title = "k",
    .key_scale = Scale::logarithmic,
    .as_ratio = true};

Pass plan_strengths(Planning& planning) {
  const Output highest = planning.output(largest);
  const Output each_node = planning.output(of_nodes);
  const auto most = planning.record<u64>();
  const auto all = planning.record<u64>(each_node ? planning.request.nodes() : 0);
  Pass pass;
  pass.launch = [=](Views& views) {
    views.space.launch(SumStrengths{views.graphs, views.weights, views[most], views[all]});
  };
  pass.decode = [=](const Found& found, Row& row) {
    row.set(highest, double_of(found[most]));
    for (u32 v = 0; v < all.count; ++v) row.set(each_node, v, double_of(found.all(all)[v]));
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    const std::vector<double> strengths = reference::strengths(sample.graph, sample.weights);
    row.set(highest, std::ranges::max(strengths));
    for (u32 v = 0; v < strengths.size(); ++v) row.set(each_node, v, strengths[v]);
  };
  return pass;
}

/// As for rich_club, K takes each degree of the network. Club 0 is the whole graph, and has no key.
Pass plan_clubs(Planning& planning) {
  const Output club = planning.output(rich_club);
  const std::vector<u32> degrees = reference::undirected_degrees(planning.request.network->graph);
  std::vector<u64> least{0};
  for (const u32 k : std::set<u32>(degrees.begin(), degrees.end())) {
    if (k == 0) continue;
    least.push_back(k + 1);
    planning.describe(club).keys.push_back({std::to_string(k), "", 1.0 * k, 1.0 * k});
  }
  const auto shells = planning.record<ClubShell>(least.size());
  Pass pass;
  pass.launch = [=, table = table_of(least)](Views& views) {
    views.space.launch(WeighClubs{views.graphs, views.weights, views.undirected_degrees(),
                                  views.space.constant(table), shells.count, views[shells]});
  };
  pass.decode = [=](const Found& found, Row& row) {
    u128 weight = 0;
    u128 heaviest = 0;
    for (u32 i = shells.count - 1; i > 0; --i) {
      weight += found.all(shells)[i].weight.value();
      heaviest += found.all(shells)[i].heaviest.value();
      row.set(club, i - 1, quotient(real(weight), real(heaviest)));
    }
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    for (u32 i = 1; i < least.size(); ++i) {
      row.set(club, i - 1,
              reference::weighted_rich_club(sample.graph, sample.weights, least[i] - 1));
    }
  };
  return pass;
}

}  // namespace

Definition strength_statistics() { return {{&largest, &of_nodes}, plan_strengths}; }
Definition weighted_club_statistics() { return {{&rich_club}, plan_clubs}; }

}  // namespace nullnet
