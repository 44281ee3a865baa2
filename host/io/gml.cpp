// GML: nested lists of keys and values, read as a stream.
#include "host/io/declared.hpp"
#include "host/io/entities.hpp"
#include "host/io/formats.hpp"
#include "host/io/limits.hpp"

namespace nullnet::io {
namespace {

class Gml {
 public:
  explicit Gml(InputFile& file) : file_(file) {}

  Raw read(const ReadOptions& options) {
    list(0, [&](const std::string& key) {
      if (key != "graph" || token_ != Token::open) return false;
      read_graph();
      return true;
    });
    if (graphs_.empty()) fail("there is no graph [ ... ] in this GML file");
    auto& [graph, directed] = graphs_[choose_network(names_, options)];
    Raw raw = std::move(graph).finish(directed, options);
    raw.reading.format = "GML";
    return raw;
  }

 private:
  enum class Token : std::uint8_t { word, string, open, close, end };

  void advance() {
    for (rest_ = trim(rest_); rest_.empty() || rest_[0] == '#'; rest_ = trim(rest_)) {
      if (!file_.next(rest_)) {
        rest_ = {};
        token_ = Token::end;
        return;
      }
    }
    std::size_t size = 1;
    if (rest_[0] == '[' || rest_[0] == ']') {
      token_ = rest_[0] == '[' ? Token::open : Token::close;
      text_ = rest_[0];
    } else if (rest_[0] != '"') {
      token_ = Token::word;
      while (size < rest_.size() && !is_blank(rest_[size]) && rest_[size] != '[' &&
             rest_[size] != ']' && rest_[size] != '"')
        ++size;
      text_ = rest_.substr(0, size);
    } else {
      token_ = Token::string;
      const std::uint64_t start = file_.line();
      rest_.remove_prefix(1);
      for (text_.clear(); (size = rest_.find('"')) == npos;) {
        text_.append(rest_).append("\n");
        if (text_.size() > max_line_bytes || !file_.next(rest_))
          fail_at(start, "a quote is never closed");
      }
      text_ = without_entities(text_.append(rest_.substr(0, size++)));
    }
    rest_.remove_prefix(size);
  }

  // Calls `visit` with each key, at the first token of its value. It tells whether it read a
  // list that starts there; if not, the list is skipped.
  template <class Visit>
  void list(unsigned depth, Visit visit) {
    const std::uint64_t start = file_.line();
    if (depth > max_nesting)
      fail_at(start, "lists are nested deeper than the limit of {}", max_nesting);
    for (advance(); token_ != (depth == 0 ? Token::end : Token::close); advance()) {
      if (token_ == Token::end) fail_at(start, "the file ends before this [ is closed");
      if (token_ != Token::word) fail_at(file_.line(), "expected a key, found {}", shown(text_));
      key_ = text_;
      const std::string key = text_.starts_with('_') ? text_ : folded(text_);
      advance();
      if (token_ == Token::end || token_ == Token::close) {
        fail_at(file_.line(), "the key {} has no value", shown(key));
      }
      if (!visit(key) && token_ == Token::open) skip(depth + 1);
    }
  }

  void skip(unsigned depth) {
    list(depth, [](const std::string&) { return false; });
  }

  // Nothing for any other word: some programs keep their own data under the key "directed".
  std::optional<bool> flag() const {
    if (const auto number = to_cell(text_)) return *number != 0;
    const std::string word = folded(text_);
    if (one_of(word, "y yes t directed")) return true;
    return one_of(word, "n no f undirected") ? std::optional(false) : std::nullopt;
  }

  void read_graph() {
    graphs_.emplace_back();
    names_.emplace_back();
    list(1, [&](const std::string& key) {
      if (token_ != Token::open) {
        if (key == "directed") {
          const std::optional<bool> directed = flag();
          if (!directed) fail_at(file_.line(), "expected 0 or 1, found {}", shown(text_));
          graphs_.back().second = *directed;
        }
        if (one_of(key, "label name")) names_.back() = text_;
        return false;
      }
      if (key == "node") read_node();
      if (key == "edge") read_edge();
      return key == "node" || key == "edge";
    });
  }

  void read_node() {
    const std::uint64_t line = file_.line();
    DeclaredNode node;
    list(2, [&](const std::string& key) {
      if (token_ != Token::open) {
        if (key == "id") node.id = text_;
        if (key != "id") node.attributes.emplace_back(key_, text_);
        return false;
      }
      if (key != "graphics") return false;
      list(3, [&](const std::string& inner) {
        if (token_ == Token::word && one_of(inner, "x y z"))
          node.attributes.emplace(node.attributes.begin(), inner, text_);
        return false;
      });
      return true;
    });
    graphs_.back().first.add_node(line, node);
  }

  void read_edge() {
    const std::uint64_t line = file_.line();
    std::string source;
    std::string target;
    std::optional<double> weight;
    std::optional<double> value;
    std::optional<bool> directed;
    list(2, [&](const std::string& key) {
      if (token_ == Token::open) return false;
      if (key == "source") source = text_;
      if (key == "target") target = text_;
      if (key == "weight" && !text_.empty()) weight = number_at(file_.line(), text_);
      if (key == "value") value = to_number(text_);
      if (key == "directed") directed = flag();
      return false;
    });
    DeclaredGraph& graph = graphs_.back().first;
    if (weight || value) graph.name_weights(weight ? "weight" : "value");
    graph.add_edge(line, source, target, weight.value_or(value.value_or(no_weight)), directed);
  }

  InputFile& file_;
  std::string_view rest_;  // Of the line.
  Token token_ = Token::end;
  std::string text_;
  std::string key_;                                     // The last one, as it was written.
  std::vector<std::pair<DeclaredGraph, bool>> graphs_;  // Each with whether it is directed.
  std::vector<std::string> names_;
};

}  // namespace

Raw read_gml(InputFile& file, const ReadOptions& options) { return Gml(file).read(options); }

}  // namespace nullnet::io
