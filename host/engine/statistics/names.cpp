#include "host/engine/statistics/names.hpp"

#include <fmt/format.h>

#include "host/engine/statistics/registry.hpp"
#include "host/plan/usable_weights.hpp"
#include "host/support/option.hpp"
#include "host/support/suggest.hpp"

namespace nullnet {
namespace {

/// Distances cost nodes times edges, and the default has to be quick.
constexpr double most_default_work = 1e10;

/// Lists of names are cut at commas, which also separate a name's parameters.
std::vector<std::string> rejoined(const std::vector<std::string>& pieces) {
  std::vector<std::string> names;
  for (const std::string& piece : pieces) {
    const bool parameter = piece.find('=') < piece.find(':');
    if (parameter && !names.empty() && names.back().find(':') != std::string::npos) {
      names.back() += ',' + piece;
    } else {
      names.push_back(piece);
    }
  }
  return names;
}

/// A name stands for a statistic, for all that begin with it and a dot, and for the curve of which
/// it is the mean; or it goes on, after a dot, to a key.
std::vector<Asked::Match> matches_of(const Request& request, std::string name) {
  if (name.ends_with(".*")) name.resize(name.size() - 2);
  std::vector<Asked::Match> matches;
  for (const Definition& definition :
       request.definitions != nullptr ? *request.definitions : definitions()) {
    for (const Statistic* listed : definition.statistics) {
      const std::string& own = listed->name;
      if (own == name || own.starts_with(name + '.') || own == name + "_curve") {
        matches.push_back({&definition, listed, std::nullopt});
      } else if (name.starts_with(own + '.') && listed->axis != Axis::scalar &&
                 listed->axis != Axis::pairs) {
        matches.push_back({&definition, listed, name.substr(own.size() + 1)});
      }
    }
  }
  // `node` must suit a network without weights.
  const auto weighs = [](const Asked::Match& match) { return match.listed->needs.weights; };
  if (!std::ranges::all_of(matches, weighs)) std::erase_if(matches, weighs);
  return matches;
}

[[noreturn]] void refuse_unknown(const std::string& name) {
  std::vector<std::string> known;
  for (const Definition& definition : definitions()) {
    for (const Statistic* listed : definition.statistics) {
      known.insert(known.end(), {completed(*listed).group, listed->name});
    }
  }
  std::string hint = suggestion(name, known);
  if (hint.empty()) hint = suggestion(name.substr(0, name.find('.')), known);
  throw InputError(fmt::format(
      "unknown statistic '{}'{} ({} shows them all)", name, hint,
      by_front_end("`nullnet list`", "nullnet.list_statistics()", "list_statistics()")));
}

Asked parse(const Request& request, const std::string& text) {
  if (text == "none") throw InputError("'none' cannot be combined with other statistics");
  const std::size_t colon = std::min(text.find(':'), text.size());
  Asked asked{text, text.substr(colon), matches_of(request, text.substr(0, colon))};
  if (asked.matches.empty()) refuse_unknown(text.substr(0, colon));
  const Asked::Match& first = asked.matches.front();
  if (first.key && first.listed->axis == Axis::nodes) {
    // A node's label may have colons of its own.
    const bool parameters = !first.listed->parameters.empty() && text.find('=') != text.npos;
    const std::size_t end = parameters ? std::min(text.rfind(':'), text.size()) : text.size();
    asked = {text, text.substr(end), matches_of(request, text.substr(0, end))};
  }
  if (!asked.arguments.empty() && std::ranges::all_of(asked.matches, [](const auto& match) {
        return match.listed->parameters.empty();
      })) {
    throw InputError(fmt::format("{}: {} takes no parameters", text, text.substr(0, colon)));
  }
  return asked;
}

void check_applies(const Statistic& statistic, const Request& request) {
  const auto refuse = [&](const std::string& why) {
    throw InputError(fmt::format("the statistic '{}' {}", statistic.name, why));
  };
  if (statistic.needs.one_side && request.some(Kind::bipartite)) {
    refuse(fmt::format(
        "counts triangles, and a bipartite graph has none; use motif4.cycle instead, or {} if "
        "the network has only one kind of node",
        option("undirected")));
  }
  if (statistic.needs.arcs && !request.all(Kind::directed)) {
    refuse(fmt::format("needs a directed graph; pass {}, or use triangles and motif4 instead",
                       option("directed")));
  }
  if (statistic.needs.comparison && !request.compared) {
    refuse(fmt::format("compares a network with an ensemble; use compare, or ask for {} and {}",
                       statistic.quotient_of.at(0), statistic.quotient_of.at(1)));
  }
  for (const Plan* plan : request.plans) {
    if (!statistic.needs.weights && !statistic.needs.signs) break;
    const std::string fault = fault_of_weights(
        *plan, request.network, statistic.needs.weights ? Usable::positive : Usable::signs);
    if (!fault.empty()) {
      refuse(fmt::format("needs {} weights, and {}",
                         statistic.needs.weights ? "positive" : "positive or negative", fault));
    }
  }
  if ((statistic.axis == Axis::nodes || statistic.axis == Axis::pairs) && !request.node_names) {
    refuse("needs the network's own nodes; use a null model that rewires it, such as degree");
  }
}

std::vector<std::string> default_names(const Request& request, std::vector<std::string>& notes) {
  std::vector<std::string> names;
  if (std::ranges::any_of(request.plans, [](const Plan* plan) {
        return !std::holds_alternative<FromGraph>(plan->source);
      })) {
    names = {"edges", "degree.max"};
  }
  if (request.all(Kind::directed)) {
    names.emplace_back("triads");
  } else if (request.some(Kind::bipartite)) {
    names.emplace_back("motif4.cycle");
  } else {
    names.insert(names.end(), {"triangles", "transitivity", "clustering"});
  }
  names.insert(names.end(), {"assortativity", "components"});
  if (request.nodes() * request.edges() <= most_default_work) {
    names.insert(names.end(), {"diameter", "path_length"});
  } else {
    notes.push_back(fmt::format(
        "The default statistics leave out diameter and path_length here, since their time grows "
        "with nodes times edges. To have them, name them in {}.",
        option("stats")));
  }
  return names;
}

/// Adds what a reader needs in order to judge the statistics so far.
void add_companions(const Request& request, std::vector<Asked>& all) {
  const auto any = [&](const auto& test) {
    return std::ranges::any_of(all, [&](const Asked& asked) {
      return std::ranges::any_of(asked.matches, [&](auto& match) { return test(*match.listed); });
    });
  };
  const auto has = [&](const std::string& name) {
    return any([&](const Statistic& statistic) { return statistic.name == name; });
  };
  const auto has_plain = [&](const std::string& name) {
    return std::ranges::any_of(all, [&](const Asked& asked) {
      return asked.arguments.empty() && std::ranges::any_of(asked.matches, [&](auto& match) {
               return match.listed->name == name;
             });
    });
  };
  for (const Definition& definition : definitions()) {
    for (const Statistic* listed : definition.statistics) {
      const std::vector<std::string>& operands = listed->quotient_of;
      if (operands.empty() || !request.compared) continue;
      if (has(listed->name)) {
        for (const std::string& operand : operands) all.push_back(parse(request, operand));
      } else if (std::ranges::all_of(operands, has_plain)) {
        all.push_back(parse(request, listed->name));
      }
    }
  }
  // Distances cover the pairs that have a path. How many do is no matter of course along arcs, nor
  // in a network that is in pieces.
  if (request.some(Kind::directed)
          ? has("path_length") || has("diameter")
          : has("path_length") && request.network != nullptr &&
                reference::component_sizes(request.network->graph).size() > 1) {
    all.push_back(parse(request, "reachable"));
  }
  if (any([](const Statistic& statistic) { return statistic.needs_connection; })) {
    all.push_back(parse(request, "components"));
  }
  for (const Plan* plan : request.plans) {
    const auto* source = std::get_if<FromDegrees>(&plan->source);
    if (source != nullptr && !source->given) all.push_back(parse(request, "degree.mean"));
    if (source != nullptr && source->match_stubs) all.push_back(parse(request, "erased"));
  }
}

}  // namespace

std::vector<Asked> resolve_names(const Request& request, std::vector<std::string>& notes) {
  if (request.names == std::vector<std::string>{"none"}) return {};
  std::vector<Asked> all;
  for (const std::string& name :
       request.names.empty() ? default_names(request, notes) : rejoined(request.names)) {
    for (const Asked::Match& match : all.emplace_back(parse(request, name)).matches) {
      check_applies(*match.listed, request);
    }
  }
  add_companions(request, all);
  return all;
}

}  // namespace nullnet
