#include "host/run/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "host/io/csv.hpp"
#include "host/io/delimited.hpp"
#include "host/io/npy.hpp"
#include "host/report/stored.hpp"
#include "host/run/format_1.hpp"
#include "host/run/pair_files.hpp"
#include "host/run/rows.hpp"
#include "host/run/sealed.hpp"

namespace nullnet::store {
namespace {

constexpr const char* outline_name = "outline.json";
constexpr const char* weights_name = "weights.npy";

std::string nodes_text(const Result& outline) {
  std::string text = "index,label\n";
  const auto add = [&](std::size_t index, const std::string& label) {
    text += std::to_string(index) + ',' + io::csv_field(label) + '\n';
  };
  if (outline.network) {
    const std::vector<std::string>& labels = outline.network->labels;
    for (std::size_t node = 0; node < labels.size(); ++node) add(node, labels[node]);
    return text;
  }
  std::uint32_t nodes = 0;
  for (const Ensemble& ensemble : outline.ensembles) nodes = std::max(nodes, ensemble.nodes);
  for (std::size_t node = 0; node < nodes; ++node) add(node, std::to_string(node));
  return text;
}

std::vector<std::string> labels_in(std::string_view text) {
  std::vector<std::string> labels;
  io::Fields fields;
  std::size_t start = text.find('\n') + 1;
  for (std::size_t end = start; (end = text.find('\n', end)) != std::string_view::npos; ++end) {
    // A label may hold line breaks.
    if (fields.split(text.substr(start, end - start), ',') != io::Fields::Status::ok) continue;
    labels.push_back(io::original_text(fields[1]));
    start = end + 1;
  }
  return labels;
}

Result parse_outline(std::string_view text, const Path& source) {
  try {
    return report::parse_stored(text, describe_format_1);
  } catch (const nlohmann::json::exception& error) {
    damaged(source, fmt::format("cannot be understood ({})", error.what()));
  }
}

/// Format 1 has no checksums of these files, but run.json and summary.json repeat much of them.
void cross_check(const Path& directory, const Settings& settings, const Result& outline) {
  if ((outline.network ? fingerprint(*outline.network) : "") != settings.input) {
    damaged(directory / "nodes.csv", "or network.npy or outline.json has been changed");
  }
  const auto as_set = [&](const Ensemble& ensemble, const std::string& model) {
    return ensemble.model == model && ensemble.seed == settings.seed;
  };
  if (!std::ranges::equal(outline.ensembles, settings.models, as_set) ||
      settings.labelled.size() != settings.models.size() ||
      fingerprint(outline.columns) != settings.columns) {
    damaged(directory / outline_name, "or run.json has been changed");
  }
  const Path summary = directory / summary_name;
  if (!std::filesystem::exists(summary)) return;
  const Result finished = parse_outline(read_file(summary), summary);
  const auto same_shape = [](const Ensemble& a, const Ensemble& b) {
    return a.kind == b.kind && a.nodes == b.nodes && a.left == b.left && a.labels == b.labels;
  };
  if (!std::ranges::equal(outline.observed, finished.observed, same_value) ||
      !std::ranges::equal(outline.ensembles, finished.ensembles, same_shape) ||
      fingerprint(finished.columns) != settings.columns) {
    damaged(directory / outline_name, "or summary.json has been changed");
  }
}

}  // namespace

void stage_outline(const Path& directory, Manifest& manifest, const Result& outline) {
  stage(directory, manifest, "nodes.csv", nodes_text(outline));
  if (outline.network) {
    const std::vector<Edge>& edges = outline.network->graph.edges;
    stage(directory, manifest, "network.npy",
          io::npy_header("<u4", {edges.size(), 2}).append(bytes_of(edges)));
    if (!outline.network->weights.empty())
      stage_array(directory, manifest, weights_name, outline.network->weights);
  }
  stage(directory, manifest, outline_name, report::stored_json(outline));
  stage_observed_pairs(directory, manifest, outline);
}

Result read_outline(const Path& directory, const Manifest& manifest) {
  Result outline =
      parse_outline(read_sealed(directory, manifest, outline_name), directory / outline_name);
  const std::string nodes = read_sealed(directory, manifest, "nodes.csv");
  if (outline.network) {
    outline.network->labels = labels_in(nodes);
    read_array(directory, manifest, "network.npy", outline.network->graph.edges);
    if (manifest.files.contains(weights_name))
      read_array(directory, manifest, weights_name, outline.network->weights);
  }
  read_observed_pairs(directory, manifest, outline);
  if (manifest.format > 1) return outline;
  cross_check(directory, manifest.settings, outline);
  for (std::size_t e = 0; e < outline.ensembles.size(); ++e) {
    outline.ensembles[e].keeps_nodes = manifest.settings.labelled.at(e);
  }
  return outline;
}

}  // namespace nullnet::store
