// The steps that rewire a graph. Those in a row that keep something, or bias it, make one chain.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "host/engine/models/files.hpp"
#include "host/engine/models/registry.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"
#include "kernels/rewire/excursion.hpp"

namespace nullnet {
namespace {

/// Whether the first step is a chain that belongs to the generator.
bool generator_has_chain(const Plan& plan) {
  const auto* source = std::get_if<FromDegrees>(&plan.source);
  return source != nullptr && !source->match_stubs;
}

/// The chain that the last terms have made, or null.
ChainStep* open_chain(Plan& plan) {
  if (plan.steps.size() <= (generator_has_chain(plan) ? 1 : 0)) return nullptr;
  return std::get_if<ChainStep>(&plan.steps.back());
}

/// The chain that a term adds to. A new one keeps the graph connected if the step before it does.
ChainStep& chain_of(Model& model) {
  std::vector<Step>& steps = model.plan.steps;
  if (open_chain(model.plan) == nullptr) {
    add_chain(model, !steps.empty() && (!is_chain(steps.back()) ||
                                        std::get<ChainStep>(steps.back()).keep.connected));
  }
  return std::get<ChainStep>(steps.back());
}

/// The steps that it stands for, in one order however they were written.
std::string name_of(const ChainStep& chain) {
  std::vector<const char*> parts;
  if (chain.keep.mutual) parts.push_back(chain.keep.triads ? "triads" : "mutual");
  if (chain.keep.joint) parts.push_back("joint");
  parts.insert(parts.end(), chain.keep.partitions, "blocks");
  if (chain.keep.connected) parts.push_back("connected");
  if (chain.bias) parts.push_back("bias");
  return parts.empty() ? "degree" : fmt::format("{}", fmt::join(parts, "+"));
}

/// Whether switches and reversed 3-cycles are known to join all the graphs that keep these things:
/// for the degrees alone, for connected undirected graphs (Taylor 1981), and for `joint` on graphs
/// that are not directed (Czabarka et al. 2015).
bool switches_suffice(Keep keep, Kind kind) {
  if (keep.mutual || keep.partitions != 0) return false;
  if (keep.joint) return !keep.connected && kind != Kind::directed;
  return !keep.connected || kind == Kind::undirected;
}

Boltzmann boltzmann_at(double beta) {
  Boltzmann test{};
  for (int i = 0; i < 32; ++i) {
    const double factor = std::exp(-std::ldexp(beta, i));
    test.factors[i] = factor < 1 ? static_cast<u64>(std::ldexp(factor, 64)) : ~u64{0};
  }
  return test;
}

void need_arcs(const Term& term, const Model& model) {
  if (model.plan.kind != Kind::directed) {
    term.refuse(fmt::format("it needs a directed graph; pass {}, or use degree instead",
                            option("directed")));
  }
}

void need_undirected(const Term& term, const Model& model) {
  if (model.plan.kind != Kind::undirected)
    term.refuse("it needs an undirected graph; pass " + option("undirected"));
}

/// Refuses what is known to be disconnected. The kernels find the rest.
void need_connected(const Term& term, const Context& context, const Model& model) {
  if (model.start && std::ranges::all_of(model.plan.steps, is_chain)) {
    const double components = measure_one(model.start->graph, "components", context.setup);
    if (components > 1) {
      term.refuse(fmt::format(
          "it needs a connected graph, and the network has {} components; {} takes the largest",
          components, option("largest-component")));
    }
  }
  if (model.connected == false) {
    term.refuse(
        "the degree sequence has no connected realisation: it has a zero, or too few edges for a "
        "tree");
  }
}

/// For `club`, `dehub` and `hubify`, which keep nothing but connectivity and perhaps the degrees.
void begin_reshaping(const Term& term, const Context& context, Model& model, bool keeps_degrees) {
  need_undirected(term, model);
  need_connected(term, context, model);
  const ChainStep* chain = open_chain(model.plan);
  if (chain != nullptr && (chain->keep.classes() || chain->bias)) {
    term.refuse(fmt::format("it moves links without regard to {}, and would undo that step",
                            name_of(*chain)));
  }
  if (keeps_degrees) return;
  model.rigid = false;
  if (chain != nullptr) {
    model.notes.push_back(fmt::format("The {} chain keeps the degrees, and {} then changes them.",
                                      name_of(*chain), term.name()));
  }
}

/// So many of the nodes, rounded up; a share such as 0.05 of 1000 is not quite 50 in binary.
u32 nodes_in(double share, const Model& model) { return std::ceil(share * model.plan.span - 1e-9); }

Treatment treatment_of(const Term& term, const Model& model, const char* top, double top_share,
                       double poor) {
  const auto [fewest, most] = term.share_range("poor", poor);
  return {std::max(std::min(2U, model.plan.span), nodes_in(term.real(top, 0, 1, top_share), model)),
          nodes_in(fewest, model), nodes_in(most, model),
          chance_of(term.real("strength", 0, 1, 1))};
}

void add_reshape(Model& model, Reshape::Goal goal, Treatment treatment) {
  model.plan.steps.emplace_back(ReshapeStep{goal, treatment});
}

/// A generator's chain has mixed its graphs already, and another that keeps no more adds nothing.
void merge_with_generator(Plan& plan) {
  if (!generator_has_chain(plan) || plan.steps.size() < 2 || !is_chain(plan.steps[1])) return;
  Keep& first = std::get<ChainStep>(plan.steps[0]).keep;
  const ChainStep& next = std::get<ChainStep>(plan.steps[1]);
  // Havel-Hakimi's graph is connected where one can be, and `degrees` must not spoil that first.
  first.connected |= next.keep.connected;
  if (!next.bias && !next.keep.mutual && !next.keep.classes())
    plan.steps.erase(plan.steps.begin() + 1);
}

}  // namespace

void add_chain(Model& model, bool connected) {
  model.plan.steps.emplace_back(
      ChainStep{.name = "", .keep = {.connected = connected}, .rigid = model.rigid});
}

void finish_steps(const std::string& text, Model& model) {
  Plan& plan = model.plan;
  merge_with_generator(plan);
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    auto* chain = std::get_if<ChainStep>(&plan.steps[i]);
    if (chain == nullptr) continue;
    const Keep keep = chain->keep;
    chain->name = name_of(*chain);
    chain->detours = !switches_suffice(keep, plan.kind);
    if (i > 0 && !is_chain(plan.steps[i - 1]) && !keep.joint) {
      throw InputError(
          fmt::format("{}: a chain after club, dehub or hubify would shuffle away the links that "
                      "they made; put "
                      "it before them, or add joint, which keeps the links between degrees",
                      text));
    }
    if (keep.joint && chain->bias && chain->bias->on == Bias::On::assortativity) {
      throw InputError(fmt::format(
          "{}: joint fixes the assortativity, so no bias can move it; leave one of them out",
          text));
    }
    if (keep.mutual && keep.classes()) {
      model.notes.push_back(fmt::format(
          "Under {}, one-way arcs and mutual pairs each keep their own numbers between {}.",
          chain->name,
          keep.partitions == 0 ? "degrees" : (keep.joint ? "degrees and groups" : "groups")));
    }
  }
}

