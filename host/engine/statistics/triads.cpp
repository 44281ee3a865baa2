// The census of connected triads in a directed graph.
#include "kernels/measure/triads.hpp"

#include <array>

#include "host/engine/statistics/pass.hpp"

namespace nullnet {
namespace {

/// Holland and Leinhardt's name, a plain one, and mfinder's id, which is the adjacency matrix.
Key triad(const char* name, const std::string& plain, u32 id) {
  return {
      .name = name, .label = plain + " (id " + std::to_string(id) + ")", .motif = {3, id, true}};
}

const Statistic triads{.name = "triads",
                       .title = "directed triads",
                       .summary = "the census of connected directed triads",
                       .element = Element::count,
                       .axis = Axis::classes,
                       .needs = {.arcs = true},
                       .significance = Significance::z,
                       .keys = {
                           triad("021D", "fan-out", 6),
                           triad("021U", "fan-in", 36),
                           triad("021C", "chain", 12),
                           triad("111D", "arc into a mutual pair", 74),
                           triad("111U", "arc out of a mutual pair", 14),
                           triad("030T", "feed-forward loop", 38),
                           triad("030C", "three-cycle", 98),
                           triad("201", "mutual chain", 78),
                           triad("120D", "regulated mutual pair", 108),
                           triad("120U", "regulating mutual pair", 46),
                           triad("120C", "cycle with a mutual pair", 102),
                           triad("210", "semi-clique", 110),
                           triad("300", "clique", 238),
                       }};

/// An open triad is a pair of links at a node that is not the corner of a triangle.
std::array<u64, 13> census(const TriadCounts& found) {
  const auto [t030T, t030C, t120D, t120U, t120C, t210, t300] = found.closed;
  return {found.out_out - t030T - t120D,
          found.in_in - t030T - t120U,
          found.out_in - t030T - 3 * t030C - t120C,
          found.mutual_in - 2 * t120D - t120C - t210,
          found.mutual_out - 2 * t120U - t120C - t210,
          t030T,
          t030C,
          found.mutual_mutual - t210 - 3 * t300,
          t120D,
          t120U,
          t120C,
          t210,
          t300};
}

Pass plan(Planning& planning) {
  const Output output = planning.output(triads);
  const auto counts = planning.record<TriadCounts>();
  const auto set = [=](const std::array<u64, 13>& found, Row& row) {
    for (u32 i = 0; i < found.size(); ++i) row.set(output, i, found[i]);
  };
  Pass pass;
  pass.launch = [=](Views& views) {
    views.space.launch_in_parts(CountTriads{views.ranked_rows(), {}, views[counts]},
                                views.graphs.nodes / 64);
  };
  pass.decode = [=](const Found& found, Row& row) { set(census(found[counts]), row); };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    set(reference::triad_census(sample.graph), row);
  };
  return pass;
}

}  // namespace

Definition triad_statistics() { return {{&triads}, plan}; }

}  // namespace nullnet
