#include "host/engine/worker.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "host/engine/pipeline.hpp"
#include "host/reference/reference.hpp"

namespace nullnet {
namespace {

constexpr u32 largest_batch = 1U << 20;
/// The most that one batch from a GPU should take on the host.
constexpr double gpu_batch_bytes = 0x1p27;

Batch empty_batch(const Job& job, u64 first) {
  Batch batch;
  batch.first = first;
  if (job.keep_graphs) batch.offsets = {0};
  return batch;
}

void append_graph(Batch& batch, Kind kind, const Edge* edges, std::size_t size) {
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
    return size_;
  }

  void reset() override {
    Worker::reset();
    space_.release();
    plan_ = nullptr;
  }

  /// A device that runs out of memory gets half the batch, down to one graph.
  Batch run(const Job& job, u64 first, u32 count) override {
    turn_to(job);
    // A lone sample that takes long shows its progress by the items of its launches.
    const bool long_launches = count == 1 && job.all_pairs_seconds() > 0.1;
    space_.items_per_team = long_launches ? std::optional(50U) : std::nullopt;
    Batch batch = empty_batch(job, first);
    while (batch.count < count) {
      const u32 size = std::min<u64>(count - batch.count, ceiling_);
      try {
        const auto began = std::chrono::steady_clock::now();
        append(job, size, batch);
        adapt(job, size, std::chrono::steady_clock::now() - began);
      } catch (const OutOfMemory&) {
        // Arrays left from larger batches may be all that is in the way.
        if (size == 1 && released_) throw;
        space_.release();
        released_ = size == 1;
        size_ = ceiling_ = std::max(1U, size / 2);
      }
    }
    return batch;
  }

 private:
  void turn_to(const Job& job) {
    if (std::exchange(plan_, &job.plan) == &job.plan) return;
    size_ = resident(job);
    ceiling_ = largest_batch;
  }

  void append(const Job& job, u32 count, Batch& batch) {
    const Plan& plan = job.plan;
    const Streams streams{job.seed, batch.first + batch.count, 0};
    space_.begin(count);
    const Cells rows = space_.new_cells(job.selection.cells());
    const Graphs graphs = generate(space_, plan, streams, rows);
    for (u32 step = 0; step < plan.steps.size(); ++step) {
      run_step(space_, plan, step, graphs, streams, rows);
    }
    job.selection.launch(space_, plan, graphs, streams, rows);

    const std::vector<u64> cells = space_.download(rows.first, rows.stride);
    job.selection.decode(cells, plan.nodes, batch.values);
    if (job.keep_graphs) {
      const std::vector<u32> sizes = space_.download(graphs.sizes, 1);
      std::vector<Edge> copy;
      if (limits_.is_gpu()) copy = space_.download(graphs.edges, graphs.capacity);
      const Edge* edges = limits_.is_gpu() ? copy.data() : graphs.edges;
      batch.edges.reserve(batch.edges.size() + u64{count} * graphs.capacity);
      for (u32 g = 0; g < count; ++g) {
        append_graph(batch, plan.kind, edges + u64{g} * graphs.capacity, sizes[g]);
      }
    }
    batch.count += count;
    released_ = false;
  }

  /// A CPU wants a batch that stays in its cache, and a GPU one of many waves. Both want to
  /// report often, and neither to make large batches on the host.
  void adapt(const Job& job, u32 size, std::chrono::duration<double> took) {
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
  bool released_ = false;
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
      job.selection.by_reference(sample, batch.values);
      const std::vector<Edge>& edges = sample.graph.edges;
      if (job.keep_graphs) append_graph(batch, job.plan.kind, edges.data(), edges.size());
    }
    reference::watch(nullptr);
    return batch;
  }

 private:
  Stop stop_;
};

}  // namespace

double Job::bytes_per_sample() const {
  return 1.0 + selection.bytes_per_row() + (keep_graphs ? plan.typical_edges * sizeof(Edge) : 0);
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
  return 5e-9 * attempts_per_edge * plan.typical_edges + all_pairs_seconds();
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

std::unique_ptr<Worker> device_worker(std::unique_ptr<Device> device) {
  return std::make_unique<DeviceWorker>(std::move(device));
}

std::unique_ptr<Worker> reference_worker() { return std::make_unique<ReferenceWorker>(); }

}  // namespace nullnet
