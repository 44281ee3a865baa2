// What the files of the reference path share.
#pragma once

#include <functional>
#include <set>

#include "host/reference/reference.hpp"

namespace nullnet::reference {

using Adjacency = std::vector<std::vector<u32>>;

/// Sorted and without repeats.
Adjacency neighbours(const Graph& graph);
/// The neighbours, unless the graph is directed.
Adjacency successors(const Graph& graph);

bool linked(const Adjacency& adjacency, u32 u, u32 v);

/// Steps from `source`, or `none`.
std::vector<u32> distances_from(const Adjacency& adjacency, u32 source);

/// The nodes of each (weak) component.
std::vector<std::vector<u32>> components(const Graph& graph);

/// Whether the first `nodes` nodes are (weakly) connected.
bool is_connected(const Graph& graph, u32 nodes);

/// Calls visit(nodes) once for each set of `size` nodes that is connected.
void for_connected_sets(const Adjacency& adjacency, u32 size,
                        const std::function<void(const std::vector<u32>&)>& visit);

/// mfinder's id of the subgraph on k nodes: the sum of 2^(ki + j) over its arcs i>j, at its
/// smallest over the orders of the nodes.
u32 motif_id(const Adjacency& out, const std::vector<u32>& nodes);

/// The nodes by falling score; among equals the lowest comes first.
std::vector<u32> by_falling(const std::vector<u32>& scores);

/// The edge as the member of a set: undirected ones face from low to high.
Edge canonical(Edge edge, Kind kind);

void check_stop();

// Models. The streams are those of the stage, for graph 0.

void grow(Graph& graph, const Growth& growth, Streams streams);
void scatter(Graph& graph, const FromScattering& source, Streams streams);
void from_degrees(Sample& sample, const FromDegrees& source, u32 span, Streams streams);
void random_tree(Graph& graph, u32 span, Stream stream);
void run_chain(Graph& graph, const ChainStep& step, u32 span, Streams streams);
void reshape(Graph& graph, const ReshapeStep& step, u32 span, Streams streams);
void hubify(Graph& graph, const Treatment& treatment, u32 span, Streams streams);
void draw_counts(Sample& sample, std::vector<u32> totals, Streams streams);
void correlate(Sample& sample, const RandomSeries& how, Streams streams);
void deal_weights(Sample& sample, const Weighting& how, Streams streams);

}  // namespace nullnet::reference
