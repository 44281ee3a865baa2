// A cohort for people: what its members have in common, what sets some apart, and each statistic
// summarised over the networks.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "host/cohort/index.hpp"
#include "host/report/sections.hpp"
#include "host/report/text.hpp"
#include "nullnet/cohort.hpp"

namespace nullnet {
namespace {

using namespace report;

constexpr std::size_t most_notes = 12;
constexpr std::size_t most_classes = 16;
constexpr double level = 0.05;

// The value under `key`, in a list that keeps the order of first appearance.
template <class Key, class Item>
Item& under(std::vector<std::pair<Key, Item>>& list, const Key& key) {
  const auto at = std::ranges::find(list, key, &std::pair<Key, Item>::first);
  return at != list.end() ? at->second : list.emplace_back(key, Item()).second;
}

std::string range_text(const std::set<std::uint64_t>& counts, std::string_view noun) {
  const std::string most = counted(*counts.rbegin(), noun);
  return counts.size() == 1 ? most : count_text(*counts.begin()) + " to " + most;
}

std::string members_text(const Cohort& cohort) {
  std::set<std::string> networks;
  std::set<double> densities;
  std::set<std::uint64_t> nodes;
  std::set<std::uint64_t> edges;
  std::vector<std::pair<std::string, std::size_t>> kinds;
  for (const auto& [name, result] : cohort) {
    networks.insert(name.network);
    if (name.density) densities.insert(*name.density);
    if (!result.network) continue;
    nodes.insert(result.network->graph.nodes);
    edges.insert(result.network->graph.edges.size());
    ++under(kinds, std::string(name_of(result.network->graph.kind)));
  }
  std::string text = counted(networks.size(), "network");
  if (!densities.empty()) text += fmt::format(" at density {}", fmt::join(densities, ", "));
  if (nodes.empty()) return text;
  text += fmt::format("; {}, {}", range_text(nodes, "node"), range_text(edges, "edge"));
  for (const auto& [kind, count] : kinds) {
    text += kinds.size() == 1 ? ", " + kind : fmt::format(", {} {}", count, kind);
  }
  return text;
}

std::string models_text(const Cohort& cohort) {
  struct Sizes {
    std::set<std::uint64_t> samples;
    std::set<std::uint64_t> sweeps;
  };
  std::vector<std::pair<std::string, Sizes>> models;
  std::string text;
  for (const MemberResult& member : cohort) {
    for (const Ensemble& ensemble : member.result.ensembles) {
      if (text.empty()) text = entry("Seed", std::to_string(ensemble.seed));
      Sizes& sizes = under(models, ensemble.model);
      sizes.samples.insert(ensemble.samples);
      for (const Mixing& chain : ensemble.mixing) sizes.sweeps.insert(chain.sweeps);
    }
  }
  for (const auto& [model, sizes] : models) {
    const std::string sweeps = sizes.sweeps.empty() ? "" : ", " + range_text(sizes.sweeps, "sweep");
    text += entry("Model",
                  fmt::format("{}: {} each{}", model, range_text(sizes.samples, "sample"), sweeps));
  }
  return text;
}

// Each note once, with the members that it is about. Chains that did not mix come first.
std::string notes_text(const Cohort& cohort) {
  std::vector<std::pair<std::string, std::vector<const MemberName*>>> notes;
  const auto add = [&](const MemberName& name, const std::string& note) {
    auto& names = under(notes, note);
    if (names.empty() || names.back() != &name) names.push_back(&name);
  };
  for (const auto& [name, result] : cohort) {
    for (const Ensemble& ensemble : result.ensembles) {
      for (const Mixing& chain : ensemble.mixing) {
        if (chain.mixed) continue;
        add(name, fmt::format("{}: the {} chain of {}. The member's own report says more.",
                              chain.frozen ? "FROZEN" : "NOT MIXED", chain.step, ensemble.model));
      }
    }
  }
  for (const auto& [name, result] : cohort) {
    if (result.network) {
      for (const std::string& note : result.network->reading.warnings) add(name, note);
    }
    for (const std::string& note : notes_on_statistics(result)) add(name, note);
    for (const Ensemble& ensemble : result.ensembles) {
      for (const std::string& note : ensemble.notes) add(name, ensemble.model + ": " + note);
    }
  }
  std::string text;
  for (std::size_t i = 0; i < std::min(notes.size(), most_notes); ++i) {
    const auto& [note, names] = notes[i];
    std::string who = cohort::text_of(*names[0]);
    if (names.size() > 1) who += " and " + counted(names.size() - 1, "other");
    text += paragraph("Note: ", names.size() == cohort.size() ? note : who.append(": ") + note);
  }
  if (notes.size() > most_notes) {
    text +=
        paragraph("Note: ", "JSON has " + counted(notes.size() - most_notes, "further note") + ".");
  }
  return text;
}

std::string preamble_of(const Cohort& cohort) {
  if (cohort.empty()) return "";
  std::string text = entry("Cohort", members_text(cohort));
  const Result& first = cohort[0].result;
  const Reading reading = first.network ? first.network->reading : Reading();
  for (const std::string& note : reading.notes) {
    const auto shares = [&](const MemberResult& member) {
      return member.result.network &&
             std::ranges::count(member.result.network->reading.notes, note) > 0;
    };
    if (std::ranges::all_of(cohort, shares)) text += entry("", note);
  }
  if (!first.backend_note.empty()) text += entry("Back end", first.backend_note);
  return text + models_text(cohort);
}

// One column at one density, over the networks in which it is defined.
struct Spread {
  std::vector<double> observed;
  std::vector<double> means;
  std::vector<double> ratios;
  std::size_t tested = 0;
  std::size_t above = 0;
  std::size_t below = 0;

