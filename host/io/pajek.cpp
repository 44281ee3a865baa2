// Pajek's .net and .paj. A network is *Vertices, then any of *Arcs, *Edges, *Arcslist, *Edgeslist
// and *Matrix, each perhaps of a numbered relation. Partitions and vectors become attributes.
#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "host/io/entities.hpp"
#include "host/io/formats.hpp"
#include "host/io/limits.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

struct Vertices {
  std::string name;
  std::uint32_t left = 0;  // Of a two-mode network.
  Raw raw;                 // The labels and the coordinates.
};

struct Relation {
  Vertices* vertices;
  std::string number;
  std::string name{};
  Raw raw{};                       // The edges and their values.
  std::vector<bool> undirected{};  // For each edge.
  bool matrix = false;
  bool lists = false;
};

// Gives a relation its vertices and its kind.
Raw network_of(Relation relation, bool arcs_last, const ReadOptions& options) {
  Raw raw = std::move(relation.vertices->raw);
  const std::uint32_t left = relation.vertices->left;
  raw.reading.format = "Pajek";
  raw.edges = std::move(relation.raw.edges);
  raw.weights = std::move(relation.raw.weights);
  if (relation.matrix && !relation.lists) {
    if (left != 0) raw.declared = Kind::bipartite;
    for (Edge& cell : raw.edges) cell.target -= left;
    if (left == 0 && options.kind == Kind::bipartite) {
      std::vector<std::uint32_t> twice(std::size_t{2} * raw.nodes);
      for (std::uint32_t v = 0; v < twice.size(); ++v) twice[v] = v % raw.nodes;
      raw.labels = values_at(raw.labels, twice);
      for (Attribute& attribute : raw.attributes)
        attribute.values = values_at(attribute.values, twice);
    }
    cells_to_edges(raw, left != 0 ? left : raw.nodes, raw.nodes - left, options);
    return raw;
  }
  // A line without a value has the value 1.
  std::ranges::replace_if(
      raw.weights, [](double weight) { return std::isnan(weight); }, 1);
  const bool arcs = std::ranges::count(relation.undirected, false) != 0;
  raw.declared = arcs || (raw.edges.empty() && arcs_last) ? Kind::directed : Kind::undirected;
  if (left != 0) raw.split_at(left);
  if (arcs) raw.mix_directions(relation.undirected, options);
  return raw;
}

class Pajek {
 public:
  Pajek(InputFile& file, const ReadOptions& options)
      : file_(file), options_(options), join_(options.network == "all") {}

  Raw read() {
    for (std::string_view line; file_.next(line);) {
      line = trim(line);
      if (line.empty() || line[0] == '%' || line[0] == '#') continue;
      if (line[0] != '*' && section_ == Section::vertices) {
        read_vertex(line);
        continue;
      }
      // What follows the fields that matter is drawing advice, and may be quoted in any way.
      fields_.split(line, ' ');
      if (line[0] == '*') {
        start_section(line);
      } else if (section_ == Section::none) {
        fail_at(file_.line(), "expected *Vertices, found {}", shown(line));
      } else if (section_ == Section::matrix) {
        read_cells();
      } else if (section_ == Section::values) {
        for (std::size_t i = 0; i < fields_.size(); ++i)
          values_.back().values.emplace_back(fields_[i]);
      } else if (section_ != Section::skipped) {
        read_edges();
      }
    }
    end_section();
    if (networks_.empty()) fail("there is no *Vertices line with at least one vertex");
    Relation& chosen = choose();
    for (Attribute& values : values_) {
      Raw& raw = chosen.vertices->raw;
      if (values.values.size() == raw.nodes) raw.attribute(values.name) = std::move(values.values);
    }
    return network_of(std::move(chosen), directed_, options_);
  }

 private:
  enum class Section : std::uint8_t { none, vertices, pairs, lists, matrix, values, skipped };

  std::uint32_t nodes() const { return networks_.back().raw.nodes; }
  std::uint32_t left() const { return networks_.back().left; }
  std::uint64_t cells() const {
    return std::uint64_t{left() != 0 ? left() : nodes()} * (nodes() - left());
  }

  Relation& choose() {
    // An *Arcs or *Edges that only heads lines with numbers of relations is no relation itself.
    std::vector<Relation*> found;
    std::vector<std::string> names;
    for (Vertices& vertices : networks_) {
      const std::size_t before = found.size();
      for (Relation& relation : relations_) {
        if (relation.vertices != &vertices ||
            (relation.number.empty() && !relation.lists && !relation.matrix))
          continue;
        found.push_back(&relation);
        names.push_back(relation.name.empty() ? vertices.name : relation.name);
      }
      if (found.size() != before) continue;
      found.push_back(&relations_.emplace_back(Relation{&vertices, ""}));
      names.push_back(vertices.name);
    }
    if (join_ && networks_.size() == 1) return *found[0];
    const std::string more = fmt::format(", or join them with {}", option("network", "all"));
    return *found[choose_network(names, options_, networks_.size() == 1 ? more : "")];
  }

  Relation& relation(std::string_view number) {
    if (join_) number = "";
    for (auto at = relations_.rbegin();
         at != relations_.rend() && at->vertices == &networks_.back(); ++at) {
      if (at->number == number) return *at;
    }
    if (relations_.size() >= max_relations)
      fail_at(file_.line(), "more relations than the limit of {}", max_relations);
    return relations_.emplace_back(Relation{&networks_.back(), std::string(number)});
  }

  void end_section() const {
    if (section_ == Section::matrix && cell_ != cells()) {
      fail_at(file_.line(), "the matrix ends after {} of its {} values", cell_, cells());
    }
  }

