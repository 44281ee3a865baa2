#include "host/report/groups.hpp"

#include <algorithm>
#include <cmath>

namespace nullnet::report {

std::vector<Group> groups_of(const ColumnList& columns) {
  std::vector<Group> groups;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const Statistic& statistic = columns.statistic_of(c);
    const auto known = std::find_if(groups.rbegin(), groups.rend(), [&](const Group& group) {
      return group.first->group == statistic.group;
    });
    if (known == groups.rend()) {
      groups.push_back({&statistic, {c}});
    } else {
      known->columns.push_back(c);
    }
  }
  return groups;
}

std::vector<std::size_t> statistics_of_pairs(const Result& result) {
  std::vector<std::size_t> found;
  for (std::size_t s = 0; s < result.columns.statistics.size(); ++s) {
    if (result.columns.statistics[s].axis == Axis::pairs) found.push_back(s);
  }
  return found;
}

bool never_occurs(const Result& result, std::size_t column) {
  const auto absent = [&](double value) {
    return std::isnan(value) || (is_count(result, column) && value == 0);
  };
  return absent(observed_in(result, column)) &&
         std::all_of(result.ensembles.begin(), result.ensembles.end(),
                     [&](const Ensemble& ensemble) { return absent(ensemble.stats[column].max); });
}

}  // namespace nullnet::report
