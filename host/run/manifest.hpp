// run.json: what a run is, and how far it has got. It is replaced in one step, after the data it
// counts is on disk, so whatever lies beyond its counts is the debris of a crash.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "host/run/file.hpp"
#include "nullnet/directory.hpp"
#include "nullnet/run.hpp"

namespace nullnet::store {

/// What a resumed run, a shard or a rank must agree on to be part of one run.
struct Settings {
  std::string command;
  std::vector<std::string> models;
  std::vector<std::string> stats;
  std::vector<std::string> custom;
  std::vector<std::string> custom_versions;  ///< May differ: see custom.hpp.
  std::optional<std::uint64_t> seed;
  std::optional<std::uint32_t> sweeps;
  bool graphs = false;
  std::string input;                     ///< The network as read, so reading options count too.
  std::string tables;                    ///< Its weights and attributes, if it has any.
  std::vector<std::string> model_files;  ///< Each with its hash.
  int streams = stream_version;
  // Known once the study is made:
  std::vector<std::vector<std::uint32_t>> chain_sweeps;
  std::string columns;
  std::vector<bool> labelled;  ///< For each ensemble: its nodes are those of the network.
};

struct Progress {
  std::uint64_t samples = 0;
  std::uint64_t bytes = 0;  ///< Of this ensemble's rows.
  std::uint32_t crc32 = 0;  ///< Of those bytes.
  std::uint64_t chunk = 0;  ///< The first sample of its last chunk of graphs.
};

struct Manifest {
  int format = directory_format_version;
  Settings settings;
  std::uint64_t samples = 0;  ///< Of each ensemble, over all shards.
  Shard shard;
  std::uint64_t header_bytes = 0;  ///< Of samples.csv.
  std::uint32_t header_crc32 = 0;
  std::vector<Progress> progress;
  std::map<std::string, std::uint32_t> files;  ///< The checksums of those in sealed.hpp.
  std::vector<std::string> signatures;         ///< Of a shard's custom statistics.
  bool complete = false;

  /// This shard's samples of each ensemble.
  std::uint64_t first() const;
  std::uint64_t count() const;

  /// Whether this release would draw the same samples, and store them in the same way.
  bool current() const {
    return format == directory_format_version && settings.streams == stream_version;
  }
};

inline constexpr const char* manifest_name = "run.json";
inline constexpr const char* summary_name = "summary.json";

Settings settings_of(const Question& question, const Options& options, bool graphs);

/// Fills in what only the study can tell.
void add_outline(Settings& settings, const Result& outline);

std::string fingerprint(const Network& network);
std::string fingerprint(const ColumnList& columns);

/// Such as "the seed is 2, not 1": each way in which `found` is not `expected`. Empty if none.
std::string differences(const Settings& found, const Settings& expected);

std::string manifest_text(const Manifest& manifest);

/// `source` names the text in errors.
Manifest parse_manifest(std::string_view text, const Path& source);

Manifest read_manifest(const Path& directory);

}  // namespace nullnet::store
