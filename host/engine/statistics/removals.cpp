// Attacks and robustness: what removing nodes does to a graph.
#include <numeric>

#include "host/engine/statistics/pass.hpp"
#include "kernels/measure/attack.hpp"
#include "kernels/measure/percolation.hpp"

namespace nullnet {
namespace {

using Order = Percolate::Order;

Statistic attack(const std::string& name, const std::string& by) {
  return {.name = "attack." + name,
          .title = "removals to disconnect, by " + by,
          .summary = "nodes removed, highest first, until the rest is disconnected",
          .element = Element::count,
          .undefined_when = "the graph is disconnected from the start",
          .needs_connection = true};
}

Statistic curve(const std::string& name, const std::string& how, const std::string& parameters) {
  Statistic statistic{.name = "robustness." + name + "_curve",
                      .title = "the giant component's share of the nodes",
                      .summary = "that share, after removing K% of the nodes " + how,
                      .axis = Axis::bins,
                      .parameters = parameters,
                      .key_title = "% removed " + how,
                      .value_scale = Scale::share};
  for (u32 i = 0; i < curve_points; ++i) {
    const u32 percent = 100 * i / curve_points;
    statistic.keys.push_back({std::to_string(percent), "", 1.0 * percent, 1.0 * percent});
  }
  return statistic;
}

const Statistic by_degree = attack("degree", "degree");
const Statistic by_first_degree = attack("degree_static", "first degree");
const Statistic by_betweenness = attack("betweenness", "betweenness");
const Statistic by_first_betweenness = attack("betweenness_static", "first betweenness");
const Statistic targeted{.name = "robustness.degree",
                         .title = "robustness to attack by degree",
                         .summary = "the giant component's mean share as all nodes are removed"};
const Statistic targeted_curve = curve("degree", "by degree", "");
const Statistic failure{
    .name = "robustness.random", .title = "robustness to random failure", .parameters = "orders"};
const Statistic failure_curve = curve("random", "at random", "orders");

/// One way to order the nodes, and what is wanted of it.
struct Removal {
  Order order;
  Output attack, mean, curve;
  u32 orders = 1;           ///< How many a sample gets,
  u32 orders_observed = 1;  ///< and the network.
  Record<Percolation> record{};

  u32 orders_for(bool network) const { return network ? orders_observed : orders; }
};

/// The noise of the orders widens the null's spread, and has to stay below the differences between
/// graphs. A large graph averages over its own nodes, so it needs fewer.
u32 usual_orders(const Request& request) {
  return static_cast<u32>(std::clamp(0x1p18 / (request.nodes() + request.edges()), 32.0, 1024.0));
}

/// The network's value is reported on its own, and should not depend on the seed.
constexpr u32 more_for_network = 16;

Value removals(u64 one_more) { return one_more == 0 ? Value() : Value(one_more - 1); }

void set_shares(const Removal& removal, const Percolation& sums, u64 nodes, u64 orders, Row& row) {
  row.set(removal.mean, quotient(sums.giants, 1.0 * nodes * nodes * orders));
  for (u32 i = 0; i < curve_points; ++i) {
    row.set(removal.curve, i, quotient(sums.curve[i], nodes * orders));
  }
}

void by_reference(const Removal& removal, const reference::Sample& sample, Row& row) {
  const u64 n = sample.graph.nodes;
  const u32 orders = removal.orders_for(sample.is_network);
  Percolation sums{};
  for (u32 round = 0; round < orders; ++round) {
    const std::vector<u32> order =
        removal.order == Order::random
            ? reference::random_removal(n, sample.streams.of(0, Purpose::removal), round)
            : reference::removal_by_degree(sample.graph, removal.order == Order::degree);
    if (removal.attack) row.set(removal.attack, reference::attack_in_order(sample.graph, order));
    if (!removal.mean && !removal.curve) return;
    const std::vector<u32> giants = reference::giant_sizes(sample.graph, order);
    sums.giants += std::accumulate(giants.begin() + 1, giants.end(), u64{0});
    for (u32 i = 0; i < curve_points; ++i) sums.curve[i] += giants[i * n / curve_points];
  }
  set_shares(removal, sums, n, orders, row);
}

Pass plan(Planning& planning) {
  const u32 orders = planning.term.whole("orders", 1, 1 << 20, usual_orders(planning.request));
  const bool given = planning.term.has("orders");
  std::vector<Removal> all{{Order::degree, planning.output(by_degree), planning.output(targeted),
                            planning.output(targeted_curve)},
                           {Order::first_degree, planning.output(by_first_degree), {}, {}},
                           {Order::random,
                            {},
                            planning.output(failure),
                            planning.output(failure_curve),
                            orders,
                            given ? orders : more_for_network * orders}};
  std::erase_if(all, [](const Removal& one) { return !one.attack && !one.mean && !one.curve; });
  for (Removal& removal : all) removal.record = planning.record<Percolation>();

  struct PathAttack {
    Output output;
    bool recomputes;
    Record<u64> record;
  };
  Pass pass;
  std::vector<PathAttack> attacks;
  for (const bool recomputes : {true, false}) {
    const Output output = planning.output(recomputes ? by_betweenness : by_first_betweenness);
    if (!output) continue;
    attacks.push_back({output, recomputes, planning.record<u64>()});
    pass.seconds_per_node_and_edge += recomputes ? 1e-8 : 1e-9;
  }

  pass.launch = [=](Views& views) {
    for (const Removal& removal : all) {
      const u32 count = removal.orders_for(views.plan.is_network);
      views.space.launch_in_parts(Percolate{views.undirected_rows(),
                                            {},
                                            removal.order,
                                            count,
                                            views.streams,
                                            views[removal.record]},
                                  divide_up(count, turns_of_a_shuffle));
    }
    for (const PathAttack& one : attacks) {
      const BatchRows out = views.out_rows();
      views.space.launch(AttackPaths{views.graphs, out, views.in_rows(), one.recomputes,
                                     views[one.record], views.faults});
    }
  };
  pass.decode = [=](const Found& found, Row& row) {
    for (const Removal& removal : all) {
      row.set(removal.attack, removals(found[removal.record].breaks));
      set_shares(removal, found[removal.record], found.plan.nodes,
                 removal.orders_for(found.plan.is_network), row);
    }
    for (const PathAttack& one : attacks) row.set(one.output, removals(found[one.record]));
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    for (const Removal& removal : all) by_reference(removal, sample, row);
    for (const PathAttack& one : attacks) {
      row.set(one.output, reference::attack_by_betweenness(sample.graph, one.recomputes));
    }
  };
  return pass;
}

}  // namespace

Definition removal_statistics() {
  return {{&by_degree, &by_first_degree, &by_betweenness, &by_first_betweenness, &targeted,
           &targeted_curve, &failure, &failure_curve},
          plan,
          {"attack", "robustness:orders=11"}};
}

}  // namespace nullnet
