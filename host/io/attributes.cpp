// A network's attributes, and the names under which tables refer to its nodes.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "host/io/node_table.hpp"
#include "host/io/raw.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"
#include "host/support/printable.hpp"

namespace nullnet {

void io::add_attribute(Network& network, Attribute attribute) {
  // NA is a gap among numbers, but among words it may be Namibia.
  const std::vector<double> numbers = numbers_of(attribute);
  for (std::size_t v = 0; v < numbers.size(); ++v) {
    if (std::isnan(numbers[v])) attribute.values[v].clear();
  }
  if (std::ranges::all_of(attribute.values, &std::string::empty)) return;
  // An attribute that is never used must not stop a network from being read.
  for (std::string& value : attribute.values) {
    if (!is_text(value)) value = printable(value);
  }
  if (!is_text(attribute.name)) attribute.name = printable(attribute.name);
  std::erase_if(network.attributes,
                [&](const Attribute& old) { return old.name == attribute.name; });
  network.attributes.push_back(std::move(attribute));
}

const Attribute& attribute_of(const Network& network, const std::string& name) {
  std::vector<std::string> names;
  for (const Attribute& attribute : network.attributes) {
    if (attribute.name == name) return attribute;
    names.push_back(io::shown(attribute.name));
  }
  io::fail("the nodes have no attribute {}; {}", io::shown(name),
           names.empty() ? fmt::format("{} adds a table of them", option("nodes"))
                         : fmt::format("they have {}", fmt::join(names, ", ")));
}

std::vector<double> numbers_of(const Attribute& attribute) {
  std::vector<double> numbers;
  for (const std::string& value : attribute.values) {
    const std::optional<double> number = value.empty() ? io::no_weight : io::to_cell(value);
    if (!number || (value.size() > 1 && value[0] == '0' && io::to_count(value))) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<std::string> distinct_names(const Network& network) {
  std::vector<std::string> names = network.labels;
  const auto right = names.begin() + network.graph.left;
  const std::unordered_set<std::string> left(names.begin(), right);
  if (std::any_of(right, names.end(),
                  [&](const std::string& name) { return left.contains(name); })) {
    for (std::uint32_t v = 0; v < names.size(); ++v)
      names[v].insert(0, v < network.graph.left ? "left:" : "right:");
  }
  return names;
}

}  // namespace nullnet
