#include "host/run/pair_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/run/sealed.hpp"

namespace nullnet::store {
namespace {

std::string observed_name(std::size_t statistic) {
  return fmt::format("pairs.{}.observed.npy", statistic);
}

/// Calls visit(file name, array) for each array that the statistics of pairs have in `sums`.
template <class AllSums, class Visit>
void for_arrays(const ColumnList& columns, std::size_t ensemble, AllSums& sums, Visit visit) {
  for (std::size_t s = 0; s < columns.statistics.size(); ++s) {
    if (columns.statistics[s].axis != Axis::pairs) continue;
    const auto name = [&](const char* array) {
      return fmt::format("pairs.{}.{}.{}.npy", s, ensemble, array);
    };
    visit(name("reaching"), sums[s].reaching);
    if (columns.statistics[s].indicator) continue;
    visit(name("exceeding"), sums[s].exceeding);
    visit(name("sum"), sums[s].sum);
    visit(name("squares"), sums[s].squares);
  }
}

}  // namespace

bool has_pairs(const ColumnList& columns) {
  return std::ranges::count(columns.statistics, Axis::pairs, &Statistic::axis) > 0;
}

void stage_observed_pairs(const Path& directory, Manifest& manifest, const Result& outline) {
  for (std::size_t s = 0; s < outline.observed_pairs.size(); ++s) {
    if (outline.observed_pairs[s])
      stage_array(directory, manifest, observed_name(s), *outline.observed_pairs[s]);
  }
}

void read_observed_pairs(const Path& directory, const Manifest& manifest, Result& outline) {
  if (outline.measured) outline.observed_pairs.resize(outline.columns.statistics.size());
  for (std::size_t s = 0; s < outline.observed_pairs.size(); ++s) {
    if (outline.columns.statistics[s].axis != Axis::pairs) continue;
    const auto values = std::make_shared<std::vector<std::uint32_t>>();
    read_array(directory, manifest, observed_name(s), *values);
    outline.observed_pairs[s] = values;
  }
}

void stage_sums(const Path& directory, Manifest& manifest, const ColumnList& columns,
                std::size_t ensemble, const std::vector<Sums>& sums) {
  for_arrays(columns, ensemble, sums, [&](const std::string& name, const auto& array) {
    stage_array(directory, manifest, name, array);
  });
}

std::vector<Sums> read_sums(const Path& directory, const Manifest& manifest,
                            const ColumnList& columns, std::size_t ensemble) {
  if (!has_pairs(columns)) return {};
  std::vector<Sums> sums(columns.statistics.size());
  for_arrays(columns, ensemble, sums, [&](const std::string& name, auto& array) {
    read_array(directory, manifest, name, array);
  });
  for (std::size_t s = 0; s < sums.size(); ++s) {
    if (columns.statistics[s].axis == Axis::pairs)
      sums[s].samples = manifest.progress[ensemble].samples;
  }
  return sums;
}

}  // namespace nullnet::store
