// The edge-switch chain, one attempt after another. A rule is checked on the whole graph.
#include <algorithm>
#include <map>
#include <utility>

#include "host/plan/fault.hpp"
#include "host/reference/common.hpp"
#include "host/reference/rules.hpp"
#include "kernels/rewire/excursion.hpp"
#include "kernels/rewire/pair_rules.hpp"

namespace nullnet::reference {
namespace {

using Exchanges = std::vector<std::pair<u32, u32>>;

class Walk {
 public:
  Walk(const Graph& start, const ChainStep& step, u32 span, ConnectivityTests tests,
       Streams streams)
      : start_(start),
        step_(step),
        span_(span),
        tests_(tests),
        streams_(streams),
        degrees_(end_degrees(start)),
        blocks_(block_counts(start, step)),
        bins_(bins_of(start)) {
    const std::set<Edge> arcs(start.edges.begin(), start.edges.end());
    const auto is_pair = [&](Edge e) {
      return step.keep.mutual && arcs.contains({e.target, e.source});
    };
    for (const Edge& e : start.edges) {
      if (!is_pair(e)) ends_.insert(ends_.end(), {e.source, e.target});
    }
    arcs_ = start.kind == Kind::undirected ? 0 : ends_.size() / 2;
    for (const Edge& e : start.edges) {
      if (is_pair(e) && e.source < e.target) ends_.insert(ends_.end(), {e.source, e.target});
    }
    for (u32 slot = 0; slot < ends_.size() / 2; ++slot) present_.insert(member(slot));

    for (u32 stub = 0; stub < ends_.size(); ++stub) classes_[class_of(stub)].push_back(stub);
    for (u32 stub = 0; step.rings && stub < ends_.size(); ++stub)
      rows_[ends_[stub]].push_back(stub);
    if (step.detours) detours_ = usual_detours;
    if (step.keep.connected && needs_many_detours(degree_shape(start, span)))
      detours_ += start.edges.size() / 2;
    if (step.bias) energy_ = energy(*step.bias, start, start);
    if (step.keep.triads) survey();
  }

  Graph graph() const {
    Graph graph{start_.kind, start_.nodes, start_.left, {}};
    for (u32 slot = 0; slot < ends_.size() / 2; ++slot) graph.edges.push_back(edge(slot));
    for (u32 slot = arcs_; step_.keep.mutual && slot < ends_.size() / 2; ++slot) {
      graph.edges.push_back({edge(slot).target, edge(slot).source});
    }
    return graph;
  }

  void sweep(u32 number) {
    const u64 length = start_.edges.size();
    for (u64 t = number * length; t < (number + 1) * length; ++t) {
      if (step_.rings && t % length >= plain_attempts(length)) {
        try_ring_switch(t);
      } else {
        try_switch(t);
      }
    }
    for (u32 i = 0; i < detours_; ++i) {
      const u64 t = detour_number(number, i);
      Exchanges move;
      for (u32 k = 0; k < 2 + i % 3; ++k) move.push_back(propose(Purpose::detours, t + k));
      attempt(move, [&] { return allowed(t); });
    }
    if (step_.keep.triads) excursion(number);
  }

  void restore(const Walk& earlier) {
    ends_ = earlier.ends_;
    present_ = earlier.present_;
    energy_ = earlier.energy_;
    distance_ = earlier.distance_;
  }

 private:
  Edge edge(u32 slot) const { return {ends_[2 * slot], ends_[2 * slot + 1]}; }

  /// Under `mutual` a pair of nodes has room for one link of any sort.
  Edge member(u32 slot) const {
    return canonical(edge(slot), step_.keep.mutual ? Kind::undirected : start_.kind);
  }

  bool negative(u32 slot) const { return slot >= step_.positives; }

  std::multiset<u8> bins_of(const Graph& graph) const {
    std::multiset<u8> bins;
    if (!step_.bins) return bins;
    for (const Edge& e : graph.edges) bins.insert((*step_.bins)[e.source * graph.nodes + e.target]);
    return bins;
  }

  /// Whether it is a tail, a head or the end of an undirected slot, and what its node has to share.
  using Class = std::array<u32, 3>;
  Class class_of(u32 stub) const {
    const u32 v = ends_[stub];
    const u32 sort = stub / 2 < arcs_ ? stub % 2 : 2;
    if (!step_.keep.joint) return {sort, step_.groups ? (*step_.groups)[v] : 0, negative(stub / 2)};
    return {sort, sort == 1 ? 0 : degrees_[0][v], sort == 0 ? 0 : degrees_[1][v]};
  }

  Draw coins(u64 t) const { return streams_.of(0, Purpose::coins).draw(t); }

