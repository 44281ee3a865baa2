// What each kernel does on the PTX interpreter, with an H100's multiprocessors, for one graph of
// 1,000 nodes. These are counts, not timings.
#include <fmt/core.h>

#include "host/engine/verify.hpp"
#include "kernels/cuda/device.hpp"
#include "tests/ptx/interpreter.hpp"

int main() {
  using namespace nullnet;
  constexpr u32 sweeps = 10;
  const Network pa = generated_network("pa:n=1000,m=3");
  const Network arcs = generated_network("er:n=1000,edges=3000,directed=1");
  const std::vector<Case> cases{
      {"",
       pa,
       "degree",
       {"degree", "assortativity", "motif4", "path_length", "betweenness", "robustness.degree"},
       1,
       sweeps},
      {"", arcs, "", {"triads", "dmotif4"}},
      {"", std::nullopt, "sf:n=1000,gamma=3,m=3", {"none"}, 1, sweeps},
      {"", std::nullopt, "pa:n=1000,m=3+dehub+hubify", {"none"}, 1},
      {"", std::nullopt, "er:n=1000,edges=3000", {"none"}, 1},
      {"", std::nullopt, "er:n=1000,p=0.5", {"none"}, 1}};

  ptx::settings().count = 1;
  ptx::settings().checks = 0;
  std::map<std::string, ptx::Counts> kernels;
  for (const Case& subject : cases) {
    Trial(subject).run(*device_worker(open_cuda(0, 1)), 1);
    kernels.merge(ptx::take_counts());
  }
  const double attempts = 1.0 * sweeps * pa.graph.edges.size();
  fmt::print("{}\nSwitchEdges takes {:.1f} warp instructions for an attempt.\n",
             ptx::table_of(kernels), kernels.at("SwitchEdges/shared").instructions / attempts);
}
