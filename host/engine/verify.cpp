#include "host/engine/verify.hpp"

#include <fmt/format.h>

#include <cmath>

#include "host/support/platform.hpp"
#include "kernels/cpu/device.hpp"
#include "kernels/cuda/device.hpp"
#include "nullnet/catalog.hpp"

namespace nullnet {
namespace {

Options fixed_options(u64 seed, std::vector<std::string> stats) {
  Options options;
  options.seed = seed;
  options.backend = Backend::cpu;
  options.threads = 1;
  options.stats = std::move(stats);
  return options;
}

Workers workers_to_check(const Options& options) {
  Workers workers;
  if (options.backend == Backend::reference)
    throw InputError("verify checks cpu and cuda against the reference path");
  // The first worker sets the bits that all must give, so a GPU is always compared with a CPU.
  std::vector<Simd> levels = simd_levels();
  if (options.backend == Backend::cuda) levels = {levels.back()};
  for (Simd level : levels)
    workers.push_back(device_worker(open_cpu(level, thread_count(options), usable_memory())));
  if (options.backend == Backend::cuda ||
      (options.backend == Backend::automatic && cuda_census().devices > 0)) {
    Options gpus = options;
    gpus.backend = Backend::cuda;
    Hardware hardware(gpus);
    hardware.choose({});
    for (auto& worker : hardware.open_gpus()) workers.push_back(std::move(worker));
  }
  return workers;
}

/// With coordinates that give many equal lengths, and a third of its edges negative.
Network signed_in_space(const std::string& model) {
  Network network = generated_network(model);
  for (u32 e = 0; e < network.graph.edges.size(); ++e)
    network.weights.push_back(scatter(e) % 3 == 0 ? -1.0 - e : 1.0 + e);
  network.attributes = {{"x", {}}, {"y", {}}};
  for (u32 v = 0; v < network.graph.nodes; ++v) {
    network.attributes[0].values.push_back(std::to_string(v % 5));
    network.attributes[1].values.push_back(std::to_string(v / 5));
  }
  return network;
}

}  // namespace

Trial::Trial(const Case& subject) : samples_(subject.model.empty() ? 1 : subject.samples) {
  Options options = fixed_options(20240229, subject.stats);
  options.sweeps = subject.sweeps;
  options.samples = samples_;
  Question question{subject.network, {}, subject.model.empty() || subject.compared};
  if (!subject.model.empty()) question.models = {subject.model};
  engine_ = Study::Engine::prepare(std::move(question), options);
  plan_ = subject.model.empty() ? plan_of(*engine_->outline.network) : engine_->models[0].plan;
}

Batch Trial::run(Worker& worker, u32 batch_size) const {
  Batch all = engine_->selection.empty_batch(0);
  const auto append = [](auto& to, const auto& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  while (all.count < samples_) {
    const Batch batch = worker.run({plan_, engine_->selection, engine_->seed, true}, all.count,
                                   std::min<u64>(batch_size, samples_ - all.count));
    for (std::size_t s = 0; s < batch.values.size(); ++s) {
      append(all.values[s].reals, batch.values[s].reals);
      append(all.values[s].counts, batch.values[s].counts);
      append(all.values[s].defined, batch.values[s].defined);
    }
    for (std::size_t s = 0; s < batch.sums.size(); ++s) all.sums[s] += batch.sums[s];
    for (u64 i = 0; i < batch.count; ++i)
      all.offsets.push_back(all.edges.size() + batch.offsets[i]);
    append(all.edges, batch.edges);
    append(all.weights, batch.weights);
    all.count += batch.count;
  }
  all.offsets.push_back(all.edges.size());
  return all;
}

std::string Trial::difference(const Batch& expected, const Batch& found, double tolerance) const {
  if (!same_graphs(expected, found)) return "the graphs differ";
  const ColumnList& columns = engine_->outline.columns;
  for (std::size_t s = 0; s < expected.sums.size(); ++s) {
    if (expected.sums[s] != found.sums[s])
      return "the sums of " + columns.statistics[s].name + " differ";
  }
  for (u64 i = 0; i < expected.count; ++i) {
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const Value a = columns.value(expected.values, i, c);
      const Value b = columns.value(found.values, i, c);
      if (std::isnan(a) && std::isnan(b)) continue;
      if (std::abs(nullnet::difference(a, b)) <= (a.is_count() ? 0 : tolerance * std::abs(a)))
        continue;
      return fmt::format("{} of sample {} is {}, not {}", columns[c].name, i, double{b}, double{a});
    }
  }
  return "";
}

Network generated_network(const std::string& model, u64 seed) {
  Study study({std::nullopt, {model}, false}, fixed_options(seed, {"none"}));
  Graph graph;
  study.draw(0, 0, 1, true,
             [&](const Batch& batch) { graph = graph_at(study.outline().ensembles[0], batch, 0); });
  return make_network(graph);
}

std::vector<Case> standard_cases() {
  const Network hubs = generated_network("pa:n=60,m=3");
  const Network sparse = generated_network("sf:n=70,gamma=2.2,m=1");
  const Network arcs = generated_network("er:n=24,p=0.2,directed=1");
  const std::vector<std::string> no_stats{"none"};
  const std::vector<std::string> paths{"giant",     "diameter",    "path_length",     "efficiency",
                                       "hierarchy", "betweenness", "node.betweenness"};
  const auto with_distinct_weights = [](const std::string& generator) {
    Network network = generated_network(generator);
    for (u64 e = 1; e <= network.graph.edges.size(); ++e) {
      network.weights.push_back(scatter(e * e) * 0x1p-32);
    }
    return network;
  };
  return {
      {"weighted paths without ties",
       with_distinct_weights("pa:n=165,m=2"),
       "degree",
       {"node.weighted.betweenness:length=log", "weighted.efficiency:length=log"},
       1,
       1},
      {"weighted triangles by marks",
       with_distinct_weights("er:n=14,p=0.9"),
       "degree",
       {"weighted.clustering", "weighted.barrat", "signed"},
       2,
       1},
      {"paths with hanging trees", sparse, "degree", paths},
      {"triad census", generated_network("er:n=40,p=0.3,directed=1"), "degree", {"triads"}},
      {"directed four-node motifs",
       generated_network("er:n=18,p=0.4,directed=1"),
       "degree",
       {"dmotif4"}},
      {"directed motifs at hubs",
       generated_network("price:n=48,m=2"),
       "degree",
       {"triads", "dmotif4"},
       2},
      {"a graph in a hash table",
       generated_network("pa:n=1500,m=2"),
       "degree",
       {"triangles"},
       2,
       1},
      {"connected, by switches", generated_network("ws:n=30,k=2,p=0"), "connected", {"components"}},
      {"connected, without trees", sparse, "connected", {"components"}},
      {"connected, by windows",
       generated_network("ws:n=40,k=4,p=0.3"),
       "connected",
       {"components"}},
      {"connected trees", std::nullopt, "pa:n=50,m=1+connected", {"diameter"}},
      {"directed connected", std::nullopt, "price:n=30,m=1+connected", {"components"}},
      {"mutual", arcs, "mutual", no_stats},
      {"triads", generated_network("er:n=14,p=0.2,directed=1"), "triads", no_stats},
      {"joint and connected", sparse, "joint+connected", no_stats},
      {"mutual, joint and connected", std::nullopt, "price:n=20,m=2+mutual+joint+connected",
       no_stats},
      {"mutual and joint", arcs, "mutual+joint", no_stats},
      {"triads, connected and a bias", generated_network("er:n=10,p=0.35,directed=1"),
       "triads+connected+bias:profile=1,beta=0.5", no_stats, 2},
      {"connected, with a bias", sparse, "connected+bias:triangles=max,beta=1", no_stats},
      {"signed, nearly complete", signed_in_space("er:n=14,p=0.9"), "signed", no_stats},
      {"signed arcs", signed_in_space("er:n=12,p=0.5,directed=1"), "signed", no_stats},
      {"signed, in a hash table", signed_in_space("pa:n=1500,m=1"), "signed", no_stats, 2, 1},
      {"distance", signed_in_space("er:n=25,p=0.2"), "distance:bins=3", no_stats},
      {"distance of arcs", signed_in_space("er:n=14,p=0.3,directed=1"), "distance:bins=2",
       no_stats},
      {"signed arcs and distance", signed_in_space("er:n=12,p=0.5,directed=1"),
       "signed+distance:bins=2", no_stats},
      {"joint", hubs, "joint", no_stats},
      {"directed joint", arcs, "joint", no_stats},
      {"bias on triangles", sparse, "bias:triangles=12,beta=1", no_stats},
      {"bias on assortativity", sparse, "bias:assortativity=-0.1", no_stats},
      {"bias on the profile", arcs, "bias:profile=1,beta=0.5", no_stats},
      {"sf by redrawing", std::nullopt, "sf:n=80,gamma=2,m=2", {"degree"}},
      {"sf by a chain", std::nullopt, "sf:n=12,gamma=3,m=1,force=1,method=chain", {"degree"}, 2},
      {"stubs", std::nullopt, "stubs:n=80,gamma=2.2,m=2", {"edges"}},
      {"pa and dehub", std::nullopt, "pa:n=80,m=2+dehub:giant=0.05", {"edges"}},
      {"yule and hubify", std::nullopt, "yule:n=80,gamma=3,m=2+hubify:poor=0.7-0.9,giant=0.05",
       no_stats},
      {"club", hubs, "club:top=0.2,link=0", no_stats},
      {"sparse er", std::nullopt, "er:n=60,p=0.15", {"edges"}},
      {"dense er", std::nullopt, "er:n=40,p=0.4", {"edges"}},
      {"ws", std::nullopt, "ws:n=50,k=6,p=0.5", no_stats},
  };
}

std::vector<Check> verify(const Options& options) {
  const Workers workers = workers_to_check(options);
  const auto reference = reference_worker();
  Heartbeat heartbeat(options, "measuring");
  std::vector<Check> checks;
  std::vector<Case> cases = registry_cases();
  std::ranges::move(standard_cases(), std::back_inserter(cases));
  for (const Case& subject : cases) {
    const Trial trial(subject);
    const Batch expected = trial.run(*reference, 1);
    std::optional<Batch> first;
    for (const auto& worker : workers) {
      Check check{worker->name(), subject.name, ""};
      try {
        const Batch found = trial.run(*worker, 2);
        if (!first) first = found;
        check.failure = trial.difference(expected, found, reference_tolerance);
        if (check.failure.empty()) check.failure = trial.difference(*first, found, 0);
      } catch (const Error& error) {
        check.failure = error.what();
      }
      checks.push_back(check);
      heartbeat.tick();
    }
  }
  return checks;
}

}  // namespace nullnet
