#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "nullnet/cluster.hpp"
#include "nullnet/study.hpp"

namespace nullnet {

/// A network against one or more ensembles, such as {"degree"}.
Result compare(Network network, std::vector<std::string> models, const Options& options = {});

/// Ensembles side by side. Models that begin with a rewiring step start from `network`.
Result sample(std::vector<std::string> models, const Options& options = {},
              std::optional<Network> network = std::nullopt);

/// One network's statistics.
Result measure(Network network, const Options& options = {});

/// The `index`-th (from 0) of `count` consecutive parts of each ensemble's samples.
struct Shard {
  std::uint32_t index = 0;
  std::uint32_t count = 1;
};

struct RunOptions {
  /// The run directory to write; empty for none. Unless resuming, it must be absent or empty.
  std::filesystem::path directory;
  bool graphs = false;  ///< Keep the graphs, in the directory and in the batches for `on_batch`.

  /// Finish or extend the run in `directory`, or start it. An unfinished run may be given fewer
  /// samples, and drops any beyond them. A seed or sweeps that are not given are the recorded ones;
  /// any other difference but the back end and threads is an InputError, as is a custom statistic
  /// that no longer gives its stored values.
  bool resume = false;
  bool samples_as_recorded = false;  ///< Options::samples holds only if the run is new.
  Shard shard;                       ///< More than one needs a directory and a seed.
  double checkpoint_seconds = 5;     ///< The most work that a killed run loses, in whole batches.
  Cluster* cluster = nullptr;

  /// Gets each ensemble's samples in order. Those that were already stored come without graphs.
  std::function<void(const Batch&)> on_batch;

  /// Called once the study is ready, before any sample.
  std::function<void(const Result& outline)> on_outline;

  /// Called before the first new sample and after each batch, with counts over all ensembles.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress;
};

/// What compare, sample and measure do, with files, shards and callbacks. An exception from a
/// callback stops the run, after saving its progress, and reaches the caller. While stored
/// samples are read back, Options::heartbeat is called with "reading", and with "waiting" while a
/// writer on another machine is watched for signs of life.
Result run(Question question, Options options, const RunOptions& run_options = {});

/// Joins finished shards into `run_options.directory`, which then equals that of the single run.
/// Throws InputError naming any shard that is missing, repeated, unfinished, damaged or of another
/// run. Of `run_options`, it uses the directory, `resume`, the checkpoints and the callbacks.
Result merge(const std::vector<std::filesystem::path>& shards, const RunOptions& run_options);

}  // namespace nullnet
