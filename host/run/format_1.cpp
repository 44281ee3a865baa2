#include "host/run/format_1.hpp"

#include <algorithm>
#include <cstdlib>

#include "host/engine/statistics/registry.hpp"

namespace nullnet::store {
namespace {

/// The listed statistic that a column is of, without any keys; else a custom one.
Statistic statistic_of(const Column& column) {
  const Element element = column.integer ? Element::count : Element::real;
  for (const Definition& definition : definitions()) {
    for (const Statistic* listed : definition.statistics) {
      Statistic statistic = completed(*listed);
      if (statistic.group == column.group && statistic.element == element &&
          (statistic.axis != Axis::scalar || statistic.name == column.name)) {
        return statistic;
      }
    }
  }
  return {.name = column.name, .group = column.group, .title = column.name, .element = element};
}

/// Such as "7" or "40-49".
Key bin_named(const std::string& name) {
  const double low = std::strtod(name.c_str(), nullptr);
  return {name, "", low, std::strtod(name.c_str() + (name.find('-') + 1), nullptr)};
}

/// The correlation profile's bins start at 1, 3, 10, 30 and so on.
std::vector<Key> profile_bins(std::size_t count) {
  std::vector<Key> bins;
  for (std::uint64_t low = 1, next = 3; bins.size() < count; low = next) {
    next = low % 3 == 0 ? low / 3 * 10 : low * 3;
    bins.push_back({std::to_string(low), std::to_string(low) + '+', 1.0 * low, next - 1.0});
  }
  return bins;
}

/// The index of a value, which gets its key here unless the statistic has it already.
std::uint32_t place_in(Statistic& statistic, const Column& column,
                       std::vector<std::string>& nodes) {
  if (statistic.axis == Axis::scalar) return 0;
  const std::string name = column.name.substr(statistic.name.size() + 1);
  if (statistic.axis == Axis::nodes) {
    nodes.push_back(name);
    return nodes.size() - 1;
  }
  if (statistic.axis == Axis::grid) statistic.keys = statistic.column_keys = profile_bins(18);
  for (std::uint32_t index = 0; index < statistic.size(); ++index) {
    if (statistic.key(index) == name) return index;
  }
  Key key = bin_named(name);
  if (statistic.axis == Axis::classes) {
    key = {.name = name,
           .label = column.label,
           .motif = {4, static_cast<std::uint32_t>(key.low), true}};
  }
  statistic.keys.push_back(key);
  return statistic.keys.size() - 1;
}

}  // namespace

ColumnList describe_format_1(const std::vector<Column>& named, bool compared) {
  ColumnList columns;
  std::vector<std::vector<std::string>> nodes;
  for (const Column& column : named) {
    auto known = std::ranges::find_if(columns.statistics, [&](const Statistic& statistic) {
      return statistic.axis != Axis::scalar && statistic.group == column.group &&
             (statistic.element == Element::count) == column.integer;
    });
    if (known == columns.statistics.end()) {
      known = columns.statistics.insert(known, statistic_of(column));
      nodes.emplace_back();
    }
    const auto s = static_cast<std::uint32_t>(known - columns.statistics.begin());
    columns.places.push_back({s, place_in(*known, column, nodes[s])});
  }
  for (std::size_t s = 0; s < nodes.size(); ++s) {
    if (nodes[s].empty()) continue;
    columns.statistics[s].nodes = std::make_shared<std::vector<std::string>>(std::move(nodes[s]));
  }
  const Statistic sigma = statistic_of({"small_world", "small_world", "", false});
  const auto measured = [&](const std::string& name) {
    return columns.find(name) < columns.size();
  };
  if (compared && std::ranges::all_of(sigma.quotient_of, measured)) {
    // The custom statistics have to stay last, so this one goes first.
    for (ColumnList::Place& place : columns.places) ++place.statistic;
    columns.statistics.insert(columns.statistics.begin(), sigma);
    const auto custom = std::ranges::count(named, "custom", &Column::group);
    columns.places.insert(columns.places.end() - custom, {0, 0});
  }
  return columns;
}

}  // namespace nullnet::store