void plan_degree(const Term&, const Context&, Model& model) { chain_of(model); }

void plan_connected(const Term& term, const Context& context, Model& model) {
  need_connected(term, context, model);
  chain_of(model).keep.connected = true;
}

void plan_mutual(const Term& term, const Context&, Model& model) {
  need_arcs(term, model);
  chain_of(model).keep.mutual = true;
}

void plan_triads(const Term& term, const Context& context, Model& model) {
  plan_mutual(term, context, model);
  ChainStep& chain = chain_of(model);
  chain.keep.triads = true;
  chain.penalty = boltzmann_at(penalty_unit);
}

void plan_joint(const Term&, const Context&, Model& model) { chain_of(model).keep.joint = true; }

void plan_blocks(const Term& term, const Context&, Model& model) {
  if (!model.start) term.refuse("it needs a network with labelled nodes, not a generator");
  const auto given = [&](const char* key) { return term.has(key) ? term.text(key) : ""; };
  std::vector<u32> groups = read_groups(given("file"), *model.start, given("by"));
  ChainStep& chain = chain_of(model);
  if (chain.groups) groups.insert(groups.begin(), chain.groups->begin(), chain.groups->end());
  chain.groups = table_of(std::move(groups));
  ++chain.keep.partitions;
}

void plan_bias(const Term& term, const Context&, Model& model) {
  if (term.has("triangles") + term.has("assortativity") + term.has("profile") != 1) {
    term.refuse("give one of triangles=min|max|COUNT, assortativity=min|max|R and profile=1");
  }
  Bias bias{};
  double beta = 3;
  if (term.has("profile")) {
    term.whole("profile", 1, 1);
    bias.on = Bias::On::profile;
  } else {
    const bool triangles = term.has("triangles");
    if (triangles) need_undirected(term, model);
    const std::string key = triangles ? "triangles" : "assortativity";
    bias.on = triangles ? Bias::On::triangles : Bias::On::assortativity;
    beta = triangles ? 8 : 1;
    if (term.text(key) == "max") {
      bias.towards = Bias::Towards::most;
    } else if (term.text(key) != "min") {
      if (!io::to_number(term.text(key))) term.refuse(key + " must be min, max or a number");
      bias.towards = Bias::Towards::target;
      bias.target = triangles ? std::floor(term.real(key, 0, 1e15)) : term.real(key, -1, 1);
      if (!triangles) beta = 0.5;
    }
  }
  bias.test = boltzmann_at(term.real("beta", 0, 1e9, beta));
  ChainStep& chain = chain_of(model);
  if (chain.bias) term.refuse("a chain takes one bias, and a second chain would undo the first");
  chain.bias = bias;
}

void plan_club(const Term& term, const Context& context, Model& model) {
  begin_reshaping(term, context, model, true);
  add_reshape(model,
              term.flag("link", true) ? Reshape::Goal::link_rich : Reshape::Goal::unlink_rich,
              treatment_of(term, model, "top", 0.005, 0));
}

void plan_dehub(const Term& term, const Context& context, Model& model) {
  begin_reshaping(term, context, model, false);
  add_reshape(model, Reshape::Goal::dehub, treatment_of(term, model, "rich", 0.05, 0.6));
  add_reshape(model, Reshape::Goal::link_rich, treatment_of(term, model, "giant", 0.005, 0));
}

void plan_hubify(const Term& term, const Context& context, Model& model) {
  begin_reshaping(term, context, model, false);
  model.plan.steps.emplace_back(HubifyStep{treatment_of(term, model, "rich", 0.05, 0.8)});
  add_reshape(model, Reshape::Goal::link_rich, treatment_of(term, model, "giant", 0.005, 0));
}

}  // namespace nullnet
