// Statistics as rows of a table, in the layout that suits the question.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/report/sections.hpp"
#include "host/report/text.hpp"

namespace nullnet::report {
namespace {

using Rows = std::vector<NamedColumn>;

// As many digits of the mean as reach the second digit of the deviation.
int digits_of(const Summary& summary, int least) {
  if (!(summary.sd > 0) || summary.mean == 0) return least;
  const double digits =
      2 + std::floor(std::log10(std::abs(summary.mean))) - std::floor(std::log10(summary.sd));
  return static_cast<int>(std::clamp<double>(digits, least, 8));
}

// Such as "547k": several ensembles of large counts do not fit the page in full.
std::string abbreviated(double value, int digits) {
  for (const char* suffix : {"", "k", "M", "G", "T"}) {
    if (value < 1000) return real_text(value, digits) + suffix;
    value /= 1000;
  }
  return real_text(value, digits) + "P";
}

std::string mean_and_sd_text(const Summary& summary) {
  if (!(summary.sd > 0)) return real_text(summary.mean);
  if (summary.mean >= 1e5) {
    return abbreviated(summary.mean, std::min(digits_of(summary, 3), 6)) + " ± " +
           abbreviated(summary.sd, 2);
  }
  return real_text(summary.mean, digits_of(summary, 3)) + " ± " + real_text(summary.sd, 2);
}

std::string spread_text(const Summary& summary, double observed) {
  return summary.min == summary.max ? "constant" : histogram_text(summary.histogram, observed);
}

// Says which samples a row leaves out, or covers only in part.
std::string caveat(const Result& result, const Ensemble& ensemble, std::size_t column) {
  if (const Drift* drift = ensemble.drift_of(column)) return drift_text(*drift);
  const std::uint64_t missing = ensemble.stats[column].undefined_samples;
  if (missing > 0) {
    const double share = static_cast<double>(missing) / static_cast<double>(ensemble.samples);
    return "undefined in " + percent_text(share);
  }
  if (ensemble.disconnected_share > 0 && result.columns.statistic_of(column).needs_connection) {
    return percent_text(ensemble.disconnected_share) + " disconnected";
  }
  return "";
}

// A caveat goes under the name, where no narrow page can drop it.
void add_with_caveat(TextTable& table, TextTable::Row row, const std::string& caveat) {
  TextTable::Row below(row.size());
  table.add(std::move(row));
  if (caveat.empty()) return;
  below[0] = "  (" + caveat + ")";
  table.add(std::move(below));
}

std::string measured(const Result& result, const std::string& title, const Rows& rows) {
  TextTable table({{title}, {"value"}});
  for (const auto& [name, c] : rows) {
    table.add({name, value_text(result.observed[c], 6)});
  }
  return table.text();
}

std::string described(const Result& result, const std::string& title, const Rows& rows) {
  TextTable table(
      {{title}, {"mean"}, {"sd"}, {"2.5%"}, {"median", false, 2}, {"97.5%"}, {"samples", true, 1}});
  const Ensemble& ensemble = result.ensembles[0];
  for (const auto& [name, c] : rows) {
    const Summary& s = ensemble.stats[c];
    const int digits = digits_of(s, 4);
    add_with_caveat(
        table,
        {name, real_text(s.mean, digits), real_text(s.sd, 3), real_text(s.q025, digits),
         real_text(s.median, digits), real_text(s.q975, digits), spread_text(s, undefined)},
        caveat(result, ensemble, c));
  }
  return table.text();
}

// A model over several lines, so that it can head a narrow column.
std::vector<std::string> folded(const std::string& model) {
  std::vector<std::string> lines{""};
  for (std::size_t start = 0, end = 0; start < model.size(); start = end) {
    end = start + 1;
    while (end < model.size() && model[end] != '+' && model[end - 1] != ',') ++end;
    if (!lines.back().empty() && lines.back().size() + end - start > Histogram::bins + 2) {
      lines.emplace_back();
    }
    lines.back() += model.substr(start, end - start);
  }
  return lines;
}

std::string side_by_side(const Result& result, const std::string& title, const Rows& rows) {
  const std::size_t count = result.ensembles.size();
  std::vector<TextTable::Heading> headings(count + 1, {"", true});
  headings[0].text = title;
  std::vector<TextTable::Row> subheadings;
  for (std::size_t e = 0; e < count; ++e) {
    const std::vector<std::string> lines = folded(result.ensembles[e].model);
    headings[e + 1].text = lines[0];
    subheadings.resize(std::max(subheadings.size(), lines.size() - 1), TextTable::Row(count + 1));
    for (std::size_t i = 1; i < lines.size(); ++i) subheadings[i - 1][e + 1] = lines[i];
  }
  TextTable table(headings);
  for (const TextTable::Row& row : subheadings) table.add(row);
  for (const auto& [name, c] : rows) {
    TextTable::Row values{name};
    TextTable::Row bars{""};
    TextTable::Row caveats{""};
    bool varies = false;
    for (const Ensemble& ensemble : result.ensembles) {
      const Summary& s = ensemble.stats[c];
      values.push_back(mean_and_sd_text(s));
      bars.push_back(histogram_text(s.histogram, undefined));
      caveats.push_back(caveat(result, ensemble, c));
      varies |= s.sd > 0;
    }
    table.add(values);
    if (varies) table.add(bars);
    table.add(caveats);
  }
  return table.text();
}

std::string compared(const Result& result, const std::string& title, const Rows& rows) {
  const bool adjusted = std::any_of(rows.begin(), rows.end(), [&](const NamedColumn& row) {
    return !std::isnan(result.ensembles[0].stats[row.column].p_adjusted);
  });
  TextTable table({{title},
                   {"observed"},
                   {"null", true},
                   {"mean"},
                   {"sd"},
                   {"z "},
                   {"p", false, adjusted ? 3 : 0},
                   {"adj. p"},
                   {"profile", false, 1},
                   {"samples", true, 2}});
  for (const auto& [name, c] : rows) {
    for (std::size_t e = 0; e < result.ensembles.size(); ++e) {
      const Ensemble& ensemble = result.ensembles[e];
      const Summary& s = ensemble.stats[c];
      const Value observed = result.observed_against(ensemble, c);
      const bool repeated = e > 0 && result.columns.held(c);
      add_with_caveat(table,
                      {e == 0 ? name : "", repeated ? "" : value_text(observed, digits_of(s, 4)),
                       tag_of(result, e), real_text(s.mean, digits_of(s, 4)), real_text(s.sd, 3),
                       z_text(ensemble, c, 2), p_text(s.p),
                       unless_undefined(s.p_adjusted, p_text(s.p_adjusted)),
                       unless_undefined(s.significance, signed_text(s.significance, 2)),
                       spread_text(s, observed)},
                      caveat(result, ensemble, c));
    }
  }
  return table.text();
}

}  // namespace

std::string drift_text(const Drift& drift) {
  return fmt::format("{} from {} to {}", drift.seen ? "drifts" : "may drift,",
                     real_text(drift.from), real_text(drift.to));
}

std::string z_text(const Ensemble& ensemble, std::size_t column, int decimals) {
  const Summary& summary = ensemble.stats[column];
  if (ensemble.drift_of(column) != nullptr) return "unmixed";
  if (summary.unseen && std::isnan(summary.z)) return "unseen!";
  return signed_text(summary.z, decimals) + (summary.unseen ? "!" : " ");
}

std::string rows_text(const Result& result, const std::string& title, const Rows& rows) {
  if (result.ensembles.empty()) return measured(result, title, rows);
  if (result.measured) return compared(result, title, rows);
  return result.ensembles.size() == 1 ? described(result, title, rows)
                                      : side_by_side(result, title, rows);
}

}  // namespace nullnet::report
