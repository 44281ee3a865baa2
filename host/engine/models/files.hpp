// The small tables that models take as parameters. They are read as edge lists are: any common
// separator, comments, and a title or a header above the data.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kernels/core/base.hpp"
#include "nullnet/network.hpp"

namespace nullnet {

/// Rows of a degree and its weight.
std::map<u32, double> read_degree_law(const std::string& path);

/// Degrees, in one column or one row; or rows of a label and a degree.
std::vector<u32> read_degree_sequence(const std::string& path);

/// A group number for each node, from the attribute `by` of the network or of the table of nodes at
/// `path`. Either may be empty; without `by`, the table must have just one attribute.
std::vector<u32> read_groups(const std::string& path, const Network& network,
                             const std::string& by = "");

}  // namespace nullnet
