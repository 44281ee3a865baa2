#include "nullnet/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <random>
#include <utility>

#include "host/engine/drift.hpp"
#include "host/engine/engine.hpp"
#include "host/engine/models/weights.hpp"
#include "host/engine/pilot/pilot.hpp"
#include "host/support/platform.hpp"
#include "nullnet/catalog.hpp"
#include "nullnet/read.hpp"

namespace nullnet {
namespace {

constexpr std::size_t many_columns = 50'000;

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

Study::Engine::Engine(Options settings)
    : options(std::move(settings)), seed(options.seed ? *options.seed : random_seed()) {
  if (options.samples == 0 || options.samples > max_samples) {
    throw InputError("the number of samples must be from 1 to 2^48");
  }
  if (options.sweeps > 1U << 24) throw InputError("the number of sweeps must be 2^24 or less");
}

std::unique_ptr<Study::Engine> Study::Engine::prepare(Question question, Options options) {
  auto engine = std::make_unique<Engine>(std::move(options));
  engine->take_network(question);
  {
    Workspace setup(open_all_cores(engine->options));
    supervise({engine->options, "pilot"}, setup.device().stop, [&] {
      engine->plan_models(question.models, setup);
      engine->select_statistics();
      engine->hardware.choose(engine->demands());
    });
    engine->run_pilots(setup);
  }
  engine->hardware.check(engine->demands());
  engine->outline.backend_note = engine->hardware.note();
  for (Ensemble& ensemble : engine->outline.ensembles)
    ensemble.backend = engine->hardware.backend();
  if (question.observe) engine->observe_network();
  for (std::size_t e = 0; question.observe && e < engine->models.size(); ++e)
    engine->look_for_drift(e);
  if (engine->outline.columns.size() > many_columns) return_free_memory();
  return engine;
}

void Study::Engine::take_network(Question& question) {
  observed_ = question.observe;
  network_given_ = question.network.has_value();
  outline.network = std::move(question.network);
  if (!outline.network && !question.models.empty()) {
    // A model that starts from a file makes that file the network, so that its labels are kept.
    const std::string file = start_file(question.models.front());
    if (!file.empty()) outline.network = read_network(file);
  }
  if (outline.network) {
    if (outline.network->graph.nodes == 0) throw InputError("the network has no nodes");
    check_network(*outline.network);
    network_plan_ = plan_of(*outline.network);
    network_plan_.is_network = true;
    if (observed_) network_key_ = stream_key(seed, 0, &*outline.network);
  } else if (observed_ || question.models.empty()) {
    throw InputError("there is nothing to study: give a network or a model");
  }
}

void Study::Engine::plan_models(const std::vector<std::string>& texts, Workspace& setup) {
  for (const std::string& text : texts) {
    const Model& model = models.emplace_back(
        plan_model(text, {outline.network ? &*outline.network : nullptr, setup}));
    // A network that only another model's file brought counts for nothing, unless it is used.
    const Network* basis = network_given_ || model.sized_from_network ? &*outline.network : nullptr;
    keys_.push_back(stream_key(seed, model.digest, model.start ? model.start.get() : basis));
    Ensemble& ensemble = outline.ensembles.emplace_back(shape_of(model.plan));
    ensemble.model = text;
    if (model.start && !model.keeps_nodes) ensemble.labels = model.start->labels;
    ensemble.keeps_nodes = model.keeps_nodes;
    ensemble.weighted = model.plan.weighting.network != nullptr && model.plan.typical_edges > 0;
    const bool keeps_edges = model.plan.steps.empty() && model.shuffles_weights;
    if (model.start && !keeps_edges && std::ranges::all_of(model.plan.steps, is_chain)) {
      ensemble.connected_model = text == "degree" ? "connected" : text + "+connected";
    }
    ensemble.seed = seed;
    ensemble.law_mean_degree = model.law_mean_degree;
    ensemble.notes = model.notes;
  }
}

void Study::Engine::select_statistics() {
  Request request{options.stats, outline.network ? &*outline.network : nullptr};
  if (outline.network) request.node_names = [this] { return distinct_names(*outline.network); };
  request.compared = observed_ && !models.empty();
  if (observed_) request.plans.push_back(&network_plan_);
  for (std::size_t i = 0; i < models.size(); ++i) {
    const Plan& plan = models[i].plan;
    if (observed_ && plan.kind != network_plan_.kind) {
      throw InputError(fmt::format("'{}' makes {} graphs, but the network is {}",
                                   outline.ensembles[i].model, name_of(plan.kind),
                                   name_of(network_plan_.kind)));
    }
    request.plans.push_back(&plan);
    if (!models[i].keeps_nodes) request.node_names = nullptr;
  }
  selection = Selection(request, options.custom);
  outline.columns = selection.columns();
  outline.notes = selection.notes();
  if (selection.bytes_of_sums() > 0 && options.samples > most_summed_samples) {
    throw InputError("a statistic of pairs takes fewer than 2^32 samples");
  }
}

void Study::Engine::run_pilots(Workspace& setup) {
  std::atomic<u32> running = 0;
  const auto locate = [&] { return Position{running, setup.share_done}; };
  supervise({options, "pilot", locate}, setup.device().stop, [&] {
    for (u32 i = 0; i < models.size(); ++i) {
      setup.share_done = 0;
      running = i;
      Ensemble& ensemble = outline.ensembles[i];
      ensemble.mixing = run_pilot(setup, models[i].plan, keys_[i], options.sweeps, ensemble.notes);
      if (models[i].plan.weighting.strengths)
        ensemble.notes.push_back(describe_fit(setup, models[i].plan, keys_[i]));
    }
  });
}

Job Study::Engine::job_of(std::size_t ensemble, bool keep_graphs) const {
  return {models[ensemble].plan, selection, keys_[ensemble],
          keep_graphs || !options.custom.empty()};
}

Job Study::Engine::network_job() const {
  return {network_plan_, selection, network_key_, !options.custom.empty()};
}

std::vector<Demand> Study::Engine::demands() const {
  std::vector<Demand> all;
  if (observed_) all.push_back({network_job(), 1});
  for (std::size_t i = 0; i < models.size(); ++i)
    all.push_back({job_of(i, false), options.samples});
  return all;
}

void Study::Engine::observe_network() {
  hardware.draw(network_job(), 0, 1, "measuring", [&](Batch& batch) {
    apply_custom(std::nullopt, batch, "measuring");
    outline.observed.resize(outline.columns.size());
    for (std::size_t c = 0; c < outline.columns.size(); ++c) {
      outline.observed[c] = outline.columns.value(batch.values, 0, c);
    }
    outline.observed_pairs = selection.observe_pairs(batch);
  });
  outline.measured = true;
}

void Study::Engine::look_for_drift(std::size_t ensemble) {
  const auto measure = [&](const Plan& plan, u64 count, const auto& sink) {
    const Job job{plan, selection, ~keys_[ensemble], !options.custom.empty()};
    hardware.draw(job, 0, count, "pilot", [&](Batch& batch) {
      apply_custom(ensemble, batch, "pilot");
      sink(batch);
    });
  };
  find_drifts(outline.ensembles[ensemble], models[ensemble].plan, outline.columns, options,
              measure);
}

void Study::Engine::apply_custom(std::optional<std::size_t> ensemble, Batch& batch,
                                 const char* stage) const {
  if (options.custom.empty()) return;
  if (options.on_custom) options.on_custom(outline, ensemble);
  const Ensemble shape = shape_of(ensemble ? models[*ensemble].plan : network_plan_);
  Heartbeat heartbeat(options, stage);
  for (u64 i = 0; i < batch.count; ++i) {
    const Graph graph = graph_at(shape, batch, i);
    const std::vector<double> weights = weights_at(batch, i);
    Array* array = &batch.values[batch.values.size() - options.custom.size()];
    for (const CustomStatistic& custom : options.custom) array++->set(i, 0, custom(graph, weights));
    heartbeat.tick();
  }
}

Study::Study(Question question, Options options)
    : engine_(Engine::prepare(std::move(question), std::move(options))) {}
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
  engine.hardware.draw(engine.job_of(ensemble, keep_graphs), first, count, "sampling",
                       [&](Batch& batch) {
                         batch.ensemble = ensemble;
                         engine.apply_custom(ensemble, batch, "sampling");
                         if (!keep_graphs) {
                           batch.offsets.clear();
                           batch.edges.clear();
                           batch.weights.clear();
                         }
                         sink(batch);
                       });
  // The job is over, and the summary of so many columns will need the memory.
  if (first + count == engine.options.samples && engine.outline.columns.size() > many_columns) {
    engine.hardware.rest();
    return_free_memory();
  }
}

Graph graph_at(const Ensemble& ensemble, const Batch& batch, u64 i) {
  if (i + 1 >= batch.offsets.size()) throw InputError(fmt::format("the batch has no graph {}", i));
  const Edge* edges = batch.edges.data();
  return {ensemble.kind,
          ensemble.nodes,
          ensemble.left,
          {edges + batch.offsets[i], edges + batch.offsets[i + 1]}};
}

std::vector<double> weights_at(const Batch& batch, u64 i) {
  if (i + 1 >= batch.offsets.size()) throw InputError(fmt::format("the batch has no graph {}", i));
  if (batch.weights.empty()) return {};
  const double* weights = batch.weights.data();
  return {weights + batch.offsets[i], weights + batch.offsets[i + 1]};
}

std::vector<std::string> default_nulls(const Network& network) {
  if (network.reading.correlations) return {"degree", "correlation"};
  return {"degree"};
}

const char* version() { return NULLNET_VERSION; }

}  // namespace nullnet
