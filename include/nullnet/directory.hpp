#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nullnet/study.hpp"

namespace nullnet {

/// Of run directories. Every later release reads every earlier version.
inline constexpr int directory_format_version = 2;

/// Reads a run directory; an unfinished one, up to its last checkpoint. Throws InputError for
/// anything else. Each call checks what it reads against the run's checksums, and throws
/// InputError, naming the file, if that was changed or damaged.
class RunDirectory {
 public:
  explicit RunDirectory(std::filesystem::path path);
  RunDirectory(RunDirectory&&) noexcept;
  RunDirectory& operator=(RunDirectory&&) noexcept;
  ~RunDirectory();

  /// As Study::outline.
  const Result& outline() const;
  bool complete() const;
  bool has_graphs() const;

  /// An ensemble's stored samples are the `samples(ensemble)` from `first()` on, which is 0
  /// except in a shard.
  std::uint64_t first() const;
  std::uint64_t samples(std::size_t ensemble) const;

  /// The labels of an ensemble's nodes; empty for generated graphs, whose nodes have none.
  std::vector<std::string> labels(std::size_t ensemble) const;

  /// As Study::draw, from the files. The sums of pairs are stored only for all the samples
  /// together, so they come with the last batch, and only if all are read.
  void read(std::size_t ensemble, std::uint64_t first, std::uint64_t count, bool with_graphs,
            const std::function<void(const Batch&)>& sink) const;

  /// The graphs alone. Reaching the first one does not take reading those before it.
  void read_graphs(std::size_t ensemble, std::uint64_t first, std::uint64_t count,
                   const std::function<void(std::uint64_t sample, const Graph&)>& sink) const;
  /// The same, with a weight for each edge if the ensemble is weighted.
  void read_graphs(std::size_t ensemble, std::uint64_t first, std::uint64_t count,
                   const std::function<void(std::uint64_t sample, const Graph&,
                                            const std::vector<double>& weights)>& sink) const;

  /// What the run returned, computed again from the stored samples.
  Result summarise() const;

  /// Writes one of an ensemble's graphs, or all of them, in one of output_formats().
  void export_graphs(std::ostream& out, const std::string& format, std::size_t ensemble,
                     std::optional<std::uint64_t> index = std::nullopt) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace nullnet
