// A Result as one tidy table.
#include "host/report/csv.hpp"

#include <algorithm>
#include <cctype>

#include "host/io/csv.hpp"
#include "host/report/fields.hpp"
#include "host/report/text.hpp"
#include "nullnet/report.hpp"

namespace nullnet {

std::string report::name_field(const std::string& name) {
  const bool plain = std::all_of(name.begin(), name.end(), [](unsigned char letter) {
    return std::isalnum(letter) || letter == '_' || letter == '.';
  });
  return plain ? name : io::csv_field(name);
}

std::string to_csv(const Result& result) {
  using namespace report;
  std::string text;
  const auto add = [&](Value value) { append_exact(text += ',', value); };
  if (result.ensembles.empty()) {
    text = "statistic,observed\n";
    for (std::size_t c = 0; c < result.observed.size(); ++c) {
      text += name_field(result.columns[c].name);
      add(result.observed[c]);
      text += '\n';
    }
    return text;
  }

  const bool drifts =
      std::ranges::any_of(result.ensembles, [](auto& e) { return !e.drifts.empty(); });
  text = result.measured ? "model,statistic,observed" : "model,statistic";
  for (const Field& field : descriptive_fields) (text += ',') += field.name;
  text += ",undefined";
  if (result.measured) {
    for (const Field& field : comparative_fields) (text += ',') += field.name;
    text += ",unseen";
  }
  text += drifts ? ",drift_from,drift_to\n" : "\n";
  for (const Ensemble& ensemble : result.ensembles) {
    for (std::size_t c = 0; c < ensemble.stats.size(); ++c) {
      const Summary& summary = ensemble.stats[c];
      const Column column = result.columns[c];
      text += name_field(ensemble.model) + ',' + name_field(column.name);
      if (result.measured) add(result.observed_against(ensemble, c));
      for (const Field& field : descriptive_fields) {
        add(in_units(summary.*field.member, column.integer && field.in_column_units));
      }
      add(summary.undefined_samples);
      if (result.measured) {
        for (const Field& field : comparative_fields) add(summary.*field.member);
        add(summary.unseen);
      }
      if (drifts) {
        const Drift* drift = ensemble.drift_of(c);
        add(drift == nullptr ? undefined : drift->from);
        add(drift == nullptr ? undefined : drift->to);
      }
      text += '\n';
    }
  }
  return text;
}

}  // namespace nullnet
