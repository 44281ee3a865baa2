#include "host/engine/worker.hpp"

#include <algorithm>
#include <chrono>
#include <span>
#include <utility>

#include "host/engine/pipeline/pipeline.hpp"
#include "host/reference/reference.hpp"

namespace nullnet {
namespace {

constexpr u32 largest_batch = 1U << 20;
/// The most that one batch from a GPU should take on the host.
constexpr double gpu_batch_bytes = 0x1p27;

Batch empty_batch(const Job& job, u64 first) {
  Batch batch = job.selection.empty_batch(first);
  if (job.keep_graphs) batch.offsets = {0};
  return batch;
}

/// `weights` may be null.
void append_graph(Batch& batch, Kind kind, const Edge* edges, const double* weights,
                  std::size_t size) {
  if (weights != nullptr) batch.weights.insert(batch.weights.end(), weights, weights + size);
  const std::size_t start = batch.edges.size();
  batch.edges.insert(batch.edges.end(), edges, edges + size);
  for (std::size_t e = start; kind == Kind::undirected && e < start + size; ++e) {
    const auto [u, v] = batch.edges[e];
    batch.edges[e] = {lesser(u, v), greater(u, v)};
  }
  batch.offsets.push_back(batch.edges.size());
}

class DeviceWorker final : public Worker {
 public:
  explicit DeviceWorker(std::unique_ptr<Device> device) : space_(std::move(device)) {}

  std::string name() const override { return name_; }
  Stop& stop() override { return space_.device().stop; }

  bool has_watchdog() const override { return limits_.watchdog; }
  LaunchProgress progress() override { return space_.device().progress(); }
  u32 resident(const Job& job) override { return resident_samples(limits_, job); }

  u32 batch_size(const Job& job) override {
    turn_to(job);
    // Sums of pairs take about a nanosecond a byte to clear, fetch and add up, whatever the batch.
    const double worthwhile = 8e-9 * job.selection.bytes_of_sums() / (sample_seconds_ + 1e-9);
    return std::max<u32>(size_, std::min({worthwhile, gpu_batch_bytes / job.bytes_per_sample(),
                                          1.0 * largest_batch}));
  }

  void reset() override {
    Worker::reset();
    space_.release();
    plan_ = nullptr;
  }

  /// A device that runs out of memory starts again with half as many graphs at a time, down to one.
  /// Its sums start again too, so no sample counts twice.
  Batch run(const Job& job, u64 first, u32 count) override {
    turn_to(job);
    // A lone sample that takes long shows its progress by the items of its launches.
    const bool long_launches = count == 1 && job.all_pairs_seconds() > 0.1;
    space_.items_per_team = long_launches ? std::optional(50U) : std::nullopt;
    for (bool released = false;;) {
      u32 size = std::min(count, ceiling_);
      try {
        Batch batch = empty_batch(job, first);
        Selection::DeviceSums sums(job.selection, space_);
        while (batch.count < count) {
          // A batch with sums is longer than suits the device, and goes through it in parts.
          const u32 part = batch.sums.empty() ? ceiling_ : std::max(size_, 4 * limits_.processors);
          size = std::min<u64>({count - batch.count, part, ceiling_});
          const auto began = std::chrono::steady_clock::now();
          append(job, size, sums, batch);
          adapt(job, size, std::chrono::steady_clock::now() - began);
        }
        sums.download(batch);
        return batch;
      } catch (const OutOfMemory&) {
        // Arrays left from larger batches may be all that is in the way.
        if (size == 1 && released) throw;
        released = size == 1;
        space_.release();
        size_ = ceiling_ = std::max(1U, size / 2);
      }
    }
  }

 private:
  void turn_to(const Job& job) {
    if (std::exchange(plan_, &job.plan) == &job.plan) return;
    size_ = resident(job);
    ceiling_ = largest_batch;
    sample_seconds_ = job.core_seconds({});
  }

  void append(const Job& job, u32 count, const Selection::DeviceSums& sums, Batch& batch) {
    const Plan& plan = job.plan;
    const Streams streams{job.seed, batch.first + batch.count, 0};
    space_.begin(count);
    const Cells rows = space_.new_cells(job.selection.cells());
    const Drawn drawn = draw_samples(space_, plan, streams, rows, job.carries_weights());
    Views views(space_, plan, drawn.graphs, streams, rows);
    views.weights = drawn.weights;
    job.selection.launch(views, sums);
    job.selection.decode(space_.download(rows.first, rows.stride), plan, batch, batch.count);
    if (job.keep_graphs || job.selection.uses_host()) take_graphs(job, views, batch);
    batch.count += count;
  }

  /// An array of the batch where the host can read it: in place, or from a GPU in `copy`.
  template <class T>
  const T* on_host(const T* array, std::size_t length, std::vector<T>& copy) {
    if (array == nullptr || !limits_.is_gpu()) return array;
    copy = space_.download(array, length);
    return copy.data();
  }

