// Reads text as a file would be read, and spells networks out for comparison.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "host/support/option.hpp"
#include "nullnet/error.hpp"
#include "nullnet/read.hpp"

namespace nullnet::test {

class TempFile {
 public:
  explicit TempFile(std::string_view bytes, const std::string& suffix = "")
      : path(testing::TempDir() + "nullnet_io_" + std::to_string(getpid()) + suffix) {
    std::ofstream(path, std::ios::binary) << bytes;
  }
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile() { std::filesystem::remove(path); }

  const std::string path;
};

/// Such as "a b c: a-b b-c". Directed edges have >, and a | parts the sides.
inline std::string spelled(const Network& network) {
  const Graph& graph = network.graph;
  std::string text;
  for (std::uint32_t v = 0; v < graph.nodes; ++v) {
    text += (v == 0 ? "" : v == graph.left ? " | " : " ") + network.labels[v];
  }
  text += ":";
  for (const auto [u, v] : graph.edges) {
    text +=
        " " + network.labels[u] + (graph.kind == Kind::directed ? ">" : "-") + network.labels[v];
  }
  return text;
}

inline Network read_text(std::string_view bytes, const ReadOptions& options = {},
                         const std::string& suffix = "") {
  return read_network(TempFile(bytes, suffix).path, options);
}

/// The network spelled out, or the message that refuses it.
inline std::string outcome(std::string_view bytes, const ReadOptions& options = {},
                           const std::string& suffix = "") {
  try {
    return spelled(read_text(bytes, options, suffix));
  } catch (const InputError& error) {
    return std::string("refused: ") + error.what();
  }
}

inline testing::AssertionResult refused(std::string_view bytes, std::string_view cause,
                                        const ReadOptions& options = {}) {
  const std::string message = outcome(bytes, options);
  if (message.starts_with("refused: ") && message.find(cause) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << message;
}

inline bool noted(const Network& network, std::string_view words) {
  for (const std::string& note : network.reading.notes) {
    if (note.find(words) != std::string::npos) return true;
  }
  return false;
}

inline ReadOptions as(Kind kind) {
  ReadOptions options;
  options.kind = kind;
  return options;
}

inline ReadOptions as(const char* format) {
  ReadOptions options;
  options.format = format;
  return options;
}

inline ReadOptions columns(std::vector<std::string> names) {
  ReadOptions options = as(Kind::directed);
  options.columns = std::move(names);
  return options;
}

/// The options with one more set, as in with(&ReadOptions::skip, 1).
template <class Member, class Value>
ReadOptions with(Member ReadOptions::*member, Value value, ReadOptions options = {}) {
  options.*member = std::move(value);
  return options;
}

inline ReadOptions above(double threshold) {
  ReadOptions options;
  options.threshold = threshold;
  return options;
}

inline ReadOptions strongest(double density) {
  ReadOptions options;
  options.density = density;
  return options;
}

}  // namespace nullnet::test
