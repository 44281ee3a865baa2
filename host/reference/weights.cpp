// The weights of a sample: dealt to its edges and fitted to strengths, or drawn with the edges.
#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <numeric>

#include "host/reference/common.hpp"

namespace nullnet::reference {
namespace {

void fit_strengths(Sample& sample, const Weighting& weighting, Stream stream) {
  const Annealing& how = weighting.annealing;
  const Graph& graph = sample.graph;
  const auto size = static_cast<u32>(graph.edges.size());
  const u32 heads = graph.kind == Kind::directed ? graph.nodes : 0;
  const auto units = [&](u32 e) { return i64{units_of(sample.weights[e], how.scale)}; };
  std::vector<i64> errors;
  for (const u64 strength : *weighting.strengths) errors.push_back(-static_cast<i64>(strength));
  const auto add = [&](u32 e, i64 amount) {
    errors[graph.edges[e].source] += amount;
    errors[heads + graph.edges[e].target] += amount;
  };
  std::vector<u32> heavy;  // Slots, which follow their weights through a sweep.
  const auto swap_weights = [&](u32 e, u32 f) {
    add(e, units(f) - units(e));
    add(f, units(e) - units(f));
    std::swap(sample.weights[e], sample.weights[f]);
  };
  const auto nodes_of = [&](u32 e, u32 f) {
    const auto [a, b] = graph.edges[e];
    const auto [c, d] = graph.edges[f];
    return std::set<u32>{a, heads + b, c, heads + d};
  };
  const auto energy = [&](const std::set<u32>& nodes) {
    i128 sum = 0;
    for (const u32 v : nodes) sum += i128{errors[v]} * errors[v];
    return sum;
  };
  for (u32 e = 0; e < size; ++e) add(e, units(e));

  const u32 windows = divide_up(size, how.window);
  double temperature = how.hottest;
  for (u64 w = 0; w < u64{Annealing::temperatures} * how.sweeps * windows; ++w) {
    check_stop();
    if (w > 0 && w % (u64{how.sweeps} * windows) == 0) temperature *= how.cooling;
    if (w % windows == 0) {
      heavy.clear();
      for (u32 e = 0; e < size; ++e) {
        if (temperature <= Annealing::freezing_point(units(e))) heavy.push_back(e);
      }
    }
    std::set<u32> claimed;
    std::vector<std::pair<u32, u32>> winners;
    for (u32 i = 0; i < how.window; ++i) {
      const u64 word = stream.word(w * how.window + i);
      const u32 f = below(word, size);
      const u32 e = heavy[below(rest(word, size), heavy.size())];
      const u32 coin = rest(rest(word, size), heavy.size()) >> 32;
      if (units(e) == units(f)) continue;
      const std::set<u32> nodes = nodes_of(e, f);
      const i128 before = energy(nodes);
      swap_weights(e, f);
      const auto rise = static_cast<double>(energy(nodes) - before);
      swap_weights(e, f);
      if (rise / 2 >= temperature * std::countl_zero(coin | 1)) continue;
      const std::size_t known = claimed.size();
      claimed.insert(nodes.begin(), nodes.end());
      if (claimed.size() == known + nodes.size()) winners.emplace_back(e, f);
    }
    for (const auto& [e, f] : winners) {
      swap_weights(e, f);
      for (u32& slot : heavy) {
        if (slot == e || slot == f) slot = e + f - slot;
      }
    }
  }
}

/// The marked items among `drawn` of `pool`, by inversion.
u32 hypergeometric(double pool, double marked, double drawn, u64 word) {
  const auto ratio_to_next = [&](double k) {
    return (marked - k) * (drawn - k) / ((k + 1) * (pool - marked - drawn + k + 1));
  };
  double first = std::floor((drawn + 1) * (marked + 1) / (pool + 2));
  std::deque<double> chances{1};
  for (double k = first; k < std::min(marked, drawn) && chances.back() > 1e-20; ++k) {
    chances.push_back(chances.back() * ratio_to_next(k));
  }
  while (first > std::max(0.0, marked + drawn - pool) && chances.front() > 1e-20) {
    chances.push_front(chances.front() / ratio_to_next(--first));
  }
  std::partial_sum(chances.begin(), chances.end(), chances.begin());
  const double target = std::ldexp(word >> 11, -53) * chances.back();
  return static_cast<u32>(first) + (std::ranges::upper_bound(chances, target) - chances.begin());
}

}  // namespace

void deal_weights(Sample& sample, const Weighting& how, Streams streams) {
  const std::vector<Edge>& edges = sample.graph.edges;
  sample.weights.assign(how.pool->begin(), how.pool->begin() + std::ssize(edges));
  if (!how.starts) return;
  std::vector<u32> order = shuffled(edges.size(), streams.of(0, Purpose::shuffle));
  std::ranges::stable_sort(order, {}, [&](u32 e) {
    const auto [u, v] = edges[e];
    return std::pair{e >= how.positives, how.lengths ? (*how.lengths)[u * sample.graph.nodes + v]
                                                     : (how.by_source ? u : 0)};
  });
  for (u32 rank = 0; rank < order.size(); ++rank) sample.weights[order[rank]] = (*how.pool)[rank];
  if (how.strengths) fit_strengths(sample, how, streams.of(0, Purpose::switches));
}

void draw_counts(Sample& sample, std::vector<u32> totals, Streams streams) {
  Graph& graph = sample.graph;
  u64 cell = 0;
  for (u32 row = 0; row < graph.left; ++row) {
    check_stop();
    double pool = std::accumulate(totals.begin() + graph.left, totals.end(), 0.0);
    for (u32 column = graph.left; column < graph.nodes; ++column) {
      const u32 count = hypergeometric(pool, totals[column], totals[row],
                                       streams.of(0, Purpose::pairs).word(cell++));
      pool -= totals[column];
      totals[row] -= count;
      totals[column] -= count;
      if (count == 0) continue;
      graph.edges.push_back({row, column});
      sample.weights.push_back(count);
    }
  }
}

void correlate(Sample& sample, const RandomSeries& how, Streams streams) {
  const u32 n = sample.graph.nodes;
  std::vector<std::vector<i64>> series(n);
  for (u64 i = 0; i < u64{n} * how.length; ++i) {
    series[i / how.length].push_back(how.level + noise_of(streams.of(0, Purpose::pairs).word(i)));
  }
  const auto product = [&](u32 u, u32 v) {
    return static_cast<double>(
        std::inner_product(series[u].begin(), series[u].end(), series[v].begin(), i64{0}));
  };
  std::vector<Edge> pairs;
  std::vector<double> cosines;
  for (u32 u = 0; u < n; ++u) {
    check_stop();
    for (u32 v = u + 1; v < n; ++v) {
      const double cosine = product(u, v) / (std::sqrt(product(u, u)) * std::sqrt(product(v, v)));
      if (!(cosine > how.floor)) continue;
      pairs.push_back({u, v});
      cosines.push_back(cosine);
    }
  }
  std::vector<double> falling = cosines;
  std::ranges::sort(falling, std::greater());
  for (std::size_t p = 0; p < pairs.size(); ++p) {
    if (pairs.size() > how.most && cosines[p] <= falling[how.most]) continue;
    sample.graph.edges.push_back(pairs[p]);
    sample.weights.push_back(cosines[p]);
  }
}

}  // namespace nullnet::reference
