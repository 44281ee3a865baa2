// A cohort as one table for programs, with a row for each member, model and column.
#include <algorithm>
#include <ostream>

#include "host/io/csv.hpp"
#include "host/report/csv.hpp"
#include "host/report/json.hpp"
#include "host/report/text.hpp"
#include "nullnet/cohort.hpp"

namespace nullnet {
namespace {

// The columns that any member needs, so that all rows have the same.
report::RowLayout layout_of(const Cohort& cohort) {
  report::RowLayout all;
  for (const MemberResult& member : cohort) {
    const report::RowLayout own = report::layout_of(member.result);
    all = {all.models || own.models, all.observed || own.observed, all.drifts || own.drifts};
  }
  return all;
}

}  // namespace

std::string to_csv(const Cohort& cohort) {
  const report::RowLayout layout = layout_of(cohort);
  std::string text = "network,density," + report::csv_header(layout);
  for (const auto& [name, result] : cohort) {
    std::string lead = io::csv_field(name.network) + ',';
    report::append_exact(lead, name.density.value_or(undefined));
    report::append_csv_rows(text, result, layout, lead + ',');
  }
  return text;
}

void write_json(std::ostream& out, const Cohort& cohort) {
  using report::Json;
  const report::RowLayout layout = layout_of(cohort);
  const std::vector<std::string> headings = report::value_headings(layout);
  report::JsonWriter writer(out);
  const auto write_rows = [&](const MemberResult& member) {
    report::for_each_row(member.result, layout, [&](const report::TidyRow& row) {
      Json entry{{"network", member.name.network},
                 {"density", member.name.density.value_or(undefined)}};
      if (layout.models) entry["model"] = row.model;
      entry["statistic"] = row.statistic;
      for (std::size_t i = 0; i < headings.size(); ++i) {
        entry[headings[i]] = report::number(row.values[i]);
      }
      writer.entry("", entry);
    });
  };
  const auto write_member = [&](const MemberResult& member) {
    writer.object("", [&] {
      writer.entry("network", member.name.network);
      writer.entry("density", member.name.density.value_or(undefined));
      writer.object("result", [&] { report::write_entries(writer, member.result); });
    });
  };
  writer.object("", [&] {
    writer.array("table", [&] { std::ranges::for_each(cohort, write_rows); });
    writer.array("members", [&] { std::ranges::for_each(cohort, write_member); });
  });
  out << '\n';
}

}  // namespace nullnet