  void start_section(std::string_view line) {
    end_section();
    const std::size_t at = fields_[0] == "*" ? 1 : 0;
    const std::string key = folded(fields_[at]);
    std::string_view rest = trim(line.substr(line.find(fields_[at]) + fields_[at].size()));
    if (rest.size() > 1 && rest.front() == '"' && rest.back() == '"')
      rest = rest.substr(1, rest.size() - 2);
    if (key == "description") return;
    if (key == "network") {
      name_ = rest;
      section_ = Section::none;
    } else if (one_of(key, "partition vector")) {
      values_.push_back({rest.empty() ? key : std::string(rest), {}});
      section_ = Section::values;
    } else if (one_of(key, "permutation cluster hierarchy")) {
      section_ = Section::skipped;
    } else if (key == "vertices") {
      const bool heads_values = section_ == Section::values && values_.back().values.empty();
      if (!heads_values && section_ != Section::skipped) start_network(at);
    } else if (!networks_.empty() && one_of(key, "arcs edges arcslist edgeslist matrix")) {
      start_relation(key, rest);
    } else {
      fail_at(file_.line(), "expected *Vertices and then *Arcs, *Edges or *Matrix, found {}",
              shown(fields_[0]));
    }
  }

  void start_network(std::size_t at) {
    const std::uint64_t count = to_count(fields_[at + 1]).value_or(0);
    const std::uint64_t first_side = to_count(fields_[at + 2]).value_or(0);
    if (count == 0 || first_side > count) {
      fail_at(file_.line(),
              "expected the number of vertices, and perhaps of those on the first side");
    }
    require_size(count, 0);
    require_size(all_vertices_ += count, 0);
    Vertices& vertices = networks_.emplace_back();
    vertices.name = std::exchange(name_, "");
    vertices.left = first_side < count ? first_side : 0;
    vertices.raw.nodes = count;
    vertices.raw.number_nodes(count, 1);
    section_ = Section::vertices;
  }

  // Such as: *Arcs :2 "dislikes". Each further *Matrix is a relation too.
  void start_relation(const std::string& key, std::string_view rest) {
    section_ = key == "matrix"         ? Section::matrix
               : key.ends_with("list") ? Section::lists
                                       : Section::pairs;
    directed_ = !key.starts_with("edges");
    cell_ = 0;
    const bool numbered = rest.starts_with(':');
    fields_.split(rest.substr(numbered), ' ');
    current_ = &relation(numbered ? fields_[0] : "");
    if (section_ == Section::matrix && current_->matrix) {
      current_->lists |= join_;
      current_ = &relation(fmt::format("line {}", file_.line()));
    }
    current_->matrix |= section_ == Section::matrix;
    if (numbered && fields_.size() > 1) current_->name = fields_[1];
  }

  // Pajek has no escapes: a label ends at a quote before a blank, and may hold character
  // references. Up to three coordinates follow it.
  void read_vertex(std::string_view line) {
    const std::string_view number = line.substr(0, line.find_first_of(" \t"));
    const std::string_view rest = trim(line.substr(number.size()));
    const bool quoted = rest.starts_with('"');
    std::size_t end = quoted ? 0 : std::min(rest.find_first_of(" \t"), rest.size());
    while (quoted && (end == 0 || (end + 1 < rest.size() && !is_blank(rest[end + 1])))) {
      end = rest.find('"', end + 1);
      if (end == npos) fail_at(file_.line(), "a quote is never closed");
    }
    Raw& raw = networks_.back().raw;
    const std::uint32_t v = node_at(file_.line(), number, nodes());
    if (end > quoted) raw.labels[v] = without_entities(rest.substr(quoted, end - quoted));
    check_label(file_.line(), raw.labels[v]);
    fields_.split(rest.substr(end + quoted), ' ');
    for (std::size_t i = 0; i < 3 && to_number(fields_[i]); ++i) {
      raw.attribute(std::string(1, "xyz"[i]))[v] = fields_[i];
    }
  }

  void read_edges() {
    const std::size_t at = fields_[0].ends_with(':') ? 1 : 0;  // The number of a relation.
    Relation& into = at == 0 ? *current_ : relation(fields_[0].substr(0, fields_[0].size() - 1));
    into.lists = true;
    const bool pair = section_ == Section::pairs;
    const std::uint32_t source = node_at(file_.line(), fields_[at], nodes());
    for (std::size_t i = at + 1; i < (pair ? at + 2 : fields_.size()); ++i) {
      into.raw.add({source, node_at(file_.line(), fields_[i], nodes())},
                   pair ? to_number(fields_[at + 2]).value_or(no_weight) : no_weight);
      into.undirected.push_back(!directed_);
    }
  }

  void read_cells() {
    const std::uint32_t columns = nodes() - left();
    for (std::size_t i = 0; i < fields_.size(); ++i, ++cell_) {
      if (cell_ == cells()) fail_at(file_.line(), "the matrix has more than its {} values", cell_);
      const double value = number_at(file_.line(), fields_[i]);
      if (value == 0) continue;
      current_->raw.add_cell({static_cast<std::uint32_t>(cell_ / columns),
                              static_cast<std::uint32_t>(left() + cell_ % columns)},
                             value);
      current_->undirected.push_back(false);
    }
  }

  InputFile& file_;
  const ReadOptions& options_;
  bool join_;
  Fields fields_;
  Section section_ = Section::none;
  std::string name_;  // Of the network that comes next.
  std::deque<Vertices> networks_;
  std::deque<Relation> relations_;
  std::vector<Attribute> values_;
  Relation* current_ = nullptr;
  std::uint64_t all_vertices_ = 0;
  std::uint64_t cell_ = 0;
  bool directed_ = false;
};

}  // namespace

Raw read_pajek(InputFile& file, const ReadOptions& options) { return Pajek(file, options).read(); }

}  // namespace nullnet::io
