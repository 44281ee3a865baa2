// The generators and steps. Each reads its term and adds to a model.
#pragma once

#include "host/engine/models/model.hpp"
#include "host/plan/term.hpp"

namespace nullnet {

using Planner = void(const Term&, const Context&, Model&);

Planner plan_me, plan_sf, plan_yule, plan_degrees, plan_stubs;
Planner plan_pa, plan_price, plan_er, plan_ws;
Planner plan_degree, plan_connected, plan_mutual, plan_triads, plan_joint, plan_blocks, plan_bias;
Planner plan_signed, plan_distance;
Planner plan_club, plan_dehub, plan_hubify;
Planner plan_shuffle, plan_strength, plan_counts, plan_correlation;

/// Sets the plan's kind and nodes: n from the term, or else from the network.
void size_plan(const Term& term, const Context& context, Kind kind, Model& model);

/// Refuses a plan whose graphs could have more edges than a graph may.
void check_edges(const Term& term, double edges);

/// Appends the chain that ends a generator: that of `degree` or of `connected`.
void add_chain(Model& model, bool connected);

/// After the last term: completes the chains, and refuses one that would undo an earlier step.
void finish_steps(const std::string& text, Model& model);

/// After finish_weights: completes the chain of `signed` or `distance`, and how it deals weights.
void finish_pairs(const std::string& text, Model& model);

/// One built-in statistic of a graph.
double measure_one(const Graph& graph, const std::string& name, Workspace& space);

/// A probability in units of 2^-63.
inline u64 chance_of(double probability) { return static_cast<u64>(probability * 0x1p63); }

/// The distribution function of the weights, from 0 to 2^63, without a tail that rounds to nothing.
Table<u64> distribution_of(const std::vector<double>& weights);

}  // namespace nullnet
