// How degrees pair up along edges: assortativity (Newman 2002), and the correlation profile (Maslov
// and Sneppen 2002). An arc pairs an out-degree with an in-degree, and a bipartite edge a left
// degree with a right one.
#include "host/engine/statistics/mixing.hpp"

#include "host/engine/statistics/pass.hpp"

namespace nullnet {
namespace {

const Statistic edges{.name = "edges",
                      .title = "edges",
                      .summary = "the number of edges or arcs",
                      .element = Element::count};
const Statistic assortativity{
    .name = "assortativity",
    .title = "assortativity",
    .summary = "the correlation of the degrees at an edge's ends",
    .undefined_when = "the degree at one end of the edges is always the same"};
const Statistic profile{.name = "profile",
                        .title = "edges between degree bins",
                        .summary = "the correlation profile: edges between degree bins",
                        .element = Element::count,
                        .axis = Axis::grid,
                        .key_title = "degree",
                        .column_title = "degree",
                        .as_ratio = true};

/// Gives the grid its bins, and returns their starts.
std::vector<u32> add_bins(Statistic& grid, const Request& request) {
  std::vector<u32> starts;
  for (u32 low = 1, next = 3; low < request.nodes(); low = next) {
    next = low % 3 == 0 ? low / 3 * 10 : low * 3;
    starts.push_back(low);
    grid.keys.push_back({std::to_string(low), std::to_string(low) + '+', 1.0 * low, next - 1.0});
  }
  grid.column_keys = grid.keys;
  if (request.all(Kind::directed)) {
    grid.key_title = "source's out-degree";
    grid.column_title = "target's in-degree";
  } else if (request.all(Kind::bipartite)) {
    grid.key_title = "left degree";
    grid.column_title = "right degree";
  }
  return starts;
}

Pass plan(Planning& planning) {
  const Output size = planning.output(edges);
  const Output correlation = planning.output(assortativity);
  const Output grid = planning.output(profile);
  std::vector<u32> starts;
  if (grid) starts = add_bins(planning.describe(grid), planning.request);
  const auto bins = static_cast<u32>(starts.size());
  const auto sums = planning.record<DegreeSums>();
  const auto counts = planning.record<u64>(bins * bins);
  Pass pass;
  pass.launch = [=](Views& views) { views.mix_degrees(views[sums], views[counts], bins); };
  pass.decode = [=](const Found& found, Row& row) {
    row.set(size, found[sums].edges);
    row.set(correlation, assortativity_of(found[sums]));
    for (u32 i = 0; i < counts.count; ++i) row.set(grid, i, found.all(counts)[i]);
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    row.set(size, sample.graph.edges.size());
    row.set(correlation, reference::assortativity(sample.graph));
    const std::vector<u64> found = reference::correlation_profile(sample.graph, starts);
    for (u32 i = 0; i < found.size(); ++i) row.set(grid, i, found[i]);
  };
  return pass;
}

}  // namespace

double assortativity_of(const DegreeSums& sums) {
  const auto covariance =
      static_cast<i128>(sums.pairs * sums.xy.value() - sums.x.value() * sums.y.value());
  return quotient(static_cast<double>(covariance), sums.spread());
}

Definition mixing_statistics() { return {{&edges, &assortativity, &profile}, plan}; }

}  // namespace nullnet
