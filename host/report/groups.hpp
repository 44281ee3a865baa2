// Which columns belong together, and what reports ask of a column.
#pragma once

#include <string>
#include <vector>

#include "nullnet/result.hpp"

namespace nullnet::report {

struct Group {
  const Statistic* first;  ///< Its name, axis and titles are the group's.
  std::vector<std::size_t> columns;
};

/// In order of first appearance.
std::vector<Group> groups_of(const ColumnList& columns);

/// Their places among the result's statistics.
std::vector<std::size_t> statistics_of_pairs(const Result& result);

inline bool is_count(const Result& result, std::size_t column) {
  return result.columns.statistic_of(column).element == Element::count;
}

/// Undefined if the network was not measured.
inline Value observed_in(const Result& result, std::size_t column) {
  return result.measured ? result.observed[column] : Value();
}

/// Undefined, or a count of 0, in the network and in every sample.
bool never_occurs(const Result& result, std::size_t column);

/// Every sample has the observed value, so the column is no test of anything.
inline bool equals_constant_null(const Summary& summary) {
  return summary.min == summary.max && !summary.unseen;
}

}  // namespace nullnet::report
