// The generators that start from degrees: me, sf, yule, degrees and stubs.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/engine/models/files.hpp"
#include "host/engine/models/registry.hpp"
#include "host/engine/models/sequences.hpp"
#include "host/engine/pipeline/pipeline.hpp"

namespace nullnet {
namespace {

/// Weights for the degrees from `smallest` on.
struct Law {
  u32 smallest;
  std::vector<double> weights;

  double total() const { return std::accumulate(weights.begin(), weights.end(), 0.0); }

  double mean() const {
    double sum = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) sum += weights[i] * (smallest + i);
    return static_cast<double>(sum / total());
  }
};

Law power_law(double gamma, double alpha, u32 smallest, u32 largest) {
  Law law{smallest, {}};
  for (u32 k = smallest; k <= largest; ++k) {
    law.weights.push_back(std::pow((k - alpha) / (smallest - alpha), -gamma));
  }
  return law;
}

/// p(k) is proportional to the beta function B(k, gamma).
Law yule_law(double gamma, u32 smallest, u32 largest) {
  Law law{smallest, {1}};
  for (u32 k = smallest; k < largest; ++k)
    law.weights.push_back(law.weights.back() * k / (k + gamma));
  return law;
}

/// The network's degrees without the zeros, if the term leaves n to it. Isolated nodes stay so.
std::vector<u32> size_from_network(const Term& term, const Context& context, Model& model) {
  size_plan(term, context, Kind::undirected, model);
  std::vector<u32> degrees;
  if (context.network != nullptr && context.network->graph.kind != Kind::directed) {
    degrees = degrees_of(context.network->graph);
    std::erase(degrees, 0);
    if (!term.has("n")) model.plan.span = degrees.size();
  }
  if (model.plan.span < 2) term.refuse("it needs at least two nodes with links");
  return degrees;
}

double mean_of(const std::vector<u32>& degrees) {
  return std::accumulate(degrees.begin(), degrees.end(), 0.0) / static_cast<double>(degrees.size());
}

/// Kolmogorov and Smirnov's.
double distance(const Law& law, std::vector<u32> degrees) {
  std::ranges::sort(degrees);
  const double total = law.total();
  double below = 0;
  double largest = 0;
  for (u32 k = 0; k <= degrees.back(); ++k) {
    if (k - law.smallest < law.weights.size()) below += law.weights[k - law.smallest] / total;
    const double seen = std::ranges::upper_bound(degrees, k) - degrees.begin();
    largest = std::max(largest, std::abs(seen / degrees.size() - below));
  }
  return static_cast<double>(largest);
}

/// A power or Yule law. What the term leaves out comes from the network: m is its smallest degree,
/// and gamma gives its mean degree.
Law scale_free_law(const Term& term, const Context& context, Model& model) {
  const std::vector<u32> degrees = size_from_network(term, context, model);
  const u32 n = model.plan.span;
  const u32 m = term.whole(
      "m", 1, max_nodes, degrees.empty() ? std::nullopt : std::optional(std::ranges::min(degrees)));
  if (m >= n) term.refuse(fmt::format("m must be below the number of nodes, {}", n));
  const u32 largest = term.whole("kmax", m, n - 1, n - 1);
  const double alpha = term.real("alpha", -1e9, 1e9, 0);
  if (alpha >= m) term.refuse("alpha must be below m");
  const auto law_at = [&](double gamma) {
    return term.name() == "yule" ? yule_law(gamma, m, largest)
                                 : power_law(gamma, alpha, m, largest);
  };

  double low = 0;
  double high = 30;
  if (term.has("gamma") || degrees.empty()) {
    low = term.real("gamma", low, high);
  } else {
    const double mean = mean_of(degrees);
    if (mean > law_at(low).mean() || mean < law_at(high).mean()) {
      term.refuse(
          fmt::format("no exponent gives the network's mean degree, {:.4g}; pass gamma", mean));
    }
    while (high - low > 1e-6)
      (law_at((low + high) / 2).mean() > mean ? low : high) = (low + high) / 2;
  }
  Law law = law_at(low);
  if (!degrees.empty() && !term.has("n")) {
    model.notes.push_back(fmt::format(
        "Fitted to the network: n = {}, m = {}, gamma = {:.4f}. The law's mean degree is {:.4g} "
        "against "
        "{:.4g}, and its Kolmogorov-Smirnov distance from the network's degrees is {:.3f}.",
        n, m, low, law.mean(), mean_of(degrees), distance(law, degrees)));
  }
  return law;
}

/// Whether redrawing ends soon, judged on a fixed stream so that only the law decides.
bool redrawing_works(FromDegrees source, u32 nodes, Workspace& space) {
  constexpr u32 trials = 8;
  source.redraws = 128;
  space.begin(trials);
  const Cells heads = space.new_cells(cells_in<RowHead>);
  draw_degrees(space, source, nodes, {0, 0, pilot_stage}, space.array<u32>(1), heads);
  const auto results = space.download(reinterpret_cast<RowHead*>(heads.first), 1);
  return 2 * std::ranges::count(results, Fault::nothing, &RowHead::fault) > trials;
}

/// A feasible sequence of two different degrees: the smallest that works, and as few as possible of
/// another. Where edges are lacking that other is the largest, since the law will want a hub.
std::vector<u32> feasible_start(const FromDegrees& source, u32 n) {
  constexpr std::size_t most_tried = 16;
  std::vector<u32> support;
  for (u32 i = 0; i + 1 < source.law->size(); ++i) {
    if ((*source.law)[i + 1] > (*source.law)[i]) support.push_back(source.smallest + i);
  }
  for (std::size_t i = 0; i < std::min(support.size(), most_tried); ++i) {
    const u32 low = support[i];
    const i64 lacking = source.connected ? 2 * i64{n} - 2 - i64{low} * n : 0;
    for (std::size_t j = 0; j < std::min(support.size() - i, most_tried); ++j) {
      const u32 high = support[lacking > 0 ? support.size() - 1 - j : i + j];
      const u32 fewest = lacking > 0 && high > low ? divide_up<i64>(lacking, high - low) : 0;
      for (u32 count = fewest; count <= std::min(n, fewest + 1); ++count) {
        std::vector<u32> degrees(n, low);
        std::fill_n(degrees.begin(), count, high);
        if (is_graphical(degrees) && (!source.connected || can_connect(degrees))) return degrees;
      }
    }
  }
  return {};
}

void draw_from(const Term& term, const Context& context, const Law& law, bool stubs, Model& model) {
  const u32 n = model.plan.span;
  FromDegrees source;
  source.smallest = law.smallest;
  source.law = distribution_of(law.weights);
  source.connected = !stubs && term.flag("connected", true);
  source.match_stubs = stubs;
  model.law_mean_degree = law.mean() * n / model.plan.nodes;
  model.plan.typical_edges = std::max(law.mean() / 2, source.connected ? 1.0 : 0.0) * n;
  check_edges(term, 2 * model.plan.typical_edges);
  if (source.connected && law.mean() < 1.8 && !term.flag("force", false)) {
    term.refuse(fmt::format(
        "the law's mean degree is {:.3g}, and a connected graph needs about 2, so nearly every "
        "sample "
        "would owe its missing edges to one giant hub. Use connected=0, a larger m, or yule (whose "
        "mean "
        "degree at gamma=3 is 2m); force=1 samples the exact conditioned law all the same",
        law.mean()));
  }

  const std::string method = term.word("method", "auto");
  if (method != "auto" && method != "redraw" && method != "chain")
    term.refuse("method must be auto, redraw or chain");
  if (method == "chain" || !redrawing_works(source, n, context.setup)) {
    std::vector<u32> start = feasible_start(source, n);
    if (start.empty()) {
      term.refuse(
          fmt::format("no sequence of {} degrees from this law was found that has a simple{} graph",
                      n, source.connected ? ", connected" : ""));
    }
    if (method != "redraw") source.chain_start = table_of(std::move(start));
  }
  model.plan.source = source;
  if (!stubs) add_chain(model, source.connected);
}

void use_sequence(const Term& term, const Context& context, bool stubs, Model& model) {
  std::vector<u32> degrees;
  if (term.has("file") || context.network == nullptr) {
    degrees = read_degree_sequence(term.text("file"));
    if (degrees.size() > max_nodes) term.refuse("there are too many nodes");
    model.plan.nodes = model.plan.span = degrees.size();
  } else {
    size_plan(term, context, Kind::undirected, model);
    degrees = degrees_of(context.network->graph);
    model.keeps_nodes = true;
  }
  const u64 sum = std::accumulate(degrees.begin(), degrees.end(), u64{0});
  model.plan.typical_edges = static_cast<double>(sum) / 2;
  check_edges(term, model.plan.typical_edges);
  if (sum % 2 != 0)
    term.refuse(fmt::format("the sequence is not graphical: its sum, {}, is odd", sum));
  if (!is_graphical(degrees)) {
    term.refuse(
        "the sequence is not graphical: its largest degrees need more partners than there are "
        "(the Erdos-Gallai condition)");
  }
  const bool connectable = can_connect(degrees);
  FromDegrees source;
  source.match_stubs = stubs;
  model.rigid = !stubs && has_one_realisation(degrees);
  source.given = table_of(std::move(degrees));
  model.plan.source = source;
  if (!stubs) {
    context.setup.begin(1);
    const Graphs graph = generate(context.setup, model.plan, {}, {});
    source.realised = table_of(context.setup.download(graph.edges, graph.capacity));
    model.plan.source = source;
    add_chain(model, false);
  }
  if (!connectable) model.connected = false;
}

}  // namespace

