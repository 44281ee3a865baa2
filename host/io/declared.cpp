#include "host/io/declared.hpp"

#include <algorithm>

#include "host/io/text.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

constexpr std::uint8_t no_side = 2;

std::uint8_t side_of(std::string_view text) {
  const std::optional<double> value = to_cell(trim(text));
  return value == 0 ? 0 : value == 1 ? 1 : no_side;
}

}  // namespace

std::uint32_t DeclaredGraph::number(std::uint64_t line, std::string_view id) {
  if (id.empty()) fail_at(line, "a node needs an id, and an edge a source and a target");
  const auto [number, is_new] = ids_.add(id);
  if (is_new) {
    check_label(line, id);
    first_line_.push_back(line);
    position_.push_back(undeclared);
  }
  return number;
}

void DeclaredGraph::add_node(std::uint64_t line, const DeclaredNode& node) {
  const std::uint32_t v = number(line, node.id);
  if (position_[v] != undeclared) fail_at(line, "a second node has the id {}", shown(node.id));
  position_[v] = raw_.nodes++;
  for (const auto& [name, value] : node.attributes) {
    if (one_of(folded(name), "label name")) check_label(line, value);
    raw_.attribute(name).back() = value;
  }
}

void DeclaredGraph::name_weights(std::string_view name) {
  if (!raw_.weight_name.empty() && (!raw_.weights_guessed || name == "value")) return;
  raw_.weight_name = shown(name);
  raw_.weights_guessed = folded(name) != "weight";
}

Attribute* DeclaredGraph::find(std::string_view key) {
  const auto at = std::ranges::find_if(raw_.attributes, [&](const Attribute& attribute) {
    return !attribute.name.starts_with('_') && folded(attribute.name) == key;
  });
  return at == raw_.attributes.end() ? nullptr : &*at;
}

std::vector<std::uint8_t> DeclaredGraph::sides_in(std::string_view key) {
  std::vector<std::uint8_t> sides(raw_.nodes, no_side);
  if (const Attribute* attribute = find(key))
    std::ranges::transform(attribute->values, sides.begin(), side_of);
  return sides;
}

void DeclaredGraph::add_edge(std::uint64_t line, std::string_view source, std::string_view target,
                             double weight, std::optional<bool> directed) {
  raw_.add({number(line, source), number(line, target)}, weight);
  directed_.push_back(directed);
}

// An attribute that repeats is more likely a class than a name, and then the ids serve better.
void DeclaredGraph::choose_labels() {
  bool repeats = false;
  const std::vector<std::uint8_t> sides = sides_in("bipartite");
  for (const std::string_view key : {"label", "name"}) {
    const Attribute* attribute = find(key);
    if (attribute == nullptr || std::ranges::all_of(attribute->values, &std::string::empty))
      continue;
    std::vector<std::string> labels = attribute->values;
    LabelIndex seen;
    for (std::uint32_t v = 0; v < raw_.nodes; ++v) {
      if (labels[v].empty()) labels[v] = raw_.labels[v];
      seen.add(std::to_string(sides[v]) + labels[v]);  // Two sides may share labels.
    }
    if (seen.size() >= 0.9 * raw_.nodes) {
      raw_.labels = std::move(labels);
      raw_.attributes.erase(raw_.attributes.begin() + (attribute - raw_.attributes.data()));
      return;
    }
    repeats = true;
  }
  if (repeats) raw_.note("Many nodes share a label, so they go by their ids.");
}

Raw DeclaredGraph::finish(bool directed, const ReadOptions& options) && {
  for (std::uint32_t v = 0; v < ids_.size(); ++v) {
    if (position_[v] == undeclared) {
      fail_at(first_line_[v], "an edge names the node {}, which is not declared", shown(ids_[v]));
    }
  }
  raw_.labels = std::move(ids_).release();
  renumber(position_, raw_.edges, raw_.labels);
  for (Attribute& attribute : raw_.attributes) attribute.values.resize(raw_.nodes);
  choose_labels();

  std::vector<bool> undirected;
  undirected.reserve(directed_.size());
  for (const auto own : directed_) undirected.push_back(!own.value_or(directed));
  const bool arcs = std::find(undirected.begin(), undirected.end(), false) != undirected.end();
  raw_.declared = arcs || (directed && undirected.empty()) ? Kind::directed : Kind::undirected;

  // A projection keeps the attribute, but its edges stay on one side.
  const auto divides = [&](const std::vector<std::uint8_t>& sides) {
    return std::count(sides.begin(), sides.end(), no_side) == 0 &&
           std::count(sides.begin(), sides.end(), 0) != 0 &&
           std::count(sides.begin(), sides.end(), 1) != 0 &&
           std::all_of(raw_.edges.begin(), raw_.edges.end(),
                       [&](Edge edge) { return sides[edge.source] != sides[edge.target]; });
  };
  // NetworkX calls the side bipartite. igraph calls it type, by which others mean other things.
  if (divides(sides_in("bipartite"))) {
    raw_.sides = sides_in("bipartite");
    if (!arcs) raw_.declared = Kind::bipartite;
  } else if (divides(sides_in("type"))) {
    raw_.sides = sides_in("type");
    if (!options.kind)
      raw_.note(fmt::format("The nodes' type splits them into two sides; {} keeps those.",
                            option("bipartite")));
  }
  if (arcs) raw_.mix_directions(undirected, options);
  return std::move(raw_);
}

}  // namespace nullnet::io
