// GraphML, through pugixml, which never loads or expands the entities that a document defines.
#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include "host/io/declared.hpp"
#include "host/io/formats.hpp"
#include "host/io/limits.hpp"

namespace nullnet::io {
namespace {

// An element's name without its namespace prefix.
std::string_view tag(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

class GraphMl {
 public:
  // The text, pugixml's copy of it and the tree take about eight times the file's size.
  explicit GraphMl(InputFile& file) : text_(file.rest(8)) {}

  Raw read(const ReadOptions& options) {
    pugi::xml_document document;
    const auto parsed = document.load_buffer(text_.data(), text_.size(),
                                             pugi::parse_default | pugi::parse_ws_pcdata_single);
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!parsed) fail_at(line_at(parsed.offset), "not well-formed XML: {}", parsed.description());
    const pugi::xml_node root = document.document_element();
    if (tag(root) != "graphml") {
      fail("this XML file is {}, not GraphML; save the network as GraphML, GML or an edge list",
           tag(root) == "gexf"    ? "GEXF"
           : tag(root) == "graph" ? "XGMML"
                                  : shown(tag(root)));
    }

    std::vector<pugi::xml_node> graphs;
    std::vector<std::string> names;
    for (const pugi::xml_node child : root) {
      if (tag(child) == "key") read_key(child);
      if (tag(child) != "graph") continue;
      graphs.push_back(child);
      names.emplace_back(child.attribute("id").value());
    }
    if (graphs.empty()) fail("there is no <graph> in this GraphML file");
    const pugi::xml_node top = graphs[choose_network(names, options)];
    choose_weight();
    read_graph(top, 0);
    Raw raw = std::move(graph_).finish(is_directed(top), options);
    raw.reading.format = "GraphML";
    if (weight_key_.empty() && !weight_keys_.empty()) {
      raw.note(fmt::format("Weights were ignored: edges have {}, and none is called weight.",
                           counted(weight_keys_.size(), "kind")));
    }
    return raw;
  }

 private:
  struct Key {
    std::string name;
    std::string otherwise;
  };

  static bool is_directed(pugi::xml_node graph) {
    return folded(graph.attribute("edgedefault").value()) == "directed";
  }

  // Elements are visited in order, so the count goes on from the last call.
  std::uint64_t line_at(std::ptrdiff_t offset) {
    const std::size_t end = std::clamp<std::ptrdiff_t>(offset, 0, text_.size());
    if (end < counted_) {
      counted_ = 0;
      line_ = 1;
    }
    line_ += std::count(text_.data() + counted_, text_.data() + end, '\n');
    counted_ = end;
    return line_;
  }

  std::uint64_t line_of(pugi::xml_node element) { return line_at(element.offset_debug()); }

  void read_key(pugi::xml_node element) {
    const std::string id = element.attribute("id").value();
    const std::string name = element.attribute("attr.name").as_string(id.c_str());
    const Key key{folded(name), element.child_value("default")};
    const std::string_view domain = element.attribute("for").as_string("all");
    if (one_of(domain, "node all")) {
      node_keys_[id] = name;
      if (!key.otherwise.empty()) blank_node_.attributes.emplace_back(name, key.otherwise);
    }
    if (one_of(domain, "edge all") && (key.name.find("weight") != npos || key.name == "value")) {
      weight_keys_[id] = key;
    }
  }

  void choose_weight() {
    for (const auto& [id, key] : weight_keys_) {
      if (key.name != "weight" && weight_keys_.size() > 1) continue;
      weight_key_ = id;
      graph_.name_weights(key.name);
    }
  }

  void read_graph(pugi::xml_node graph, unsigned depth) {
    if (depth > max_nesting) {
      fail_at(line_of(graph), "graphs are nested deeper than the limit of {}", max_nesting);
    }
    for (const pugi::xml_node child : graph) {
      if (tag(child) == "node") read_node(child);
      if (tag(child) == "edge") read_edge(child, is_directed(graph));
      if (tag(child) == "hyperedge") fail_at(line_of(child), "hyperedges are not supported");
      for (const pugi::xml_node inner : child) {
        if (tag(inner) == "graph") read_graph(inner, depth + 1);
      }
    }
  }

  void read_node(pugi::xml_node element) {
    DeclaredNode node = blank_node_;
    node.id = element.attribute("id").value();
    for (const pugi::xml_node data : element) {
      const auto key = node_keys_.find(std::string_view(data.attribute("key").value()));
      if (key == node_keys_.end()) continue;
      // yEd keeps the label among the drawing's settings.
      const std::string_view drawn = data.first_child().child_value("y:NodeLabel");
      if (!drawn.empty()) node.attributes.emplace(node.attributes.begin(), "label", drawn);
      if (*data.child_value() != 0) node.attributes.emplace_back(key->second, data.child_value());
    }
    graph_.add_node(line_of(element), node);
  }

  void read_edge(pugi::xml_node element, bool directed) {
    const std::uint64_t line = line_of(element);
    double weight = no_weight;
    if (!weight_key_.empty()) {
      // NetworkX declares one key for whole weights and one for real ones.
      const Key& chosen = weight_keys_[weight_key_];
      std::string_view text = chosen.otherwise;
      for (const pugi::xml_node data : element) {
        const auto key = weight_keys_.find(std::string_view(data.attribute("key").value()));
        if (key != weight_keys_.end() && key->second.name == chosen.name) text = data.child_value();
      }
      const std::size_t start = text.find_first_not_of(" \t\r\n");
      if (start != npos) {
        text = text.substr(start, text.find_last_not_of(" \t\r\n") + 1 - start);
        weight =
            chosen.name == "weight" ? number_at(line, text) : to_number(text).value_or(no_weight);
      }
    }
    graph_.add_edge(line, element.attribute("source").value(), element.attribute("target").value(),
                    weight, element.attribute("directed").as_bool(directed));
  }

  std::string text_;
  std::size_t counted_ = 0;
  std::uint64_t line_ = 1;
  std::map<std::string, std::string, std::less<>> node_keys_;
  std::map<std::string, Key, std::less<>> weight_keys_;
  std::string weight_key_;
  DeclaredNode blank_node_;
  DeclaredGraph graph_;
};

}  // namespace

Raw read_graphml(InputFile& file, const ReadOptions& options) {
  return GraphMl(file).read(options);
}

}  // namespace nullnet::io
