// The memory that a chain touches at every attempt: its slots, the set of its edges and the claims
// of a window. On a GPU its size decides how many chains a multiprocessor runs at once.
#pragma once

#include "kernels/rewire/chain.hpp"

namespace nullnet {

/// Room for one chain on a graph of the batch.
class ChainState {
 public:
  NN_INLINE ChainState(Arena& arena, const Graphs& graphs)
      : set_(arena, graphs.nodes, graphs.capacity),
        claims_(arena),
        ends_bytes_(u64{graphs.capacity} * (set_.narrow() ? 4 : 8)),
        ends_(arena.fast<char>(ends_bytes_)) {}

  NN_INLINE Claims claims() const { return claims_; }

  /// Whether it all stays in the cache of a CPU core.
  NN_INLINE bool cached() const { return set_.bytes() + ends_bytes_ <= cache_bytes; }

  /// Calls use(set, ends), both still to be filled, in the types that suit the graphs.
  template <class Use>
  NN_INLINE void with(Use use) const {
    set_.with([&](auto set) {
      using Pair = typename decltype(set)::Pair;
      use(set, Ends<Pair>{static_cast<Pair*>(ends_)});
    });
  }

 private:
  EdgeSetMemory set_;
  Claims claims_;
  u64 ends_bytes_;
  void* ends_;
};

}  // namespace nullnet
