// What the names of a table's rows and columns say about them. Every list of words that the readers
// rely on is in names.cpp. Letter case and punctuation never matter.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace nullnet::io {

struct ColumnPair {
  std::size_t source;
  std::size_t target;
};

/// The columns that are called source and target, from and to, or the like.
std::optional<ColumnPair> stated_ends(std::span<const std::string> header);

/// The first two names of one kind of thing, such as gene1 and gene2, i and j, or ego and alter.
/// Members of a longer series, such as V1, V2 and V3, are no pair.
std::optional<ColumnPair> paired_names(std::span<const std::string> header);

/// "gene" for "Gene 1" or "geneId", if that is a usual name for a column of nodes; else empty.
std::string node_noun(std::string_view name);

/// Whether the two name different kinds of thing, as plant and pollinator or userId and movieId do.
bool are_unlike(const std::string& source, const std::string& target);

bool is_weight_name(std::string_view name);

/// A number, a time or a class of the row itself.
bool is_record_name(std::string_view name);

/// A total, an abundance or a sampling effort, as on the margin of a table of species.
bool is_margin_name(std::string_view name);

}  // namespace nullnet::io
