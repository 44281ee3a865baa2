// A result as text that reads back: the JSON of reports, with the descriptors of its statistics and
// the histograms. The network's edges, labels and weights, and the values of pairs, have to be kept
// beside it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "nullnet/result.hpp"

namespace nullnet::report {

std::string stored_json(const Result& result);

/// Makes descriptors for JSON that has only the names of its columns.
using Describer = std::function<ColumnList(const std::vector<Column>& named, bool compared)>;

/// Throws nlohmann::json::exception for anything that stored_json would not write.
Result parse_stored(std::string_view text, const Describer& describe = {});

}  // namespace nullnet::report