  /// Brings the graphs to the host, for the batch and for the statistics that run there. Meanwhile
  /// a GPU goes on with its other worker's batch.
  void take_graphs(const Job& job, const Views& views, Batch& batch) {
    const Plan& plan = job.plan;
    const Graphs graphs = views.graphs;
    const std::vector<u32> sizes = space_.download(graphs.sizes, 1);
    std::vector<Edge> edge_copy;
    std::vector<double> weight_copy;
    const Edge* edges = on_host(graphs.edges, graphs.capacity, edge_copy);
    const double* all_weights = on_host(views.weights, graphs.capacity, weight_copy);
    if (job.keep_graphs && batch.edges.empty()) batch.edges.reserve(sizes.size() * graphs.capacity);
    for (u32 g = 0; g < sizes.size(); ++g, edges += graphs.capacity) {
      const double* weights =
          all_weights != nullptr ? all_weights + u64{g} * graphs.capacity : nullptr;
      if (job.keep_graphs) append_graph(batch, plan.kind, edges, weights, sizes[g]);
      if (!job.selection.uses_host()) continue;
      reference::Sample sample{
          .graph = {plan.kind, plan.nodes, plan.left, {edges, edges + sizes[g]}},
          .streams = {job.seed, batch.first + batch.count + g, statistics_stage},
          .is_network = plan.is_network};
      if (weights != nullptr) sample.weights.assign(weights, weights + sizes[g]);
      job.selection.measure_on_host(sample, batch, batch.count + g);
      if (stop().requested()) throw Stopped{};
    }
  }

  /// A CPU wants a batch that stays in its cache, and a GPU one of many waves. Both want to
  /// report often, and neither to make large batches on the host.
  void adapt(const Job& job, u32 size, std::chrono::duration<double> took) {
    sample_seconds_ = took.count() / size;
    const double seconds = limits_.is_gpu() ? 0.5 : 0.02;
    const double memory = limits_.is_gpu() ? 0.5 * static_cast<double>(limits_.memory) : 0x1p20;
    const double host_memory = limits_.is_gpu() ? gpu_batch_bytes : 0x1p20;
    const double wanted = std::min({4.0 * std::max(size, size_),
                                    std::max<double>(resident(job), size * seconds / took.count()),
                                    size * memory / static_cast<double>(space_.footprint()),
                                    host_memory / job.bytes_per_sample()});
    size_ = static_cast<u32>(std::clamp<double>(wanted, 1, ceiling_));
  }

  Workspace space_;
  Limits limits_ = space_.device().limits();
  std::string name_ = space_.device().name();
  const Plan* plan_ = nullptr;
  u32 size_ = 1;
  u32 ceiling_ = largest_batch;
  double sample_seconds_ = 1;
};

class ReferenceWorker final : public Worker {
 public:
  std::string name() const override { return "reference"; }
  Stop& stop() override { return stop_; }

  Batch run(const Job& job, u64 first, u32 count) override {
    Batch batch = empty_batch(job, first);
    reference::watch(&stop_);
    for (; batch.count < count; ++batch.count) {
      const reference::Sample sample = reference::draw(job.plan, job.seed, first + batch.count);
      job.selection.by_reference(sample, batch, batch.count);
      job.selection.measure_on_host(sample, batch, batch.count);
      const std::vector<Edge>& edges = sample.graph.edges;
      const double* weights = sample.weights.empty() ? nullptr : sample.weights.data();
      if (job.keep_graphs) append_graph(batch, job.plan.kind, edges.data(), weights, edges.size());
    }
    reference::watch(nullptr);
    return batch;
  }

 private:
  Stop stop_;
};

}  // namespace

double Job::bytes_per_sample() const {
  const double edge_bytes = sizeof(Edge) + (plan.weighting.network != nullptr ? sizeof(double) : 0);
  return 1.0 + selection.bytes_per_sample() + (keep_graphs ? plan.typical_edges * edge_bytes : 0);
}

double Job::all_pairs_seconds() const {
  return selection.seconds_per_node_and_edge() * plan.nodes * plan.typical_edges;
}

double Job::core_seconds(std::optional<u32> sweeps) const {
  constexpr u32 usual_sweeps = 20;
  double attempts_per_edge = 1;
  for (const Step& step : plan.steps) {
    const auto* chain = std::get_if<ChainStep>(&step);
    if (chain == nullptr) {
      attempts_per_edge += usual_sweeps;
      continue;
    }
    // A chain has no sweeps until the pilot has run. Rules make attempts dearer.
    const bool ruled = chain->needs_rules();
    attempts_per_edge +=
        (ruled ? 50.0 : 1.0) * (chain->sweeps > 0 ? chain->sweeps : sweeps.value_or(usual_sweeps));
  }
  if (carries_weights())
    attempts_per_edge += 1.0 * Annealing::temperatures * plan.weighting.annealing.sweeps;
  const auto* series = std::get_if<RandomSeries>(&plan.source);
  const double products = series != nullptr ? 1.0 * pairs_of(plan.nodes) * series->length : 0;
  return 3e-10 * products + 5e-9 * attempts_per_edge * plan.typical_edges + all_pairs_seconds();
}

u32 resident_samples(const Limits& limits, const Job& job) {
  if (!limits.is_gpu()) return 1;
  // The narrowest team is a warp.
  const double teams = limits.processors * std::min(limits.teams_per_processor,
                                                    limits.lanes_per_processor / warp_lanes);
  // A guess at a graph with its rows and views. If it is too low, batches are halved until they
  // fit.
  const double device_bytes =
      64 * (job.plan.typical_edges + job.plan.nodes) + job.bytes_per_sample();
  return static_cast<u32>(
      std::max(1.0, std::min({teams, 0.5 * static_cast<double>(limits.memory) / device_bytes,
                              gpu_batch_bytes / job.bytes_per_sample()})));
}

bool same_graphs(const Batch& one, const Batch& other) {
  // By their bits, since a missing weight is a NaN.
  return one.offsets == other.offsets && one.edges == other.edges &&
         std::ranges::equal(std::as_bytes(std::span(one.weights)),
                            std::as_bytes(std::span(other.weights)));
}

std::unique_ptr<Worker> device_worker(std::unique_ptr<Device> device) {
  return std::make_unique<DeviceWorker>(std::move(device));
}

std::unique_ptr<Worker> reference_worker() { return std::make_unique<ReferenceWorker>(); }

}  // namespace nullnet
