// What the readers refuse, so that a damaged or hostile file fails fast. All are far above real
// use; docs/formats.md states them.
#pragma once

#include <cstdint>

namespace nullnet::io {

inline constexpr std::uint64_t max_unpacked_bytes = 64ULL << 30;
inline constexpr std::uint64_t max_line_bytes = 256ULL << 20;
inline constexpr std::uint64_t max_label_bytes = 64ULL << 10;
inline constexpr unsigned max_nesting = 100;
inline constexpr unsigned max_relations = 10'000;
inline constexpr unsigned max_attributes = 10'000;
inline constexpr unsigned max_lines_in_quotes = 100;

/// A gzip file may unpack to more than `max_ratio` times its size only up to `ratio_from_bytes`.
inline constexpr std::uint64_t max_ratio = 500;
inline constexpr std::uint64_t ratio_from_bytes = 256ULL << 20;

/// Throws InputError if `bytes` are more than this machine's memory.
void require_memory(std::uint64_t bytes);

/// Throws InputError if a network of this size is past the limits or cannot fit in memory.
void require_size(std::uint64_t nodes, std::uint64_t edges);

}  // namespace nullnet::io
