// Groups whose columns are points along one axis, or cells along two.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "host/report/sections.hpp"
#include "host/report/text.hpp"

namespace nullnet::report {
namespace {

constexpr std::size_t most_points = 20;

using Cell = std::function<std::string(std::size_t column)>;

// One quantity over all of a group's columns.
struct Series {
  std::string name;
  Cell cell;
};

std::vector<Series> series_of(const Result& result, const Group& group) {
  const bool observed = result.measured;
  std::vector<Series> series;
  if (observed) {
    series.push_back(
        {"observed", [&](std::size_t c) { return value_text(result.observed[c], 3); }});
  }
  for (std::size_t e = 0; e < result.ensembles.size(); ++e) {
    const Ensemble& ensemble = result.ensembles[e];
    const Summary* stats = ensemble.stats.data();
    const std::string tag = tag_of(result, e);
    const auto add = [&](const std::string& name, Cell cell) {
      series.push_back({tag.empty() ? name : fmt::format("{} {}", tag, name), std::move(cell)});
    };
    if (observed && group.first->as_ratio) {
      add("R", [stats](std::size_t c) {
        return std::isnan(stats[c].ratio) ? "-" : fmt::format("{:.2f}", stats[c].ratio);
      });
    } else {
      add("mean", [stats](std::size_t c) { return real_text(stats[c].mean, 3); });
    }
    if (observed) {
      add("Z", [&ensemble](std::size_t c) { return z_text(ensemble, c, 1); });
      add("adj. p", [stats](std::size_t c) {
        return p_text(std::isnan(stats[c].p_adjusted) ? stats[c].p : stats[c].p_adjusted);
      });
    } else {
      add("sd", [stats](std::size_t c) { return real_text(stats[c].sd, 2); });
    }
  }
  // Leaves room for the "!" that may follow a Z, so that the digits line up.
  for (Series& one : series) {
    if (one.name.ends_with('Z')) continue;
    one.cell = [cell = one.cell](std::size_t c) { return cell(c) + ' '; };
  }
  return series;
}

// A group's columns, less the empty ones unless all are.
std::vector<std::size_t> occurring(const Result& result, const Group& group) {
  std::vector<std::size_t> columns = group.columns;
  std::erase_if(columns, [&](std::size_t c) { return never_occurs(result, c); });
  return columns.empty() ? group.columns : columns;
}

std::vector<std::size_t> every_other(const std::vector<std::size_t>& columns) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < columns.size(); i += 2) chosen.push_back(columns[i]);
  return chosen;
}

// Networks have most of their nodes at low degrees, so that is where the points are densest.
std::vector<std::size_t> thinned(const std::vector<std::size_t>& columns) {
  if (columns.size() <= most_points) return columns;
  std::vector<std::size_t> chosen;
  const auto spare = static_cast<double>(columns.size() - most_points);
  for (std::size_t i = 0; i < most_points; ++i) {
    const double along = static_cast<double>(i) / (most_points - 1);
    chosen.push_back(columns[i + static_cast<std::size_t>(spare * along * along * along)]);
  }
  return chosen;
}

std::string ratio_key(const Result& result, const Group& group) {
  return result.compares() && group.first->as_ratio ? "; R is observed over mean" : "";
}

std::string heading_of(const Key& key) { return key.label.empty() ? key.name : key.label; }

}  // namespace

std::string curve_text(const Result& result, const Group& group) {
  const Statistic& statistic = *group.first;
  const std::vector<std::size_t> all = occurring(result, group);
  const bool even = statistic.key_scale == Scale::linear && all.size() == most_points;
  const std::vector<std::size_t> points = even ? every_other(all) : thinned(all);
  std::string title =
      fmt::format("{}: {}{}", statistic.group, statistic.title, ratio_key(result, group));
  if (points.size() < all.size()) {
    title += fmt::format(" ({} of {} points)", points.size(), count_text(all.size()));
  }
  std::vector<TextTable::Heading> headings{{statistic.key_title}};
  for (const std::size_t c : points) headings.push_back({result.columns.key(c) + ' '});
  TextTable table(headings);
  for (const Series& series : series_of(result, group)) {
    TextTable::Row row{series.name};
    for (const std::size_t c : points) row.push_back(series.cell(c));
    table.add(row);
  }
  return paragraph("", title) + table.text();
}

std::string grid_text(const Result& result, const Group& group) {
  const Statistic& statistic = *group.first;
  const std::size_t width = statistic.column_keys.size();
  const auto index_of = [&](std::size_t c) { return result.columns.places[c].index; };
  std::map<std::size_t, std::size_t> column_at;
  for (const std::size_t c : group.columns) column_at[index_of(c)] = c;
  std::set<std::size_t> down;
  std::set<std::size_t> across;
  for (const std::size_t c : occurring(result, group)) {
    down.insert(index_of(c) / width);
    across.insert(index_of(c) % width);
  }

  std::string title = fmt::format("{}: {}", statistic.group, statistic.title);
  if (statistic.key_title != statistic.column_title) {
    title += fmt::format(", {} down and {} across", statistic.key_title, statistic.column_title);
  }
  std::string text = paragraph("", title + ratio_key(result, group));
  const char* separator = "";
  for (const Series& series : series_of(result, group)) {
    if (series.name == "observed" && !result.ensembles.empty()) continue;
    std::vector<TextTable::Heading> headings{{fmt::format("{:<6}", series.name)}};
    for (const std::size_t j : across) {
      headings.push_back({fmt::format("{:>7}", heading_of(statistic.column_keys[j]))});
    }
    TextTable table(headings);
    for (const std::size_t i : down) {
      TextTable::Row row{heading_of(statistic.keys[i])};
      for (const std::size_t j : across) {
        const auto found = column_at.find(i * width + j);
        row.push_back(found == column_at.end() ? "" : series.cell(found->second));
      }
      table.add(row);
    }
    text += separator + table.text();
    separator = "\n";
  }
  return text;
}

}  // namespace nullnet::report
