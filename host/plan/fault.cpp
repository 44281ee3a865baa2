#include "host/plan/fault.hpp"

#include "host/support/option.hpp"
#include "nullnet/error.hpp"

namespace nullnet {

void raise(Fault fault) {
  switch (fault) {
    case Fault::nothing:
      return;
    case Fault::disconnected:
      throw InputError(
          "a step that keeps the graph connected was given a disconnected one; start from a "
          "connected model such as pa or sf, or pass " +
          option("largest-component") + " with a file");
    case Fault::path_count_overflow:
      throw Error(
          "betweenness cannot be computed: two nodes have more shortest paths between them than "
          "a double can count (about 1e308)");
    case Fault::no_degree_sequence:
      throw InputError(
          "a million draws from the degree law gave no sequence that a graph can have; try "
          "method=chain or connected=0");
  }
}

}  // namespace nullnet
