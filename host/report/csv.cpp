#include "host/report/csv.hpp"

#include <algorithm>
#include <cctype>

#include "host/io/csv.hpp"
#include "host/report/fields.hpp"
#include "host/report/text.hpp"
#include "nullnet/report.hpp"

namespace nullnet {
namespace report {

std::string name_field(const std::string& name) {
  const bool plain = std::all_of(name.begin(), name.end(), [](unsigned char letter) {
    return std::isalnum(letter) || letter == '_' || letter == '.';
  });
  return plain ? name : io::csv_field(name);
}

RowLayout layout_of(const Result& result) {
  return {!result.ensembles.empty(), result.measured || result.ensembles.empty(),
          std::ranges::any_of(result.ensembles, [](auto& e) { return !e.drifts.empty(); })};
}

std::vector<std::string> value_headings(RowLayout layout) {
  std::vector<std::string> headings;
  if (layout.observed) headings.emplace_back("observed");
  if (!layout.models) return headings;
  for (const Field& field : descriptive_fields) headings.emplace_back(field.name);
  headings.emplace_back("undefined");
  if (layout.observed) {
    for (const Field& field : comparative_fields) headings.emplace_back(field.name);
    headings.emplace_back("unseen");
  }
  if (layout.drifts) headings.insert(headings.end(), {"drift_from", "drift_to"});
  return headings;
}

void for_each_row(const Result& result, RowLayout layout,
                  const std::function<void(const TidyRow&)>& take) {
  TidyRow row;
  if (result.ensembles.empty()) {
    row.values.resize(value_headings(layout).size());
    for (std::size_t c = 0; c < result.observed.size(); ++c) {
      row.statistic = result.columns[c].name;
      row.values[0] = result.observed[c];
      take(row);
    }
  }
  const auto add = [&](Value value) { row.values.push_back(value); };
  for (const Ensemble& ensemble : result.ensembles) {
    row.model = ensemble.model;
    for (std::size_t c = 0; c < ensemble.stats.size(); ++c) {
      const Summary& summary = ensemble.stats[c];
      const Column column = result.columns[c];
      row.statistic = column.name;
      row.values.clear();
      if (layout.observed) add(result.measured ? result.observed_against(ensemble, c) : Value());
      for (const Field& field : descriptive_fields) {
        add(in_units(summary.*field.member, column.integer && field.in_column_units));
      }
      add(summary.undefined_samples);
      if (layout.observed) {
        for (const Field& field : comparative_fields) add(summary.*field.member);
        add(summary.unseen);
      }
      if (layout.drifts) {
        const Drift* drift = ensemble.drift_of(c);
        add(drift == nullptr ? undefined : drift->from);
        add(drift == nullptr ? undefined : drift->to);
      }
      take(row);
    }
  }
}

std::string csv_header(RowLayout layout) {
  std::string text = layout.models ? "model,statistic" : "statistic";
  for (const std::string& heading : value_headings(layout)) (text += ',') += heading;
  return text + '\n';
}

void append_csv_rows(std::string& text, const Result& result, RowLayout layout,
                     std::string_view lead) {
  for_each_row(result, layout, [&](const TidyRow& row) {
    text += lead;
    if (layout.models) text += name_field(row.model) + ',';
    text += name_field(row.statistic);
    for (const Value value : row.values) append_exact(text += ',', value);
    text += '\n';
  });
}

}  // namespace report

std::string to_csv(const Result& result) {
  const report::RowLayout layout = report::layout_of(result);
  std::string text = report::csv_header(layout);
  report::append_csv_rows(text, result, layout);
  return text;
}

}  // namespace nullnet
