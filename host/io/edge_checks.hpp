// Almost any text reads as some edge list. These checks refuse the ones that were probably meant
// otherwise, and name the way to say what was meant.
#pragma once

#include "host/io/layout.hpp"
#include "host/io/raw.hpp"

namespace nullnet::io {

/// Before reading: is it settled which columns hold the nodes and, if they matter, the weights?
void check_columns(const DelimitedText& table, const EdgeLayout& layout, const ReadOptions& options,
                   bool could_be_matrix);

/// For each row: does it have as many fields as the others?
void check_width(const DelimitedText& table, const EdgeLayout& layout);

/// After reading: is the first edge really one, and not a header, units or the network's size?
void check_first_row(const Raw& raw, const DelimitedText& table, const EdgeLayout& layout,
                     const ReadOptions& options);

/// After reading: was an edge taken for a comment, or one node spelled in two ways?
void check_spellings(Raw& raw, const DelimitedText& table, const ReadOptions& options);

}  // namespace nullnet::io
