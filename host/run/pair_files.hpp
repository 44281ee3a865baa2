// The statistics of pairs in a run directory: the network's values, and each ensemble's sums as of
// the last checkpoint. Each array is a sealed .npy file with an entry for each pair.
#pragma once

#include "host/run/manifest.hpp"

namespace nullnet::store {

bool has_pairs(const ColumnList& columns);

void stage_observed_pairs(const Path& directory, Manifest& manifest, const Result& outline);
void read_observed_pairs(const Path& directory, const Manifest& manifest, Result& outline);

/// `sums` has an entry for each statistic.
void stage_sums(const Path& directory, Manifest& manifest, const ColumnList& columns,
                std::size_t ensemble, const std::vector<Sums>& sums);
/// Over all of the ensemble's stored samples; empty if there is no statistic of pairs.
std::vector<Sums> read_sums(const Path& directory, const Manifest& manifest,
                            const ColumnList& columns, std::size_t ensemble);

}  // namespace nullnet::store
