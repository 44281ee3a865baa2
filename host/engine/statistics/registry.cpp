#include "host/engine/statistics/registry.hpp"

#include "nullnet/catalog.hpp"

// One line for each file of statistics: the function that it defines.
#define NULLNET_DEFINITIONS(X)            \
  X(mixing_statistics)                    \
  X(degree_statistics)                    \
  X(component_statistics)                 \
  X(subgraph_statistics)                  \
  X(triad_statistics)                     \
  X(tetrad_statistics)                    \
  X(distance_statistics)                  \
  X(small_world_statistics)               \
  X(betweenness_statistics)               \
  X(removal_statistics)                   \
  X(edge_probability_statistics)          \
  X(cooccurrence_statistics)              \
  X(local_efficiency_statistics)          \
  X(strength_statistics)                  \
  X(weighted_triangle_statistics)         \
  X(weighted_path_statistics)             \
  X(weighted_small_world_statistics)      \
  X(weighted_club_statistics)             \
  X(weighted_local_efficiency_statistics) \
  X(weighted_nodf_statistics)             \
  X(signed_statistics)                    \
  X(erased_statistics)

namespace nullnet {

#define NULLNET_DECLARE(function) Definition function();
NULLNET_DEFINITIONS(NULLNET_DECLARE)

namespace {

/// What may follow the group's name, as the catalog shows it.
std::vector<std::string> key_hints(const Statistic& statistic) {
  switch (statistic.axis) {
    case Axis::scalar:
      if (statistic.name == statistic.group) return {};
      return {statistic.name.substr(statistic.group.size() + 1)};
    case Axis::classes:
      break;
    case Axis::bins:
      return {"K"};
    case Axis::grid:
      return {"A_B"};
    case Axis::nodes:
      return {"LABEL"};
    case Axis::pairs:
      return {"each pair"};
  }
  std::vector<std::string> names(statistic.keys.size());
  std::ranges::transform(statistic.keys, names.begin(), &Key::name);
  if (names.empty()) names = {"ID"};
  return names;
}

}  // namespace

const std::vector<Definition>& definitions() {
#define NULLNET_CALL(function) function(),
  static const std::vector<Definition> all{NULLNET_DEFINITIONS(NULLNET_CALL)};
  return all;
}

Statistic completed(const Statistic& listed) {
  Statistic statistic = listed;
  if (statistic.group.empty()) {
    const bool scalar = listed.axis == Axis::scalar;
    statistic.group = scalar ? listed.name.substr(0, listed.name.find('.')) : listed.name;
  }
  return statistic;
}

std::vector<CatalogEntry> list_statistics() {
  std::vector<CatalogEntry> entries;
  std::vector<std::string> parameters;
  for (const Definition& definition : definitions()) {
    for (const Statistic* listed : definition.statistics) {
      const Statistic statistic = completed(*listed);
      auto entry = std::ranges::find(entries, statistic.group, &CatalogEntry::name);
      if (entry == entries.end()) {
        const std::string& summary = listed->summary.empty() ? listed->title : listed->summary;
        entry = entries.insert(entry, {statistic.group, "", summary});
        parameters.emplace_back();
      }
      for (const std::string& hint : key_hints(statistic)) {
        entry->parameters += (entry->parameters.empty() ? "" : ", ") + hint;
      }
      if (!listed->parameters.empty()) parameters[entry - entries.begin()] = listed->parameters;
    }
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!parameters[i].empty()) entries[i].summary += "; takes " + parameters[i];
  }
  return entries;
}

}  // namespace nullnet