  void add(const Summary& summary) {
    if (std::isfinite(summary.mean)) means.push_back(summary.mean);
    if (std::isfinite(summary.ratio)) ratios.push_back(summary.ratio);
    const double p = std::isnan(summary.p_adjusted) ? summary.p : summary.p_adjusted;
    tested += !std::isnan(p);
    if (p <= level) ++(summary.p_upper < summary.p_lower ? above : below);
  }
};

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::string mean_text(const std::vector<double>& values) {
  return values.empty() ? "" : real_text(mean_of(values));
}

std::string sd_text(const std::vector<double>& values) {
  if (values.size() < 2) return "";
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return real_text(std::sqrt(squares / static_cast<double>(values.size() - 1)), 2);
}

using ByDensity = std::vector<std::pair<std::optional<double>, Spread>>;
using ByColumn = std::vector<std::pair<std::string, ByDensity>>;

std::string spreads_text(const std::string& model, const ByColumn& columns) {
  TextTable table({{model.empty() ? "statistic" : "against " + model, true},
                   {"density"},
                   {"networks"},
                   {"observed"},
                   {"sd"},
                   {"null"},
                   {"ratio"},
                   {"sd"},
                   {"above"},
                   {"below"}});
  for (const auto& [column, densities] : columns) {
    for (const auto& [density, spread] : densities) {
      const auto out_of = [tested = spread.tested](std::size_t count) {
        return tested == 0 ? "" : fmt::format("{}/{}", count, tested);
      };
      table.add({column, density ? fmt::format("{}", *density) : "",
                 count_text(spread.observed.size()), mean_text(spread.observed),
                 sd_text(spread.observed), mean_text(spread.means), mean_text(spread.ratios),
                 sd_text(spread.ratios), out_of(spread.above), out_of(spread.below)});
    }
  }
  return '\n' + table.text();
}

}  // namespace

std::string to_notes(const Cohort& cohort) { return preamble_of(cohort) + notes_text(cohort); }

std::string to_table(const Cohort& cohort) {
  std::vector<std::pair<std::string, ByColumn>> models;
  std::set<std::string> left_out;
  bool compares = false;
  for (const auto& [name, result] : cohort) {
    compares = compares || result.compares();
    for (std::size_t c = 0; c < result.observed.size(); ++c) {
      const Statistic& statistic = result.columns.statistic_of(c);
      if (statistic.axis != Axis::scalar &&
          (statistic.axis != Axis::classes || statistic.keys.size() > most_classes)) {
        left_out.insert(statistic.name);
        continue;
      }
      for (std::size_t e = 0; e < std::max<std::size_t>(result.ensembles.size(), 1); ++e) {
        const Ensemble* null = result.compares() ? &result.ensembles[e] : nullptr;
        ByColumn& columns = under(models, null != nullptr ? null->model : std::string());
        Spread& spread = under(under(columns, result.columns[c].name), name.density);
        const double value =
            null != nullptr ? result.observed_against(*null, c) : result.observed[c];
        if (!std::isfinite(value)) continue;
        spread.observed.push_back(value);
        if (null != nullptr) spread.add(null->stats[c]);
      }
    }
  }
  std::string text = preamble_of(cohort);
  for (const auto& [model, columns] : models) text += spreads_text(model, columns);
  std::string legend = "Means and standard deviations are over the networks.";
  if (compares) {
    legend +=
        " A ratio is observed / mean. Above and below count the networks with p of 0.05 or "
        "less, which is not adjusted for their number.";
  }
  legend += " CSV and JSON have each network's values";
  if (!left_out.empty()) legend += fmt::format(", and those of {}", fmt::join(left_out, ", "));
  return text + '\n' + paragraph("", legend + ".") + notes_text(cohort);
}

}  // namespace nullnet
