// Weighted clustering, and the balance of signed triangles.
#include "kernels/measure/weighted_triangles.hpp"

#include "host/engine/statistics/pass.hpp"
#include "host/reference/weighted.hpp"

namespace nullnet {
namespace {

const Statistic onnela{.name = "weighted.clustering",
                       .group = "weighted.clustering",
                       .title = "mean weighted clustering",
                       .summary = "Onnela's mean clustering, or for arcs Fagiolo's",
                       .needs = {.one_side = true, .weights = true}};
const Statistic barrat{.name = "weighted.barrat",
                       .group = "weighted.barrat",
                       .title = "Barrat's mean clustering",
                       .needs = {.one_side = true, .weights = true}};
const Statistic triangles{.name = "signed.triangles",
                          .title = "signed triangles",
                          .summary = "the triangles with each number of negative edges",
                          .element = Element::count,
                          .axis = Axis::classes,
                          .needs = {.one_side = true, .signs = true},
                          .keys = {{"0", "+ + +"}, {"1", "+ + -"}, {"2", "+ - -"}, {"3", "- - -"}},
                          .key_title = "negative edges"};
const Statistic balance{.name = "signed.balance",
                        .group = "signed.balance",
                        .title = "share of balanced triangles",
                        .summary = "the share of triangles with an even number of negative edges",
                        .needs = {.one_side = true, .signs = true},
                        .undefined_when = "there is no triangle"};

Pass plan(Planning& planning) {
  const Output geometric = planning.output(onnela);
  const Output arithmetic = planning.output(barrat);
  const Output classes = planning.output(triangles);
  const Output balanced = planning.output(balance);
  const bool signs = classes || balanced;
  const auto sums = planning.record<TriangleWeights>();
  const auto set_signs = [=](Row& row, const u64* counts) {
    for (u32 k = 0; k < 4; ++k) row.set(classes, k, counts[k]);
    const u64 even = counts[0] + counts[2];
    row.set(balanced, quotient(even, even + counts[1] + counts[3]));
  };

  Pass pass;
  pass.launch = [=](Views& views) {
    views.space.launch(WeighTriangles{views.graphs, views.weights, views.degrees(),
                                      views.ranked_rows(false), bool(geometric), bool(arithmetic),
                                      signs, views[sums]});
  };
  pass.decode = [=](const Found& found, Row& row) {
    const double all = TriangleWeights::one * found.plan.nodes;
    row.set(geometric, quotient(real(found[sums].onnela.value()), all));
    row.set(arithmetic, quotient(real(found[sums].barrat.value()), all));
    set_signs(row, found[sums].by_negatives);
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    if (geometric) row.set(geometric, reference::onnela_clustering(sample.graph, sample.weights));
    if (arithmetic) row.set(arithmetic, reference::barrat_clustering(sample.graph, sample.weights));
    if (signs) set_signs(row, reference::signed_triangles(sample.graph, sample.weights).data());
  };
  return pass;
}

}  // namespace

Definition weighted_triangle_statistics() { return {{&onnela, &barrat}, plan}; }
Definition signed_statistics() { return {{&triangles, &balance}, plan}; }

}  // namespace nullnet
