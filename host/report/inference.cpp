// What several columns say together: adjusted p-values (Benjamini and Hochberg 1995) and
// significance profiles (Milo et al. 2004).
#include "host/report/inference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/report/groups.hpp"
#include "host/report/text.hpp"
#include "host/support/option.hpp"

namespace nullnet::report {
namespace {

constexpr std::size_t smallest_family = 6;

// A column on which the network and all samples agree cannot be significant, whichever of them
// is called the observed one. Leaving those out keeps the adjustment valid and spares the few
// motifs that occur from paying for the many that do not.
void adjust(const Group& group, Ensemble& ensemble) {
  std::vector<Summary*> tests;
  for (const std::size_t c : group.columns) {
    Summary& summary = ensemble.stats[c];
    if (std::isnan(summary.p)) continue;
    summary.p_adjusted = 1;
    if (!equals_constant_null(summary)) tests.push_back(&summary);
  }
  if (tests.empty()) return;
  std::sort(tests.begin(), tests.end(), [](auto* a, auto* b) { return a->p < b->p; });
  const auto count = static_cast<double>(tests.size());
  double least = 1;
  for (std::size_t rank = tests.size(); rank > 0; --rank) {
    least = std::min(least, tests[rank - 1]->p * count / static_cast<double>(rank));
    tests[rank - 1]->p_adjusted = least;
  }
  // The smallest two-sided p is 2 / (samples + 1).
  const auto needed = static_cast<std::uint64_t>(std::llround(2 * count / significance_level)) - 1;
  ensemble.families.push_back({group.first->group, tests.size(), needed});
  if (least > significance_level && ensemble.samples < needed) {
    ensemble.notes.push_back(fmt::format(
        "With {} samples, a lone finding among the {} tests of {} cannot reach an adjusted p of "
        "0.05; that takes {} samples.",
        count_text(ensemble.samples), count_text(tests.size()), group.first->group,
        count_text(needed)));
  }
}

void add_significance_profile(const Result& result, const Group& group, Ensemble& ensemble) {
  // Scaled to unit length, a lone class would be +1 or -1 however ordinary it is.
  const auto is_class = [&](std::size_t c) {
    return result.columns.statistic_of(c).significance != Significance::none;
  };
  if (std::count_if(group.columns.begin(), group.columns.end(), is_class) < 2) return;
  double squares = 0;
  for (const std::size_t c : group.columns) {
    Summary& summary = ensemble.stats[c];
    if (!is_class(c) || ensemble.drift_of(c) != nullptr) continue;
    const double observed = result.observed[c];
    if (equals_constant_null(summary)) {
      summary.significance = 0;
    } else if (result.columns.statistic_of(c).significance == Significance::z) {
      summary.significance = summary.z;
    } else {
      summary.significance = (observed - summary.mean) / (observed + summary.mean + 4);
    }
    if (!std::isnan(summary.significance)) squares += summary.significance * summary.significance;
  }
  if (squares == 0) return;
  for (const std::size_t c : group.columns) ensemble.stats[c].significance /= std::sqrt(squares);
}

void note_disconnected_samples(const Result& result, Ensemble& ensemble) {
  if (!(ensemble.disconnected_share > 0) ||
      std::ranges::none_of(result.columns.statistics, &Statistic::needs_connection)) {
    return;
  }
  std::string note = fmt::format(
      "The network is connected but {} of the samples are not: their distances cover reachable "
      "pairs only, and their attacks are undefined.",
      percent_text(ensemble.disconnected_share));
  if (!ensemble.connected_model.empty()) {
    note += fmt::format(" To compare like with like, use {}.",
                        option("null", ensemble.connected_model));
  }
  ensemble.notes.push_back(note);
}

void withhold_tests(Summary& s) {
  s.z = s.p_upper = s.p_lower = s.p = undefined;
  s.unseen = false;
}

}  // namespace

void infer(Result& result) {
  const std::vector<Group> groups = groups_of(result.columns);
  for (Ensemble& ensemble : result.ensembles) {
    // Where the network and every sample agree, p is 1 and claims nothing.
    std::erase_if(ensemble.drifts, [&](const Drift& drift) {
      const Summary& summary = ensemble.stats[drift.column];
      return !drift.seen && (equals_constant_null(summary) || std::isnan(summary.mean));
    });
    for (const Drift& drift : ensemble.drifts) withhold_tests(ensemble.stats[drift.column]);
    for (std::size_t c = 0; c < result.columns.size(); ++c) {
      const Headline headline = result.columns.statistic_of(c).headline;
      if (headline == Headline::mean_degree) ensemble.mean_degree = ensemble.stats[c].mean;
      if (headline == Headline::small_world) ensemble.small_world = ensemble.stats[c].ratio;
      if (headline == Headline::disconnected_share && observed_in(result, c) == 1) {
        note_disconnected_samples(result, ensemble);
      }
    }
    if (!result.measured) continue;
    for (const Group& group : groups) {
      if (group.columns.size() >= smallest_family) adjust(group, ensemble);
      add_significance_profile(result, group, ensemble);
    }
  }
}

}  // namespace nullnet::report
