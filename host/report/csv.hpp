// A Result as tidy rows, one for each ensemble and column.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "nullnet/result.hpp"

namespace nullnet::report {

/// The name of a model or a column as a CSV field: bare if it is a plain word, else quoted.
std::string name_field(const std::string& name);

/// Which groups of columns a table has.
struct RowLayout {
  bool models = false;
  bool observed = false;
  bool drifts = false;
};

RowLayout layout_of(const Result& result);

/// The headings of a row's values, which follow its model and its statistic.
std::vector<std::string> value_headings(RowLayout layout);

struct TidyRow {
  std::string model;
  std::string statistic;
  std::vector<Value> values;
};

/// `layout` has at least the result's own columns; any others are undefined.
void for_each_row(const Result& result, RowLayout layout,
                  const std::function<void(const TidyRow&)>& take);

std::string csv_header(RowLayout layout);

/// Each row starts with `lead`.
void append_csv_rows(std::string& text, const Result& result, RowLayout layout,
                     std::string_view lead = "");

}  // namespace nullnet::report
