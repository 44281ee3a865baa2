// The files of a run directory that do not change as it grows: outline.json (the result before any
// sample), nodes.csv, network.npy and weights.npy. With them a directory can be read without its
// input.
#pragma once

#include "host/run/manifest.hpp"
#include "nullnet/result.hpp"

namespace nullnet::store {

void stage_outline(const Path& directory, Manifest& manifest, const Result& outline);

/// Throws InputError if a file is not as it was written.
Result read_outline(const Path& directory, const Manifest& manifest);

}  // namespace nullnet::store
