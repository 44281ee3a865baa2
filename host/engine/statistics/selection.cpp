// Plans the passes that a request needs, and picks its columns. measuring.cpp runs them.
#include "host/engine/statistics/selection.hpp"

#include <fmt/format.h>

#include "host/engine/pipeline/pipeline.hpp"
#include "host/engine/statistics/names.hpp"
#include "host/engine/statistics/registry.hpp"
#include "host/support/platform.hpp"
#include "host/support/suggest.hpp"

namespace nullnet {
namespace {

/// The sums are held by a worker, its batches on their way, the summary and the result.
constexpr double copies_of_sums = 6;

/// A statistic that takes no parameters ignores those that its group was given.
std::string arguments_for(const Asked& asked, const Statistic& listed) {
  return listed.parameters.empty() ? "" : asked.arguments;
}

/// The statistics that one pass has to compute.
struct Order {
  const Definition* definition;
  std::string arguments;
  std::vector<Planning::Wanted> wanted;
};

class Orders {
 public:
  explicit Orders(std::vector<Statistic>& statistics) : statistics_(statistics) {}

  /// Adds the statistic, unless it is there already.
  Output place(const Asked::Match& match, const std::string& arguments) {
    auto order = std::ranges::find_if(list, [&](const Order& known) {
      return known.definition == match.definition && known.arguments == arguments;
    });
    if (order == list.end()) order = list.insert(order, {match.definition, arguments, {}});
    const auto known = std::ranges::find(order->wanted, match.listed, &Planning::Wanted::listed);
    if (known != order->wanted.end()) return known->output;
    const Output output{static_cast<u32>(statistics_.size())};
    statistics_.emplace_back(completed(*match.listed)).arguments = arguments;
    statistics_.back().group += arguments;
    order->wanted.push_back({match.listed, output});
    return output;
  }

  std::vector<Order> list;

 private:
  std::vector<Statistic>& statistics_;
};

/// Appends the columns that a name stands for, unless they are `picked` already.
void pick(const Asked& asked, Orders& orders, std::vector<std::vector<bool>>& picked,
          ColumnList& columns) {
  bool found = false;
  std::vector<std::string> others;
  for (const Asked::Match& match : asked.matches) {
    const u32 s = orders.place(match, arguments_for(asked, *match.listed)).statistic;
    const Statistic& statistic = columns.statistics[s];
    found |= !match.key;
    if (statistic.axis == Axis::pairs) continue;
    picked[s].resize(statistic.size());
    for (u32 i = 0; i < picked[s].size(); ++i) {
      if (match.key && statistic.key(i) != *match.key) {
        if (!found) others.push_back(statistic.column_name(i));
        continue;
      }
      found = true;
      if (!picked[s][i]) columns.places.push_back({s, i});
      picked[s][i] = true;
    }
  }
  if (!found) {
    throw InputError(
        fmt::format("unknown statistic '{}'{}", asked.text, suggestion(asked.text, others)));
  }
}

}  // namespace

Selection::Selection(const Request& request, const std::vector<CustomStatistic>& custom)
    : cells_(cells_in<RowHead>) {
  const std::vector<Asked> names = resolve_names(request, notes_);
  std::vector<Statistic>& statistics = columns_.statistics;
  Orders orders(statistics);
  for (const Asked& asked : names) {
    for (const Asked::Match& match : asked.matches) {
      orders.place(match, arguments_for(asked, *match.listed));
    }
  }
  std::shared_ptr<const std::vector<std::string>> nodes;
  for (Statistic& statistic : statistics) {
    if (statistic.axis != Axis::nodes && statistic.axis != Axis::pairs) continue;
    if (!nodes) nodes = std::make_shared<const std::vector<std::string>>(request.node_names());
    statistic.nodes = nodes;
  }

  // In the registry's order, whatever that of the names, so that passes may count on it.
  std::ranges::stable_sort(orders.list, {}, &Order::definition);
  for (const Order& order : orders.list) {
    const auto taker = std::ranges::max(order.wanted, {}, [](const Planning::Wanted& wanted) {
      return wanted.listed->parameters.size();
    });
    const Term term(taker.listed->name + order.arguments, taker.listed->parameters);
    Planning planning(request, term, order.wanted, statistics, cells_);
    passes_.push_back(order.definition->plan(planning));
    for (const Planning::Wanted& wanted : order.wanted) {
      if (wanted.listed->axis == Axis::pairs) add_accumulated(wanted.output);
    }
  }

  std::vector<std::vector<bool>> picked(statistics.size());
  for (const Asked& asked : names) pick(asked, orders, picked, columns_);
  for (const CustomStatistic& own : custom) {
    if (own.name.empty() || (!own.function && !own.weighted) ||
        columns_.find(own.name) < columns_.size()) {
      throw InputError(fmt::format(
          "the custom statistic '{}' needs a function and a name of its own", own.name));
    }
    columns_.places.push_back({static_cast<u32>(statistics.size()), 0});
    statistics.push_back({.name = own.name, .group = "custom", .title = own.name});
  }
}

void Selection::add_accumulated(Output output) {
  const Statistic& statistic = columns_.statistics[output.statistic];
  std::vector<u32> ranks(statistic.nodes->size(), none);
  u32 rank = 0;
  for (const auto* side : {&statistic.pairs.sources, &statistic.pairs.targets}) {
    for (const u32 node : *side) ranks[node] = rank++;
  }
  accumulated_.push_back({output, passes_.size() - 1, table_of(std::move(ranks)), nullptr});
  const double needed = copies_of_sums * bytes_of_sums();
  if (needed <= static_cast<double>(usable_memory())) return;
  throw InputError(fmt::format(
      "{0}{1} has {2} pairs, which need {3:.3g} GB of memory, and there are {4:.3g} GB; restrict "
      "it to fewer nodes, as in {0}:min_degree=10",
      statistic.name, statistic.arguments, statistic.size(), needed / 1e9,
      static_cast<double>(usable_memory()) / 1e9));
}

double Selection::bytes_per_sample() const {
  double bytes = sizeof(u64) * static_cast<double>(cells_);
  for (const Statistic& statistic : columns_.statistics) {
    bytes += (sizeof(u64) + 1) * static_cast<double>(statistic.width());
  }
  return bytes;
}

double Selection::bytes_of_sums() const {
  double bytes = 0;
  for (const Accumulated& one : accumulated_) {
    const Statistic& statistic = columns_.statistics[one.output.statistic];
    const double each = statistic.indicator ? sizeof(u32) : 2 * (sizeof(u32) + sizeof(u64));
    bytes += each * static_cast<double>(statistic.size());
  }
  return bytes;
}

double Selection::seconds_per_node_and_edge() const {
  double seconds = 0;
  for (const Pass& pass : passes_) seconds += pass.seconds_per_node_and_edge;
  return seconds;
}

bool Selection::uses_weights() const {
  return std::ranges::any_of(columns_.statistics, [](const Statistic& statistic) {
    return statistic.needs.weights || statistic.needs.signs;
  });
}

bool Selection::uses_host() const {
  return std::ranges::any_of(passes_, [](const Pass& pass) { return bool(pass.on_host); });
}

}  // namespace nullnet
