// What a reader must know before trusting the numbers: how the network was read, what drew the
// samples, and whether the chains mixed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "host/report/sections.hpp"
#include "host/report/text.hpp"
#include "host/support/option.hpp"
#include "nullnet/report.hpp"

namespace nullnet {
namespace report {

std::string entry(std::string_view title, std::string_view text) {
  return paragraph(fmt::format("{:<10}", title), text);
}

namespace {

std::string network_text(const Network& network) {
  const Graph& graph = network.graph;
  const Reading& reading = network.reading;
  std::string size = fmt::format("{}, {}, {}", counted(graph.nodes, "node"),
                                 counted(graph.edges.size(), "edge"), name_of(graph.kind));
  if (graph.kind == Kind::bipartite) {
    size +=
        fmt::format(" ({} by {})", count_text(graph.left), count_text(graph.nodes - graph.left));
  }
  if (!reading.format.empty()) size += "; format: " + reading.format;
  std::string text = entry("Network", size);
  std::vector<std::string> changes;
  if (reading.self_loops_dropped > 0) {
    changes.push_back(counted(reading.self_loops_dropped, "self-loop") + " dropped");
  }
  if (reading.duplicates_merged > 0) {
    changes.push_back(counted(reading.duplicates_merged, "repeated edge") + " merged");
  }
  if (!changes.empty()) text += entry("", fmt::format("{}.", fmt::join(changes, ", ")));
  for (const std::string& note : reading.notes) text += entry("", note);
  return text;
}

std::string mixing_text(const Mixing& chain) {
  if (chain.frozen) {
    return fmt::format(
        "FROZEN: the {} chain accepted no switch, so each sample is its start graph. Either the "
        "ensemble has this one member, or the chain cannot reach the others.",
        chain.step);
  }
  const std::string facts = fmt::format(
      "{}, {} of switches accepted, {} of edges unmoved", counted(chain.sweeps, "sweep"),
      percent_text(chain.acceptance), percent_text(chain.overlap));
  if (chain.mixed) return fmt::format("The {} chain mixed: {}.", chain.step, facts);
  return fmt::format(
      "NOT MIXED: the {} chain may still be drifting ({}). The samples lean towards the start "
      "graph; raise {}.",
      chain.step, facts, option("sweeps"));
}

bool models_are_short(const Result& result) {
  return std::all_of(result.ensembles.begin(), result.ensembles.end(),
                     [](const Ensemble& ensemble) { return width_of(ensemble.model) <= 10; });
}

std::string ensemble_text(const Result& result, std::size_t e) {
  const Ensemble& ensemble = result.ensembles[e];
  const bool numbered = result.ensembles.size() > 1 && !models_are_short(result);
  std::string text =
      entry(numbered ? "Model " + tag_of(result, e) : "Model",
            fmt::format("{}: {}", ensemble.model, counted(ensemble.samples, "sample")));
  for (const Mixing& chain : ensemble.mixing) text += entry("", mixing_text(chain));
  if (!std::isnan(ensemble.law_mean_degree) && !std::isnan(ensemble.mean_degree)) {
    text += entry(
        "", fmt::format("The mean degree is {} in the samples and {} in the law.",
                        real_text(ensemble.mean_degree), real_text(ensemble.law_mean_degree)));
  }
  return text;
}

/// Names the first few columns that are seen to drift, since a table may abridge their groups.
std::string drift_note(const Result& result, const Ensemble& ensemble) {
  constexpr std::size_t most_named = 8;
  std::vector<Drift> drifts = ensemble.drifts;
  std::stable_partition(drifts.begin(), drifts.end(), [](const Drift& d) { return d.seen; });
  drifts.resize(std::min(drifts.size(), most_named));
  std::string note = fmt::format(
      "No z and no p for {}, whose null has not settled. When test chains run on to {}:",
      counted(ensemble.drifts.size(), "column"), counted(ensemble.drift_sweeps, "sweep"));
  for (const Drift& drift : drifts)
    note += fmt::format(" {} {};", result.columns[drift.column].name, drift_text(drift));
  if (drifts.size() < ensemble.drifts.size()) note += " CSV and JSON have the others;";
  note.back() = '.';
  return note;
}

}  // namespace

std::vector<std::string> notes_on_statistics(const Result& result) {
  std::vector<std::string> notes = result.notes;
  for (std::size_t c = 0; c < result.observed.size(); ++c) {
    const Statistic& statistic = result.columns.statistic_of(c);
    // Before any sample is drawn, a quotient has no means to be relative to.
    const bool pending = !result.columns.held(c) && result.ensembles[0].samples == 0;
    if (!std::isnan(double{result.observed[c]}) || statistic.undefined_when.empty() || pending)
      continue;
    const std::string note =
        fmt::format("{}{} is undefined for the network, because {}.", statistic.name,
                    statistic.arguments, statistic.undefined_when);
    if (notes.empty() || notes.back() != note) notes.push_back(note);
  }
  return notes;
}

std::string tag_of(const Result& result, std::size_t ensemble) {
  if (result.ensembles.size() == 1) return "";
  return models_are_short(result) ? result.ensembles[ensemble].model
                                  : fmt::format("[{}]", ensemble + 1);
}

std::string preamble(const Result& result) {
  std::string text = result.network ? network_text(*result.network) : "";
  if (!result.backend_note.empty()) text += entry("Back end", result.backend_note);
  if (!result.ensembles.empty()) text += entry("Seed", std::to_string(result.ensembles[0].seed));
  for (std::size_t e = 0; e < result.ensembles.size(); ++e) text += ensemble_text(result, e);
  return text;
}

std::string remarks(const Result& result) {
  std::string text;
  for (const std::string& note : notes_on_statistics(result)) text += paragraph("Note: ", note);
  for (std::size_t e = 0; e < result.ensembles.size(); ++e) {
    const Ensemble& ensemble = result.ensembles[e];
    const std::string tag = tag_of(result, e);
    std::vector<std::string> notes = ensemble.notes;
    if (!ensemble.drifts.empty()) notes.push_back(drift_note(result, ensemble));
    for (const std::string& note : notes) {
      text += paragraph(tag.empty() ? "Note: " : fmt::format("Note on {}: ", tag), note);
    }
  }
  return text;
}

}  // namespace report

std::string to_notes(const Result& result) {
  return report::preamble(result) + report::remarks(result);
}

}  // namespace nullnet
