#include "host/report/stored.hpp"

#include <sstream>

#include "host/report/fields.hpp"
#include "host/report/json.hpp"

namespace nullnet {

// Enumerations are stored by number, so theirs must not change. A field that is missing keeps its
// default, so descriptors may gain fields.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Motif, nodes, arcs, directed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Key, name, label, low, high, motif)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(NodePairs, sources, targets, ordered)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Statistic, name, group, title, element, axis,
                                                arguments, undefined_when, needs_connection,
                                                significance, headline, quotient_of, indicator,
                                                keys, column_keys, key_title, column_title,
                                                key_scale, value_scale, as_ratio, cumulative, pairs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Attribute, name, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Column, name, group, label, integer)

namespace report {
namespace {

// Unlike an ordered object, this one finds a key without a search through all.
using Parsed = nlohmann::json;

double real_of(const Parsed& json) { return json.is_null() ? undefined : json.get<double>(); }

Kind kind_of(const Parsed& json) {
  for (const Kind kind : {Kind::directed, Kind::bipartite}) {
    if (json == name_of(kind)) return kind;
  }
  return Kind::undirected;
}

Network network_in(const Parsed& json) {
  Network network;
  network.graph = {kind_of(json.at("kind")), json.at("nodes"), json.at("left"), {}};
  json.at("format").get_to(network.reading.format);
  json.at("self_loops_dropped").get_to(network.reading.self_loops_dropped);
  json.at("duplicates_merged").get_to(network.reading.duplicates_merged);
  json.at("notes").get_to(network.reading.notes);
  return network;
}

Mixing mixing_in(const Parsed& json) {
  Mixing mixing{json.at("step"),
                json.at("sweeps"),
                real_of(json.at("acceptance")),
                real_of(json.at("overlap")),
                json.at("mixed"),
                json.at("frozen"),
                {}};
  for (const Parsed& point : json.at("trace")) {
    TracePoint& added = mixing.trace.emplace_back(TracePoint{point.at("sweeps")});
    for (const ProbeField& probe : probe_fields)
      added.*probe.member = real_of(point.at(probe.name));
  }
  return mixing;
}

Summary summary_in(const Parsed& json) {
  Summary summary;
  for (const Field& field : descriptive_fields)
    summary.*field.member = real_of(json.at(field.name));
  json.at("undefined").get_to(summary.undefined_samples);
  if (!json.contains("unseen")) return summary;
  for (const Field& field : comparative_fields)
    summary.*field.member = real_of(json.at(field.name));
  json.at("unseen").get_to(summary.unseen);
  return summary;
}

Ensemble ensemble_in(const Parsed& json, const ColumnList& columns) {
  Ensemble ensemble;
  json.at("model").get_to(ensemble.model);
  ensemble.kind = kind_of(json.at("kind"));
  json.at("nodes").get_to(ensemble.nodes);
  json.at("left").get_to(ensemble.left);
  if (json.contains("labels")) json.at("labels").get_to(ensemble.labels);
  json.at("seed").get_to(ensemble.seed);
  json.at("backend").get_to(ensemble.backend);
  json.at("notes").get_to(ensemble.notes);
  json.at("samples").get_to(ensemble.samples);
  ensemble.law_mean_degree = real_of(json.at("law_mean_degree"));
  for (const HeadlineField& field : headline_fields)
    ensemble.*field.member = real_of(json.at(field.name));
  for (const Parsed& chain : json.at("chains")) ensemble.mixing.push_back(mixing_in(chain));
  for (const auto& [group, family] : json.at("families").items()) {
    ensemble.families.push_back({group, family.at("tests"), family.at("samples_needed")});
  }
  const Parsed& stats = json.at("stats");
  for (std::size_t c = 0; c < columns.size() && !stats.empty(); ++c) {
    const auto found = stats.find(columns[c].name);
    ensemble.stats.push_back(found == stats.end() ? Summary() : summary_in(*found));
  }
  return ensemble;
}

/// What only the stored form has of an ensemble.
Json extras_of(const Ensemble& ensemble) {
  Json drifts = Json::array();
  for (const Drift& drift : ensemble.drifts)
    drifts.push_back({drift.column, drift.from, drift.to, drift.seen});
  Json histograms = Json::array();
  for (const Summary& summary : ensemble.stats) {
    const Histogram& histogram = summary.histogram;
    histograms.push_back({histogram.low, histogram.bin_width, histogram.counts});
  }
  Json families = Json::array();
  for (const Family& family : ensemble.families) families.push_back(family.group);
  return {{"keeps_nodes", ensemble.keeps_nodes},
          {"weighted", ensemble.weighted},
          {"connected_model", ensemble.connected_model},
          {"drift_sweeps", ensemble.drift_sweeps},
          {"drifts", drifts},
          {"family_order", families},
          {"histograms", histograms}};
}

void add_extras(const Parsed& json, Ensemble& ensemble) {
  json.at("keeps_nodes").get_to(ensemble.keeps_nodes);
  json.at("weighted").get_to(ensemble.weighted);
  json.at("connected_model").get_to(ensemble.connected_model);
  json.at("drift_sweeps").get_to(ensemble.drift_sweeps);
  for (const Parsed& drift : json.at("drifts")) {
    ensemble.drifts.push_back(
        {drift.at(0), real_of(drift.at(1)), real_of(drift.at(2)), drift.at(3)});
  }
  const std::vector<std::string> order = json.at("family_order");
  std::ranges::sort(ensemble.families, {},
                    [&](const Family& family) { return std::ranges::find(order, family.group); });
  for (std::size_t c = 0; c < ensemble.stats.size(); ++c) {
    const Parsed& bins = json.at("histograms").at(c);
    ensemble.stats[c].histogram = {real_of(bins.at(0)), real_of(bins.at(1)), bins.at(2)};
  }
}

ColumnList columns_in(const Parsed& stored) {
  ColumnList columns{stored.at("statistics"), {}};
  for (std::size_t s = 0; s < columns.statistics.size(); ++s) {
    const Parsed& names = stored.at("node_names").at(s);
    if (!names.is_null())
      columns.statistics[s].nodes =
          std::make_shared<std::vector<std::string>>(names.get<std::vector<std::string>>());
  }
  for (const Parsed& run : stored.at("places")) {
    for (std::uint32_t index = run.at(1); index < run.at(2); ++index) {
      columns.places.push_back({run.at(0), index});
    }
  }
  return columns;
}

/// Each run of columns that follow one another in a statistic: that, the first, and the end.
Json places_of(const ColumnList& columns) {
  std::vector<std::array<std::uint32_t, 3>> runs;
  for (const auto [statistic, index] : columns.places) {
    if (runs.empty() || runs.back()[0] != statistic || runs.back()[2] != index) {
      runs.push_back({statistic, index, index});
    }
    ++runs.back()[2];
  }
  return runs;
}

}  // namespace

std::string stored_json(const Result& result) {
  std::ostringstream out;
  JsonWriter writer(out);
  writer.object("", [&] {
    write_entries(writer, result);
    writer.object("stored", [&] {
      const std::vector<Statistic>& statistics = result.columns.statistics;
      writer.entry("statistics", Parsed(statistics));
      writer.array("node_names", [&] {
        for (const Statistic& one : statistics)
          writer.entry("", one.nodes ? Json(*one.nodes) : Json());
      });
      writer.entry("places", places_of(result.columns));
      writer.entry("notes", result.notes);
      if (result.network) writer.entry("attributes", Parsed(result.network->attributes));
      writer.array("ensembles", [&] {
        for (const Ensemble& ensemble : result.ensembles) writer.entry("", extras_of(ensemble));
      });
    });
  });
  return std::move(out).str() + '\n';
}

Result parse_stored(std::string_view text, const Describer& describe) {
  const Parsed json = Parsed::parse(text);
  const bool described = json.contains("stored") || !describe;
  Result result;
  if (json.contains("network")) result.network = network_in(json.at("network"));
  result.measured = json.contains("observed");
  result.columns =
      described ? columns_in(json.at("stored"))
                : describe(json.at("columns"), result.measured && json.contains("ensembles"));
  for (std::size_t c = 0; result.measured && c < result.columns.size(); ++c) {
    const Parsed value = json.at("observed").value(result.columns[c].name, Parsed());
    result.observed.push_back(value.is_number_unsigned() ? Value(value.get<std::uint64_t>())
                                                         : Value(real_of(value)));
  }
  for (const Parsed& entry : json.value("ensembles", Parsed::array())) {
    Ensemble ensemble = ensemble_in(entry, result.columns);
    if (described)
      add_extras(json.at("stored").at("ensembles").at(result.ensembles.size()), ensemble);
    result.ensembles.push_back(std::move(ensemble));
  }
  if (described) json.at("stored").at("notes").get_to(result.notes);
  if (described && result.network)
    json.at("stored").at("attributes").get_to(result.network->attributes);
  json.at("backend_note").get_to(result.backend_note);
  return result;
}

}  // namespace report
}  // namespace nullnet
