// Whether a list of edges joins two kinds of node, and which nodes are on which side.
#include <algorithm>

#include "host/io/limits.hpp"
#include "host/io/names.hpp"
#include "host/io/raw.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

// The columns in which each node appears.
struct Roles {
  static constexpr std::uint8_t source = 1;
  static constexpr std::uint8_t target = 2;

  explicit Roles(const Raw& raw) : of(raw.nodes) {
    for (const Edge edge : raw.edges) {
      of[edge.source] |= source;
      of[edge.target] |= target;
    }
    shared = std::ranges::count(of, source | target);
    sources = shared + std::ranges::count(of, source);
    targets = shared + std::ranges::count(of, target);
  }

  /// So few labels are in both columns that they look like namesakes, such as "Unidentified".
  bool namesakes() const { return 10 * shared <= std::min(sources, targets); }

  std::vector<std::uint8_t> of;
  std::uint64_t shared;
  std::uint64_t sources;
  std::uint64_t targets;
};

// Users and films that are each numbered from 1 give ranges of different lengths, and pairs such as
// (7, 7) that a list of one kind of node seldom has. Two unrelated names make one sign enough.
bool numbered_apart(const Raw& raw) {
  if (raw.edges.size() < 10) return false;
  const bool unrelated = raw.end_names[0] != raw.end_names[1] && !stated_ends(raw.end_names) &&
                         !paired_names(raw.end_names);
  const std::uint32_t most_of_range = 0.75 * raw.nodes;
  Edge last{};
  bool loops = false;
  bool rising = false;
  bool falling = false;
  for (const auto [u, v] : raw.edges) {
    last = {std::max(last.source, u), std::max(last.target, v)};
    loops |= u == v;
    rising |= u < v;
    falling |= u > v;
    if (!unrelated && std::min(last.source, last.target) > most_of_range) return false;
  }
  if (!rising || !falling) return false;  // Each edge is listed in the order of one numbering.
  const auto [shorter, longer] = std::minmax(last.source, last.target);
  const bool unequal = shorter < 0.75 * longer && raw.edges.size() >= 20;
  return unrelated ? loops || unequal : loops && unequal;
}

// Sources and targets are apart, or only a few labels or the numbers are the same on both sides.
void require_two_sides(Raw& raw, const Roles& roles) {
  if (roles.shared == 0) return;
  if (!raw.sides_share_ids && !roles.namesakes()) {
    const auto both = std::ranges::find(roles.of, Roles::source | Roles::target);
    fail(
        "{} is both a source and a target, but for {} each edge must go from one side to the other",
        shown(raw.labels[both - roles.of.begin()]), option("bipartite"));
  }
  require_size(raw.nodes + roles.shared, raw.edges.size());
  raw.note(fmt::format("Each column names its own side: {} in both, for two nodes each.",
                       counted(roles.shared, "label") + (roles.shared == 1 ? " is" : " are")));
}

}  // namespace

Kind kind_of_list(Raw& raw) {
  const auto& [first, second] = raw.end_names;
  const bool unlike = are_unlike(first, second);
  // Most lists show within their first edges that a node can be at either end.
  const auto head = std::span(raw.edges).first(std::min<std::size_t>(raw.edges.size(), 1000));
  const bool meet = std::ranges::any_of(head, [&](Edge edge) {
    return std::ranges::find(head, edge.source, &Edge::target) != head.end();
  });
  const bool numbered = raw.sides_share_ids && (unlike || numbered_apart(raw));
  if (meet && !unlike && !numbered) return Kind::undirected;

  const Roles roles(raw);
  if (roles.shared != 0) {
    if (!numbered && !(unlike && roles.namesakes())) return Kind::undirected;
    fail(
        "{} seem to hold two kinds of node, yet they share {}. Give {} if a label means a "
        "different "
        "node in each column, or else {} or {}",
        first.empty() ? "the two columns" : fmt::format("{} and {}", shown(first), shown(second)),
        counted(roles.shared, "label"), option("bipartite"), option("undirected"),
        option("directed"));
  }
  // With one kind of node, each further use of a label would be in the other column about half of
  // the time: ten that all are not have a chance of 1 in 1,000. A star is just written that way.
  const std::uint64_t repeats = 2 * raw.edges.size() - roles.sources - roles.targets;
  const bool star = std::min(roles.sources, roles.targets) < 2;
  if (unlike || (repeats >= 10 && !star)) {
    raw.note(fmt::format(
        "No label is in both columns, so they are two sides; {} or {} reads them as one.",
        option("undirected"), option("directed")));
    return Kind::bipartite;
  }
  if (repeats > 1 && !star) {
    raw.note(fmt::format("No label is in both columns; if they are two kinds of node, give {}.",
                         option("bipartite")));
  }
  return Kind::undirected;
}

std::uint32_t left_side_first(Raw& raw) {
  std::vector<std::uint8_t> roles;
  if (raw.sides.empty()) {
    Roles found(raw);
    require_two_sides(raw, found);
    roles = std::move(found.of);
  }
  for (const std::uint8_t side : raw.sides)
    roles.push_back(side == 0 ? Roles::source : Roles::target);
  // A node without edges heads a line of a list, and otherwise joins the node declared before it.
  for (std::uint32_t v = 0; v < raw.nodes; ++v) {
    if (roles[v] == 0)
      roles[v] =
          raw.list || v == 0 || roles[v - 1] != Roles::target ? Roles::source : Roles::target;
  }
  std::vector<std::uint32_t> order;
  std::vector<Edge> places(raw.nodes);  // A node's new number as a source and as a target.
  std::uint32_t left = 0;
  for (const std::uint8_t side : {Roles::source, Roles::target}) {
    left = order.size();
    for (std::uint32_t v = 0; v < raw.nodes; ++v) {
      if ((roles[v] & side) == 0) continue;
      places[v].target = order.size();
      if (side == Roles::source || roles[v] == side) places[v].source = order.size();
      order.push_back(v);
    }
  }
  for (Edge& edge : raw.edges) edge = {places[edge.source].source, places[edge.target].target};
  raw.nodes = order.size();
  raw.labels = values_at(raw.labels, order);
  for (Attribute& attribute : raw.attributes) attribute.values = values_at(attribute.values, order);
  return left;
}

}  // namespace nullnet::io
