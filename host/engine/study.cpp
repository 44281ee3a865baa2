#include "nullnet/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "host/engine/engine.hpp"
#include "host/engine/pilot.hpp"
#include "nullnet/catalog.hpp"
#include "nullnet/read.hpp"

namespace nullnet {
namespace {

/// Below 2^53, so that it survives any program that reads JSON numbers as doubles.
u64 random_seed() {
  std::random_device entropy;
  return (u64{entropy()} << 32 | entropy()) >> 11;
}

Ensemble shape_of(const Plan& plan) {
  Ensemble ensemble;
  ensemble.kind = plan.kind;
  ensemble.nodes = plan.nodes;
  ensemble.left = plan.left;
  return ensemble;
}

}  // namespace

Study::Engine::Engine(Question question, Options settings, const Chooser& choose)
    : options(std::move(settings)),
      seed(options.seed ? *options.seed : random_seed()),
      network_given_(question.network.has_value()) {
  if (options.samples == 0 || options.samples > max_samples) {
    throw InputError("the number of samples must be from 1 to 2^48");
  }
  if (options.sweeps > 1U << 24) throw InputError("the number of sweeps must be 2^24 or less");
  outline.network = std::move(question.network);
  if (!outline.network && !question.models.empty()) {
    // A model that starts from a file makes that file the network, so that its labels are kept.
    const std::string file = start_file(question.models.front());
    if (!file.empty()) outline.network = read_network(file);
  }
  if (outline.network) {
    if (outline.network->graph.nodes == 0) throw InputError("the network has no nodes");
    check_network(*outline.network);
    network_plan_ = plan_of(outline.network->graph);
  } else if (question.observe || question.models.empty()) {
    throw InputError("there is nothing to study: give a network or a model");
  }

  {
    Workspace setup(open_all_cores(options));
    supervise({options, "pilot"}, setup.device().stop, [&] {
      plan_models(question.models, setup);
      select_statistics(question.observe);
      hardware_ = choose(options, effort(question.observe));
      for (std::size_t i = 0; i < models.size(); ++i) {
        Ensemble& ensemble = outline.ensembles[i];
        ensemble.mixing = run_pilot(setup, models[i].plan, keys[i], options.sweeps, ensemble.notes);
      }
    });
  }
  if (options.backend == Backend::automatic && hardware_.backend == "cuda") cross_check();
  outline.backend_note = hardware_.note;
  for (Ensemble& ensemble : outline.ensembles) ensemble.backend = hardware_.backend;
  if (question.observe) observe_network();
}

void Study::Engine::plan_models(const std::vector<std::string>& texts, Workspace& setup) {
  for (const std::string& text : texts) {
    const Model& model = models.emplace_back(
        plan_model(text, {outline.network ? &*outline.network : nullptr, setup}));
    // A network that only another model's file brought counts for nothing, unless it is used.
    const Network* basis = network_given_ || model.sized_from_network ? &*outline.network : nullptr;
    keys.push_back(stream_key(seed, model.digest, model.start ? model.start.get() : basis));
    Ensemble& ensemble = outline.ensembles.emplace_back(shape_of(model.plan));
    ensemble.model = text;
    if (model.start && (!outline.network || model.start->labels != outline.network->labels)) {
      ensemble.labels = model.start->labels;
    }
    ensemble.seed = seed;
    ensemble.law_mean_degree = model.law_mean_degree;
    ensemble.notes = model.notes;
  }
}

void Study::Engine::select_statistics(bool observe) {
  Request request;
  request.names = options.stats;
  request.network = outline.network ? &outline.network->graph : nullptr;
  if (outline.network) request.labels = [this] { return node_names(*outline.network); };
  request.compared = observe && !models.empty();
  if (observe) request.include(network_plan_);
  for (std::size_t i = 0; i < models.size(); ++i) {
    const Plan& plan = models[i].plan;
    if (observe && plan.kind != network_plan_.kind) {
      throw InputError(fmt::format("'{}' makes {} graphs, but the network is {}",
                                   outline.ensembles[i].model, name_of(plan.kind),
                                   name_of(network_plan_.kind)));
    }
    request.include(plan);
    if (!models[i].keeps_nodes) request.labels = nullptr;
  }
  selection = Selection(request, options.custom);
  outline.columns = selection.columns();
}

Effort Study::Engine::effort(bool observe) const {
  Effort effort;
  const auto add = [&](const Plan& plan, double samples) {
    double attempts = plan.typical_edges;
    for (const Step& step : plan.steps) {
      // The pilot has yet to run; ruled chains take dearer attempts, and more of them.
      const auto* chain = std::get_if<ChainStep>(&step);
      const double sweeps = chain != nullptr ? options.sweeps.value_or(20) : 20;
      const bool ruled = chain != nullptr && chain->rule > ChainStep::Rule::connected;
      attempts += plan.typical_edges * sweeps * (ruled ? 50 : 1);
    }
    const double all_pairs =
        selection.seconds_per_node_and_edge() * plan.nodes * plan.typical_edges;
    effort.core_seconds += samples * (5e-9 * attempts + all_pairs);
    effort.independent_items +=
        samples * (all_pairs > 5e-9 * attempts ? plan.nodes / 512.0 + 1 : 1);
  };
  if (observe) add(network_plan_, 1);
  for (const Model& model : models) add(model.plan, static_cast<double>(options.samples));
  return effort;
}

/// A GPU that nobody asked for has to earn its place: it must open, and give the CPU's bits for a
/// first sample of each ensemble. A lone measurement would only be done twice.
void Study::Engine::cross_check() {
  const auto first_samples = [&] {
    std::vector<std::pair<std::vector<Edge>, std::vector<u64>>> samples;
    workers_ = hardware_.open(1);
    for (const Model& model : models) {
      draw({model.plan, selection, seed, true}, 0, 1, "pilot", [&](Batch& batch) {
        auto& bits = samples.emplace_back(std::move(batch.edges), std::vector<u64>()).second;
        for (Value value : batch.values)
          bits.push_back(value == value ? bits_of(double(value)) : 0);
      });
    }
    workers_.clear();
    return samples;
  };
  const Hardware gpu = std::exchange(hardware_, cpu_hardware(options, ""));
  const auto expected = first_samples();
  hardware_ = gpu;
  std::string failure;
  try {
    if (first_samples() != expected) failure = "its first sample differs from the CPU's";
  } catch (const Error& error) {
    failure = error.what();
  }
  if (failure.empty()) return;
  workers_.clear();
  hardware_ = cpu_hardware(
      options, fmt::format("because the GPU failed a check ({}); see nullnet verify", failure));
}

void Study::Engine::observe_network() {
  const Job job{network_plan_, selection, stream_key(seed, 0, &*outline.network),
                !options.custom.empty()};
  draw(job, 0, 1, "measuring", [&](Batch& batch) {
    apply_custom(shape_of(network_plan_), batch);
    outline.observed = std::move(batch.values);
  });
  for (std::size_t i = 0; i < outline.columns.size(); ++i) {
    if (outline.columns[i].group == "erased") outline.observed[i] = undefined;
  }
}

void Study::Engine::draw(const Job& job, u64 first, u64 count, const char* stage,
                         const std::function<void(Batch&)>& deliver) {
  const u64 last = first + count;
  while (first < last) {
    const unsigned wanted = std::min<u64>(last - first, hardware_.most_workers);
    if (workers_.size() != wanted) {
      workers_.clear();
      workers_ = hardware_.open(wanted);
    }
    try {
      schedule(workers_, job, first, last, {options, stage}, [&](Batch& batch) {
        first += batch.count;
        deliver(batch);
      });
    } catch (const OutOfMemory&) {
      // Fewer workers each have more memory.
      if (wanted == 1) throw;
      hardware_.most_workers = wanted / 2;
    }
  }
}

void Study::Engine::apply_custom(const Ensemble& shape, Batch& batch) const {
  if (options.custom.empty()) return;
  Pulse pulse(options, "sampling");
  const std::size_t width = outline.columns.size();
  for (u64 i = 0; i < batch.count; ++i) {
    const Graph graph = graph_at(shape, batch, i);
    Value* value = &batch.values[(i + 1) * width - options.custom.size()];
    for (const CustomStatistic& custom : options.custom) *value++ = custom.function(graph);
    pulse.tick();
  }
}

Study::Study(Question question, Options options)
    : engine_(std::make_unique<Engine>(std::move(question), std::move(options))) {}
Study::Study(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
Study::Study(Study&&) noexcept = default;
Study& Study::operator=(Study&&) noexcept = default;
Study::~Study() = default;

const Result& Study::outline() const { return engine_->outline; }

void Study::draw(std::size_t ensemble, u64 first, u64 count, bool keep_graphs,
                 const std::function<void(const Batch&)>& sink) {
  Engine& engine = *engine_;
  if (ensemble >= engine.models.size())
    throw InputError(fmt::format("there is no ensemble {}", ensemble));
  if (first > max_samples || count > max_samples - first)
    throw InputError("sample indices must be below 2^48");
  const Job job{engine.models[ensemble].plan, engine.selection, engine.keys[ensemble],
                keep_graphs || !engine.options.custom.empty()};
  engine.draw(job, first, count, "sampling", [&](Batch& batch) {
    batch.ensemble = ensemble;
    engine.apply_custom(engine.outline.ensembles[ensemble], batch);
    if (!keep_graphs) {
      batch.offsets.clear();
      batch.edges.clear();
    }
    sink(batch);
  });
}

Graph graph_at(const Ensemble& ensemble, const Batch& batch, u64 i) {
  if (i + 1 >= batch.offsets.size()) throw InputError(fmt::format("the batch has no graph {}", i));
  const Edge* edges = batch.edges.data();
  return {ensemble.kind,
          ensemble.nodes,
          ensemble.left,
          {edges + batch.offsets[i], edges + batch.offsets[i + 1]}};
}

const char* version() { return NULLNET_VERSION; }

}  // namespace nullnet
