// Writes graphs with their labels, in forms that other programs and our own readers take back.
#include "nullnet/write.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>

#include "host/io/csv.hpp"
#include "host/io/entities.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"

namespace nullnet {
namespace {

using io::with_entities;
using Labels = std::vector<std::string>;
using Weights = const std::vector<double>*;

// Hands the stream large pieces, and notices when it fails.
class Output {
 public:
  explicit Output(std::ostream& out) : out_(out) {}

  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(fmt::appender(buffer_), format, std::forward<Args>(args)...);
    if (buffer_.size() > (1 << 16)) flush();
  }

  void flush() {
    if (!out_.write(buffer_.data(), buffer_.size())) throw Error("the graph could not be written");
    buffer_.clear();
  }

 private:
  std::ostream& out_;
  fmt::memory_buffer buffer_;
};

// Simple labels stay bare, for the programs that split a line at its blanks.
std::string edge_field(std::string_view label) {
  const std::string field = io::csv_field(label);
  const bool bare =
      field.size() == label.size() + 2 && label.find_first_of(" \t\r\n,;|#%{") == io::npos;
  return bare ? std::string(label) : field;
}

std::string xml_text(std::string_view label) { return with_entities(label); }

std::string gml_text(std::string_view label) { return with_entities(label, true); }

// Few readers of Pajek files know character references, so a label gets them only if it must.
std::string line_text(std::string_view label) {
  const bool bare =
      label.find_first_of("\"\r\n") == io::npos && io::without_entities(label) == label;
  return bare ? std::string(label) : with_entities(label);
}

// Edge e's weight in `form`, or `missing` if it alone has none.
std::string weight_text(Weights weights, std::size_t e, const char* form,
                        const char* missing = "") {
  if (weights == nullptr) return "";
  return std::isnan((*weights)[e]) ? missing : fmt::format(fmt::runtime(form), (*weights)[e]);
}

void write_edges(Output& out, const Graph& graph, const Labels& labels, Weights weights) {
  out.print("# {} graph\n# source\ttarget{}\n", name_of(graph.kind),
            weights != nullptr ? "\tweight" : "");
  for (std::size_t e = 0; const auto [u, v] : graph.edges)
    out.print("{}\t{}{}\n", labels[u], labels[v], weight_text(weights, e++, "\t{}", "\tnan"));
}

// The labels are the ids too, as NetworkX expects, unless two sides share some.
void write_graphml(Output& out, const Graph& graph, const Labels& labels, Weights weights) {
  const bool sided = graph.kind == Kind::bipartite;
  std::vector<std::string_view> sorted(labels.begin(), labels.end());
  std::sort(sorted.begin(), sorted.end());
  const bool distinct = std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end() &&
                        (sorted.empty() || !sorted[0].empty());
  Labels numbers;
  for (std::uint32_t v = 0; !distinct && v < graph.nodes; ++v)
    numbers.push_back(fmt::format("n{}", v));
  const Labels& ids = distinct ? labels : numbers;

  out.print(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
      "  <key id=\"name\" for=\"node\" attr.name=\"name\" attr.type=\"string\"/>\n");
  if (sided)
    out.print("  <key id=\"side\" for=\"node\" attr.name=\"bipartite\" attr.type=\"int\"/>\n");
  if (weights != nullptr)
    out.print("  <key id=\"weight\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n");
  out.print("  <graph edgedefault=\"{}\">\n",
            graph.kind == Kind::directed ? "directed" : "undirected");
  for (std::uint32_t v = 0; v < graph.nodes; ++v) {
    out.print("    <node id=\"{}\"><data key=\"name\">{}</data>", ids[v], labels[v]);
    if (sided) out.print("<data key=\"side\">{:d}</data>", v >= graph.left);
    out.print("</node>\n");
  }
  for (std::size_t e = 0; const auto [u, v] : graph.edges) {
    const std::string data = weight_text(weights, e++, "><data key=\"weight\">{}</data></edge>");
    out.print("    <edge source=\"{}\" target=\"{}\"{}\n", ids[u], ids[v],
              data.empty() ? "/>" : data);
  }
  out.print("  </graph>\n</graphml>\n");
}

void write_gml(Output& out, const Graph& graph, const Labels& labels, Weights weights) {
  out.print("graph [\n  directed {:d}\n", graph.kind == Kind::directed);
  for (std::uint32_t v = 0; v < graph.nodes; ++v) {
    out.print("  node [ id {} label \"{}\"", v, labels[v]);
    if (graph.kind == Kind::bipartite) out.print(" bipartite {:d}", v >= graph.left);
    out.print(" ]\n");
  }
  // A real number needs its point here, even before an exponent.
  for (std::size_t e = 0; const auto [u, v] : graph.edges)
    out.print("  edge [ source {} target {}{} ]\n", u, v,
              weight_text(weights, e++, " weight {:#}"));
  out.print("]\n");
}

// The format has no place for labels but its comments.
void write_mtx(Output& out, const Graph& graph, const Labels& labels, Weights weights) {
  const bool symmetric = graph.kind == Kind::undirected;
  out.print("%%MatrixMarket matrix coordinate {} {}\n% kind: {} graph\n",
            weights != nullptr ? "real" : "pattern", symmetric ? "symmetric" : "general",
            name_of(graph.kind));
  for (std::uint32_t v = 0; v < graph.nodes; ++v)
    out.print("% label {} \"{}\"\n", v + 1, labels[v]);
  const std::uint32_t left = graph.kind == Kind::bipartite ? graph.left : 0;
  out.print("{} {} {}\n", graph.kind == Kind::bipartite ? left : graph.nodes, graph.nodes - left,
            graph.edges.size());
  for (std::size_t e = 0; auto [u, v] : graph.edges) {
    if (graph.kind != Kind::directed && symmetric == (u < v)) std::swap(u, v);
    out.print("{} {}{}\n", u + 1, v + 1 - left, weight_text(weights, e++, " {}", " nan"));
  }
}

void write_pajek(Output& out, const Graph& graph, const Labels& labels, Weights weights) {
  out.print("*Vertices {}{}\n", graph.nodes,
            graph.kind == Kind::bipartite ? fmt::format(" {}", graph.left) : "");
  for (std::uint32_t v = 0; v < graph.nodes; ++v) out.print("{} \"{}\"\n", v + 1, labels[v]);
  out.print("{}\n", graph.kind == Kind::directed ? "*Arcs" : "*Edges");
  for (std::size_t e = 0; const auto [u, v] : graph.edges)
    out.print("{} {}{}\n", u + 1, v + 1, weight_text(weights, e++, " {}"));
}

struct Format {
  std::string_view name;
  std::string (*escape)(std::string_view);
  void (*write_one)(Output&, const Graph&, const Labels&,
                    Weights);  // Null for a table of many graphs.
};

constexpr std::array<Format, 7> formats{{{"csv", io::csv_field, nullptr},
                                         {"spreadsheet", io::spreadsheet_field, nullptr},
                                         {"edges", edge_field, write_edges},
                                         {"graphml", xml_text, write_graphml},
                                         {"gml", gml_text, write_gml},
                                         {"mtx", line_text, write_mtx},
                                         {"pajek", line_text, write_pajek}}};

std::size_t find_format(std::string_view name) {
  for (std::size_t i = 0; i < formats.size(); ++i) {
    if (formats[i].name == name) return i;
  }
  io::fail("the output format is one of {}, not {}", fmt::join(output_formats(), ", "),
           io::shown(name));
}

}  // namespace

