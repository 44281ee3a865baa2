// The rule of the step `bias`: Metropolis acceptance, whose stationary law is proportional to
// exp(-beta * energy) among the graphs that the chain's other rules allow. Energies are integers.
#pragma once

#include "kernels/measure/degree_mixing.hpp"
#include "kernels/rewire/boltzmann.hpp"
#include "kernels/rewire/links.hpp"

namespace nullnet {

struct Bias {
  enum class On : u8 {
    nothing,
    triangles,
    assortativity,  ///< In units of the sum over edges of the product of their ends' degrees.
    profile,        ///< The energy is the edges' summed distance from the start graph's profile.
  };
  enum class Towards : u8 { least, most, target };

  On on;
  Towards towards;
  double target;
  Boltzmann test;

  NN_INLINE i64 energy(i64 value, i64 goal) const {
    if (towards == Towards::target) return value < goal ? goal - value : value - goal;
    return towards == Towards::least ? value : -value;
  }
};

/// The sum of degree products at which a graph with these sums has assortativity r. `sided`
/// says whether its edges have a first and a second end: whether it is directed or bipartite.
NN_INLINE i64 product_sum_at(double r, const DegreeSums& sums, bool sided) {
  const double products = (r * sums.spread() + real(sums.x.value() * sums.y.value())) / sums.pairs;
  return (static_cast<i64>(sided ? 2 * products : products) + 1) / 2;
}

class BiasRule {
 public:
  NN_INLINE BiasRule(Arena& arena, const Graphs& graphs, Links links)
      : links_(links),
        counter_(arena, graphs.nodes),
        wanted_(arena.large<u32>(cells)),
        surplus_(arena.fast<u32>(graphs.nodes != 0 ? cells : 0)) {}

  /// Reads the degrees and the profile of the graph at sweep 0. Starts and ends with a barrier.
  template <class Team>
  NN_BODY void set_goal(Team& team, const Bias& bias, EdgeList start, Kind kind, Stream coins) {
    bias_ = &bias;
    coins_ = coins;
    sided_ = kind != Kind::undirected;
    degrees_ = counter_.count(team, start, sided_);
    goal_ = static_cast<i64>(bias.target);
    if (bias.on == Bias::On::assortativity && start.size > 0) {
      goal_ = product_sum_at(bias.target, degree_sums(team, start, degrees_, sided_), sided_);
    } else if (bias.on == Bias::On::profile) {
      fill(team, wanted_, cells, 0);
      team.sync();
      for (u32 e : each(team, start.size)) team.add(&wanted_[cell_of(start.edges[e])], 1U);
    }
    team.sync();
  }

  /// With the links built. Only with a target does the value itself matter, and not just its
  /// changes. Ends in a barrier.
  template <class Team, class Set>
  NN_BODY void start(Team& team, const Chain<Set>& chain) {
    const u32 slots = chain.proposer.slots;
    value_ = 0;
    if (bias_->on == Bias::On::profile) {
      for (u32 cell : each(team, cells)) surplus_[cell] = -wanted_[cell];
      team.sync();
      for (u32 slot : each(team, slots)) {
        for_arcs(chain, slot, chain.edge(slot),
                 [&](Edge e) { team.add(&surplus_[cell_of(e)], 1U); });
      }
    } else if (bias_->towards == Bias::Towards::target) {
      for (u32 slot = 0; slot < slots; ++slot) {
        const Edge edge = chain.edge(slot);
        value_ += weigh(team, chain, &slot, &edge, 1, 1);
      }
      if (bias_->on == Bias::On::triangles) value_ /= 3;
    }
    team.sync();
  }

  /// Before the move is made.
  template <class Team, class Set, u32 N>
  NN_INLINE void prepare(Team& team, const Chain<Set>& chain, const Move<N>& move) {
    next_ = value_ - weigh(team, chain, move.slot, move.before, move.edges, -1);
  }

