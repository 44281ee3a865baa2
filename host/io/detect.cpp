// Tells a file's format, by its content before its name. Nearly any text would pass for an edge
// list, so formats that are not read are recognised too, and refused.
#include <algorithm>
#include <filesystem>

#include "host/io/formats.hpp"
#include "host/io/npy.hpp"

namespace nullnet::io {
namespace {

using namespace std::string_view_literals;

struct Foreign {
  std::string_view name;
  std::string_view extensions;
  std::string_view start;  // Of the first line of content, without blanks, in lower case.
};

constexpr std::pair<std::string_view, std::string_view> binary_formats[] = {
    {"PK\3\4", "a zip archive, such as an Excel workbook or a NumPy .npz"},
    {"\xD0\xCF\x11\xE0", "an Excel workbook"},
    {"BZh91AY", "a bzip2 archive"},
    {"\3757zXZ", "an xz archive"},
    {"\x28\xB5\x2F\xFD", "a zstd archive"},
    {"\x1F\x8B", "a gzip archive inside another"},
    {"\x89HDF", "an HDF5 file"},
    {"PAR1\x15", "a Parquet file"},
    {"ARROW1\0"sv, "an Arrow file"},
    {"RDX3\n", "an R data file"},
    {"RDX2\n", "an R data file"},
    {"X\n\0"sv, "an R data file"},
    {"\x80\x04", "a Python pickle"},
    {"\x80\x05", "a Python pickle"},
    {"SQLite format", "an SQLite database"},
    {"\xE2\x9B\xBE gt", "a graph-tool file"}};

constexpr Foreign foreign_formats[] = {{"JSON", "json jsonl cyjs cx cx2", "{\""},
                                       {"JSON", "", "[{"},
                                       {"JSON", "", "[["},
                                       {"GEXF", "gexf", "<gexf"},
                                       {"XGMML", "xgmml", ""},
                                       {"Graphviz DOT", "dot gv", ""},
                                       {"GDF", "gdf", "nodedef>"},
                                       {"LEDA", "gw lgr", "leda.graph"},
                                       {"Tulip", "tlp", "(tlp"},
                                       {"Netdraw VNA", "vna", "*nodedata"},
                                       {"Netdraw VNA", "", "*tiedata"},
                                       {"LGL", "lgl", ""},
                                       {"graph6", "g6", ">>graph6"},
                                       {"sparse6", "s6", ">>sparse6"},
                                       {"digraph6", "d6", ">>digraph6"},
                                       {"Trivial Graph Format", "tgf", ""},
                                       {"Harwell-Boeing", "hb rb rua rsa pua psa", ""},
                                       {"RDF", "ttl nt rdf", "@prefix"},
                                       {"Newick", "nwk newick", ""},
                                       {"hMETIS", "hgr", ""}};

[[noreturn]] void refuse(std::string_view name) {
  fail("the {} format is not read; save the network as GraphML, GML or an edge list", name);
}

std::string extension_of(const std::filesystem::path& path) {
  const std::string last = folded(path.extension().string());
  return last == "gz" ? folded(path.stem().extension().string()) : last;
}

std::string without_blanks(std::string_view text) {
  std::string result = lower_case(text);
  std::erase_if(result, [](char c) { return c == '\r' || c == '\n' || is_blank(c); });
  return result;
}

// The format that a file's first line of content shows, if any. `head` is the file's start.
std::string format_of_first_line(std::string_view line, const std::string& head) {
  const std::string start = without_blanks(line.substr(0, 200));
  const auto starts_with = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return start.starts_with(word); });
  };
  if (start == "{" || start == "[") refuse("JSON");
  for (const Foreign& format : foreign_formats) {
    if (!format.start.empty() && start.starts_with(format.start)) refuse(format.name);
  }
  if (starts_with({"<!", "<?xml", "<graphml", "<html"})) return "graphml";
  if (starts_with({"*vertices", "*network", "*partition", "*vector", "*description"}))
    return "pajek";
  if (start == "dl" || (starts_with({"dl"}) && head.find("data:") != npos)) return "ucinet";
  const std::string key = lower_case(line.substr(0, line.find_first_of(" \t[\"{")));
  if (one_of(key, "graph creator version comment") && head.find("graph[") != npos) return "gml";
  const bool dot = one_of(key, "graph digraph strict") || starts_with({"/*", "//"});
  if (dot && head.find("graph") < head.find('{') && head.find('{') != npos &&
      head.find("{'") == npos && (head.find("--") != npos || head.find("->") != npos)) {
    refuse("Graphviz DOT");
  }
  return "";
}

std::string format_of_text(InputFile& file, const std::string& extension) {
  const std::string head = without_blanks(file.peek(1 << 14));
  const InputFile::Lookahead lookahead(file);
  Fields fields;
  unsigned rows = 0;
  unsigned interactions = 0;
  bool only_c = true;  // DIMACS starts with any number of comments, as "c text".
  for (std::string_view line;
       (rows < 20 || only_c) && lookahead.bytes() < (1 << 24) && file.next(line);) {
    line = trim(line);
    if (line.starts_with('%') && folded(line.substr(0, 20)).starts_with("matrixmarket"))
      return "mtx";
    if (line.empty() || line[0] == '#' || line[0] == '%') continue;
    if (rows++ == 0) {
      if (std::string format = format_of_first_line(line, head); !format.empty()) return format;
    }
    fields.split(line.substr(0, 1000), ' ');
    if (only_c && fields[0] == "p" && fields.size() == 4 && is_word(fields[1]) &&
        to_count(fields[2]) && to_count(fields[3]))
      return "dimacs";
    only_c = only_c && fields[0] == "c";
    // The relations of Cytoscape's examples give away a SIF file that has no name.
    if (line.find('\t') != npos) fields.split(line.substr(0, 1000), '\t');
    interactions += fields.size() >= 3 && one_of(fields[1], "pp pd pr rc cr gl pm mp");
  }
  for (const Foreign& format : foreign_formats) {
    if (!extension.empty() && one_of(extension, format.extensions)) refuse(format.name);
  }
  if (rows > 0 && one_of(extension, "sif gml graphml mtx metis")) return extension;
  if (extension == "adjlist") return "adjacency";
  return 2 * interactions > rows ? "sif" : "edges";
}

}  // namespace

std::string detect_format(InputFile& file, const std::string& path, const ReadOptions& options) {
  const std::string_view start = file.peek(16);
  for (const auto& [magic, name] : binary_formats) {
    if (start.starts_with(magic))
      fail("this is {}, which is not read; unpack it, or save the network as CSV", name);
  }
  if (start.starts_with(npy_magic)) return "npy";
  if (start.starts_with("MATLAB 5.0") || start.starts_with("MATLAB 7.3")) return "mat";
  if (!options.format.empty()) return options.format;
  const std::string extension = extension_of(path);
  std::string format = format_of_text(file, extension);
  if (!options.columns.empty()) return one_of(format, "sif adjacency") ? "edges" : format;
  if (format != "edges" || options.header || options.skip) return format;
  return is_metis(file, extension == "graph") ? "metis" : format;
}

}  // namespace nullnet::io
