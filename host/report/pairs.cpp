// Statistics of pairs: the strongest few for people, and all of them as CSV.
#include "nullnet/pairs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "host/io/csv.hpp"
#include "host/report/csv.hpp"
#include "host/report/fields.hpp"
#include "host/report/inference.hpp"
#include "host/report/sections.hpp"
#include "host/report/text.hpp"
#include "host/support/option.hpp"
#include "nullnet/error.hpp"

namespace nullnet {
namespace report {
namespace {

constexpr std::size_t most_pairs = 10;

/// The pairs of highest score, leaving out those whose score is undefined.
template <class Score>
std::vector<PairSummary> strongest(const PairTable& table, const Score& score) {
  std::vector<PairSummary> best;
  const auto before = [&](const PairSummary& a, const PairSummary& b) {
    return score(a) > score(b);
  };
  for (std::uint64_t i = 0, pairs = table.size(); i < pairs; ++i) {
    const PairSummary one = table[i];
    if (std::isnan(score(one).first) || (best.size() == most_pairs && !before(one, best.back()))) {
      continue;
    }
    best.insert(std::ranges::upper_bound(best, one, before), one);
    best.resize(std::min(best.size(), most_pairs));
  }
  return best;
}

std::string listing(const Statistic& statistic, const std::string& title,
                    const std::vector<PairSummary>& pairs, bool upper) {
  if (pairs.empty()) return "";
  TextTable table({{title}, {"", true}, {"observed"}, {"mean"}, {"sd"}, {"z"}, {"p"}, {"adj. p"}});
  for (const PairSummary& s : pairs) {
    const double p = upper ? s.p_upper : s.p_lower;
    const double adjusted = upper ? s.p_upper_adjusted : s.p_lower_adjusted;
    table.add({shortened((*statistic.nodes)[s.pair.source], 22),
               shortened((*statistic.nodes)[s.pair.target], 22),
               unless_undefined(s.observed, real_text(s.observed)),
               unless_undefined(s.mean, real_text(s.mean)),
               unless_undefined(s.sd, real_text(s.sd, 3)), unless_undefined(p, signed_text(s.z, 2)),
               unless_undefined(p, p_text(p)), unless_undefined(p, p_text(adjusted))});
  }
  return table.text();
}

std::string tails_text(const Statistic& statistic, const PairTable& table, std::uint64_t samples) {
  std::string text;
  for (const bool upper : {true, false}) {
    const auto score = [upper](const PairSummary& s) {
      const double excess = (s.observed - s.mean) * (upper ? 1 : -1);
      if (!(excess > 0)) return std::pair{undefined, 0.0};
      return std::pair{-(upper ? s.p_upper : s.p_lower), excess / s.sd};
    };
    text +=
        listing(statistic, upper ? "above chance" : "below chance", strongest(table, score), upper);
  }
  const std::uint64_t above = table.significant(true, significance_level);
  const std::uint64_t below = table.significant(false, significance_level);
  std::string line = fmt::format(
      "Here p is one-sided. Adjusted over {}, it is 0.05 or less for {} above chance and {} below.",
      counted(table.tests(), "test"), counted(above, "pair"), count_text(below));
  // The smallest one-sided p is 1 / (samples + 1).
  const auto needed = static_cast<std::uint64_t>(table.tests() / significance_level);
  if (above + below == 0 && samples + 1 < needed) {
    line += fmt::format(" A lone finding would take {} samples.", count_text(needed - 1));
  }
  return text + paragraph("", line);
}

}  // namespace

std::string pairs_text(const Result& result, std::size_t index) {
  const Statistic& statistic = result.columns.statistics[index];
  std::string text =
      paragraph("", fmt::format("{}: {}, for {}; {} has them all", statistic.column_name(0),
                                statistic.title, counted(statistic.size(), "pair"),
                                by_front_end("--pairs FILE", "result.pairs", "PairTable")));
  for (std::size_t e = 0; e < std::max<std::size_t>(1, result.ensembles.size()); ++e) {
    const PairTable table(result, index, e);
    if (result.ensembles.size() > 1) text += "Against " + tag_of(result, e) + ":\n";
    if (table.tests() > 0) {
      text += tails_text(statistic, table, result.ensembles[e].samples);
      continue;
    }
    const auto height = [](const PairSummary& s) {
      return std::pair{std::isnan(s.mean) ? s.observed : s.mean, 0.0};
    };
    text += listing(statistic, "highest", strongest(table, height), true);
  }
  return text;
}

}  // namespace report

void write_pairs(std::ostream& out, const Result& result) {
  using namespace report;
  const std::vector<std::size_t> statistics = statistics_of_pairs(result);
  if (statistics.empty()) throw InputError("the result has no statistic of pairs");
  const bool several = statistics.size() > 1 || result.ensembles.size() > 1;
  std::string text = several ? "model,statistic,source,target" : "source,target";
  for (const PairField& field : pair_fields) (text += ',') += field.name;
  text += '\n';
  for (std::size_t e = 0; e < std::max<std::size_t>(1, result.ensembles.size()); ++e) {
    for (const std::size_t s : statistics) {
      const Statistic& statistic = result.columns.statistics[s];
      const std::string model = result.ensembles.empty() ? "" : result.ensembles[e].model;
      const std::string lead =
          several ? name_field(model) + ',' + name_field(statistic.column_name(0)) + ',' : "";
      std::vector<std::string> names = *statistic.nodes;
      for (std::string& name : names) name = io::csv_field(name);
      const PairTable table(result, s, e);
      for (std::uint64_t i = 0, pairs = table.size(); i < pairs; ++i) {
        const PairSummary one = table[i];
        text.append(lead).append(names[one.pair.source]).append(",").append(names[one.pair.target]);
        for (const PairField& field : pair_fields) append_exact(text += ',', one.*field.member);
        text += '\n';
        if (text.size() < 1 << 16) continue;
        out << text;
        text.clear();
      }
    }
  }
  out << text;
}

}  // namespace nullnet
