// A loop over all rows of a graph, for kernels that make it many times. It does what for_rows does
// (crew.hpp), but a wide team first sorts the rows by length. A warp's lanes then finish their
// short rows together, and the warps take the long rows in turn. One lane alone needs no order.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/crew.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

class RowOrder {
 public:
  NN_INLINE RowOrder(Arena& arena, u32 nodes)
      : nodes_(nodes),
        order_(arena.large<u32>(arena.lanes() == 1 ? 0 : nodes)),
        ends_(arena.fast<u32>(classes)) {}

  /// A counting sort, longest first. Starts and ends with a barrier.
  template <class Team>
  NN_INLINE void sort(Team& team, Rows rows) const {
    if constexpr (!Team::solo) {
      const auto end_of = [&](u32 v) {
        return &ends_[long_row - lesser(rows.degree(v), long_row)];
      };
      team.sync();
      fill(team, ends_, classes, 0);
      team.sync();
      for (u32 v : each(team, nodes_)) team.add(end_of(v), 1U);
      team.sync();
      prefix_sums(team, ends_, classes);
      for (u32 v : each(team, nodes_)) order_[team.add(end_of(v), 1U)] = v;
      team.sync();
    }
  }

  /// Calls visit(crew, v) for each node. No barrier follows.
  template <class Team, class Visit>
  NN_INLINE void for_rows(Team& team, Visit visit) const {
    if constexpr (Team::solo) {
      for (u32 v = 0; v < nodes_; ++v) visit(LaneCrew{}, v);
    } else {
      const u32 long_rows = ends_[0];
      // The first warps get the longest of the short rows, so the last take the long rows first.
      const u32 warps = team.size() / warp_lanes;
      for (u32 i = warps - 1 - team.lane() / warp_lanes; i < long_rows; i += warps) {
        visit(WarpCrew<Team>{team}, order_[i]);
      }
      for (u32 i : each(team, long_rows, nodes_)) visit(LaneCrew{}, order_[i]);
    }
  }

 private:
  static constexpr u32 long_row = 63;
  static constexpr u32 classes = long_row + 1;

  u32 nodes_;
  u32* order_;
  u32* ends_;  ///< Where the rows of each length end in the order.
};

}  // namespace nullnet
