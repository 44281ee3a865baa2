// Chains run on streams of their own until every probe shows how many sweeps it needs, and samples
// get twice the most. A quick trial settles that for a graph in which everything moves at
// once. Any other gets a thorough trial: more chains, for longer, with the edges that the quick
// one found slow followed apart from the rest.
#include "host/engine/pilot/pilot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/engine/pilot/trial.hpp"

namespace nullnet {
namespace {

constexpr double safety_factor = 2;  ///< For statistics that are slower than every probe.
constexpr u32 fewest_sweeps = 12;    ///< That `auto` gives.
constexpr u32 shortest_trial = 8;
constexpr u32 longest_quick_trial = 12;

// Budgets, in attempts of the plain chain, of which a core makes about 2^28 in a second.
constexpr double watch_budget = 0x1p27;     ///< For waiting whether a part that stands still moves.
constexpr double trial_budget = 0x1p34;     ///< For all chains of a thorough trial.
constexpr double ruled_budget = 0x1p32;     ///< The same under the rules that often never mix.
constexpr double sample_budget = 0x1.8p22;  ///< For each sample of a chain that has not mixed.

/// What a trial has shown.
struct Finding {
  bool settled = false;
  double needed = 0;  ///< Sweeps, by the probes; if not `settled`, too few.
};

/// Up to a multiple of 4 that has at most three significant bits.
u32 round_up(double sweeps) {
  const auto whole = static_cast<u32>(std::ceil(sweeps));
  const u32 unit = std::max(4U, std::bit_floor(whole) / 4);
  return divide_up(whole, unit) * unit;
}

/// The graph that every chain of a step starts from, if there is one.
const std::vector<Edge>* common_start(const Plan& plan, u32 step) {
  if (step > 0) return nullptr;
  if (const auto* source = std::get_if<FromGraph>(&plan.source)) return source->edges.get();
  const auto* source = std::get_if<FromDegrees>(&plan.source);
  return source != nullptr ? source->realised.get() : nullptr;
}

class ChainPilot {
 public:
  ChainPilot(Workspace& space, const Plan& plan, u32 step, u64 seed, std::optional<u32> fixed)
      : space_(space),
        plan_(plan),
        step_(step),
        chain_(std::get<ChainStep>(plan.steps[step])),
        start_(common_start(plan, step)),
        seed_(seed),
        fixed_(fixed) {}

  Mixing run(std::vector<std::string>& notes) {
    Finding finding = quick_trial();
    const bool too_few = fixed_ && (trial_->sweeps() < shortest_trial || finding.needed > *fixed_);
    if (too_few) {
      finding.settled = false;
    } else if (const bool watch = may_hide_slow_parts(); watch || !finding.settled) {
      finding = thorough_trial(watch);
    }

    Mixing mixing = trial_->report();
    mixing.step = chain_.name;
    mixing.frozen = trial_->sweeps() > 0 && !trial_->has_moved();
    mixing.mixed = finding.settled && !mixing.frozen && (!fixed_ || finding.needed <= *fixed_);
    if (fixed_) {
      mixing.sweeps = *fixed_;
    } else if (mixing.mixed || mixing.frozen) {
      mixing.sweeps = std::max(fewest_sweeps, round_up(safety_factor * finding.needed));
    } else {
      mixing.sweeps = round_up(std::clamp(sample_budget / trial_->sweep_cost(), 16.0, 0x1p12));
    }
    if (chain_.bias && trial_->sweeps() > 0) check_target(*chain_.bias, notes);
    return mixing;
  }

 private:
  /// Whether attempts are cheap, with no rule for the team to judge but connectivity.
  bool cheap() const { return !chain_.keep.triads && !chain_.bias; }
  /// Whether the chain keeps more than the degrees and connectivity.
  bool confined() const {
    return !cheap() || chain_.keep.mutual || chain_.keep.classes() || chain_.keeps_pairs();
  }

  /// For a thorough trial. Of the rules, only a bias on the profile can be counted on to mix.
  double budget() const {
    const bool greedy = chain_.bias && chain_.bias->on != Bias::On::profile;
    return chain_.keep.triads || greedy ? ruled_budget : trial_budget;
  }

  /// A large graph averages over its own edges, so it needs fewer chains.
  u32 chains(double edges_in_all, double fewest, double most) const {
    return static_cast<u32>(std::clamp(edges_in_all / (plan_.typical_edges + 1), fewest, most));
  }

