// Triangles, clustering and the four-node motifs.
#include <array>

#include "host/engine/statistics/pass.hpp"

namespace nullnet {
namespace {

Key motif(const char* name, std::initializer_list<Edge> edges) {
  Key key{.name = name, .motif = {.nodes = 4}};
  for (const auto [u, v] : edges) key.motif.arcs |= 1U << (4 * u + v) | 1U << (4 * v + u);
  return key;
}

const Statistic triangles{.name = "triangles",
                          .title = "triangles",
                          .summary = "the number of triangles",
                          .element = Element::count,
                          .needs = {.one_side = true}};
const Statistic transitivity{.name = "transitivity",
                             .title = "transitivity",
                             .summary = "closed triples over connected triples",
                             .needs = {.one_side = true},
                             .undefined_when = "no node has two neighbours"};
const Statistic clustering{.name = "clustering",
                           .title = "mean local clustering",
                           .summary = "the mean local clustering coefficient",
                           .needs = {.one_side = true}};
const Statistic motifs{
    .name = "motif4",
    .title = "four-node subgraphs",
    .summary = "induced four-node subgraphs, and the shares of their three groups",
    .element = Element::count,
    .axis = Axis::classes,
    .significance = Significance::abundance,
    .keys = {motif("star", {{0, 1}, {0, 2}, {0, 3}}), motif("path", {{1, 2}, {2, 3}, {3, 0}}),
             motif("paw", {{0, 2}, {0, 3}, {2, 3}, {1, 2}}),
             motif("cycle", {{0, 1}, {1, 2}, {2, 3}, {3, 0}}),
             motif("diamond", {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}}),
             motif("clique", {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}, {1, 3}})}};
const Statistic motif_shares{.name = "motif4",
                             .title = "share",
                             .axis = Axis::classes,
                             .undefined_when = "no four nodes are connected",
                             .keys = {{"sparse"}, {"moderate"}, {"dense"}}};
const Statistic node_triangles{.name = "node.triangles",
                               .title = "triangles",
                               .summary = "the triangles at each node",
                               .element = Element::count,
                               .axis = Axis::nodes,
                               .needs = {.one_side = true}};
const Statistic node_clustering{.name = "node.clustering",
                                .title = "clustering",
                                .summary = "the local clustering coefficient of each node",
                                .axis = Axis::nodes,
                                .needs = {.one_side = true}};

/// Star, path, paw, cycle, diamond, clique: each count, less the copies inside denser subgraphs.
std::array<u128, 6> induced(const SubgraphCounts& found) {
  const u128 cliques = found.cliques;
  const u128 diamonds = found.diamonds.value() - 6 * cliques;
  const u128 cycles = found.cycles - diamonds - 3 * cliques;
  const u128 paws = found.paws.value() - 4 * diamonds - 12 * cliques;
  const u128 paths =
      found.walks.value() - found.corners - 2 * paws - 4 * cycles - 6 * diamonds - 12 * cliques;
  const u128 stars = found.stars_thrice.value() / 3 - paws - 2 * diamonds - 4 * cliques;
  return {stars, paths, paws, cycles, diamonds, cliques};
}

Pass plan(Planning& planning) {
  const Output count = planning.output(triangles);
  const Output closed = planning.output(transitivity);
  const Output local = planning.output(clustering);
  const Output classes = planning.output(motifs);
  const Output shares = planning.output(motif_shares);
  const Output count_at = planning.output(node_triangles);
  const Output local_at = planning.output(node_clustering);
  const bool four_nodes = classes || shares;
  const auto counts = planning.record<SubgraphCounts>();
  const auto by_node =
      planning.record<NodeTriangles>(count_at || local_at ? planning.request.nodes() : 0);

  const auto set_motifs = [=](const auto& found, Row& row) {
    u128 total = 0;
    for (u32 i = 0; i < 6; ++i) {
      row.set(classes, i, checked_count(found[i], "four-node subgraphs of one class"));
      total += found[i];
    }
    for (u32 i = 0; i < 3; ++i) {
      row.set(shares, i, quotient(real(u128{found[2 * i]} + found[2 * i + 1]), real(total)));
    }
  };
  const auto set_node = [=](u32 v, u64 found, u64 degree, Row& row) {
    row.set(count_at, v, found);
    row.set(local_at, v, degree < 2 ? 0.0 : quotient(found, pairs_of(degree)));
  };

  Pass pass;
  pass.launch = [=](Views& views) {
    views.count_subgraphs(views[counts], four_nodes, views[by_node]);
  };
  pass.decode = [=](const Found& found, Row& row) {
    const SubgraphCounts& all = found[counts];
    row.set(count, all.corners / 3);
    row.set(closed, quotient(all.corners, all.wedges));
    row.set(local, quotient(all.clustering.as_fixed_point(), found.plan.nodes));
    if (four_nodes) set_motifs(induced(all), row);
    const NodeTriangles* at = found.all(by_node);
    for (u32 v = 0; v < by_node.count; ++v) set_node(v, at[v].triangles, at[v].degree, row);
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    const reference::Triangles found(sample.graph);
    row.set(count, found.count);
    row.set(closed, found.transitivity);
    row.set(local, found.clustering);
    if (four_nodes) set_motifs(reference::four_node_motifs(sample.graph), row);
    for (u32 v = 0; v < by_node.count; ++v) set_node(v, found.at[v], found.degree[v], row);
  };
  return pass;
}

}  // namespace

Definition subgraph_statistics() {
  return {{&triangles, &transitivity, &clustering, &motifs, &motif_shares, &node_triangles,
           &node_clustering},
          plan};
}

}  // namespace nullnet
