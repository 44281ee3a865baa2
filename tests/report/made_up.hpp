// Studies written out by hand, so that summaries are tested apart from sampling.
#pragma once

#include "nullnet/report.hpp"

namespace nullnet::testing {

using Rows = std::vector<std::vector<Value>>;

inline Statistic scalar(const std::string& name, Element element) {
  return {.name = name, .group = name, .element = element};
}

inline Statistic classes(const std::string& name, std::vector<Key> keys, Significance rule) {
  return {.name = name,
          .group = name,
          .element = Element::count,
          .axis = Axis::classes,
          .significance = rule,
          .keys = std::move(keys)};
}

/// Keys named 0, 1, 2 and so on.
inline std::vector<Key> numbered(std::size_t count) {
  std::vector<Key> keys(count);
  for (std::size_t i = 0; i < count; ++i) keys[i].name = std::to_string(i);
  return keys;
}

/// With a column for each value of each statistic.
inline Result outline_of(std::vector<Statistic> statistics, std::vector<Value> observed,
                         const std::vector<std::string>& models = {"degree"}) {
  Result outline;
  for (std::uint32_t s = 0; s < statistics.size(); ++s) {
    for (std::uint32_t i = 0; i < statistics[s].size(); ++i)
      outline.columns.places.push_back({s, i});
  }
  outline.columns.statistics = std::move(statistics);
  outline.observed = std::move(observed);
  outline.measured = !outline.observed.empty();
  if (outline.measured) {
    outline.network = make_network({Kind::undirected, 3, 0, {{0, 1}, {1, 2}, {2, 2}}});
  }
  for (const std::string& model : models) {
    Ensemble& ensemble = outline.ensembles.emplace_back();
    ensemble.model = model;
    ensemble.seed = 18446744073709551615U;
    ensemble.backend = "cpu";
  }
  return outline;
}

/// Gives every ensemble the same rows.
inline Result summarise(const Result& outline, const Rows& rows, std::size_t batch_size = 1000) {
  Tally tally(outline);
  const ColumnList& columns = outline.columns;
  for (std::size_t e = 0; e < outline.ensembles.size(); ++e) {
    for (std::size_t first = 0; first < rows.size(); first += batch_size) {
      const std::size_t count = std::min(batch_size, rows.size() - first);
      Batch batch{e, first, count, columns.arrays(count)};
      for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t c = 0; c < rows[first + i].size(); ++c) {
          columns.set(batch.values, i, c, rows[first + i][c]);
        }
      }
      tally.add(batch);
    }
  }
  return tally.finish();
}

}  // namespace nullnet::testing
