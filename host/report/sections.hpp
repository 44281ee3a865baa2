// The parts of the report for people.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/report/groups.hpp"

namespace nullnet::report {

/// A paragraph of the preamble, with its title in the margin.
std::string entry(std::string_view title, std::string_view text);

/// The network, the back end, the seed, and each ensemble with its chains.
std::string preamble(const Result& result);

/// The result's own notes, and why observed values are undefined.
std::vector<std::string> notes_on_statistics(const Result& result);

/// Those, and the ensembles' notes.
std::string remarks(const Result& result);

/// What stands for an ensemble in a table: nothing if it is alone, else its model or a number.
std::string tag_of(const Result& result, std::size_t ensemble);

/// A column's z, followed by "!" if no sample reaches the observed value.
std::string z_text(const Ensemble& ensemble, std::size_t column, int decimals);

/// Such as "drifts from 2,781 to 4,012".
std::string drift_text(const Drift& drift);

struct NamedColumn {
  std::string name;
  std::size_t column;
};

/// A row for each column: observed values, ensembles side by side, or the two compared.
std::string rows_text(const Result& result, const std::string& title,
                      const std::vector<NamedColumn>& rows);

std::string curve_text(const Result& result, const Group& group);
std::string grid_text(const Result& result, const Group& group);
std::string pairs_text(const Result& result, std::size_t statistic);

}  // namespace nullnet::report
