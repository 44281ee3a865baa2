// Format 1 stored only the names of its columns, so their descriptors are made again from those.
#pragma once

#include "nullnet/statistic.hpp"

namespace nullnet::store {

/// `compared` adds the small-world coefficient, which that format reported without a column.
ColumnList describe_format_1(const std::vector<Column>& named, bool compared);

}  // namespace nullnet::store
