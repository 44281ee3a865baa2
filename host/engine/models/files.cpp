#include "host/engine/models/files.hpp"

#include <cmath>
#include <unordered_map>

#include "host/io/delimited.hpp"
#include "host/io/node_table.hpp"
#include "host/io/text.hpp"

namespace nullnet {
namespace {

/// Calls read(fields, line) for each row from the first that is_data(fields) accepts, then
/// finish(). Errors get the file's name.
template <class IsData, class Read, class Finish>
void read_rows(const std::string& path, IsData is_data, Read read, Finish finish) {
  io::naming_file(path, [&] {
    io::InputFile file(path);
    io::DelimitedText table(file, {});
    bool started = false;
    while (table.next()) {
      started = started || is_data(table.fields());
      if (started) read(table.fields(), table.line());
    }
    finish();
  });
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

std::vector<u32> read_groups(const std::string& path, const Network& network,
                             const std::string& by) {
  Network nodes{
      {network.graph.kind, network.graph.nodes, network.graph.left, {}}, network.labels, {}};
  if (!path.empty()) io::add_node_table(nodes, path);
  if (by.empty() && nodes.attributes.size() != 1) {
    io::fail("say which attribute of the nodes holds their groups, as in blocks:{}by=NAME",
             path.empty() ? "" : "file=" + path + ",");
  }
  const Attribute& attribute =
      by.empty() ? nodes.attributes[0] : attribute_of(path.empty() ? network : nodes, by);
  std::vector<u32> groups;
  std::unordered_map<std::string_view, u32> numbers;
  for (const std::string& value : attribute.values) {
    if (value.empty()) {
      io::fail("node {} has no group in {}", io::shown(distinct_names(network)[groups.size()]),
               path.empty() ? io::shown(by) : path);
    }
    groups.push_back(numbers.emplace(value, numbers.size()).first->second);
  }
  return groups;
}

}  // namespace nullnet
