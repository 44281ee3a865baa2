#include "host/engine/models/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>

#include "host/engine/models/digest.hpp"
#include "host/engine/models/registry.hpp"
#include "host/engine/models/sequences.hpp"
#include "host/engine/models/weights.hpp"
#include "host/engine/pipeline/pipeline.hpp"
#include "host/engine/statistics/selection.hpp"
#include "host/support/option.hpp"
#include "host/support/suggest.hpp"
#include "nullnet/catalog.hpp"
#include "nullnet/read.hpp"

namespace nullnet {
namespace {

struct Entry {
  const char* name;
  const char* parameters;
  const char* summary;
  Planner* plan;
  bool generator;
};

// clang-format off
constexpr Entry registry[] = {
  {"me", "n, p, connected, force, method", "maximum entropy: degrees drawn from the law in file p, then a uniform connected graph", plan_me, true},
  {"sf", "n, gamma, m, alpha, kmax, connected, force, method", "exactly scale-free: me with p(k) ~ (k - alpha)^-gamma from m to kmax", plan_sf, true},
  {"yule", "n, gamma, m, kmax, connected, force, method", "me with the Yule law, which at gamma = 3 is that of pa", plan_yule, true},
  {"degrees", "file", "uniform over the graphs with a degree sequence", plan_degrees, true},
  {"stubs", "file, n, gamma, m, alpha, kmax", "stub matching with loops and repeats erased (biased)", plan_stubs, true},
  {"pa", "n, m, a", "preferential attachment with weight k + a - m", plan_pa, true},
  {"price", "n, m, k0", "directed growth with weight in-degree + k0", plan_price, true},
  {"er", "n, p, edges, directed", "Erdos-Renyi G(n, p) or G(n, M)", plan_er, true},
  {"ws", "n, k, p", "Watts-Strogatz", plan_ws, true},
  {"counts", "", "bipartite: a table of counts with the network's row and column totals", plan_counts, true},
  {"correlation", "mean, sd", "the strongest correlations of random series, fitted to a correlation matrix", plan_correlation, true},
  {"degree", "", "keeps every degree", plan_degree, false},
  {"connected", "", "keeps the degrees, and the graph connected", plan_connected, false},
  {"mutual", "", "directed: keeps each node's in, out and mutual counts", plan_mutual, false},
  {"triads", "", "directed: keeps those and the triad census", plan_triads, false},
  {"joint", "", "keeps the number of edges between each pair of degrees", plan_joint, false},
  {"blocks", "by, file", "keeps the degrees and the number of edges between each pair of groups", plan_blocks, false},
  {"signed", "", "keeps each node's numbers of positive and of negative edges", plan_signed, false},
  {"distance", "file, x, y, z, bins", "keeps the degrees and the number of edges in each bin of length", plan_distance, false},
  {"bias", "triangles, assortativity, profile, beta", "keeps the degrees, and leans towards min, max or a target", plan_bias, false},
  {"club", "top, link, strength", "links (link=1) or unlinks (link=0) the nodes of highest degree", plan_club, false},
  {"dehub", "poor, rich, giant, strength", "takes away rich-rich and rich-poor links, then links the giants", plan_dehub, false},
  {"hubify", "poor, rich, giant, strength", "moves poor-poor links onto rich nodes, then links the giants", plan_hubify, false},
  {"shuffle", "", "keeps the edges, and shuffles the weights among them", plan_shuffle, false},
  {"strength", "effort", "shuffles the weights, then exchanges them to fit each node's strength", plan_strength, false},
};
// clang-format on

const Entry* entry_for(const std::string& term) {
  const auto* entry = std::ranges::find(registry, Term::name_in(term), &Entry::name);
  return entry == std::end(registry) ? nullptr : entry;
}

std::vector<CatalogEntry> list(bool generators) {
  std::vector<CatalogEntry> entries;
  for (const Entry& entry : registry) {
    if (entry.generator == generators)
      entries.push_back({entry.name, entry.parameters, entry.summary});
  }
  return entries;
}

[[noreturn]] void refuse_unknown(const std::string& term, const char* what) {
  std::vector<std::string> names;
  for (const Entry& entry : registry) names.emplace_back(entry.name);
  const std::string name = Term::name_in(term);
  throw InputError(fmt::format("'{}' is not {}{} ({} the models)", name, what,
                               suggestion(name, names),
                               by_front_end("`nullnet list` shows", "nullnet.list_models() shows",
                                            "list_generators() and list_steps() give")));
}

void start_from(std::shared_ptr<const Network> network, const Context& context, Model& model) {
  const Network* ours = context.network;
  model.keeps_nodes =
      ours != nullptr && network->labels == ours->labels && network->graph.left == ours->graph.left;
  // A file that the study has read already is not kept twice.
  if (model.keeps_nodes && network->graph == ours->graph && network->weights == ours->weights)
    network = {std::shared_ptr<const Network>(), ours};
  model.plan = plan_of(network->graph);
  model.rigid = has_one_realisation(network->graph);
  model.start = std::move(network);
}

/// Chains keep every degree, so statistics need not count them for each sample.
void note_degrees(Model& model) {
  Plan& plan = model.plan;
  if (!model.start || !std::ranges::all_of(plan.steps, is_chain)) return;
  if (plan.kind == Kind::directed) {
    auto [out, in] = arc_degrees_of(model.start->graph);
    plan.tail_degrees = table_of(std::move(out));
    plan.head_degrees = table_of(std::move(in));
  } else {
    plan.tail_degrees = plan.head_degrees = table_of(degrees_of(model.start->graph));
  }
}

/// What the plan's terms took from files, or fitted without naming it.
void add_tables(Digest& digest, const Plan& plan) {
  const auto add = [&](const auto& table) {
    if (!table) return;
    for (const u32 entry : *table) digest.add(entry);
  };
  digest.add(std::llround(plan.typical_edges));
  if (const auto* source = std::get_if<FromDegrees>(&plan.source)) {
    add(source->given);
    digest.add(source->smallest);
    // The low bits of a law's thresholds, and the length of its tail, depend on the maths library.
    for (std::size_t i = 0; source->law && (*source->law)[i] < chance_of(0.999); ++i) {
      digest.add(((*source->law)[i] + chance_of(0x1p-21)) >> 43);
    }
  }
  if (const auto* source = std::get_if<FromCounts>(&plan.source)) add(source->totals);
  if (const auto* series = std::get_if<RandomSeries>(&plan.source))
    digest.add(series->length).add(series->level);
  for (const Step& step : plan.steps) {
    const auto* chain = std::get_if<ChainStep>(&step);
    if (chain == nullptr) continue;
    add(chain->groups);
    add(chain->bins);
    if (chain->positives == none) continue;
    for (const double weight : plan.weighting.network->weights) digest.add(u64{weight < 0});
  }
}

}  // namespace

u64 stream_key(u64 seed, u64 model_digest, const Network* network) {
  Digest digest;
  if (network != nullptr) digest.add(network->graph);
  return digest.add(model_digest).add(seed).value();
}

std::string start_file(const std::string& text) {
  const std::string first = split_terms(text).front();
  std::error_code unreadable;
  return entry_for(first) == nullptr && std::filesystem::exists(first, unreadable) ? first : "";
}

Model plan_model(const std::string& text, const Context& context) {
  Model model;
  std::vector<std::string> terms = split_terms(text);
  const Entry* first = entry_for(terms.front());
  if (!start_file(text).empty()) {
    start_from(std::make_shared<const Network>(read_network(terms.front())), context, model);
    terms.erase(terms.begin());
  } else if (first == nullptr) {
    refuse_unknown(terms.front(), "a model or a file");
  } else if (!first->generator) {
    if (context.network == nullptr) {
      throw InputError(
          fmt::format("the step '{0}' needs a graph to start from: pass {1}, or put a "
                      "generator first, as in pa:n=1000,m=3+{0}",
                      first->name, by_front_end("--from FILE", "network=", "a network")));
    }
    start_from({std::shared_ptr<const Network>(), context.network}, context, model);
  }

  Digest digest;
  for (const std::string& term : terms) {
    const Entry* entry = entry_for(term);
    if (entry == nullptr) refuse_unknown(term, "a step");
    if (entry->generator && model.plan.nodes != 0) {
      throw InputError(fmt::format("{}: the generator '{}' has to come first", text, entry->name));
    }
    const Term parsed(term, entry->parameters);
    entry->plan(parsed, context, model);
    digest.add(parsed.canonical());
    if (model.plan.steps.size() > most_steps)
      throw InputError("a model may have 100 steps at most");
  }
  finish_steps(text, model);
  finish_weights(text, context, model);
  finish_pairs(text, model);
  note_degrees(model);
  add_tables(digest, model.plan);
  model.digest = digest.value();
  const auto is_rigid = [](const Step& step) {
    return is_chain(step) && std::get<ChainStep>(step).rigid;
  };
  if (!model.plan.steps.empty() && std::ranges::all_of(model.plan.steps, is_rigid)) {
    model.notes.emplace_back("No other graph has these degrees: the ensemble has one member.");
  }
  return model;
}

void size_plan(const Term& term, const Context& context, Kind kind, Model& model) {
  std::optional<u32> nodes;
  if (context.network != nullptr && !term.has("n")) {
    const Graph& graph = context.network->graph;
    nodes = graph.nodes;
    model.sized_from_network = true;
    if (graph.kind != kind) {
      term.refuse(fmt::format(
          "it makes {} graphs and cannot be fitted to this {} network; use degree or er, "
          "or read the network with {}",
          name_of(kind), name_of(graph.kind), option(name_of(kind))));
    }
    model.plan.left = graph.left;
  }
  model.plan.kind = kind;
  model.plan.nodes = model.plan.span = term.whole("n", 1, max_nodes, nodes);
}

void check_edges(const Term& term, double edges) {
  if (edges > max_edges)
    term.refuse(
        fmt::format("its graphs would have {:.3g} edges, and the limit is {}", edges, max_edges));
}

double measure_one(const Graph& graph, const std::string& name, Workspace& space) {
  const Plan plan = plan_of(graph);
  const Selection selection({.names = {name}, .plans = {&plan}}, {});
  space.begin(1);
  const Cells row = space.new_cells(selection.cells());
  Views views(space, plan, generate(space, plan, {}, row), {}, row);
  selection.launch(views, {selection, space});
  Batch batch = selection.empty_batch(0);
  selection.decode(space.download(row.first, row.stride), plan, batch, 0);
  return selection.columns().value(batch.values, 0, 0);
}

Table<u64> distribution_of(const std::vector<double>& weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<u64> starts{0};
  double sum = 0;
  for (std::size_t i = 0; starts.back() < chance_of(1); ++i) {
    sum += weights[i];
    starts.push_back(chance_of(sum / total));
  }
  return table_of(std::move(starts));
}

void check_network(const Network& network) {
  const Graph& graph = network.graph;
  const auto sound = [&](Edge e) {
    if (std::max(e.source, e.target) >= graph.nodes) return false;
    if (graph.kind == Kind::bipartite) return e.source < graph.left && e.target >= graph.left;
    return graph.kind == Kind::directed ? e.source != e.target : e.source < e.target;
  };
  if (graph.nodes > max_nodes || graph.edges.size() > max_edges ||
      network.labels.size() != graph.nodes ||
      (!network.weights.empty() && network.weights.size() != graph.edges.size()) ||
      !std::ranges::all_of(graph.edges, sound) ||
      std::ranges::adjacent_find(graph.edges, std::greater_equal<>()) != graph.edges.end()) {
    throw InputError(
        "the network is not a simple graph with sorted edges, or lacks some labels or weights; "
        "build it with make_network");
  }
}

std::vector<CatalogEntry> list_generators() { return list(true); }
std::vector<CatalogEntry> list_steps() { return list(false); }

std::vector<std::string> files_of_model(const std::string& model) {
  std::vector<std::string> files;
  if (!start_file(model).empty()) files.push_back(start_file(model));
  for (const std::string& text : split_terms(model)) {
    const Entry* entry = entry_for(text);
    if (entry == nullptr) continue;
    const Term term(text, entry->parameters);
    const char* key = term.name() == "me" ? "p" : "file";
    if (term.has(key)) files.push_back(term.text(key));
  }
  return files;
}

}  // namespace nullnet
