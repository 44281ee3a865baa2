#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "nullnet/executor.hpp"
#include "nullnet/graph.hpp"

namespace nullnet {

struct Result;

enum class Backend : std::uint8_t { automatic, cuda, cpu, reference };

/// A statistic of the user's own. It runs on the thread that called the library.
struct CustomStatistic {
  std::string name;
  std::function<double(const Graph&)> function;
  /// Optional text that changes with the function. A random function needs one to be resumed,
  /// since it cannot be recognised by its values.
  std::string version = {};
  /// In place of `function`, to get a weight for each edge too. There are none if the network has
  /// none, or if the model's graphs may have another number of edges than the network.
  std::function<double(const Graph&, const std::vector<double>& weights)> weighted = {};

  double operator()(const Graph& graph, const std::vector<double>& weights) const {
    return weighted ? weighted(graph, weights) : function(graph);
  }
};

/// How far a stage of the work is. The pilot has a part for each chain, and measuring has one for
/// each computation that lasts long enough to be seen; how many there will be is not known.
struct Progress {
  const char* stage = "";  ///< As for Options::heartbeat.
  std::uint32_t part = 1;  ///< From 1.
  double share = 0;        ///< Of this part, from 0 to 1. It stays 0 if it is not known.
  std::optional<double> seconds_left;  ///< Of this part, at its speed so far.
};

struct Options {
  std::uint64_t samples = 1000;    ///< Graphs in each ensemble.
  std::vector<std::string> stats;  ///< Groups or columns, or "none". Empty: a set for the kind.
  std::vector<CustomStatistic> custom;
  /// Says whose graphs the custom statistics get next: those of one of the outline's ensembles or,
  /// without one, the network.
  std::function<void(const Result& outline, std::optional<std::size_t> ensemble)> on_custom;
  std::optional<std::uint64_t> seed;    ///< Random unless given.
  std::optional<std::uint32_t> sweeps;  ///< Attempts per edge; the pilot chooses unless given.
  Backend backend = Backend::automatic;
  unsigned threads = 0;                ///< 0: all that the process may use.
  std::vector<int> devices;            ///< CUDA devices; empty: all.
  const Executor* executor = nullptr;  ///< Lends its workers. Without one, a study opens its own.

  /// Called on the calling thread about ten times a second while the library works, with what it
  /// is doing: "pilot", "checking" (a GPU), "measuring" or "sampling". An exception thrown here
  /// stops the work promptly and reaches the caller.
  std::function<void(const char* stage)> heartbeat;
  /// Called just before the heartbeat while a study works. Samples are counted by
  /// RunOptions::on_progress.
  std::function<void(const Progress&)> on_stage;
};

}  // namespace nullnet
