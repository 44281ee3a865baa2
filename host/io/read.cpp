// Tells a file's format, by its content before its name, and hands it to that format's reader.
#include "nullnet/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <new>

#include "host/io/formats.hpp"
#include "host/io/npy.hpp"

namespace nullnet {
namespace io {
namespace {

std::string extension_of(const std::filesystem::path& path) {
  const std::string last = folded(path.extension().string());
  return last == "gz" ? folded(path.stem().extension().string()) : last;
}

void refuse_other_containers(std::string_view head) {
  using namespace std::string_view_literals;
  for (const std::string_view magic : {"PK\3\4"sv, "\xD0\xCF\x11\xE0"sv, "BZh91AY"sv,
                                       "\xFD"
                                       "7zXZ"sv,
                                       "\x28\xB5\x2F\xFD"sv, "\x1F\x8B"sv}) {
    if (head.starts_with(magic)) {
      fail(
          "this is an archive or a spreadsheet; unpack it, or save it as CSV (one layer of gzip is "
          "read)");
    }
  }
}

// The format that a file's first line of content shows, if any.
std::string format_of_first_line(std::string_view line, std::string head) {
  const std::string start = folded(line.substr(0, 12));
  const auto starts_with = [&](std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(),
                       [&](auto word) { return start.starts_with(word); });
  };
  if (line.starts_with("<!") || (line[0] == '<' && starts_with({"xml", "graphml", "gexf", "html"})))
    return "graphml";
  if (line[0] == '*' && starts_with({"vertices", "network"})) return "pajek";
  std::erase_if(head, [](char c) { return c == '\r' || c == '\n' || is_blank(c); });
  const std::string key = lower_case(line.substr(0, line.find_first_of(" \t[\"")));
  const bool gml =
      one_of(key, "graph creator version comment") && lower_case(head).find("graph[") != npos;
  return gml ? "gml" : "";
}

// Empty for a table, which takes a closer look.
std::string detect(InputFile& file, const std::string& path) {
  if (file.peek(npy_magic.size()) == npy_magic) return "npy";
  std::string extension = extension_of(path);
  const std::string head(file.peek(1 << 14));
  const InputFile::Lookahead lookahead(file);
  Fields fields;
  unsigned rows = 0;
  unsigned interactions = 0;
  for (std::string_view line; rows < 20 && lookahead.bytes() < (1 << 24) && file.next(line);) {
    line = trim(line);
    if (line.starts_with('%') && folded(line.substr(0, 20)).starts_with("matrixmarket"))
      return "mtx";
    if (line.empty() || line[0] == '#' || line[0] == '%') continue;
    if (rows++ == 0) {
      if (std::string format = format_of_first_line(line, head); !format.empty()) return format;
    }
    // The relations of Cytoscape's examples give away a SIF file that has no name.
    fields.split(line.substr(0, 1000), line.find('\t') == npos ? ' ' : '\t');
    interactions += fields.size() >= 3 && one_of(fields[1], "pp pd pr rc cr gl pm mp");
  }
  if (one_of(extension, "json gexf dot gv"))
    fail(".{} files are not read; save the network as GraphML, GML or an edge list", extension);
  if (rows > 0 && one_of(extension, "sif gml graphml mtx")) return extension;
  return 2 * interactions > rows ? "sif" : "";
}

Raw read_table(InputFile& file, const ReadOptions& options) {
  DelimitedText table(file, options);
  if (options.format == "matrix") return read_text_matrix(table, matrix_layout(table), options);
  const EdgeLayout edges = edge_layout(table, options);
  if (options.format.empty() && options.columns.empty()) {
    const MatrixLayout matrix = matrix_layout(table);
    if (is_matrix(table, edges, matrix, options)) return read_text_matrix(table, matrix, options);
  }
  return read_edge_list(table, edges, options);
}

Raw read_raw(const std::string& path, const ReadOptions& options) {
  InputFile file(path);
  refuse_other_containers(file.peek(8));
  std::string format = options.format.empty() ? detect(file, path) : options.format;
  if (one_of(format, "edges matrix") && file.peek(npy_magic.size()) == npy_magic) format = "npy";
  if (!options.columns.empty() && options.format.empty() && format == "sif") format = "edges";
  if (!options.columns.empty() && !format.empty() && format != "edges") {
    fail("--columns is for edge lists in text, and this is read as {}", format);
  }
  if (format == "npy") return read_npy(file, options);
  if (format == "mtx") return read_mtx(file, options);
  if (format == "gml") return read_gml(file, options);
  if (format == "graphml") return read_graphml(file, options);
  if (format == "pajek") return read_pajek(file, options);
  if (format == "sif") return read_sif(file, options);
  return read_table(file, options);
}

}  // namespace
}  // namespace io

std::vector<std::string> input_formats() {
  return {"edges", "matrix", "npy", "mtx", "gml", "graphml", "pajek", "sif"};
}

Network read_network(const std::string& path, const ReadOptions& options) {
  io::check_options(options);
  const std::vector<std::string> formats = input_formats();
  if (!options.format.empty() && std::count(formats.begin(), formats.end(), options.format) == 0) {
    io::fail("--input-format is one of {}, not {}", fmt::join(formats, ", "),
             io::shown(options.format));
  }
  const std::string name = path == "-" ? "standard input" : path;
  try {
    return io::finish(io::read_raw(path, options), options);
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    io::fail("{}{} {}", name, message.starts_with("line ") ? "," : ":", message);
  } catch (const std::bad_alloc&) {
    io::fail("{}: the network does not fit in the memory that this process may use", name);
  }
}

}  // namespace nullnet
