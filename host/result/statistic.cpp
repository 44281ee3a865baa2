// What follows from a statistic's descriptor: its size, and the names of its values.
#include "nullnet/statistic.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace nullnet {

bool operator==(const Array& a, const Array& b) {
  const auto same = [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); };
  return a.element == b.element && a.width == b.width && a.counts == b.counts &&
         a.defined == b.defined && std::ranges::equal(a.reals, b.reals, same);
}

void Sums::operator+=(const Sums& other) {
  const auto add = [](auto& totals, const auto& more) {
    totals.resize(std::max(totals.size(), more.size()));
    std::transform(more.begin(), more.end(), totals.begin(), totals.begin(), std::plus<>());
  };
  samples += other.samples;
  add(reaching, other.reaching);
  add(exceeding, other.exceeding);
  add(sum, other.sum);
  add(squares, other.squares);
}

std::uint64_t NodePairs::size() const {
  const std::uint64_t n = sources.size();
  return targets.empty() ? n * (n - 1) / (ordered ? 1 : 2) : n * targets.size();
}

Edge NodePairs::operator[](std::uint64_t index) const {
  if (!targets.empty()) return {sources[index / targets.size()], targets[index % targets.size()]};
  const std::uint64_t n = sources.size();
  if (ordered) {
    const std::uint64_t row = index / (n - 1);
    const std::uint64_t column = index % (n - 1);
    return {sources[row], sources[column + (column >= row ? 1 : 0)]};
  }
  const auto start_of = [n](std::uint64_t row) { return row * (2 * n - row - 1) / 2; };
  std::uint64_t row = 0;
  for (std::uint64_t beyond = n - 1; beyond - row > 1;) {
    const std::uint64_t middle = (row + beyond) / 2;
    (start_of(middle) <= index ? row : beyond) = middle;
  }
  return {sources[row], sources[row + 1 + index - start_of(row)]};
}

std::uint64_t Statistic::size() const {
  if (axis == Axis::scalar) return 1;
  if (axis == Axis::nodes) return nodes->size();
  if (axis == Axis::pairs) return pairs.size();
  return axis == Axis::grid ? keys.size() * column_keys.size() : keys.size();
}

std::string Statistic::key(std::size_t index) const {
  if (axis == Axis::scalar || axis == Axis::pairs) return "";
  if (axis == Axis::nodes) return (*nodes)[index];
  if (axis != Axis::grid) return keys[index].name;
  return keys[index / column_keys.size()].name + '_' + column_keys[index % column_keys.size()].name;
}

std::string Statistic::column_name(std::size_t index) const {
  const bool keyed = axis != Axis::scalar && axis != Axis::pairs;
  return (keyed ? name + '.' + key(index) : name) + arguments;
}

Column ColumnList::operator[](std::size_t column) const {
  const Statistic& statistic = statistic_of(column);
  const std::size_t index = places[column].index;
  std::string label;
  if (statistic.axis == Axis::classes) label = statistic.keys[index].label;
  if (statistic.axis == Axis::nodes) label = statistic.key(index);
  return {statistic.column_name(index), statistic.group, label,
          statistic.element == Element::count};
}

std::size_t ColumnList::find(const std::string& name) const {
  const auto found = std::ranges::find_if(places, [&](Place place) {
    const Statistic& statistic = statistics[place.statistic];
    return name.starts_with(statistic.name) && statistic.column_name(place.index) == name;
  });
  return found - places.begin();
}

std::pair<std::size_t, std::size_t> ColumnList::operands(std::size_t column) const {
  const Statistic& statistic = statistic_of(column);
  return {find(statistic.quotient_of.at(0) + statistic.arguments),
          find(statistic.quotient_of.at(1) + statistic.arguments)};
}

std::vector<Array> ColumnList::arrays(std::size_t samples) const {
  std::vector<Array> all;
  all.reserve(statistics.size());
  for (const Statistic& statistic : statistics) {
    all.emplace_back(Array{statistic.element, statistic.width()}).resize(samples);
  }
  return all;
}

}  // namespace nullnet
