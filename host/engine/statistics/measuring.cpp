// Runs a selection's passes on a batch: on a device, on the host, or by the reference path.
#include "host/engine/pipeline/pipeline.hpp"
#include "host/engine/statistics/selection.hpp"

namespace nullnet {

Batch Selection::empty_batch(u64 first) const {
  Batch batch;
  batch.first = first;
  batch.values = columns_.arrays(0);
  if (!accumulated_.empty()) batch.sums.resize(columns_.statistics.size());
  for (const Accumulated& one : accumulated_) {
    const Statistic& statistic = columns_.statistics[one.output.statistic];
    Sums& sums = batch.sums[one.output.statistic];
    sums.reaching.resize(statistic.size());
    if (statistic.indicator) continue;
    sums.exceeding.resize(statistic.size());
    sums.sum.resize(statistic.size());
    sums.squares.resize(statistic.size());
  }
  return batch;
}

std::vector<Table<u32>> Selection::observe_pairs(Batch& network) {
  std::vector<Table<u32>> observed(columns_.statistics.size());
  for (Accumulated& one : accumulated_) {
    const u32 s = one.output.statistic;
    Sums& sums = network.sums[s];
    if (columns_.statistics[s].indicator) {
      observed[s] = table_of(std::move(sums.reaching));
    } else {
      one.observed = observed[s] = table_of(std::vector<u32>(sums.sum.begin(), sums.sum.end()));
    }
  }
  return observed;
}

Selection::DeviceSums::DeviceSums(const Selection& selection, Workspace& space)
    : device_(space.device()) {
  if (!selection.accumulated_.empty()) totals_.resize(selection.columns_.statistics.size());
  for (const Accumulated& one : selection.accumulated_) {
    const Statistic& statistic = selection.columns_.statistics[one.output.statistic];
    const auto zeros = [&]<class T>(T*& plane) {
      const std::size_t bytes = std::max<std::size_t>(statistic.size(), 1) * sizeof(T);
      plane = static_cast<T*>(planes_.emplace_back(device_).reserve(bytes));
      device_.zero(plane, bytes);
    };
    PairTotals& totals = totals_[one.output.statistic];
    totals.rank = space.constant(one.ranks);
    totals.sources = statistic.pairs.sources.size();
    totals.targets = statistic.pairs.targets.size();
    totals.ordered = statistic.pairs.ordered;
    totals.observed = space.constant(one.observed);
    zeros(totals.reaching);
    if (statistic.indicator) continue;
    zeros(totals.exceeding);
    zeros(totals.sum);
    zeros(totals.squares);
  }
}

void Selection::DeviceSums::download(Batch& batch) {
  const auto copy = [&]<class T>(std::vector<T>& to, const T* from) {
    if (!to.empty()) device_.download(to.data(), from, to.size() * sizeof(T));
  };
  for (std::size_t s = 0; s < totals_.size(); ++s) {
    if (totals_[s].rank == nullptr) continue;
    Sums& sums = batch.sums[s];
    sums.samples = batch.count;
    copy(sums.reaching, totals_[s].reaching);
    copy(sums.exceeding, totals_[s].exceeding);
    copy(sums.sum, totals_[s].sum);
    copy(sums.squares, totals_[s].squares);
  }
}

void Selection::launch(Views& views, const DeviceSums& sums) const {
  views.streams.stage = statistics_stage;
  views.totals = sums.totals_;
  for (const Pass& pass : passes_) {
    if (pass.launch) pass.launch(views);
  }
}

void Selection::decode(const std::vector<u64>& rows, const Plan& plan, Batch& batch,
                       u64 first) const {
  const std::size_t count = rows.size() / cells_;
  for (Array& array : batch.values) array.resize(first + count);
  for (std::size_t g = 0; g < count; ++g) {
    const Found found{&rows[g * cells_], plan};
    raise(found[row_head].fault);
    Row row(batch.values, first + g);
    for (const Pass& pass : passes_) {
      if (pass.decode) pass.decode(found, row);
    }
  }
}

void Selection::measure_on_host(const reference::Sample& sample, Batch& batch, u64 index) const {
  Row row(batch.values, index);
  for (const Pass& pass : passes_) {
    if (pass.on_host) pass.on_host(sample, row);
  }
}

void Selection::by_reference(const reference::Sample& sample, Batch& batch, u64 index) const {
  for (Array& array : batch.values) array.resize(index + 1);
  Row row(batch.values, index);
  for (const Pass& pass : passes_) {
    if (pass.reference) pass.reference(sample, row);
  }
  for (const Accumulated& one : accumulated_) {
    const Statistic& statistic = columns_.statistics[one.output.statistic];
    const auto value_of = passes_[one.pass].reference_pairs(sample);
    Sums& sums = batch.sums[one.output.statistic];
    ++sums.samples;
    for (u64 i = 0; i < sums.reaching.size(); ++i) {
      const u32 value = value_of(statistic.pairs[i]);
      const u32 observed = one.observed ? (*one.observed)[i] : 0;
      sums.reaching[i] += value >= std::max(observed, 1U);
      if (statistic.indicator) continue;
      sums.exceeding[i] += value > observed;
      sums.sum[i] += value;
      sums.squares[i] += u64{value} * value;
    }
  }
}

}  // namespace nullnet
