// A 64-bit hash that gives each model random streams of its own. It only has to tell honest inputs
// apart, and to be the same on every machine: a change to it needs a new stream_version.
#pragma once

#include <string_view>

#include "kernels/core/base.hpp"
#include "nullnet/graph.hpp"

namespace nullnet {

class Digest {
 public:
  u64 value() const { return state_; }

  /// One step of SplitMix64 (Steele, Lea and Flood 2014), which is one-to-one in `word`.
  Digest& add(u64 word) {
    u64 x = (state_ ^ word) + 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    state_ = x ^ x >> 31;
    return *this;
  }

  Digest& add(std::string_view text) {
    for (const char letter : text) add(static_cast<u8>(letter));
    return add(text.size());
  }

  Digest& add(const Graph& graph) {
    for (const Edge edge : graph.edges) add(u64{edge.source} << 32 | edge.target);
    return add(static_cast<u64>(graph.kind)).add(graph.nodes).add(graph.left);
  }

 private:
  u64 state_ = 0;
};

}  // namespace nullnet
