// From a model as the user writes it, such as "pa:n=1000,m=3+dehub", to a plan.
#pragma once

#include <string>
#include <vector>

#include "host/engine/pipeline/workspace.hpp"
#include "host/plan/plan.hpp"
#include "nullnet/result.hpp"

namespace nullnet {

struct Model {
  Plan plan;
  std::vector<std::string> notes;
  double law_mean_degree = undefined;
  bool keeps_nodes = false;  ///< Its nodes are those of the study's network.
  bool sized_from_network = false;
  /// Of its terms and the contents of their files. It tells models apart, however they are written.
  u64 digest = 0;

  /// The network that the steps start from, if they do.
  std::shared_ptr<const Network> start;
  /// Whether the graphs so far are known to be connected, or disconnected.
  std::optional<bool> connected;
  /// Whether their degrees are known to have one realisation.
  bool rigid = false;
  /// Whether a step mixes the weights over all edges, and the sweeps of `strength`, if any.
  bool shuffles_weights = false;
  u32 annealing_sweeps = 0;
  Table<u32> lengths = nullptr;  ///< Those of `distance`, as in DealByLength.
};

struct Context {
  const Network* network;  ///< What steps start from and generators are fitted to; may be null.
  Workspace& setup;
};

/// Throws InputError for anything unknown or impossible. The chains' sweeps are left to the pilot.
Model plan_model(const std::string& text, const Context& context);

/// The key of a model's random streams, for its samples, their statistics and its pilot. Another
/// seed, model or `network` (which may be null) gives independent streams.
u64 stream_key(u64 seed, u64 model_digest, const Network* network);

/// The file that a model starts from, or nothing.
std::string start_file(const std::string& text);

/// Throws InputError unless the network is a simple graph as make_network leaves it.
void check_network(const Network& network);

}  // namespace nullnet
