// From a network as stated to the network as analysed: its kind, its sides and its labels.
#include "host/io/raw.hpp"

#include <algorithm>
#include <cmath>

#include "host/io/label_index.hpp"
#include "host/io/limits.hpp"
#include "host/io/node_table.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

// Results are reported by label, so two nodes of one side must not share one.
std::uint64_t make_distinct(std::span<std::string> labels) {
  LabelIndex seen;
  std::vector<std::uint32_t> repeated;
  std::vector<std::uint32_t> uses;
  for (std::uint32_t v = 0; v < labels.size(); ++v) {
    if (!seen.add(labels[v]).second) repeated.push_back(v);
  }
  if (!repeated.empty()) uses.assign(seen.size(), 1);
  for (const std::uint32_t v : repeated) {
    const std::string label = labels[v];
    std::uint32_t& count = uses[seen.add(label).first];
    do {
      labels[v] = fmt::format("{} ({})", label, ++count);
    } while (!seen.add(labels[v]).second);
  }
  return repeated.size();
}

// Files are checked as they are read, so this is for networks in memory.
void check_tables(const Raw& raw) {
  const auto check = [&](std::size_t size, std::string_view what) {
    if (size != raw.nodes) fail("{} {} were given for {} nodes", size, what, raw.nodes);
  };
  check(raw.labels.size(), "labels");
  if (!raw.sides.empty()) check(raw.sides.size(), "sides");
  for (const Attribute& attribute : raw.attributes) {
    check(attribute.values.size(), "values of " + shown(attribute.name));
  }
}

std::uint32_t tell_sides_and_labels_apart(Raw& raw, Kind kind) {
  // Two-sided data keeps its sides apart even if it is then analysed without them.
  std::uint32_t left = 0;
  if (kind == Kind::bipartite || (raw.declared == Kind::bipartite && raw.sides.empty())) {
    left = left_side_first(raw);
    raw.distinct_labels = raw.distinct_labels && kind == Kind::bipartite;
  }
  if (kind != Kind::bipartite) left = 0;
  if (raw.distinct_labels) return left;
  const std::span labels(raw.labels);
  const auto renamed = make_distinct(labels.first(left)) + make_distinct(labels.subspan(left));
  if (renamed != 0) {
    raw.note(
        fmt::format("Told apart {} by a suffix, such as (2).", counted(renamed, "repeated label")));
  }
  return left;
}

}  // namespace

void Raw::add(Edge edge, double weight) {
  if (edges.size() == edges.capacity()) require_size(0, edges.size() + 1);
  if (!std::isnan(weight) || !weights.empty()) {
    weights.resize(edges.size(), no_weight);
    weights.push_back(weight);
  }
  edges.push_back(edge);
}

void Raw::mirror(const std::vector<bool>& which) {
  for (std::size_t i = 0; i < which.size(); ++i) {
    const auto [u, v] = edges[i];
    if (which[i] && u != v) add({v, u}, weights.empty() ? no_weight : weights[i]);
  }
}

void Raw::mix_directions(const std::vector<bool>& undirected, const ReadOptions& options) {
  const auto count = std::count(undirected.begin(), undirected.end(), true);
  if (count == 0 || (options.kind ? options.kind : declared) != Kind::directed) return;
  mirror(undirected);
  note(fmt::format("Read {} as going both ways.", counted(count, "undirected edge")));
}

std::vector<std::string>& Raw::attribute(std::string_view name) {
  auto at = std::ranges::find(attributes, name, &Attribute::name);
  if (at == attributes.end()) {
    if (attributes.size() == max_attributes)
      fail("more attributes than the limit of {}", max_attributes);
    at = attributes.insert(at, {std::string(name), {}});
  }
  if (at->values.capacity() < nodes)
    require_memory(attributes.size() * nodes * sizeof(std::string));
  at->values.resize(nodes);
  return at->values;
}

void Raw::split_at(std::uint32_t left) {
  declared = Kind::bipartite;
  sides.assign(left, 0);
  sides.resize(nodes, 1);
}

void Raw::number_nodes(std::uint32_t count, std::uint32_t first) {
  require_size(labels.size() + count, 0);
  labels.reserve(labels.size() + count);
  for (std::uint32_t v = 0; v < count; ++v) labels.push_back(std::to_string(first + v));
}

void check_options(const ReadOptions& options) {
  if (options.threshold && options.density)
    fail("give {} or {}, not both", option("threshold"), option("density"));
  if (options.threshold && std::isnan(*options.threshold))
    fail("{} must be a number", option("threshold"));
  if (options.density && !(*options.density > 0 && *options.density <= 1)) {
    fail("{} is a share of all pairs: above 0 and at most 1, not {}", option("density"),
         *options.density);
  }
  if (options.columns.size() == 1 || options.columns.size() > 3) {
    fail("the columns are the source, the target and optionally the weight, as in {}",
         option("columns", "2,1"));
  }
}

Network finish(Raw raw, const ReadOptions& options) {
  check_options(options);
  if (raw.nodes == 0) fail("the network is empty: it has no nodes and no edges");
  if (raw.labels.empty()) {
    raw.number_nodes(raw.nodes, 0);
    raw.distinct_labels = true;
  }
  check_tables(raw);
  if (raw.list && !raw.declared && !options.kind) raw.declared = kind_of_list(raw);
  const Kind kind = options.kind.value_or(raw.declared.value_or(Kind::undirected));
  if (raw.declared && kind != *raw.declared) {
    raw.note(
        fmt::format("The input is {}, and was read as {}.", name_of(*raw.declared), name_of(kind)));
  }
  const std::uint32_t left = tell_sides_and_labels_apart(raw, kind);
  const double n = raw.nodes;
  const double pairs =
      kind == Kind::bipartite ? left * (n - left) : n * (n - 1) / (kind == Kind::directed ? 1 : 2);
  std::vector<Edge> negative;
  if (options.keep_signs) {
    negative = select_by_size(raw, kind, pairs, options);
  } else {
    select_by_weight(raw, kind, pairs, options);
  }

  Network network{{kind, raw.nodes, left, std::move(raw.edges)},
                  std::move(raw.labels),
                  std::move(raw.reading),
                  std::move(raw.weights)};
  const std::uint64_t both_ways = simplify(network);
  if (options.keep_signs) restore_signs(network, negative);
  if (!options.kind && kind == Kind::undirected && both_ways != 0 &&
      both_ways != network.graph.edges.size()) {
    network.reading.notes.push_back(
        fmt::format("Merged {} listed in both directions, while the others are listed in one. If "
                    "direction matters, give {}.",
                    counted(both_ways, "pair"), option("directed")));
  }
  for (Attribute& attribute : raw.attributes) add_attribute(network, std::move(attribute));
  for (const std::string& path : options.nodes) add_node_table(network, path, raw.matrix);
  if (options.largest_component) return largest_component(network);
  return network;
}

}  // namespace nullnet::io
