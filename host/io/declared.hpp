// Collects a graph whose nodes are declared with ids and attributes, as in GML and GraphML.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/io/label_index.hpp"
#include "host/io/raw.hpp"

namespace nullnet::io {

struct DeclaredNode {
  std::string id;
  std::vector<std::pair<std::string, std::string>>
      attributes;  ///< Names and values; the last counts.
};

class DeclaredGraph {
 public:
  void add_node(std::uint64_t line, const DeclaredNode& node);

  /// Edges may come before their nodes. `directed` overrides the graph's direction.
  void add_edge(std::uint64_t line, std::string_view source, std::string_view target, double weight,
                std::optional<bool> directed);

  /// The edges' attribute that gave the weights.
  void name_weights(std::string_view name);

  Raw finish(bool directed, const ReadOptions& options) &&;

 private:
  static constexpr std::uint32_t undeclared = ~0U;

  std::uint32_t number(std::uint64_t line, std::string_view id);
  Attribute* find(std::string_view key);
  std::vector<std::uint8_t> sides_in(std::string_view key);
  void choose_labels();

  Raw raw_;
  LabelIndex ids_;
  std::vector<std::uint64_t> first_line_;      // For each id.
  std::vector<std::uint32_t> position_;        // For each id, among the declarations.
  std::vector<std::optional<bool>> directed_;  // For each edge.
};

}  // namespace nullnet::io
