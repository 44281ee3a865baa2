#include "tests/support/graphs.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

#include "nullnet/error.hpp"

namespace nullnet::test {
namespace {

Network network_of(Kind kind, u32 left, const Edges& edges, u32 nodes) {
  for (const Edge& e : edges) nodes = std::max({nodes, e.source + 1, e.target + 1});
  return make_network({kind, nodes, left, edges});
}

}  // namespace

Network undirected(const Edges& edges, u32 nodes) {
  return network_of(Kind::undirected, 0, edges, nodes);
}
Network directed(const Edges& edges, u32 nodes) {
  return network_of(Kind::directed, 0, edges, nodes);
}
Network bipartite(u32 left, const Edges& edges, u32 nodes) {
  return network_of(Kind::bipartite, left, edges, nodes);
}

Network path(u32 nodes) {
  Edges edges;
  for (u32 v = 1; v < nodes; ++v) edges.push_back({v - 1, v});
  return undirected(edges, nodes);
}

Network cycle(u32 nodes) {
  Edges edges = path(nodes).graph.edges;
  edges.push_back({0, nodes - 1});
  return undirected(edges);
}

Network star(u32 leaves) {
  Edges edges;
  for (u32 v = 1; v <= leaves; ++v) edges.push_back({0, v});
  return undirected(edges);
}

Network complete(u32 nodes) { return random_network(Kind::undirected, nodes, 1, 0); }

Network grid(u32 side) {
  Edges edges;
  for (u32 v = 0; v < side * side; ++v) {
    if (v % side > 0) edges.push_back({v - 1, v});
    if (v >= side) edges.push_back({v - side, v});
  }
  return undirected(edges);
}

Network diamond_chain(u32 diamonds) {
  Edges edges;
  for (u32 v = 0; v < 3 * diamonds; v += 3) {
    edges.insert(edges.end(), {{v, v + 1}, {v, v + 2}, {v + 1, v + 3}, {v + 2, v + 3}});
  }
  return undirected(edges);
}

Network random_network(Kind kind, u32 nodes, double density, u64 seed) {
  std::mt19937_64 random(seed);
  const u32 left = kind == Kind::bipartite ? nodes / 3 : 0;
  Edges edges;
  for (u32 u = 0; u < (kind == Kind::bipartite ? left : nodes); ++u) {
    for (u32 v = kind == Kind::undirected ? u : left; v < nodes; ++v) {
      if (u != v && static_cast<double>(random() >> 11) < density * 0x1p53) edges.push_back({u, v});
    }
  }
  return network_of(kind, left, edges, nodes);
}

Options seeded(u64 seed, std::vector<std::string> stats) {
  Options options;
  options.seed = seed;
  options.stats = std::move(stats);
  options.backend = Backend::cpu;
  return options;
}

std::map<std::string, Value> measured(const Network& network, const std::vector<std::string>& stats,
                                      Backend backend) {
  Options options = seeded(1, stats);
  options.backend = backend;
  const Study study({network, {}, true}, options);
  std::map<std::string, Value> values;
  const Result& outline = study.outline();
  for (std::size_t c = 0; c < outline.columns.size(); ++c)
    values.emplace(outline.columns[c].name, outline.observed[c]);
  return values;
}

Ensemble for_samples(const std::optional<Network>& network, const std::string& model,
                     const Options& options, const std::function<void(const Graph&)>& visit) {
  Study study({network, {model}, false}, options);
  study.draw(0, 0, options.samples, true, [&](const Batch& batch) {
    for (u64 i = 0; i < batch.count; ++i) {
      Graph graph = graph_at(study.outline().ensembles[0], batch, i);
      std::ranges::sort(graph.edges);
      visit(graph);
    }
  });
  return study.outline().ensembles[0];
}

double Moments::error() const { return sd / std::sqrt(count); }

std::map<std::string, Moments> sampled(const std::optional<Network>& network,
                                       const std::string& model, const Options& options) {
  Study study({network, {model}, false}, options);
  const ColumnList& columns = study.outline().columns;
  std::vector<Moments> sums(columns.size());
  study.draw(0, 0, options.samples, false, [&](const Batch& batch) {
    for (std::size_t i = 0; i < batch.count * columns.size(); ++i) {
      const double x = columns.value(batch.values, i / columns.size(), i % columns.size());
      if (std::isnan(x)) continue;
      Moments& m = sums[i % columns.size()];
      const double step = x - m.mean;
      m.mean += step / ++m.count;
      m.sd += step * (x - m.mean);
    }
  });
  std::map<std::string, Moments> moments;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    moments[columns[i].name] = {sums[i].mean, std::sqrt(sums[i].sd / (sums[i].count - 1)),
                                sums[i].count};
  }
  return moments;
}

std::vector<u32> degrees(const Graph& graph) {
  const u32 heads = graph.kind == Kind::directed ? graph.nodes : 0;
  std::vector<u32> counts(graph.nodes + heads);
  for (const Edge& e : graph.edges) {
    ++counts[e.source];
    ++counts[heads + e.target];
  }
  return counts;
}

std::string refusal(const std::optional<Network>& network, const std::string& model,
                    const Options& options) {
  try {
    const Study study({network, {model}, network.has_value()}, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string temporary_file(const std::string& text) {
  static struct Folder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("nullnet-test-" + std::to_string(getpid()));
    int files = 0;
    ~Folder() { std::filesystem::remove_all(path); }
  } folder;
  std::filesystem::create_directories(folder.path);
  const auto file = folder.path / (std::to_string(++folder.files) + ".txt");
  std::ofstream(file) << text;
  return file;
}

std::string real_network(const std::string& name) {
  const char* folder = std::getenv("NULLNET_NETWORKS");
  if (folder == nullptr || !std::filesystem::is_directory(folder)) return "";
  return std::filesystem::path(folder) / name;
}

}  // namespace nullnet::test
