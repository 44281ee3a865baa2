// Whether the user's own statistics are still the functions that gave a run's stored values. A name
// says nothing, and code says too little of closures, globals and files, so they are called again.
#pragma once

#include "host/run/manifest.hpp"

namespace nullnet::store {

struct CustomCheck {
  const Options& options;

  /// Throws InputError unless each function gives its stored values again: on the network, on the
  /// extreme and last of the first `kept` samples, and on as many others as a moment allows (all,
  /// if its version has changed). A function that proves random must have kept its version.
  /// Without a study, samples cannot be drawn again, and only the network is tried.
  void against(const Path& directory, Study* study, std::uint64_t kept) const;

  /// For each function, a text that shards of `samples` each share if they share the function.
  std::vector<std::string> signatures(Study& study, std::uint64_t samples) const;
};

}  // namespace nullnet::store
