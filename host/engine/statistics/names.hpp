// From the names that a user types to the statistics that they stand for.
#pragma once

#include "host/engine/statistics/pass.hpp"

namespace nullnet {

/// A name such as "knn.3:side=right".
struct Asked {
  struct Match {
    const Definition* definition;
    const Statistic* listed;
    std::optional<std::string> key;  ///< If the name stands for just one of its values.
  };

  std::string text;
  std::string arguments;  ///< From the colon on.
  std::vector<Match> matches;
};

/// The names that were asked for or are the default, then those that reports need beside them.
/// Throws InputError for one that is unknown or does not suit the graphs. `notes` gets a sentence
/// if the default leaves something out.
std::vector<Asked> resolve_names(const Request& request, std::vector<std::string>& notes);

}  // namespace nullnet
