// Hands a file to the reader of its format.
#include "nullnet/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "host/io/formats.hpp"
#include "host/io/stack.hpp"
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
  Raw (*read)(InputFile&, const ReadOptions&);  // Null for those that may hold a stack.
};

constexpr Format formats[] = {{"edges", read_table},     {"matrix", read_table},
                              {"npy", nullptr},          {"mat", nullptr},
                              {"mtx", read_mtx},         {"gml", read_gml},
                              {"graphml", read_graphml}, {"pajek", read_pajek},
                              {"sif", read_sif},         {"adjacency", read_adjacency},
                              {"dimacs", read_dimacs},   {"metis", read_metis},
                              {"ucinet", read_ucinet}};

Stack read_stack(const std::string& path, const ReadOptions& options) {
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
  require(!options.network.empty(), "network", "npy mat gml graphml pajek ucinet");
  if (format == "npy") return read_npy(file, options);
  if (format == "mat") return read_mat(path, options);
  return stack_of(std::ranges::find(formats, format, &Format::name)->read(file, options));
}

// Gives `use` the file's stack, and names the file in any error.
template <class Use>
auto with_stack(const std::string& path, const ReadOptions& options, Use use) {
  check_options(options);
  const std::vector<std::string> names = input_formats();
  if (!options.format.empty() && std::ranges::count(names, options.format) == 0) {
    fail("{} is one of {}, not {}", option("input-format"), fmt::join(names, ", "),
         shown(options.format));
  }
  const std::string name = path == "-" ? "standard input" : path;
  try {
    return naming_file(name, [&] { return use(read_stack(path, options)); });
  } catch (const std::bad_alloc&) {
    fail("{}: the network does not fit in the memory that this process may use", name);
  }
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

void read_networks(const std::string& path, const ReadOptions& options,
                   const std::vector<double>& densities,
                   const std::function<void(std::size_t, std::optional<double>, Network)>& take) {
  std::vector<ReadOptions> cuts(std::max<std::size_t>(densities.size(), 1), options);
  for (std::size_t d = 0; d < densities.size(); ++d) {
    cuts[d].density = densities[d];
    check_options(cuts[d]);
  }
  with_stack(path, cuts[0], [&](const Stack& stack) {
    const auto cut = [&](std::size_t layer, std::size_t number) {
      Raw raw = stack.layer(layer);
      for (std::size_t d = 0; d + 1 < cuts.size(); ++d) {
        take(number, cuts[d].density, finish(raw, cuts[d]));
      }
      take(number, cuts.back().density, finish(std::move(raw), cuts.back()));
    };
    if (stack.size == 1) return cut(0, 0);
    for (std::size_t layer = 0; layer < stack.size; ++layer) {
      naming_file(fmt::format("matrix {}", layer + 1), [&] { cut(layer, layer + 1); });
    }
  });
}

}  // namespace io

std::vector<std::string> input_formats() {
  std::vector<std::string> names;
  for (const io::Format& format : io::formats) names.emplace_back(format.name);
  return names;
}

Network read_network(const std::string& path, const ReadOptions& options) {
  return io::with_stack(path, options, [&](const io::Stack& stack) {
    if (stack.size > 1) {
      io::fail("it holds a stack of {} networks. Choose one by its number, as with {}", stack.size,
               option("network", stack.variable.empty() ? "1" : stack.variable + ":1"));
    }
    return io::finish(stack.layer(0), options);
  });
}

}  // namespace nullnet
