// The census of connected directed four-node subgraphs. Kernels count copies that may have further
// links; taking away the copies inside each denser class, densest first, leaves the induced ones.
#include "kernels/measure/tetrads.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "host/engine/statistics/pass.hpp"
#include "kernels/measure/tetrad_cliques.hpp"

namespace nullnet {
namespace {

using Order = std::array<u32, 4>;

/// The pairs of nodes in a tetrad's code.
constexpr std::array<Edge, 6> pairs{{{0, 1}, {0, 2}, {1, 2}, {0, 3}, {1, 3}, {2, 3}}};

u32 link_in_code(u32 code, u32 pair) { return code >> 2 * pair & link_mutual; }

/// The sum of 2^(4i + j) over the arcs i>j, with the nodes renumbered.
u32 matrix_of(u32 code, const Order& order) {
  u32 matrix = 0;
  for (u32 pair = 0; pair < pairs.size(); ++pair) {
    const u32 i = order[pairs[pair].source];
    const u32 j = order[pairs[pair].target];
    if ((link_in_code(code, pair) & link_out) != 0) matrix |= 1U << (4 * i + j);
    if ((link_in_code(code, pair) & link_in) != 0) matrix |= 1U << (4 * j + i);
  }
  return matrix;
}

u32 code_of(u32 matrix) {
  u32 code = 0;
  for (u32 pair = 0; pair < pairs.size(); ++pair) {
    const auto [i, j] = pairs[pair];
    code |= ((matrix >> (4 * i + j) & 1) * link_out | (matrix >> (4 * j + i) & 1) * link_in)
            << 2 * pair;
  }
  return code;
}

enum class Outline { star, path, paw, cycle, diamond, clique, disconnected };

Outline outline_of(u32 code) {
  std::array<u32, 4> degree{};
  u32 linked = 0;
  for (u32 pair = 0; pair < pairs.size(); ++pair) {
    if (link_in_code(code, pair) == 0) continue;
    ++linked;
    ++degree[pairs[pair].source];
    ++degree[pairs[pair].target];
  }
  const auto [least, most] = std::ranges::minmax(degree);
  if (linked < 3 || least == 0) return Outline::disconnected;
  if (linked == 3) return most == 3 ? Outline::star : Outline::path;
  if (linked == 4) return most == 3 ? Outline::paw : Outline::cycle;
  return linked == 5 ? Outline::diamond : Outline::clique;
}

struct Class {
  Outline outline;
  u32 id;
  u32 symmetries;
  std::vector<u32> codes;
  /// The other classes that unlinking some pairs leaves, each with its number of ways.
  std::vector<std::pair<u32, u32>> inside;
};

Class class_with(u32 code) {
  Class found{outline_of(code), none, 0, {}, {}};
  Order order{0, 1, 2, 3};
  do {
    const u32 matrix = matrix_of(code, order);
    found.id = std::min(found.id, matrix);
    found.codes.push_back(code_of(matrix));
    found.symmetries += found.codes.back() == code;
  } while (std::ranges::next_permutation(order).found);
  return found;
}

class Census {
 public:
  Census() {
    std::vector<bool> known(tetrad_codes);
    for (u32 code = 0; code < tetrad_codes; ++code) {
      if (known[code] || outline_of(code) == Outline::disconnected) continue;
      for (u32 same : classes_.emplace_back(class_with(code)).codes) known[same] = true;
    }
    std::ranges::stable_sort(classes_, {}, &Class::outline);
    std::vector<u8> table(tetrad_codes, no_class);
    for (u32 i = 0; i < tetrad_classes; ++i) {
      for (u32 code : classes_[i].codes) table[code] = i;
    }
    for (Class& whole : classes_) whole.inside = classes_inside(whole.codes[0], table);
    class_of = std::make_shared<const std::vector<u8>>(std::move(table));
    std::iota(by_id_.begin(), by_id_.end(), 0);
    std::ranges::sort(by_id_, {}, [&](u32 i) { return classes_[i].id; });
  }

  /// In the order of the columns.
  u32 id(u32 column) const { return classes_[by_id_[column]].id; }