  std::pair<u32, u32> propose(Purpose purpose, u64 t) const {
    check_stop();
    const u64 word = streams_.of(0, purpose).word(t);
    const u32 p = roughly_below(u32(word), ends_.size());
    const u32 choice = word >> 32;
    if (step_.keep.classes() || step_.positives != none) {
      const std::vector<u32>& stubs = classes_.at(class_of(p));
      return {p, stubs[roughly_below(choice, stubs.size())]};
    }
    if (p < 2 * arcs_) return {p | 1, roughly_below(choice, 2 * arcs_) | 1};
    return {p, 2 * arcs_ + roughly_below(choice, ends_.size() - 2 * arcs_)};
  }

  /// Whether an exchange would give the same edges, or has only one to work on.
  bool is_idle(u32 p, u32 q) const {
    return p / 2 == q / 2 || ends_[p] == ends_[q] || ends_[p ^ 1] == ends_[q ^ 1];
  }

  void try_switch(u64 t) {
    const auto [p, q] = propose(Purpose::switches, t);
    const auto by_rules = [&] { return allowed(t); };
    if (start_.kind == Kind::directed && p % 2 == 1 && p / 2 < arcs_ && ends_[p] == ends_[q ^ 1]) {
      for (u32 slot = 0; slot < arcs_; ++slot) {
        if (edge(slot) != Edge{ends_[q], ends_[p ^ 1]}) continue;
        if (class_of(q ^ 1) == class_of(2 * slot)) attempt({{p, q}, {q ^ 1, 2 * slot}}, by_rules);
        break;
      }
    } else if (!is_idle(p, q) && !(step_.exchanges_signs && exchange_signs(p, q))) {
      attempt({{p, q}}, by_rules);
    }
  }

  void try_ring_switch(u64 t) {
    check_stop();
    u64 word = streams_.of(0, Purpose::switches).word(t);
    const auto choose = [&](u64 bound) {
      return u32(below(std::exchange(word, rest(word, bound)), bound));
    };
    const u32 p = choose(ends_.size());
    const u32 a = ends_[p ^ 1];
    const u32 b = ends_[p];
    const u8* bin = step_.bins->data() + u64{a} * start_.nodes;
    std::vector<u32> ring;
    for (u32 v = 0; v < start_.nodes; ++v) {
      const bool linkable =
          start_.kind != Kind::bipartite || (v < start_.left) != (a < start_.left);
      if (v != a && linkable && bin[v] == bin[b]) ring.push_back(v);
    }
    const std::vector<u32>& row = rows_[ring[choose(ring.size())]];
    const u32 k = choose(std::max(row.size(), rows_[b].size()));
    if (k < row.size() && class_of(row[k]) == class_of(p) && !is_idle(p, row[k]))
      attempt({{p, row[k]}}, [&] { return allowed(t); });
  }

  void exchange_ends(u32 p, u32 q) {
    if (step_.rings)
      std::iter_swap(std::ranges::find(rows_[ends_[p]], p), std::ranges::find(rows_[ends_[q]], q));
    std::swap(ends_[p], ends_[q]);
  }

  /// If edges of the other sign are where the switch would put its two, they take the old places.
  bool exchange_signs(u32 p, u32 q) {
    const Edge before[2]{edge(p / 2), edge(q / 2)};
    std::swap(ends_[p], ends_[q]);
    u32 rivals[2]{none, none};
    for (u32 slot = 0; slot < ends_.size() / 2; ++slot) {
      if (negative(slot) == negative(p / 2)) continue;
      if (member(slot) == member(p / 2)) rivals[0] = slot;
      if (member(slot) == member(q / 2)) rivals[1] = slot;
    }
    if (rivals[0] == none || rivals[1] == none) {
      std::swap(ends_[p], ends_[q]);
      return false;
    }
    for (u32 i = 0; i < 2; ++i) {
      ends_[2 * rivals[i]] = before[i].source;
      ends_[2 * rivals[i] + 1] = before[i].target;
    }
    return true;
  }

  /// Makes the move, and keeps it if the graph is simple and keep() then says so.
  void attempt(const Exchanges& move, const std::function<bool()>& keep) {
    std::set<u32> slots;
    for (const auto& [p, q] : move) slots.insert({p / 2, q / 2});
    for (u32 slot : slots) present_.erase(member(slot));
    for (const auto& [p, q] : move) exchange_ends(p, q);
    std::set<Edge> added;
    const bool simple = std::ranges::all_of(slots, [&](u32 slot) {
      const Edge e = member(slot);
      return e.source != e.target && !present_.contains(e) && added.insert(e).second;
    });
    if (!simple || !keep()) {
      for (auto x = move.rbegin(); x != move.rend(); ++x) exchange_ends(x->first, x->second);
    }
    for (u32 slot : slots) present_.insert(member(slot));
  }

