// What makes two runs the same run, and how to tell a user that they are not.
#include <fmt/format.h>

#include <algorithm>

#include "host/engine/models/model.hpp"
#include "host/run/manifest.hpp"
#include "host/support/option.hpp"
#include "nullnet/catalog.hpp"
#include "nullnet/error.hpp"

namespace nullnet::store {
namespace {

std::string list_text(const std::vector<std::string>& items, const char* separator,
                      const char* if_empty) {
  return items.empty() ? if_empty : fmt::format("'{}'", fmt::join(items, separator));
}

template <class Number>
std::string number_text(const std::optional<Number>& number, const char* if_absent) {
  return number ? std::to_string(*number) : if_absent;
}

std::vector<std::pair<std::string, std::string>> facts_of(const Settings& s) {
  std::vector<std::string> chains;
  for (const auto& sweeps : s.chain_sweeps) {
    chains.push_back(fmt::format("{}", fmt::join(sweeps, "+")));
  }
  return {
      {"the command is", s.command},
      {"the models are", list_text(s.models, " ", "none")},
      {"the statistics (" + option("stats") + ") are", list_text(s.stats, ",", "the default ones")},
      {"the custom statistics are", list_text(s.custom, ",", "none")},
      {"the seed is", number_text(s.seed, "random")},
      {"the sweeps are", number_text(s.sweeps, "auto")},
      {"graphs (" + option("graphs") + ") are", s.graphs ? "kept" : "dropped"},
      {"the input network is", s.input.empty() ? "none" : '[' + s.input + ']'},
      {"the models' input files are", list_text(s.model_files, "', '", "none")},
      {"the version of the random streams is", std::to_string(s.streams)},
      {"the pilot's sweeps are", list_text(chains, " ", "none")},
      {"the weights and attributes are", s.tables.empty() ? "none" : s.tables},
      {"the columns are", '[' + s.columns + ']'}};
}

// A zero byte after each text keeps "ab", "c" apart from "a", "bc".
std::uint32_t add_text(const std::string& text, std::uint32_t sum) {
  return checksum({text.c_str(), text.size() + 1}, sum);
}

std::string file_fingerprint(const std::string& path) {
  if (!std::filesystem::is_regular_file(path)) {
    throw InputError(fmt::format("cannot read {}: it is missing or not a regular file", path));
  }
  const File file(path, File::Mode::read);
  return fmt::format("{} crc32:{:08x}", path, checksum(file, 0, file.size()));
}

std::string tables_fingerprint(const Network& network) {
  if (network.weights.empty() && network.attributes.empty()) return "";
  std::uint32_t sum = checksum(bytes_of(network.weights));
  for (const Attribute& attribute : network.attributes) {
    sum = add_text(attribute.name, sum);
    for (const std::string& value : attribute.values) sum = add_text(value, sum);
  }
  return fmt::format("crc32:{:08x}", sum);
}

std::uint64_t shard_start(std::uint64_t samples, std::uint64_t index, std::uint64_t count) {
  return samples / count * index + samples % count * index / count;
}

}  // namespace

std::uint64_t Manifest::first() const { return shard_start(samples, shard.index, shard.count); }

std::uint64_t Manifest::count() const {
  return shard_start(samples, shard.index + 1, shard.count) - first();
}

std::string fingerprint(const Network& network) {
  const Graph& graph = network.graph;
  std::uint32_t sum = checksum(bytes_of(graph.edges), graph.left);
  for (const std::string& label : network.labels) sum = add_text(label, sum);
  return fmt::format("{} nodes, {} edges, {}, crc32:{:08x}", graph.nodes, graph.edges.size(),
                     name_of(graph.kind), sum);
}

/// Of those in samples.csv.
std::string fingerprint(const ColumnList& columns) {
  std::uint32_t sum = 0;
  std::size_t count = 0;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (!columns.held(c)) continue;
    sum = add_text(columns[c].name, sum);
    ++count;
  }
  return fmt::format("{} columns, crc32:{:08x}", count, sum);
}

Settings settings_of(const Question& question, const Options& options, bool graphs) {
  Settings settings;
  settings.command = question.models.empty() ? "measure" : question.observe ? "compare" : "sample";
  settings.models = question.models;
  settings.stats = options.stats;
  for (const CustomStatistic& statistic : options.custom) {
    settings.custom.push_back(statistic.name);
    settings.custom_versions.push_back(statistic.version);
  }
  settings.seed = options.seed;
  settings.sweeps = options.sweeps;
  settings.graphs = graphs;
  if (question.network) {
    settings.input = fingerprint(*question.network);
    settings.tables = tables_fingerprint(*question.network);
  }
  for (const std::string& model : question.models) {
    for (const std::string& path : files_of_model(model)) {
      settings.model_files.push_back(file_fingerprint(path));
    }
  }
  return settings;
}

void add_outline(Settings& settings, const Result& outline) {
  // A model that starts from a file brings its own network.
  if (settings.input.empty() && outline.network) settings.input = fingerprint(*outline.network);
  settings.chain_sweeps.clear();
  settings.labelled.clear();
  for (const Ensemble& ensemble : outline.ensembles) {
    settings.seed = ensemble.seed;
    // A model's own file has no labels of its own if they are the network's.
    const bool shares_labels = !start_file(ensemble.model).empty() && ensemble.labels.empty();
    settings.labelled.push_back(ensemble.keeps_nodes || shares_labels);
    auto& sweeps = settings.chain_sweeps.emplace_back();
    for (const Mixing& chain : ensemble.mixing) sweeps.push_back(chain.sweeps);
  }
  settings.columns = fingerprint(outline.columns);
}

std::string differences(const Settings& found, const Settings& expected) {
  const auto ours = facts_of(found);
  const auto theirs = facts_of(expected);
  std::vector<std::string> list;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (ours[i].second == theirs[i].second) continue;
    list.push_back(fmt::format("{} {}, not {}", ours[i].first, ours[i].second, theirs[i].second));
  }
  return fmt::format("{}", fmt::join(list, "; "));
}

}  // namespace nullnet::store
