// Some chains of one step, run side by side and read after 0, 1, 2, 3, 4, 6, 8, 12, ... sweeps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "host/engine/pilot/parts.hpp"
#include "host/engine/pipeline/workspace.hpp"
#include "kernels/rewire/overlap.hpp"
#include "nullnet/result.hpp"

namespace nullnet {

class ChainTrial {
 public:
  /// Sums over a whole graph. The first three are probes.
  enum Sum : u32 { overlap, degree_product, triangles, edges, assortativity, sum_count };

  /// Takes over the workspace, and starts from the graphs that the plan's earlier steps give.
  /// Only chains that all start from one graph can have `parts`.
  ChainTrial(Workspace& space, const Plan& plan, u32 step, Streams streams, u32 chains,
             EdgeParts parts);

  u32 sweeps() const { return sweeps_.back(); }
  u32 next_sweeps() const { return sweeps() + std::max(1U, std::bit_floor(sweeps()) / 2); }
  /// Runs to next_sweeps(), and reads the chains.
  void advance();

  /// The sweeps that the slowest probe needs; see settling_time. Needs two calls of advance().
  double sweeps_needed() const;
  /// Whether some node, or the nodes of some degree class, still have most of their start edges.
  bool has_sluggish_nodes() const;
  /// A part is quiet if it has lost too few edges for a test, and at most half of those in the
  /// first quarter of the time. It may be fixed, or slow. Both need four calls of advance().
  bool has_quiet_parts() const;
  /// Whether a part has lost too few edges for a test.
  bool has_hardly_moved(u32 part) const;
  /// Whether a part is quiet, though it has lost an edge.
  bool starts_to_move(u32 part) const;
  bool has_moved() const { return made_.accepted + made_.detours > 0; }

  /// What a sweep of one chain costs, in attempts of the plain chain.
  double sweep_cost() const;
  /// In each chain, at the last reading.
  const std::vector<double>& latest(Sum sum) const { return readings_.back().sums[sum]; }
  /// Beyond a million edges the other probes are very sharp, and this one would need more memory
  /// than the job itself.
  bool counts_triangles() const { return graphs_.capacity <= 1U << 20; }
  Paces paces() const { return paces_of(space_.download(is_kept_, graphs_.capacity), chains_); }
  /// The acceptance, overlap and trace.
  Mixing report() const;

 private:
  struct Reading {
    std::array<std::vector<double>, sum_count> sums;
    std::vector<u32> counts;  ///< For each followed place of the layout, one for each chain.
  };

  void read();
  void choose_followed(const std::vector<u32>& counts);
  /// Over all chains, of followed_[index].
  double total(const Reading& reading, std::size_t index) const;
  double lost(const Reading& reading, std::size_t index) const {
    return total(readings_.front(), index) - total(reading, index);
  }
  bool is_quiet(std::size_t index) const;
  /// The index of the first followed place from this one on.
  std::size_t first_followed(u32 place) const;

  Workspace& space_;
  const Plan& plan_;
  u32 step_;
  Streams streams_;
  u32 chains_;
  OverlapLayout layout_;
  u32 parts_per_edge_;
  u32 pooled_parts_;
  std::shared_ptr<const std::vector<u32>> parts_;
  Cells heads_{};
  Graphs graphs_{};
  Graphs start_{};
  Cells moves_{};
  u8* is_kept_ = nullptr;
  MoveCounts made_{};
  std::vector<u32> followed_;
  std::vector<u32> sweeps_{0};
  std::vector<Reading> readings_;
};

}  // namespace nullnet