  bool allowed(u64 t) {
    if (tests_.window != 0) return !tests_.no_trees || !has_a_tree(graph());
    if (step_.plain()) return true;
    const Graph now = graph();
    if (step_.keep.connected && !is_connected(now, span_)) return false;
    if (block_counts(now, step_) != blocks_ || bins_of(now) != bins_) return false;
    const i64 next = step_.bias ? energy(*step_.bias, start_, now) : 0;
    if (step_.bias && !step_.bias->test.accepts(next - energy_, coins(t).first)) return false;
    if (step_.keep.triads && !may_stray_to(now, t)) return false;
    energy_ = next;
    return true;
  }

  /// Adds up what a sweep's worth of switches would each do to the start graph's census.
  void survey() {
    census_ = closed_triad_counts(start_);
    for (u64 i = 0; i < start_.edges.size(); ++i) {
      const auto [p, q] = propose(Purpose::switches, first_survey + i);
      if (is_idle(p, q)) continue;
      attempt({{p, q}}, [&] {
        const std::vector<i64> counts = closed_triad_counts(graph());
        for (u32 k = 0; k < closed_triads; ++k) drift_[k] += counts[k] - census_[k];
        return false;
      });
    }
  }

  void excursion(u32 sweep) {
    const Walk before = *this;
    const u64 length = u64{excursion_sweeps} * start_.edges.size();
    work_ = 0;
    for (u64 i = 0; i < length; ++i) {
      penalty_ = excursion_penalty(i, length);
      try_switch(first_excursion + sweep * length + i);
    }
    penalty_.reset();
    if (distance_ != 0 || !step_.penalty.accepts(work_, coins(first_verdict + sweep).second))
      restore(before);
  }

  bool may_stray_to(const Graph& now, u64 t) {
    const std::vector<i64> counts = closed_triad_counts(now);
    if (!penalty_) return counts == census_;
    i64 distance = 0;
    for (u32 k = 0; k < closed_triads; ++k) {
      if (drift_[k] > 0 ? counts[k] > census_[k] : counts[k] < census_[k]) return false;
      distance += std::abs(counts[k] - census_[k]);
    }
    const i64 rise = (distance - distance_) * *penalty_;
    if (!step_.penalty.accepts(rise, coins(t).second)) return false;
    distance_ = distance;
    work_ -= rise;
    return true;
  }

  const Graph& start_;
  const ChainStep& step_;
  u32 span_;
  ConnectivityTests tests_;
  Streams streams_;
  std::array<std::vector<u32>, 2> degrees_;
  BlockCounts blocks_;
  std::multiset<u8> bins_;
  std::vector<u32> ends_;
  u32 arcs_ = 0;
  u32 detours_ = 0;
  std::set<Edge> present_;
  std::map<Class, std::vector<u32>> classes_;
  std::map<u32, std::vector<u32>> rows_;  ///< Each node's stubs, if there are rings.
  i64 energy_ = 0;
  std::vector<i64> census_;
  std::array<i64, closed_triads> drift_{};
  std::optional<u32> penalty_;  ///< During an excursion.
  i64 distance_ = 0;
  i64 work_ = 0;
};

}  // namespace

void run_chain(Graph& graph, const ChainStep& step, u32 span, Streams streams) {
  if (step.sweeps == 0) return;
  ConnectivityTests tests{};
  if (step.keep.connected && !is_connected(graph, span)) raise(Fault::disconnected);
  if (step.keep.connected && !step.needs_rules()) {
    if (graph.edges.size() < 2) return;
    if (graph.kind == Kind::undirected && graph.edges.size() + 1 == span) {
      return random_tree(graph, span, streams.of(0, Purpose::shuffle));
    }
    tests = connectivity_tests_for(graph, span);
  }
  if (graph.edges.empty()) return;

  Walk walk(graph, step, span, tests, streams);
  const u32 window = tests.window;
  for (u32 sweep = 0; window == 0 && sweep < step.sweeps; ++sweep) walk.sweep(sweep);
  for (u32 first = 0; window != 0 && first < step.sweeps; first += window) {
    const Walk before = walk;
    for (u32 sweep = first; sweep < std::min(first + window, step.sweeps); ++sweep)
      walk.sweep(sweep);
    if (!is_connected(walk.graph(), span)) walk.restore(before);
  }
  graph = walk.graph();
}

}  // namespace nullnet::reference
