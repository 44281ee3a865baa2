// The degree distribution, and two curves over it: the mean neighbour degree and the rich club.
// A directed graph counts as undirected. In a bipartite one the neighbour degree is that of one
// side's nodes, and the rich club's density is over the pairs of a left and a right node.
#include <fmt/format.h>

#include <set>

#include "host/engine/statistics/pass.hpp"
#include "kernels/measure/degree_table.hpp"

namespace nullnet {
namespace {

const Statistic largest{.name = "degree.max",
                        .title = "largest degree",
                        .summary = "degrees",
                        .element = Element::count};
const Statistic mean{
    .name = "degree.mean", .title = "mean degree", .headline = Headline::mean_degree};
const Statistic median{.name = "degree.median", .title = "median degree"};
const Statistic histogram{.name = "degree_histogram",
                          .title = "nodes of each degree",
                          .element = Element::count,
                          .axis = Axis::bins,
                          .key_title = "degree",
                          .key_scale = Scale::logarithmic,
                          .value_scale = Scale::logarithmic,
                          .cumulative = true};
const Statistic knn{.name = "knn",
                    .title = "mean degree of a node's neighbours",
                    .summary = "the mean neighbour degree, by degree",
                    .axis = Axis::bins,
                    .parameters = "side",
                    .key_title = "degree",
                    .key_scale = Scale::logarithmic,
                    .value_scale = Scale::logarithmic};
const Statistic rich_club{.name = "rich_club",
                          .title = "edge density among the nodes of degree above k",
                          .axis = Axis::bins,
                          .key_title = "k",
                          .key_scale = Scale::logarithmic,
                          .as_ratio = true};

/// The degrees from `low` to `high`, and their places in the two curves. With a network, only its
/// own degrees have places.
struct Bin {
  u32 low, high;
  u32 in_knn = none;
  u32 in_club = none;

  Key key() const {
    return {low == high ? fmt::format("{}", low) : fmt::format("{}-{}", low, high), "", 1.0 * low,
            1.0 * high};
  }
};

/// Each degree up to 32 and each that the network has gets a bin of its own; the others grow by
/// a quarter at a time.
std::vector<Bin> degree_bins(const Request& request, u32 side) {
  std::set<u32> present;
  std::set<u32> on_side;
  if (request.network != nullptr) {
    const Graph& graph = request.network->graph;
    const std::vector<u32> degrees = reference::undirected_degrees(graph);
    for (u32 v = 0; v < graph.nodes; ++v) {
      present.insert(degrees[v]);
      if (side_of(v, graph.left) == side) on_side.insert(degrees[v]);
    }
  }
  std::set<u32> starts{request.nodes()};
  for (u32 low = 0; low < request.nodes(); low += low <= 32 ? 1 : low / 4) starts.insert(low);
  for (u32 degree : present) starts.insert({degree, degree + 1});
  std::vector<Bin> bins;
  u32 in_knn = 0;
  u32 in_club = 0;
  for (auto low = starts.begin(), next = std::next(low); next != starts.end(); low = next++) {
    Bin& bin = bins.emplace_back(Bin{*low, *next - 1});
    if (*low > 0 && (present.empty() || on_side.contains(*low))) bin.in_knn = in_knn++;
    if (*low > 0 && (present.empty() || present.contains(*low))) bin.in_club = in_club++;
  }
  return bins;
}

Pass plan(Planning& planning) {
  const Output highest = planning.output(largest);
  const Output average = planning.output(mean);
  const Output middle = planning.output(median);
  const Output counts = planning.output(histogram);
  const Output neighbours = planning.output(knn);
  const Output club = planning.output(rich_club);
  const u32 side = planning.side();
  if (planning.request.all(Kind::bipartite)) {
    planning.describe(neighbours).key_title = side == 0 ? "left degree" : "right degree";
  }
  std::vector<Bin> bins;
  if (counts || neighbours || club) bins = degree_bins(planning.request, side);
  std::vector<u64> starts;
  for (const Bin& bin : bins) {
    starts.push_back(bin.low);
    planning.describe(counts).keys.push_back(bin.key());
    if (bin.in_knn != none) planning.describe(neighbours).keys.push_back(bin.key());
    if (bin.in_club != none) planning.describe(club).keys.push_back(Bin{bin.high, bin.high}.key());
  }
  const auto summary = planning.record<DegreeSummary>();
  const auto table = planning.record<DegreeBin>(bins.size());

  Pass pass;
  pass.launch = [=, starts = table_of(starts)](Views& views) {
    views.space.launch(TabulateDegrees{views.undirected(), views.undirected_degrees(),
                                       views[summary], views[table], table.count,
                                       views.space.constant(starts), views.plan.left, side});
  };
  pass.decode = [=](const Found& found, Row& row) {
    const DegreeSummary& all = found[summary];
    const Plan& graphs = found.plan;
    row.set(highest, all.largest);
    row.set(average, quotient(2 * all.edges, graphs.nodes));
    row.set(middle, quotient(all.middle_low + all.middle_high, 2));
    u64 nodes_above = graphs.nodes;
    u64 right_above = graphs.left == 0 ? 0 : graphs.nodes - graphs.left;
    u64 edges_above = all.edges;
    for (u32 i = 0; i < bins.size(); ++i) {
      const DegreeBin& bin = found.all(table)[i];
      nodes_above -= bin.nodes;
      right_above -= bin.right_nodes;
      edges_above -= bin.edges;
      row.set(counts, i, bin.nodes);
      if (bins[i].in_knn != none) {
        row.set(neighbours, bins[i].in_knn, quotient(bin.neighbour_degrees, bin.stubs));
      }
      if (bins[i].in_club == none) continue;
      const u64 pairs =
          graphs.left == 0 ? pairs_of(nodes_above) : (nodes_above - right_above) * right_above;
      row.set(club, bins[i].in_club, quotient(edges_above, pairs));
    }
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    const reference::Degrees degrees(sample.graph);
    row.set(highest, degrees.largest());
    row.set(average, degrees.mean());
    row.set(middle, degrees.median());
    for (u32 i = 0; i < bins.size(); ++i) {
      const auto [low, high, in_knn, in_club] = bins[i];
      row.set(counts, i, degrees.nodes_between(low, high));
      if (in_knn != none)
        row.set(neighbours, in_knn, degrees.mean_neighbour_degree(low, high, side));
      if (in_club != none) row.set(club, in_club, degrees.density_above(high));
    }
  };
  return pass;
}

}  // namespace

Definition degree_statistics() {
  return {{&largest, &mean, &median, &histogram, &knn, &rich_club},
          plan,
          {"degree", "degree_histogram", "knn", "knn:side=right", "rich_club"}};
}

}  // namespace nullnet
