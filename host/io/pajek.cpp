// Pajek's .net: *Vertices, then any of *Arcs, *Edges, *Arcslist, *Edgeslist and *Matrix.
#include <algorithm>
#include <cmath>

#include "host/io/entities.hpp"
#include "host/io/formats.hpp"
#include "host/io/limits.hpp"

namespace nullnet::io {
namespace {

class Pajek {
 public:
  explicit Pajek(InputFile& file) : file_(file) {}

  Raw read(const ReadOptions& options) {
    raw_.reading.format = "Pajek";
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
        start_section();
      } else if (section_ == Section::none) {
        fail_at(file_.line(), "expected *Vertices, found {}", shown(line));
      } else if (section_ == Section::matrix) {
        read_cells();
      } else if (section_ != Section::skipped) {
        read_edges();
      }
    }
    end_section();
    if (raw_.nodes == 0) fail("there is no *Vertices line with at least one vertex");

    if (matrices_ == 1 && !lists_) {
      if (left_ != 0) raw_.declared = Kind::bipartite;
      for (Edge& cell : raw_.edges) cell.target -= left_;
      if (left_ == 0 && options.kind == Kind::bipartite) {
        const std::vector<std::string> labels = raw_.labels;
        raw_.labels.insert(raw_.labels.end(), labels.begin(), labels.end());
      }
      cells_to_edges(raw_, rows(), raw_.nodes - left_, options);
      return std::move(raw_);
    }
    // A line without a value has the value 1.
    std::replace_if(
        raw_.weights.begin(), raw_.weights.end(), [](double w) { return std::isnan(w); }, 1);
    const bool arcs = std::find(undirected_.begin(), undirected_.end(), false) != undirected_.end();
    raw_.declared = left_ != 0                                  ? Kind::bipartite
                    : arcs || (raw_.edges.empty() && directed_) ? Kind::directed
                                                                : Kind::undirected;
    if (left_ != 0) {
      raw_.sides.assign(left_, 0);
      raw_.sides.resize(raw_.nodes, 1);
    }
    if (arcs) raw_.mix_directions(undirected_, options);
    return std::move(raw_);
  }

 private:
  enum class Section : std::uint8_t { none, vertices, pairs, lists, matrix, skipped };

  std::uint64_t rows() const { return left_ != 0 ? left_ : raw_.nodes; }
  std::uint64_t cells() const { return rows() * (raw_.nodes - left_); }

  void end_section() const {
    if (section_ == Section::matrix && cell_ != cells()) {
      fail_at(file_.line(), "the matrix ends after {} of its {} values", cell_, cells());
    }
  }

  void start_section() {
    end_section();
    const std::size_t at = fields_[0] == "*" ? 1 : 0;
    const std::string name = folded(fields_[at]);
    if (name == "network" && raw_.nodes == 0) return;
    if (one_of(name, "partition vector permutation cluster hierarchy") ||
        (name == "vertices" && section_ == Section::skipped)) {
      section_ = Section::skipped;
    } else if (one_of(name, "vertices network")) {
      if (raw_.nodes != 0) fail_at(file_.line(), "a second network starts; keep one in each file");
      const auto nodes = to_count(fields_[at + 1]);
      const std::uint64_t left = to_count(fields_[at + 2]).value_or(0);
      if (!nodes || left > *nodes)
        fail_at(file_.line(),
                "expected the number of vertices, and perhaps of those on the first side");
      require_size(*nodes, 0);
      raw_.nodes = *nodes;
      left_ = left < *nodes ? left : 0;
      raw_.number_nodes(raw_.nodes, 1);
      section_ = Section::vertices;
    } else if (raw_.nodes != 0 && one_of(name, "arcs edges arcslist edgeslist matrix")) {
      section_ = name == "matrix"         ? Section::matrix
                 : name.ends_with("list") ? Section::lists
                                          : Section::pairs;
      directed_ = !name.starts_with("edges");
      matrices_ += section_ == Section::matrix;
      cell_ = 0;
    } else {
      fail_at(file_.line(), "expected *Vertices and then *Arcs, *Edges or *Matrix, found {}",
              shown(fields_[0]));
    }
  }

  std::uint32_t vertex(std::string_view field) const {
    const std::uint64_t number = to_count(field).value_or(0);
    if (number == 0 || number > raw_.nodes) {
      fail_at(file_.line(), "expected a vertex from 1 to {}, found {}", raw_.nodes, shown(field));
    }
    return number - 1;
  }

  // Pajek has no escapes: a label ends at a quote before a blank, and may hold character
  // references.
  void read_vertex(std::string_view line) {
    const std::string_view number = line.substr(0, line.find_first_of(" \t"));
    std::string_view label = trim(line.substr(number.size()));
    if (label.starts_with('"')) {
      std::size_t end = 0;
      do {
        end = label.find('"', end + 1);
        if (end == npos) fail_at(file_.line(), "a quote is never closed");
      } while (end + 1 < label.size() && !is_blank(label[end + 1]));
      label = label.substr(1, end - 1);
    } else {
      label = label.substr(0, label.find_first_of(" \t"));
    }
    std::string& stored = raw_.labels[vertex(number)];
    if (!label.empty()) stored = without_entities(label);
    check_label(file_.line(), stored);
  }

  void add(Edge edge, double weight) {
    raw_.add(edge, weight);
    undirected_.push_back(!directed_);
  }

  void read_edges() {
    lists_ = true;
    const std::size_t at = fields_[0].ends_with(':') ? 1 : 0;  // The number of a relation.
    const std::uint32_t source = vertex(fields_[at]);
    if (section_ == Section::pairs) {
      add({source, vertex(fields_[at + 1])}, to_number(fields_[at + 2]).value_or(no_weight));
      return;
    }
    for (std::size_t i = at + 1; i < fields_.size(); ++i)
      add({source, vertex(fields_[i])}, no_weight);
  }

  void read_cells() {
    const std::uint32_t columns = raw_.nodes - left_;
    for (std::size_t i = 0; i < fields_.size(); ++i, ++cell_) {
      if (cell_ == cells()) fail_at(file_.line(), "the matrix has more than its {} values", cell_);
      const double value = number_at(file_.line(), fields_[i]);
      if (value == 0) continue;
      add({static_cast<std::uint32_t>(cell_ / columns),
           static_cast<std::uint32_t>(left_ + cell_ % columns)},
          0);
      raw_.weights.back() = value;
    }
  }

  InputFile& file_;
  Fields fields_;
  Raw raw_;
  Section section_ = Section::none;
  std::uint32_t left_ = 0;
  std::uint64_t cell_ = 0;
  std::uint64_t matrices_ = 0;
  bool lists_ = false;
  bool directed_ = false;
  std::vector<bool> undirected_;  // For each edge.
};

}  // namespace

Raw read_pajek(InputFile& file, const ReadOptions& options) { return Pajek(file).read(options); }

}  // namespace nullnet::io
