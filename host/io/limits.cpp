#include "host/io/limits.hpp"

#include "host/io/text.hpp"
#include "host/support/platform.hpp"
#include "nullnet/graph.hpp"

namespace nullnet::io {

void require_memory(std::uint64_t bytes) {
  const std::uint64_t memory = usable_memory();
  if (bytes > memory) {
    fail("reading this network takes at least {} MiB of memory, and this process may use {} MiB",
         bytes >> 20, memory >> 20);
  }
}

void require_size(std::uint64_t nodes, std::uint64_t edges) {
  if (nodes > max_nodes) fail("{} nodes are too many: the limit is {}", nodes, max_nodes);
  if (edges > max_edges) fail("{} edges are too many: the limit is {}", edges, max_edges);
  require_memory(nodes * 64 + edges * 24);
}

}  // namespace nullnet::io
