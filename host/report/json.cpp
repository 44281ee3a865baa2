// A Result as JSON. Programs rely on these names: add to them, but rename none.
#include "host/report/json.hpp"

#include <sstream>
#include <utility>

#include "host/report/fields.hpp"
#include "host/report/inference.hpp"
#include "host/report/sections.hpp"
#include "host/report/text.hpp"
#include "nullnet/report.hpp"

namespace nullnet {
namespace report {
namespace {

std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

Json network_json(const Network& network) {
  const Graph& graph = network.graph;
  return {{"nodes", graph.nodes},
          {"edges", graph.edges.size()},
          {"directed", graph.kind == Kind::directed},
          {"kind", name_of(graph.kind)},
          {"left", graph.left},
          {"format", network.reading.format},
          {"self_loops_dropped", network.reading.self_loops_dropped},
          {"duplicates_merged", network.reading.duplicates_merged},
          {"notes", network.reading.notes}};
}

Json mixing_json(const Mixing& chain) {
  return {{"step", chain.step},       {"sweeps", chain.sweeps}, {"acceptance", chain.acceptance},
          {"overlap", chain.overlap}, {"mixed", chain.mixed},   {"frozen", chain.frozen}};
}

Json chains_json(const Ensemble& ensemble) {
  Json chains = Json::array();
  for (const Mixing& chain : ensemble.mixing) {
    Json trace = Json::array();
    for (const TracePoint& point : chain.trace) {
      trace.push_back({{"sweeps", point.sweeps}});
      for (const ProbeField& probe : probe_fields) trace.back()[probe.name] = point.*probe.member;
    }
    chains.push_back(mixing_json(chain));
    chains.back()["trace"] = std::move(trace);
  }
  return chains;
}

Json summary_json(const Result& result, const Ensemble& ensemble, std::size_t column) {
  const Summary& summary = ensemble.stats[column];
  Json json = Json::object();
  if (!result.columns.held(column))
    json["observed"] = number(result.observed_against(ensemble, column));
  for (const Field& field : descriptive_fields) {
    json[field.name] =
        number(in_units(summary.*field.member, is_count(result, column) && field.in_column_units));
  }
  json["undefined"] = summary.undefined_samples;
  if (!result.measured) return json;
  for (const Field& field : comparative_fields) json[field.name] = summary.*field.member;
  json["unseen"] = summary.unseen;
  if (const Drift* drift = ensemble.drift_of(column)) {
    json["drift"] = {{"from", drift->from},
                     {"to", drift->to},
                     {"sweeps", ensemble.drift_sweeps},
                     {"seen", drift->seen}};
  }
  return json;
}

Json pairs_json(const Result& result, std::size_t ensemble) {
  Json json = Json::object();
  for (const std::size_t s : statistics_of_pairs(result)) {
    const PairTable table(result, s, ensemble);
    json[result.columns.statistics[s].column_name(0)] = {
        {"pairs", table.size()},
        {"tests", table.tests()},
        {"significant_upper", table.significant(true, significance_level)},
        {"significant_lower", table.significant(false, significance_level)}};
  }
  return json;
}

void write_ensemble(JsonWriter& writer, const Result& result, std::size_t index) {
  const Ensemble& ensemble = result.ensembles[index];
  const bool chained = !ensemble.mixing.empty();
  Json json = {{"model", ensemble.model},
               {"samples", ensemble.samples},
               {"seed", ensemble.seed},
               {"backend", ensemble.backend},
               {"kind", name_of(ensemble.kind)},
               {"nodes", ensemble.nodes},
               {"left", ensemble.left},
               {"sweeps", chained ? Json(ensemble.mixing.back().sweeps) : Json()},
               {"mixing", chained ? mixing_json(ensemble.mixing.back()) : Json()},
               {"chains", chains_json(ensemble)},
               {"law_mean_degree", ensemble.law_mean_degree}};
  for (const HeadlineField& field : headline_fields) json[field.name] = ensemble.*field.member;
  json["families"] = Json::object();
  for (const Family& family : ensemble.families) {
    json["families"][family.group] = {{"tests", family.tests},
                                      {"samples_needed", family.samples_needed}};
  }
  json["notes"] = ensemble.notes;
  if (!ensemble.labels.empty()) json["labels"] = ensemble.labels;
  if (!statistics_of_pairs(result).empty()) json["pairs"] = pairs_json(result, index);
  for (const auto& [key, value] : json.items()) writer.entry(key, value);
  writer.object("stats", [&] {
    for (std::size_t c = 0; c < ensemble.stats.size(); ++c) {
      writer.entry(result.columns[c].name, summary_json(result, ensemble, c));
    }
  });
}

}  // namespace

void JsonWriter::start(const std::string& key) {
  if (!indent_.empty()) out_ << (first_ ? "\n" : ",\n") << indent_;
  if (keyed_) out_ << text_of(key) << ": ";
  first_ = false;
}

void JsonWriter::entry(const std::string& key, const Json& value) {
  start(key);
  const std::string text = text_of(value);
  std::string_view rest = text;
  for (std::size_t end = 0; (end = rest.find('\n')) != rest.npos; rest.remove_prefix(end + 1)) {
    out_ << rest.substr(0, end + 1) << indent_;
  }
  out_ << rest;
}

void JsonWriter::nest(const std::string& key, const char* brackets,
                      const std::function<void()>& entries) {
  start(key);
  out_ << brackets[0];
  const bool was_keyed = std::exchange(keyed_, brackets[0] == '{');
  indent_ += "  ";
  first_ = true;
  entries();
  indent_.resize(indent_.size() - 2);
  if (!first_) out_ << '\n' << indent_;
  out_ << brackets[1];
  keyed_ = was_keyed;
  first_ = false;
}

void write_entries(JsonWriter& writer, const Result& result) {
  if (result.network) writer.entry("network", network_json(*result.network));
  if (result.measured) {
    writer.object("observed", [&] {
      for (std::size_t c = 0; c < result.columns.size(); ++c) {
        writer.entry(result.columns[c].name, number(result.observed[c]));
      }
    });
  }
  if (!result.ensembles.empty()) {
    writer.array("ensembles", [&] {
      for (std::size_t e = 0; e < result.ensembles.size(); ++e) {
        writer.object("", [&] { write_ensemble(writer, result, e); });
      }
    });
  }
  writer.array("columns", [&] {
    for (std::size_t c = 0; c < result.columns.size(); ++c) {
      const Column column = result.columns[c];
      writer.entry("", {{"name", column.name},
                        {"group", column.group},
                        {"label", column.label},
                        {"integer", column.integer}});
    }
  });
  writer.entry("notes", notes_on_statistics(result));
  writer.entry("backend_note", result.backend_note);
}

}  // namespace report

void write_json(std::ostream& out, const Result& result) {
  report::JsonWriter writer(out);
  writer.object("", [&] { report::write_entries(writer, result); });
  out << '\n';
}

std::string to_json(const Result& result) {
  std::ostringstream out;
  write_json(out, result);
  return std::move(out).str();
}

}  // namespace nullnet
