// Labels and file names come from other people's files. Shown raw, their control characters could
// move a terminal's cursor, rewrite its screen, or reverse the text around them.
#pragma once

#include <string>
#include <string_view>

namespace nullnet {

/// `text` with each control character written as \u001b is, which JSON reads as that character,
/// and each byte that is not UTF-8 as \xff is. Controls are C0, DEL, C1, and Unicode's marks of
/// direction, line separators and invisible spaces; the joiners that some scripts need stay.
/// So do the ASCII controls in `kept`: pass `line_controls` for whole lines. A second call changes
/// nothing.
std::string printable(std::string_view text, std::string_view kept = "");

inline constexpr std::string_view line_controls = "\n\t";

}  // namespace nullnet
