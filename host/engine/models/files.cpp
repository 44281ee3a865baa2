#include "host/engine/models/files.hpp"

#include <cmath>
#include <unordered_map>

#include "host/engine/models/model.hpp"
#include "host/io/delimited.hpp"
#include "host/io/text.hpp"

namespace nullnet {
namespace {

/// Calls read(fields, line) for each row from the first that is_data(fields) accepts, then
/// finish(). Errors get the file's name.
template <class IsData, class Read, class Finish>
void read_rows(const std::string& path, IsData is_data, Read read, Finish finish) {
  try {
    io::InputFile source(path);
    io::DelimitedText table(source, {});
    bool started = false;
    while (table.next()) {
      started = started || is_data(table.fields());
      if (started) read(table.fields(), table.line());
    }
    finish();
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    io::fail("{}{} {}", path, message.starts_with("line ") ? "," : ":", message);
  }
}

u32 degree_at(u64 line, std::string_view text) {
  const double degree = io::number_at(line, text);
  if (!(degree >= 0 && degree < max_nodes) || degree != std::floor(degree)) {
    io::fail_at(line, "{} is not a degree", io::shown(text));
  }
  return static_cast<u32>(degree);
}

/// A title may end in a number, but then it has words before it.
bool ends_in_number(const io::Fields& fields) {
  const std::size_t used = fields.used();
  return used > 0 && io::to_number(fields[used - 1]) && (used <= 2 || io::to_number(fields[0]));
}

}  // namespace

std::map<u32, double> read_degree_law(const std::string& path) {
  std::map<u32, double> law;
  double total = 0;
  read_rows(
      path,
      [](const io::Fields& fields) { return ends_in_number(fields) && io::to_number(fields[0]); },
      [&](const io::Fields& fields, u64 line) {
        if (fields.used() != 2)
          io::fail_at(line, "expected two columns, a degree and its probability");
        const double weight = io::number_at(line, fields[1]);
        if (!(weight >= 0 && std::isfinite(weight))) {
          io::fail_at(line, "the probability {} is negative or not finite", io::shown(fields[1]));
        }
        if (!law.emplace(degree_at(line, fields[0]), weight).second) {
          io::fail_at(line, "degree {} is listed twice", fields[0]);
        }
        total += weight;
      },
      [&] {
        if (total == 0) io::fail("the probabilities are all zero, or there are none");
      });
  return law;
}

std::vector<u32> read_degree_sequence(const std::string& path) {
  std::vector<u32> degrees;
  std::vector<std::string> first;
  u64 first_line = 0;
  u64 rows = 0;
  read_rows(
      path, ends_in_number,
      [&](const io::Fields& fields, u64 line) {
        if (rows++ == 0) {
          first_line = line;
          for (std::size_t i = 0; i < fields.used(); ++i) first.emplace_back(fields[i]);
        } else if (first.size() > 2 || fields.used() != first.size()) {
          io::fail_at(line,
                      "expected one degree on each line, a label and a degree on each, or one row "
                      "of degrees");
        }
        degrees.push_back(degree_at(line, fields[fields.used() - 1]));
      },
      [&] {
        if (rows == 0) io::fail("there are no degrees in it");
        if (rows > 1) return;
        degrees.clear();
        for (const std::string& field : first) degrees.push_back(degree_at(first_line, field));
      });
  return degrees;
}

std::vector<u32> read_groups(const std::string& path, const Network& network) {
  std::unordered_map<std::string_view, u32> nodes;
  const std::vector<std::string> names = node_names(network);
  for (u32 v = 0; v < names.size(); ++v) nodes.emplace(names[v], v);
  std::vector<u32> groups(network.labels.size(), none);
  std::unordered_map<std::string, u32> numbers;
  read_rows(
      path, [&](const io::Fields& fields) { return nodes.contains(fields[0]); },
      [&](const io::Fields& fields, u64 line) {
        // A table may well list nodes that have no edges, and so are not in the network.
        const auto node = nodes.find(fields[0]);
        if (node == nodes.end()) return;
        if (fields.used() != 2) io::fail_at(line, "expected two columns, a node and its group");
        const u32 group = numbers.emplace(fields[1], numbers.size()).first->second;
        if (groups[node->second] != none && groups[node->second] != group) {
          io::fail_at(line, "node {} is in two groups", io::shown(fields[0]));
        }
        groups[node->second] = group;
      },
      [&] {
        for (std::size_t v = 0; v < groups.size(); ++v) {
          if (groups[v] == none) io::fail("node {} has no group", io::shown(names[v]));
        }
      });
  return groups;
}

}  // namespace nullnet
