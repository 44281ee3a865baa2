#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nullnet {

/// "; did you mean 'x'?" for the known name nearest to `word`, or nothing if none is near.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

}  // namespace nullnet
