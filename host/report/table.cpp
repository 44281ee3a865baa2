// The report for people: chooses what to show of each group, and in which order.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "host/report/inference.hpp"
#include "host/report/sections.hpp"
#include "host/report/text.hpp"
#include "host/support/option.hpp"
#include "host/support/printable.hpp"
#include "nullnet/report.hpp"

namespace nullnet {
namespace report {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::size_t most_motifs = 25;
constexpr std::size_t most_nodes = 10;

/// Where the whole of an abridged group is to be had.
std::string_view full_listing() { return by_front_end("--format csv", "result.summary", "to_csv"); }

// How far up a ranking a column belongs. In a comparison, values that no sample reaches come
// first, led by those that differ from a constant null and so have no z.
std::pair<bool, double> prominence(const Result& result, std::size_t c) {
  std::pair best{false, -infinity};
  if (result.ensembles.empty()) best.second = std::fmax(-infinity, double{result.observed[c]});
  for (const Ensemble& ensemble : result.ensembles) {
    const Summary& s = ensemble.stats[c];
    double size = result.compares() ? std::abs(s.z) : s.mean;
    if (std::isnan(size)) size = s.unseen ? infinity : -infinity;
    best = std::max(best, {s.unseen, size});
  }
  return best;
}

void rank(const Result& result, std::vector<std::size_t>& columns) {
  std::stable_sort(columns.begin(), columns.end(), [&](std::size_t a, std::size_t b) {
    return prominence(result, a) > prominence(result, b);
  });
}

std::string scalars_text(const Result& result, std::vector<std::size_t> columns) {
  std::stable_partition(columns.begin(), columns.end(), [&](std::size_t c) {
    return prominence(result, c) == std::pair{true, infinity};
  });
  std::vector<NamedColumn> rows;
  rows.reserve(columns.size());
  for (const std::size_t c : columns) rows.push_back({result.columns[c].name, c});
  return rows_text(result, "statistic", rows);
}

/// A class's key, with its plain name or else its arcs, as in "204 bi-fan" or "344 b>c c>a".
std::string class_text(const Key& key) {
  std::string text = key.label.empty() ? key.name : key.name + ' ' + key.label;
  const Motif& motif = key.motif;
  for (std::uint32_t i = 0; key.label.empty() && motif.directed && i < motif.nodes; ++i) {
    for (std::uint32_t j = 0; j < motif.nodes; ++j) {
      const bool forth = (motif.arcs >> (motif.nodes * i + j) & 1) != 0;
      const bool back = (motif.arcs >> (motif.nodes * j + i) & 1) != 0;
      if (!forth || (back && j < i)) continue;
      text += fmt::format(" {:c}{}{:c}", 'a' + i, back ? "<>" : ">", 'a' + j);
    }
  }
  return text;
}

std::string classes_text(const Result& result, const Group& group) {
  std::vector<std::size_t> classes;
  std::vector<std::size_t> shares;
  std::vector<std::string> empty;
  for (const std::size_t c : group.columns) {
    if (!is_count(result, c)) {
      shares.push_back(c);
    } else if (never_occurs(result, c)) {
      empty.push_back(result.columns.key(c));
    } else {
      classes.push_back(c);
    }
  }
  rank(result, classes);
  const std::size_t occurring = classes.size();
  classes.resize(std::min(occurring, most_motifs));
  std::vector<NamedColumn> rows;
  rows.reserve(classes.size() + shares.size());
  for (const std::size_t c : classes) {
    rows.push_back(
        {class_text(result.columns.statistic_of(c).keys[result.columns.places[c].index]), c});
  }
  for (const std::size_t c : shares) {
    rows.push_back({result.columns.key(c) + ' ' + result.columns.statistic_of(c).title, c});
  }
  std::string text =
      rows.empty() ? group.first->group + '\n' : rows_text(result, group.first->group, rows);
  if (occurring > most_motifs) {
    text +=
        fmt::format("... and {} more; {} lists all.\n", occurring - most_motifs, full_listing());
  }
  if (empty.size() > 13) {
    text += fmt::format("{} classes never occur.\n", empty.size());
  } else if (!empty.empty()) {
    text += paragraph("Never occurring: ", fmt::format("{}.", fmt::join(empty, ", ")));
  }
  return text;
}

std::string nodes_text(const Result& result, const Group& group) {
  std::vector<std::size_t> columns = group.columns;
  rank(result, columns);
  columns.resize(std::min(columns.size(), most_nodes));
  std::vector<NamedColumn> rows;
  rows.reserve(columns.size());
  for (const std::size_t c : columns) rows.push_back({result.columns.key(c), c});
  std::string text = rows_text(result, group.first->group, rows);
  if (columns.size() == group.columns.size()) return text;
  std::string line = fmt::format("{} of {} nodes, {} first; {} lists all.", columns.size(),
                                 count_text(group.columns.size()),
                                 result.compares() ? "most unusual" : "highest", full_listing());
  for (std::size_t e = 0; result.compares() && e < result.ensembles.size(); ++e) {
    const auto found = std::count_if(group.columns.begin(), group.columns.end(), [&](auto c) {
      return result.ensembles[e].stats[c].p_adjusted <= significance_level;
    });
    const std::string tag = tag_of(result, e);
    line += fmt::format(" Adjusted p is 0.05 or less for {}{}.", counted(found, "node"),
                        tag.empty() ? "" : " against " + tag);
  }
  return text + paragraph("", line);
}

std::string legend(const Result& result) {
  if (!result.compares() || result.columns.empty()) return "";
  std::string text =
      "p is two-sided. ! no sample reaches the observed value. | marks it among the samples, < or "
      "> beyond.";
  if (std::any_of(result.ensembles.begin(), result.ensembles.end(),
                  [](const Ensemble& ensemble) { return !ensemble.families.empty(); })) {
    text += " adj. p is the Benjamini-Hochberg adjustment within its group.";
  }
  return paragraph("", text);
}

}  // namespace
}  // namespace report

std::string to_table(const Result& result) {
  using namespace report;
  const std::vector<Group> groups = groups_of(result.columns);
  std::vector<std::size_t> scalars;
  for (const Group& group : groups) {
    if (group.first->axis != Axis::scalar) continue;
    scalars.insert(scalars.end(), group.columns.begin(), group.columns.end());
  }
  std::vector<std::string> sections{preamble(result)};
  if (!scalars.empty()) sections.push_back(scalars_text(result, scalars));
  for (const Group& group : groups) {
    const Axis axis = group.first->axis;
    if (axis == Axis::classes) sections.push_back(classes_text(result, group));
    if (axis == Axis::bins) sections.push_back(curve_text(result, group));
    if (axis == Axis::grid) sections.push_back(grid_text(result, group));
    if (axis == Axis::nodes) sections.push_back(nodes_text(result, group));
  }
  sections.push_back(legend(result));
  for (const std::size_t s : statistics_of_pairs(result)) sections.push_back(pairs_text(result, s));
  sections.push_back(remarks(result));
  std::erase(sections, "");
  return printable(fmt::format("{}", fmt::join(sections, "\n")), line_controls);
}

}  // namespace nullnet
