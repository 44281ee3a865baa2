// The strongest correlations among random series, as a weighted graph (Hirschberger, Qi and Steuer
// 2007; Zalesky, Fornito and Bullmore 2012). Each node's series is a common level plus noise, and
// a correlation is the cosine between two series: the level sets their mean, and the series' length
// their variance. Series are whole numbers, so their products are exact in any order.
#pragma once

#include "kernels/core/arena.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/team.hpp"
#include "kernels/core/views.hpp"

namespace nullnet {

/// Normal to within an excess kurtosis of -1/28: 56 coins, with 8 more bits to fill their steps.
NN_INLINE int noise_of(u64 word) {
  return 2 * int(256 * count_bits(word >> 8) + (word & 255)) - (256 * 56 + 255);
}
inline constexpr double noise_variance = 4 * (65536.0 * 56 / 4 + 65535.0 / 12);

struct RandomSeries {
  u32 length;
  int level;
  double floor;  ///< Correlations above this, which is 0 or more, become edges,
  u32 most;      ///< unless there are more than so many. Ties at the cut are then left out.
};

struct Correlate {
  Graphs graphs;
  double* weights;  ///< One for each slot of each graph.
  RandomSeries how;
  Streams streams;

  struct Scratch {
    int* series;
    double* norms;
    double* matrix;  ///< Above the diagonal; the rest is 0.
  };

  NN_INLINE u32 lanes() const { return lanes_for(u64{8} * graphs.nodes); }
  NN_INLINE Scratch scratch(Arena& arena) const {
    const u64 n = graphs.nodes;
    return {arena.fast<int>(n * how.length), arena.fast<double>(n), arena.large<double>(n * n)};
  }

  template <class Team>
  NN_BODY void operator()(Team& team, u32 graph, const Scratch& s) const {
    const u32 n = graphs.nodes;
    const auto product = [&](u32 u, u32 v) {
      const int* x = s.series + u64{u} * how.length;
      const int* y = s.series + u64{v} * how.length;
      i64 sum = 0;
      for (u32 t = 0; t < how.length; ++t) sum += i64{x[t]} * y[t];
      return double(sum);
    };
    WordReader<Team> words(streams.of(graph, Purpose::pairs));
    for (u32 i : each(team, n * how.length)) s.series[i] = how.level + noise_of(words[i]);
    team.sync();
    for (u32 v : each(team, n)) s.norms[v] = square_root(product(v, v));
    for (u32 u = 0; u < n; ++u) {
      if (team.stopped()) return;
      for (u32 v : each(team, n)) {
        s.matrix[u * n + v] = v > u ? product(u, v) / (s.norms[u] * s.norms[v]) : 0;
      }
    }
    team.sync();

    const double cut = lowest_cut(team, s.matrix, n * n);
    const u32 size = select(
        team, n * n, [&](u32 cell) { return s.matrix[cell] > cut; },
        [&](u32 cell, u32 slot) {
          graphs.edges_of(graph)[slot] = {cell / n, cell % n};
          weights[u64{graph} * graphs.capacity + slot] = s.matrix[cell];
        });
    if (leads(team)) graphs.sizes[graph] = size;
  }

 private:
  /// By bisection on bits, which order positive doubles as their values do. Any cut that leaves
  /// exactly `most` will do.
  template <class Team>
  NN_INLINE double lowest_cut(Team& team, const double* values, u32 count) const {
    u64 low = bits_of(how.floor);
    u64 high = bits_of(2.0);
    for (u64 tried = low; low < high; tried = low + (high - low) / 2) {
      u32 above = 0;
      for (u32 i : each(team, count)) above += values[i] > double_of(tried);
      above = team.sum(above);
      if (above <= how.most) high = tried;
      if (above >= how.most) low = tried + 1;
    }
    return double_of(high);
  }
};

}  // namespace nullnet
