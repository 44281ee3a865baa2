// Attributes of nodes, and the tables that give them.
#pragma once

#include <string>

#include "nullnet/network.hpp"

namespace nullnet::io {

/// Adds an attribute, in place of any with its name, unless all of its values are missing.
void add_attribute(Network& network, Attribute attribute);

/// Adds the attributes of a file: a table with a column of labels, or a bare list of labels, which
/// is a set. A note counts the labels that do not match. With `in_order`, a table that has a row
/// for each node may do without labels.
void add_node_table(Network& network, const std::string& path, bool in_order = false);

}  // namespace nullnet::io
