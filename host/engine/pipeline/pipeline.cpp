#include "host/engine/pipeline/pipeline.hpp"

#include "kernels/generate/copy_graph.hpp"
#include "kernels/generate/match_stubs.hpp"
#include "kernels/generate/realise.hpp"
#include "kernels/generate/select_pairs.hpp"
#include "kernels/rewire/hubify.hpp"
#include "kernels/rewire/keep_connected.hpp"
#include "kernels/rewire/keep_pairs.hpp"
#include "kernels/rewire/keep_rules.hpp"
#include "kernels/rewire/switch_edges.hpp"
#include "kernels/weights/deal.hpp"
#include "kernels/weights/deal_by_length.hpp"
#include "kernels/weights/draw_counts.hpp"

namespace nullnet {
namespace {

Streams of_step(Streams streams, u32 step) {
  streams.stage += step + 1;
  return streams;
}

Graphs from_graph(Workspace& space, const Plan& plan, const Table<Edge>& edges) {
  const auto size = static_cast<u32>(edges->size());
  const Graphs graphs = space.new_graphs(plan.kind, plan.nodes, size);
  space.launch(CopyGraphs{.from = space.constant(edges), .size = size, .to = graphs});
  return graphs;
}

Graphs from_degrees(Workspace& space, const Plan& plan, const FromDegrees& source, Streams streams,
                    Cells heads) {
  if (source.realised) return from_graph(space, plan, source.realised);
  Sequences sequences{space.constant(source.given), plan.span, 0};
  auto capacity = static_cast<u32>(plan.typical_edges);
  if (!source.given) {
    u32* sizes = space.array<u32>(1);
    sequences = draw_degrees(space, source, plan.span, streams, sizes, heads);
    capacity = space.device().largest(sizes, space.graphs());
  }
  const Graphs graphs = space.new_graphs(plan.kind, plan.nodes, capacity);
  if (source.match_stubs) {
    space.launch(
        MatchStubs{sequences, graphs, streams, heads + offsetof(RowHead, erased) / sizeof(u64)});
  } else {
    space.launch(Realise{sequences, graphs});
  }
  return graphs;
}

Graphs grown(Workspace& space, const Plan& plan, const Growth& growth, Streams streams) {
  const Graphs graphs = space.new_graphs(plan.kind, plan.nodes, growth.first_edge_of(plan.nodes));
  space.launch(Grow{graphs, streams, growth});
  return graphs;
}

Graphs small_worlds(Workspace& space, const Plan& plan, RewiredRing ring, Streams streams) {
  const Graphs graphs = space.new_graphs(plan.kind, plan.nodes, ring.laps * plan.nodes);
  space.launch(WattsStrogatz{graphs, streams, ring});
  return graphs;
}

Graphs scattered(Workspace& space, const Plan& plan, const FromScattering& source,
                 Streams streams) {
  Scattering how = source.how;
  how.starts = space.constant(source.starts);
  const Graphs graphs = space.new_graphs(plan.kind, plan.nodes, how.fewest + how.outcomes - 1);
  if (how.dense_pairs != 0) {
    space.launch(SelectPairs{graphs, streams, how});
  } else {
    space.launch(Scatter{graphs, streams, how});
  }
  return graphs;
}

Drawn counted(Workspace& space, const Plan& plan, const FromCounts& source, Streams streams) {
  const Graphs graphs =
      space.new_graphs(plan.kind, plan.nodes, static_cast<u32>(plan.typical_edges));
  auto* weights = space.array<double>(graphs.capacity);
  space.launch(DrawCounts{graphs, weights, space.constant(source.totals), plan.left, streams});
  return {graphs, weights};
}

Drawn correlated(Workspace& space, const Plan& plan, const RandomSeries& series, Streams streams) {
  const Graphs graphs = space.new_graphs(plan.kind, plan.nodes, series.most);
  auto* weights = space.array<double>(graphs.capacity);
  space.launch(Correlate{graphs, weights, series, streams});
  return {graphs, weights};
}

const double* deal_weights(Workspace& space, const Weighting& how, Graphs graphs, Streams streams) {
  streams.stage += weights_stage;
  auto* dealt = space.array<double>(graphs.capacity);
  const double* pool = space.constant(how.pool);
  if (how.lengths) {
    space.launch(
        DealByLength{graphs, dealt, pool, space.constant(how.lengths), how.positives, streams});
  } else {
    space.launch(DealWeights{graphs, dealt, pool, space.constant(how.starts), how.by_source,
                             how.positives, streams});
  }
  if (!how.strengths) return dealt;
  auto* fitted = space.array<double>(graphs.capacity);
  space.launch(
      FitStrengths{graphs, dealt, fitted, space.constant(how.strengths), how.annealing, streams});
  return fitted;
}

}  // namespace

Sequences draw_degrees(Workspace& space, const FromDegrees& source, u32 nodes, Streams streams,
                       u32* sizes, Cells heads) {
  const Sequences sequences{space.array<u32>(nodes), nodes, nodes};
  const DegreeLaw law{source.smallest, static_cast<u32>(source.law->size() - 1),
                      space.constant(source.law)};
  space.launch(DrawDegrees{sequences, sizes, streams, law, source.connected, source.redraws,
                           space.constant(source.chain_start), heads});
  return sequences;
}

Graphs generate(Workspace& space, const Plan& plan, Streams streams, Cells heads) {
  return std::visit(
      Match{[&](const FromGraph& source) { return from_graph(space, plan, source.edges); },
            [&](const FromDegrees& source) {
              return from_degrees(space, plan, source, streams, heads);
            },
            [&](const FromCounts& source) { return counted(space, plan, source, streams).graphs; },
            [&](const RandomSeries& series) {
              return correlated(space, plan, series, streams).graphs;
            },
            [&](const Growth& growth) { return grown(space, plan, growth, streams); },
            [&](const RewiredRing& ring) { return small_worlds(space, plan, ring, streams); },
            [&](const FromScattering& source) { return scattered(space, plan, source, streams); }},
      plan.source);
}

Graphs copy_graphs(Workspace& space, Graphs graphs) {
  const Graphs copy = space.new_graphs(graphs.kind, graphs.nodes, graphs.capacity);
  space.launch(CopyGraphs{.from = graphs.edges, .sizes = graphs.sizes, .to = copy});
  return copy;
}

void run_chain(Workspace& space, const Plan& plan, u32 step, Graphs graphs, Streams streams,
               Cells heads, const Stretch& stretch) {
  const auto& chain = std::get<ChainStep>(plan.steps[step]);
  const ChainTask task{.graphs = graphs,
                       .streams = of_step(streams, step),
                       .first_sweep = stretch.first_sweep,
                       .last_sweep = stretch.last_sweep,
                       .keep = chain.keep,
                       .groups = space.constant(chain.groups),
                       .detours = chain.detours,
                       .moves = stretch.moves};
  if (chain.keeps_pairs()) {
    const u32 bins = chain.rings ? (chain.ring_starts->size() - 1) / plan.nodes : 0;
    const Rings rings{space.constant(chain.ring_starts), space.constant(chain.rings), bins};
    space.launch(
        KeepPairs{task, chain.positives, chain.exchanges_signs, space.constant(chain.bins), rings});
  } else if (chain.needs_rules()) {
    space.launch(KeepRules{task, stretch.start, plan.span, heads, chain.bias.value_or(Bias{}),
                           chain.penalty});
  } else if (chain.keep.connected) {
    space.launch(KeepConnected{task, plan.span, heads});
  } else {
    space.launch(SwitchEdges{task});
  }
}

void run_step(Workspace& space, const Plan& plan, u32 step, Graphs graphs, Streams streams,
              Cells heads) {
  std::visit(
      Match{[&](const ChainStep& chain) {
              if (chain.sweeps == 0) return;
              run_chain(space, plan, step, graphs, streams, heads, {0, chain.sweeps, graphs, {}});
            },
            [&](const ReshapeStep& reshape) {
              ChainTask task{};
              task.graphs = graphs;
              task.streams = of_step(streams, step);
              space.launch(Reshape{task, reshape.goal, reshape.treatment, plan.span, heads});
            },
            [&](const HubifyStep& hubify) {
              space.launch(Hubify{graphs, of_step(streams, step), hubify.treatment, plan.span});
            }},
      plan.steps[step]);
}

Drawn draw_samples(Workspace& space, const Plan& plan, Streams streams, Cells heads, bool wanted) {
  if (const auto* counts = std::get_if<FromCounts>(&plan.source))
    return counted(space, plan, *counts, streams);
  if (const auto* series = std::get_if<RandomSeries>(&plan.source))
    return correlated(space, plan, *series, streams);
  const Graphs graphs = generate(space, plan, streams, heads);
  for (u32 step = 0; step < plan.steps.size(); ++step) {
    run_step(space, plan, step, graphs, streams, heads);
  }
  if (!wanted || !plan.weighting.pool) return {graphs};
  return {graphs, deal_weights(space, plan.weighting, graphs, streams)};
}

}  // namespace nullnet
