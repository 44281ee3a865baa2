// Hands a file to the reader of its format.
#include "nullnet/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "host/io/formats.hpp"
#include "host/support/option.hpp"

namespace nullnet {
namespace io {
namespace {

Raw read_table(InputFile& file, const ReadOptions& options) {
  DelimitedText table(file, options);
  if (options.format == "matrix")
    return read_text_matrix(table, matrix_layout(table, options), options);
  EdgeLayout edges = find_header(table, options);
  find_columns(table, options, edges);
  std::optional<bool> verdict = false;
  if (options.format.empty() && options.columns.empty()) {
    const MatrixLayout matrix = matrix_layout(table, options);
    verdict = is_matrix(table, edges, matrix, options);
    if (verdict == true) return read_text_matrix(table, matrix, options);
  }
  check_columns(table, edges, options, !verdict);
  return read_edge_list(table, edges, options);
}

struct Format {
  std::string_view name;
  Raw (*read)(InputFile&, const ReadOptions&);
};

constexpr Format formats[] = {
    {"edges", read_table},   {"matrix", read_table}, {"npy", read_npy},
    {"mtx", read_mtx},       {"gml", read_gml},      {"graphml", read_graphml},
    {"pajek", read_pajek},   {"sif", read_sif},      {"adjacency", read_adjacency},
    {"dimacs", read_dimacs}, {"metis", read_metis},  {"ucinet", read_ucinet}};

Raw read_raw(const std::string& path, const ReadOptions& options) {
  InputFile file(path);
  for (std::string_view line; file.line() < options.skip.value_or(0);) {
    if (!file.next(line)) fail("it has only {} to skip", counted(file.line(), "line"));
  }
  const std::string format = detect_format(file, path, options);
  const auto require = [&](bool given, std::string_view name, std::string_view takers) {
    if (!given || one_of(format, takers)) return;
    fail("{} does not apply to this file, which is read as {}", option(name), format);
  };
  require(!options.columns.empty(), "columns", "edges");
  require(options.header.has_value(), "header", "edges matrix adjacency");
  require(!options.network.empty(), "network", "gml graphml pajek ucinet");
  return std::ranges::find(formats, format, &Format::name)->read(file, options);
}

}  // namespace

std::size_t choose_network(const std::vector<std::string>& names, const ReadOptions& options,
                           std::string_view more) {
  if (options.network.empty() && names.size() == 1) return 0;
  const std::uint64_t number = to_count(options.network).value_or(0);
  if (number >= 1 && number <= names.size()) return number - 1;
  if (!options.network.empty() && std::ranges::count(names, options.network) == 1) {
    return std::ranges::find(names, options.network) - names.begin();
  }
  std::string list;
  for (std::size_t i = 0; i < std::min<std::size_t>(names.size(), 20); ++i) {
    list += fmt::format("{}{}{}", i == 0 ? "" : ", ", i + 1,
                        names[i].empty() ? "" : " " + shown(names[i]));
  }
  fail("{}it holds {}: {}. Choose one by number or name, as with {}{}",
       options.network.empty() ? "" : fmt::format("{} picks no network; ", shown(options.network)),
       counted(names.size(), "network"), list, option("network", "1"), more);
}

}  // namespace io

std::vector<std::string> input_formats() {
  std::vector<std::string> names;
  for (const io::Format& format : io::formats) names.emplace_back(format.name);
  return names;
}

Network read_network(const std::string& path, const ReadOptions& options) {
  io::check_options(options);
  const std::vector<std::string> names = input_formats();
  if (!options.format.empty() && std::ranges::count(names, options.format) == 0) {
    io::fail("{} is one of {}, not {}", option("input-format"), fmt::join(names, ", "),
             io::shown(options.format));
  }
  const std::string name = path == "-" ? "standard input" : path;
  try {
    return io::naming_file(name, [&] { return io::finish(io::read_raw(path, options), options); });
  } catch (const std::bad_alloc&) {
    io::fail("{}: the network does not fit in the memory that this process may use", name);
  }
}

}  // namespace nullnet
