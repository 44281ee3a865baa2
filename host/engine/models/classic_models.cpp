// The generators that place edges one by one: pa, price, er and ws.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "host/engine/models/registry.hpp"

namespace nullnet {
namespace {

/// The network's edges per node, rounded, and at least 1.
std::optional<u32> links_per_node(const Context& context) {
  if (context.network == nullptr) return std::nullopt;
  const Graph& graph = context.network->graph;
  return std::max<u32>(1, std::lround(static_cast<double>(graph.edges.size()) / graph.nodes));
}

void plan_growth(const Term& term, const Context& context, Kind kind, Model& model) {
  size_plan(term, context, kind, model);
  const u32 n = model.plan.nodes;
  const u32 m = term.whole("m", 1, max_nodes, links_per_node(context));
  if (m >= n)
    term.refuse(fmt::format("m must be below n = {}, since a new node links to m older ones", n));
  const bool price = kind == Kind::directed;
  const double constant = price ? term.real("k0", 1e-3, 1e6, 1) : term.real("a", 1e-3, 1e6, m);
  model.plan.typical_edges = static_cast<double>(pairs_of(m + 1) + u64{n - m - 1} * m);
  check_edges(term, model.plan.typical_edges);

  // As fine a unit as leaves all weights together below 2^56.
  const u32 unit_bits = std::min<u32>(30, 55 - std::ilogb(model.plan.typical_edges + constant * n));
  model.plan.source =
      Growth{m, price, unit_bits, static_cast<u64>(std::llround(std::ldexp(constant, unit_bits)))};
  model.connected = true;
  if (!term.has("n") || !term.has("m"))
    model.notes.push_back(fmt::format("Sized from the network: n = {}, m = {}.", n, m));
}

FromScattering with_edges(u32 fewest, const std::vector<double>& weights) {
  FromScattering source{{}, distribution_of(weights)};
  source.how.fewest = fewest;
  source.how.outcomes = source.starts->size() - 1;
  return source;
}

/// Outwards from the mode, until the weights are too small for a 63-bit draw to tell from zero.
FromScattering with_binomial_edges(u64 pairs, double p) {
  const u64 mode = std::min<u64>(pairs, static_cast<u64>(p * (pairs + 1)));
  std::deque<double> weights{1};
  u64 fewest = mode;
  for (; p < 1 && fewest > 0 && weights.front() > 0x1p-70; --fewest) {
    weights.push_front(weights.front() * fewest * (1 - p) / ((pairs - fewest + 1) * p));
  }
  for (u64 k = mode; k < pairs && weights.back() > 0x1p-70; ++k) {
    weights.push_back(weights.back() * (pairs - k) * p / ((k + 1) * (1 - p)));
  }
  return with_edges(fewest, {weights.begin(), weights.end()});
}

}  // namespace

void plan_pa(const Term& term, const Context& context, Model& model) {
  plan_growth(term, context, Kind::undirected, model);
}

void plan_price(const Term& term, const Context& context, Model& model) {
  plan_growth(term, context, Kind::directed, model);
}

void plan_er(const Term& term, const Context& context, Model& model) {
  const Graph* network = context.network != nullptr ? &context.network->graph : nullptr;
  Kind kind = network != nullptr ? network->kind : Kind::undirected;
  if (term.has("directed") || (kind == Kind::bipartite && term.has("n"))) {
    kind = term.flag("directed", false) ? Kind::directed : Kind::undirected;
  }
  size_plan(term, context, kind, model);
  model.keeps_nodes = model.sized_from_network;
  Plan& plan = model.plan;
  const u64 pairs = kind == Kind::bipartite
                        ? u64{plan.left} * (plan.nodes - plan.left)
                        : pairs_of(plan.nodes) * (kind == Kind::directed ? 2 : 1);
  if (term.has("p") == term.has("edges") && (term.has("p") || network == nullptr)) {
    term.refuse("give either p or edges");
  }
  FromScattering source;
  if (term.has("p")) {
    plan.typical_edges = term.real("p", 0, 1) * static_cast<double>(pairs);
    check_edges(term, plan.typical_edges + 12 * std::sqrt(plan.typical_edges));
    source = with_binomial_edges(pairs, term.real("p", 0, 1));
  } else {
    const u32 edges = term.has("edges") ? term.whole("edges", 0, max_edges) : network->edges.size();
    if (edges > pairs)
      term.refuse(fmt::format("{} nodes have room for only {} edges", plan.nodes, pairs));
    plan.typical_edges = edges;
    source = with_edges(edges, {1});
  }
  source.how.left = plan.left;
  source.how.dense_pairs = 3 * plan.typical_edges >= static_cast<double>(pairs) ? pairs : 0;
  plan.source = source;
}

void plan_ws(const Term& term, const Context& context, Model& model) {
  size_plan(term, context, Kind::undirected, model);
  const u32 n = model.plan.nodes;
  const std::optional<u32> links = links_per_node(context);
  const u32 k = term.whole("k", 2, max_nodes, links ? std::optional(2 * *links) : std::nullopt);
  if (k % 2 != 0 || k >= n) term.refuse(fmt::format("k must be even and below n = {}", n));
  model.plan.typical_edges = static_cast<double>(n) * k / 2;
  check_edges(term, model.plan.typical_edges);

  std::optional<double> fitted;
  if (context.network != nullptr && !term.has("p")) {
    if (k == 2) term.refuse("a ring with k = 2 has no clustering to fit p to; pass p");
    // Clustering falls as (1 - p)^3 from the ring's (Barrat and Weigt 2000).
    const double ring = 0.75 * (k - 2) / (k - 1);
    fitted = std::max(
        0.0,
        1 - std::cbrt(measure_one(context.network->graph, "clustering", context.setup) / ring));
  }
  const double p = term.real("p", 0, 1, fitted);
  model.plan.source = RewiredRing{k / 2, k + 1 == n ? 0 : chance_of(p)};
  if (!term.has("n") || !term.has("k") || fitted) {
    model.notes.push_back(
        fmt::format("Fitted to the network: n = {}, k = {}, p = {:.4f}.", n, k, p));
  }
}

}  // namespace nullnet