std::vector<std::string> output_formats() {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const Format& format : formats) names.emplace_back(format.name);
  return names;
}

bool holds_many_graphs(const std::string& format) {
  return formats[find_format(format)].write_one == nullptr;
}

GraphWriter::GraphWriter(std::ostream& out, const std::string& format,
                         std::vector<std::string> labels)
    : out_(&out), format_(find_format(format)), labels_(std::move(labels)) {
  for (std::string& label : labels_) {
    if (!io::is_text(label)) io::fail("the label {} is not printable UTF-8 text", io::shown(label));
    label = formats[format_].escape(label);
  }
  indexed_ = labels_.empty();
}

void GraphWriter::write(const Graph& graph, std::uint64_t sample, Weights weights) {
  const Format& format = formats[format_];
  while (indexed_ && labels_.size() < graph.nodes)
    labels_.push_back(format.escape(std::to_string(labels_.size())));
  if (labels_.size() < graph.nodes)
    io::fail("{} labels were given for {} nodes", labels_.size(), graph.nodes);
  for (const auto [u, v] : graph.edges) {
    if (std::max(u, v) >= graph.nodes)
      io::fail("the edge ({}, {}) names a node that is not there", u, v);
  }
  if (weights != nullptr && weights->size() != graph.edges.size())
    io::fail("{} weights were given for {} edges", weights->size(), graph.edges.size());
  Output out(*out_);
  if (format.write_one != nullptr) {
    if (started_)
      io::fail(
          "a {} file holds one graph; {}", format.name,
          by_front_end("choose it with --index", "write each to its own", "write each to its own"));
    format.write_one(out, graph, labels_, weights);
  } else {
    // Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    if (!started_)
      out.print("{}sample,source,target{}\n", format.name == "spreadsheet" ? "\uFEFF" : "",
                weights != nullptr ? ",weight" : "");
    for (std::size_t e = 0; const auto [u, v] : graph.edges)
      out.print("{},{},{}{}\n", sample, labels_[u], labels_[v],
                weight_text(weights, e++, ",{}", ","));
  }
  started_ = true;
  out.flush();
}

}  // namespace nullnet
