// What stub matching threw away. The generator counts it, so there is nothing to launch.
#include "host/engine/pipeline/pipeline.hpp"
#include "host/engine/statistics/pass.hpp"

namespace nullnet {
namespace {

const Statistic erased{.name = "erased",
                       .title = "erased edges",
                       .summary = "loops and repeats that the model `stubs` erased",
                       .element = Element::count,
                       .undefined_when = "only samples are made by matching stubs"};

Pass plan(Planning& planning) {
  const Output output = planning.output(erased);
  Pass pass;
  pass.decode = [=](const Found& found, Row& row) {
    if (!found.plan.is_network) row.set(output, found[row_head].erased);
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    if (!sample.is_network) row.set(output, sample.erased);
  };
  return pass;
}

}  // namespace

Definition erased_statistics() { return {{&erased}, plan}; }

}  // namespace nullnet