  void set_induced(const TetradCounts& found, Output output, Row& row) const {
    std::array<u128, tetrad_classes> count{};
    for (u32 i = tetrad_classes; i-- > 0;) {
      const Class& whole = classes_[i];
      if (whole.outline == Outline::star) {
        count[i] +=
            (found.copies[i] + (u128{found.copies[tetrad_classes + i]} << 32)) / whole.symmetries;
      } else {
        count[i] += whole.outline == Outline::paw ? found.copies[i] / 2 : found.copies[i];
      }
      if (count[i] == 0) continue;
      for (const auto& [part, ways] : whole.inside) count[part] -= ways * count[i];
    }
    for (u32 i = 0; i < tetrad_classes; ++i) {
      row.set(output, i, checked_count(count[by_id_[i]], "four-node subgraphs of one class"));
    }
  }

  std::shared_ptr<const std::vector<u8>> class_of;

 private:
  static constexpr u8 no_class = 255;

  static std::vector<std::pair<u32, u32>> classes_inside(u32 code, const std::vector<u8>& table) {
    std::vector<u32> parts{code};
    for (u32 pair = 0; pair < pairs.size(); ++pair) {
      if (link_in_code(code, pair) == 0) continue;
      for (std::size_t i = parts.size(); i-- > 0;)
        parts.push_back(parts[i] & ~(link_mutual << 2 * pair));
    }
    std::map<u32, u32> ways;
    for (u32 part : parts) {
      if (part != code && table[part] != no_class) ++ways[table[part]];
    }
    return {ways.begin(), ways.end()};
  }

  std::vector<Class> classes_;
  std::array<u32, tetrad_classes> by_id_{};
};

constexpr std::array<std::pair<u32, const char*>, 9> plain_names{{
    {14, "three-way fan-out"},
    {204, "bi-fan"},
    {206, "two-output feed-forward loop"},
    {328, "chain"},
    {904, "bi-parallel"},
    {2184, "three-way fan-in"},
    {2252, "two-input feed-forward loop"},
    {4740, "four-cycle"},
    {31710, "clique"},
}};

const char* label_of(u32 id) {
  for (const auto& [named, name] : plain_names) {
    if (named == id) return name;
  }
  return "";
}

const Statistic tetrads{
    .name = "dmotif4",
    .title = "directed four-node subgraphs",
    .summary = "the 199 induced directed four-node subgraphs, by mfinder id (204 is the bi-fan)",
    .element = Element::count,
    .axis = Axis::classes,
    .needs = {.arcs = true},
    .significance = Significance::abundance};

Pass plan(Planning& planning) {
  static const Census census;
  const Output output = planning.output(tetrads);
  for (u32 i = 0; i < tetrad_classes; ++i) {
    const u32 id = census.id(i);
    planning.describe(output).keys.push_back(
        {.name = std::to_string(id), .label = label_of(id), .motif = {4, id, true}});
  }
  const auto counts = planning.record<TetradCounts>();
  Pass pass;
  pass.launch = [=](Views& views) {
    const BatchRankedRows ranked = views.ranked_rows();
    const u8* class_of = views.space.constant(census.class_of);
    // Each part clears some memory for every node, so their number cannot grow with the graph.
    const u32 most_parts = std::min(views.graphs.nodes / 16, 4096U);
    views.space.launch_in_parts(CountTetrads{ranked, {}, class_of, views[counts]}, most_parts);
    views.space.launch_in_parts(CountTetradCliques{ranked, {}, class_of, views[counts]},
                                most_parts);
  };
  pass.decode = [=](const Found& found, Row& row) {
    census.set_induced(found[counts], output, row);
  };
  pass.reference = [=](const reference::Sample& sample, Row& row) {
    std::map<u32, u64> found = reference::directed_four_node_motifs(sample.graph);
    for (u32 i = 0; i < tetrad_classes; ++i) row.set(output, i, found[census.id(i)]);
  };
  return pass;
}

}  // namespace

Definition tetrad_statistics() { return {{&tetrads}, plan}; }

}  // namespace nullnet