  Finding quick_trial() {
    trial_.emplace(space_, plan_, step_, Streams{seed_, 0, pilot_stage},
                   plan_.typical_edges > 0x1p20 ? 2 : chains(0x1p19, 4, 32),
                   start_ != nullptr ? parts_by_node(plan_, *start_) : EdgeParts{});
    const u32 limit = fixed_ ? std::min(2 * *fixed_, longest_quick_trial) : longest_quick_trial;
    Finding finding;
    while (!finding.settled && trial_->next_sweeps() <= limit) {
      trial_->advance();
      space_.share_done = 1.0 * trial_->sweeps() / limit;
      if (trial_->sweeps() < shortest_trial) continue;
      finding.needed = trial_->sweeps_needed();
      finding.settled = finding.needed <= trial_->sweeps();
    }
    return finding;
  }

  /// A part that has hardly moved shows no drift, whether it is fixed or only slow. The degrees
  /// alone hold an edge in place when its ends are nearly full, which shows at those nodes, or when
  /// both are hubs, which soon link again. A confined chain may be slow at any edge that stays.
  bool may_hide_slow_parts() const {
    if (trial_->has_sluggish_nodes() || !trial_->has_moved() || !cheap()) return true;
    return confined() && (start_ == nullptr || std::ranges::count(trial_->paces(), 0) > 0);
  }

  Finding thorough_trial(bool watch) {
    const u32 count = cheap() ? chains(0x1p20, chains(0x1p23, 4, 32), 128) : chains(0x1p20, 4, 64);
    EdgeParts parts;
    if (start_ != nullptr)
      parts = parts_by_pace(plan_, *start_, trial_->paces(), chain_.groups.get());
    const double sweep_cost = count * trial_->sweep_cost();
    // One given switch is proposed once in as many sweeps as there are edges.
    const double lone_switch = std::max(256.0, 32 * plan_.typical_edges / count);
    const double patience = watch ? std::clamp(watch_budget / sweep_cost, 32.0, lone_switch) : 0;
    // Parts that are the same in every chain can show a slow drift beneath a quick one, given time.
    const double shortest =
        std::clamp<double>(patience, shortest_trial, start_ != nullptr ? 64 : 16);
    // A greedy bias creeps on for ever, however small the graph.
    const double affordable =
        std::clamp(budget() / sweep_cost, 32.0, chain_.bias ? 0x1p12 : 0x1p16);
    const double longest = fixed_ ? std::max(patience, 2.0 * *fixed_) : affordable;

    // Other chains than those that chose the parts, or an edge would be slow by having been chosen.
    trial_.emplace(space_, plan_, step_, Streams{seed_, 1U << 16, pilot_stage}, count,
                   std::move(parts));
    Finding finding;
    while (!finding.settled && trial_->sweeps() < longest) {
      trial_->advance();
      const double done = trial_->sweeps();
      space_.share_done = std::min(1.0, done / longest);
      if (done < shortest || (done < patience && trial_->has_quiet_parts())) continue;
      finding.needed = trial_->sweeps_needed();
      if (!cheap() && safety_factor * finding.needed > longest) break;
      // Under a rule, a few edges that move once in hundreds of sweeps are common.
      if (!cheap() && done < std::min(lone_switch, longest) && trial_->has_hardly_moved(0))
        continue;
      finding.settled = safety_factor * finding.needed <= done && !trial_->starts_to_move(0);
    }
    return finding;
  }

  void check_target(const Bias& bias, std::vector<std::string>& notes) const {
    const bool counts = bias.on == Bias::On::triangles;
    if (bias.towards != Bias::Towards::target || (counts && !trial_->counts_triangles())) return;
    const auto& reached =
        trial_->latest(counts ? ChainTrial::triangles : ChainTrial::assortativity);
    const auto [low, high] = std::ranges::minmax(reached);
    const double slack = counts ? 1 : 0.005;
    if (bias.target < low - slack || bias.target > high + slack) {
      notes.push_back(fmt::format(
          "The bias misses its target of {}: the pilot's graphs have {:.4g}. These degrees may "
          "not allow it; otherwise raise beta.",
          bias.target,
          std::accumulate(reached.begin(), reached.end(), 0.0) /
              static_cast<double>(reached.size())));
    }
  }

  Workspace& space_;
  const Plan& plan_;
  u32 step_;
  const ChainStep& chain_;
  const std::vector<Edge>* start_;
  u64 seed_;
  std::optional<u32> fixed_;
  std::optional<ChainTrial> trial_;
};

}  // namespace

std::vector<Mixing> run_pilot(Workspace& space, Plan& plan, u64 seed, std::optional<u32> fixed,
                              std::vector<std::string>& notes) {
  std::vector<Mixing> reports;
  for (u32 step = 0; step < plan.steps.size(); ++step) {
    auto* chain = std::get_if<ChainStep>(&plan.steps[step]);
    if (chain == nullptr) continue;
    if (chain->rigid) {
      reports.push_back({.step = chain->name, .frozen = true, .trace = {}});
    } else {
      reports.push_back(ChainPilot(space, plan, step, seed, fixed).run(notes));
      chain->sweeps = reports.back().sweeps;
    }
  }
  return reports;
}

}  // namespace nullnet