  template <class Team, class Set, u32 N>
  NN_INLINE bool allows(Team& team, const Chain<Set>& chain, const Move<N>& move, u64 t) {
    next_ += weigh(team, chain, move.slot, move.after, move.edges, 1);
    const i64 rise = bias_->energy(next_, goal_) - bias_->energy(value_, goal_);
    return rise <= 0 || bias_->test.accepts(rise, coins_.draw(t).first);
  }

  /// After all rules have allowed the move.
  NN_INLINE void keep() { value_ = next_; }

  template <class Team, class Set, u32 N>
  NN_INLINE void undone(Team& team, const Chain<Set>& chain, const Move<N>& move) const {
    if (bias_->on != Bias::On::profile) return;
    weigh(team, chain, move.slot, move.after, move.edges, -1);
    weigh(team, chain, move.slot, move.before, move.edges, 1);
  }

 private:
  static constexpr u32 cells = max_profile_bins * max_profile_bins;

  /// Calls visit(edge) for a slot's edge, and for its reverse if the slot is a mutual pair.
  template <class Set, class Visit>
  NN_INLINE static void for_arcs(const Chain<Set>& chain, u32 slot, Edge edge, Visit visit) {
    visit(edge);
    if (chain.directed && slot >= chain.proposer.arcs) visit(Edge{edge.target, edge.source});
  }

  /// What the edges in some slots add to the value. The profile is not a sum over edges, so there
  /// they are entered into `surplus_` (sign 1) or taken out of it (sign -1) on the way.
  template <class Team, class Set>
  NN_APART i64 weigh(Team& team, const Chain<Set>& chain, const u32* slots, const Edge* edges,
                     u32 count, int sign) const {
    if (bias_->on == Bias::On::triangles) return team.sum(triangles_on(team, chain, edges, count));
    i64 sum = 0;
    for (u32 i = 0; i < count && leads(team); ++i) {
      for_arcs(chain, slots[i], edges[i], [&](Edge e) {
        if (bias_->on == Bias::On::assortativity) {
          sum += i64{degrees_.tail[e.source]} * degrees_.head[e.target];
        } else {
          u32& cell = surplus_[cell_of(e)];
          sum += (int(cell) * sign >= 0 ? 1 : -1) * sign;
          cell += sign;
        }
      });
    }
    return team.sum(u64(sum));
  }

  /// This lane's share of the triangles on any of the edges, once each.
  template <class Team, class Set>
  NN_INLINE u64 triangles_on(Team& team, const Chain<Set>& chain, const Edge* edges,
                             u32 count) const {
    u64 sum = 0;
    for (u32 i = 0; i < count; ++i) {
      u32 u = edges[i].source;
      u32 v = edges[i].target;
      if (links_.degree(v) < links_.degree(u)) exchange(u, v);
      for (u32 j : each(team, links_.start[u], links_.start[u + 1])) {
        const u32 w = links_.neighbour(chain, j);
        if (w == v || !chain.has(team, {w, v})) continue;
        bool counted = false;
        for (u32 earlier = 0; earlier < i; ++earlier) {
          const auto key = chain.key(edges[earlier]);
          counted |= key == chain.key({w, u}) || key == chain.key({w, v});
        }
        sum += !counted;
      }
    }
    return sum;
  }

  NN_INLINE u32 cell_of(Edge e) const {
    const u32 x = profile_bin(degrees_.tail[e.source]);
    const u32 y = profile_bin(degrees_.head[e.target]);
    return sided_ ? x * max_profile_bins + y : lesser(x, y) * max_profile_bins + greater(x, y);
  }

  Links links_;
  DegreeCounter counter_;
  u32* wanted_;   ///< The start graph's edges in each cell of the profile.
  u32* surplus_;  ///< The chain's, less those.
  const Bias* bias_ = nullptr;
  Stream coins_{};
  EndDegrees degrees_{};
  bool sided_ = false;
  i64 value_ = 0;
  i64 goal_ = 0;
  i64 next_ = 0;  ///< The value after the move that is being judged.
};

}  // namespace nullnet