void plan_sf(const Term& term, const Context& context, Model& model) {
  draw_from(term, context, scale_free_law(term, context, model), false, model);
}

void plan_yule(const Term& term, const Context& context, Model& model) {
  plan_sf(term, context, model);
}

void plan_me(const Term& term, const Context& context, Model& model) {
  std::map<u32, double> weights;
  for (u32 degree : size_from_network(term, context, model)) ++weights[degree];
  if (term.has("p") || weights.empty()) weights = read_degree_law(term.text("p"));

  // Leaving out degrees that no feasible sequence has does not change the conditioned law.
  const u32 smallest = term.flag("connected", true) ? 1 : 0;
  std::erase_if(weights, [&](const auto& entry) {
    return entry.first < smallest || entry.first >= model.plan.span || entry.second == 0;
  });
  if (weights.empty()) {
    term.refuse(fmt::format("the law has no weight on the degrees from {} to {}", smallest,
                            model.plan.span - 1));
  }
  Law law{weights.begin()->first, {}};
  law.weights.resize(weights.rbegin()->first - law.smallest + 1);
  for (const auto& [degree, weight] : weights) law.weights[degree - law.smallest] = weight;
  draw_from(term, context, law, false, model);
}

void plan_degrees(const Term& term, const Context& context, Model& model) {
  use_sequence(term, context, false, model);
}

void plan_stubs(const Term& term, const Context& context, Model& model) {
  const bool from_law = std::ranges::any_of(std::array{"n", "gamma", "m", "alpha", "kmax"},
                                            [&](const char* key) { return term.has(key); });
  if (from_law && term.has("file")) term.refuse("give either a file of degrees or a law, not both");
  if (from_law) return draw_from(term, context, scale_free_law(term, context, model), true, model);
  use_sequence(term, context, true, model);
}

}  // namespace nullnet
