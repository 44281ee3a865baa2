// The statistics of a study, and the passes that compute them.
#pragma once

#include <deque>

#include "host/engine/statistics/pass.hpp"
#include "nullnet/options.hpp"
#include "nullnet/study.hpp"

namespace nullnet {

class Selection {
 public:
  Selection() = default;
  /// Throws InputError for a name that is unknown or does not suit the graphs.
  Selection(const Request& request, const std::vector<CustomStatistic>& custom);

  /// Custom statistics come last.
  const ColumnList& columns() const { return columns_; }
  const std::vector<std::string>& notes() const { return notes_; }

  /// The width of a graph's row on the device, which starts with a RowHead.
  u32 cells() const { return cells_; }
  /// What a sample takes on the host, in cells and in values.
  double bytes_per_sample() const;
  /// What the totals of the statistics of pairs take.
  double bytes_of_sums() const;
  double seconds_per_node_and_edge() const;
  /// Whether measure_on_host has anything to do.
  bool uses_host() const;
  bool uses_weights() const;

  /// The network's values for the statistics of pairs, from its batch. Later samples' tails are
  /// counted against them.
  std::vector<Table<u32>> observe_pairs(Batch& network);

  /// A batch of no samples, with zeros for its sums.
  Batch empty_batch(u64 first) const;

  /// The sums of a batch that is being drawn, which stay on the device until it is complete.
  class DeviceSums {
   public:
    /// All zero.
    DeviceSums(const Selection& selection, Workspace& space);
    void download(Batch& batch);

   private:
    friend Selection;
    Device& device_;
    std::deque<Buffer> planes_;
    std::vector<PairTotals> totals_;
  };

  void launch(Views& views, const DeviceSums& sums) const;

  /// Sets the values of the batch's samples from `first` on, from their rows of cells.
  void decode(const std::vector<u64>& rows, const Plan& plan, Batch& batch, u64 first) const;
  void measure_on_host(const reference::Sample& sample, Batch& batch, u64 index) const;
  /// What launch and decode do, by the reference path.
  void by_reference(const reference::Sample& sample, Batch& batch, u64 index) const;

 private:
  struct Accumulated {
    Output output;
    std::size_t pass;
    Table<u32> ranks;  ///< As in PairTotals.
    Table<u32> observed;
  };

  void add_accumulated(Output output);

  ColumnList columns_;
  std::vector<std::string> notes_;
  std::vector<Pass> passes_;
  std::vector<Accumulated> accumulated_;
  u32 cells_ = 0;
};

}  // namespace nullnet
