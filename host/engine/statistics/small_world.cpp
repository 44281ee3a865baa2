// The small-world coefficient sigma (Humphries and Gurney 2008). Each sample gets one against its
// ensemble's means as well, so that the network's has a z and a p.
#include "host/engine/statistics/pass.hpp"

namespace nullnet {
namespace {

const Statistic sigma{
    .name = "small_world",
    .title = "small-world sigma",
    .summary = "sigma: clustering over path_length, each relative to the null (compare only)",
    .needs = {.one_side = true, .comparison = true},
    .undefined_when = "no sample has a triangle, or no two nodes have a path",
    .needs_connection = true,
    .headline = Headline::small_world,
    .quotient_of = {"clustering", "path_length"}};

}  // namespace

Definition small_world_statistics() {
  return {{&sigma}, [](Planning&) { return Pass{}; }};
}

}  // namespace nullnet
