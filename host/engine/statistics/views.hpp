// The forms of a batch that statistics read. Each is built when first asked for, and then shared.
#pragma once

#include <optional>
#include <span>

#include "host/engine/pipeline/pipeline.hpp"
#include "kernels/core/pair_totals.hpp"
#include "kernels/core/random.hpp"
#include "kernels/measure/sum_subgraphs.hpp"

namespace nullnet {

/// A pass's handle to one of a study's statistics. It is false if that was not asked for.
struct Output {
  u32 statistic = none;

  explicit operator bool() const { return statistic != none; }
};

/// A pass's handle to `count` structs in each graph's row of cells.
template <class T>
struct Record {
  u32 offset = 0;
  u32 count = 0;
};

inline constexpr Record<RowHead> row_head{0, 1};

class Views {
 public:
  Views(Workspace& space, const Plan& plan, Graphs graphs, Streams streams, Cells faults);

  /// A record's cells, which are false if it is empty.
  template <class T>
  Cells operator[](Record<T> record) const {
    return record.count == 0 ? Cells{} : faults + record.offset;
  }
  /// The totals of a statistic of pairs.
  PairTotals operator[](Output output) const { return totals[output.statistic]; }

  BatchDegrees degrees();

  /// The graphs themselves, unless they are directed.
  Graphs undirected();
  BatchDegrees undirected_degrees();
  BatchRows undirected_rows();
  /// Both are undirected_rows(), unless the graphs are directed.
  BatchRows out_rows();
  BatchRows in_rows();
  /// Of undirected(), with the links' directions if the graphs have them. Without `below`, rows
  /// may lack the neighbours below their node.
  BatchRankedRows ranked_rows(bool below = true);

  /// Fills a SubgraphCounts for each graph and, if given, a NodeTriangles for each node.
  void count_subgraphs(Cells counts, bool four_nodes = false, Cells by_node = {});

  /// Fills a DegreeSums for each graph and, if given, a correlation profile of bins * bins counts.
  void mix_degrees(Cells sums, Cells profile = {}, u32 bins = 0);

  Workspace& space;
  const Plan& plan;
  Graphs graphs;
  /// Null if the job carries none. Graph g's weight for slot e is at [g * graphs.capacity + e].
  const double* weights = nullptr;
  Streams streams;
  Cells faults;  ///< The rows of cells, which start with a RowHead.
  std::span<const PairTotals> totals;

 private:
  BatchRows new_rows(u32 entries);
  BatchDegrees count_degrees(std::optional<BatchDegrees>& degrees, Graphs of);
  BatchRows build_rows(std::optional<BatchRows>& rows, bool forward, bool backward);

  std::optional<BatchDegrees> degrees_, undirected_degrees_;
  std::optional<Graphs> undirected_;
  u8* links_ = nullptr;
  std::optional<BatchRows> undirected_rows_, out_rows_, in_rows_;
  std::optional<BatchRankedRows> ranked_rows_;
  bool ranked_below_ = false;
};

}  // namespace nullnet
