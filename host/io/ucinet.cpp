// UCINET's DL: keywords and labels, and after "data:" matrices, edge lists or node lists.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "host/io/formats.hpp"
#include "host/io/label_index.hpp"
#include "host/io/limits.hpp"

namespace nullnet::io {
namespace {

using Words = std::vector<std::string>;

// Words are in quotes, or parted by any of `gaps`.
Words words_of(std::uint64_t line, std::string_view text, std::string_view gaps) {
  Words words;
  for (std::size_t at = 0; (at = text.find_first_not_of(gaps, at)) != npos;) {
    const bool quoted = text[at] == '"';
    const std::size_t end = quoted ? text.find('"', ++at) : text.find_first_of(gaps, at);
    if (quoted && end == npos) fail_at(line, "a quote is never closed");
    check_label(line, words.emplace_back(text.substr(at, end - at)));
    at = end + quoted;
  }
  return words;
}

// The rows' nodes or the columns'.
struct Axis {
  std::uint64_t size = 0;
  LabelIndex labels;
};

class Ucinet {
 public:
  explicit Ucinet(InputFile& file) : file_(file) {}

  Raw read(const ReadOptions& options) {
    raw_.reading.format = "UCINET DL";
    read_keywords();
    matrix_names_.resize(matrices_);
    wanted_ = choose_network(matrix_names_, options);
    const bool lists = format_.find("list") != npos;
    lists ? read_lists() : read_matrices();
    for (Axis* axis : {&rows_, &columns_}) {
      const std::uint32_t labelled = axis->labels.size();
      for (std::uint32_t v = 0; v < labelled; ++v) raw_.labels.push_back(axis->labels[v]);
      raw_.number_nodes(axis->size - labelled, labelled + 1);
      if (!two_mode_) break;
    }
    if (two_mode_) raw_.declared = Kind::bipartite;
    if (!lists) {
      if (format_ != "fullmatrix") raw_.declared = Kind::undirected;
      cells_to_edges(raw_, rows_.size, targets().size, options);
      return std::move(raw_);
    }
    raw_.nodes = raw_.labels.size();
    raw_.declared = Kind::directed;
    std::ranges::replace_if(
        raw_.weights, [](double weight) { return std::isnan(weight); }, 1);
    if (two_mode_) {
      raw_.split_at(rows_.size);
      for (Edge& edge : raw_.edges) edge.target += rows_.size;
    }
    return std::move(raw_);
  }

 private:
  Axis& targets() { return two_mode_ ? columns_ : rows_; }

  void read_keywords() {
    Words labels[3];  // Of rows, columns and matrices.
    Words* list = nullptr;
    std::size_t axis = 0;
    for (std::string_view line; file_.next(line);) {
      const std::size_t colon = line.find(':');
      const Words words = words_of(file_.line(), line.substr(0, colon), " \t,=");
      const bool keywords =
          !words.empty() &&
          (colon != npos || line.find('=') != npos || folded(words.back()) == "embedded") &&
          one_of(folded(words[0]),
                 "data labels row col column matrix level format n nr nc nm diagonal");
      if (list != nullptr && !keywords) {
        std::ranges::move(words_of(file_.line(), line, " \t,"), std::back_inserter(*list));
        continue;
      }
      list = nullptr;
      for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string key = folded(words[i]);
        const std::string value = i + 1 < words.size() ? folded(words[i + 1]) : "";
        if (one_of(key, "row col column matrix level")) {
          axis = key == "row" ? 3 : key.starts_with("col") ? 1 : 2;
        } else if (key == "labels" && value == "embedded") {
          embedded_[0] |= axis != 1;
          embedded_[1] |= axis != 3;
          axis = 0, ++i;
        } else if (key == "labels") {
          list = &labels[std::exchange(axis, 0) % 3];
        } else if (key == "data") {
          if (colon != npos) pending_ = words_of(file_.line(), line.substr(colon + 1), " \t,");
          return settle(labels);
        } else if (key != "dl") {
          set(key, value);
          ++i;
        }
      }
      if (list != nullptr && colon != npos)
        *list = words_of(file_.line(), line.substr(colon + 1), " \t,");
    }
    fail("there is no line data: in this DL file");
  }

  void set(const std::string& key, const std::string& value) {
    const std::optional<std::uint64_t> count = to_count(value);
    if (key == "format") {
      constexpr std::string_view known =
          "fullmatrix upperhalf lowerhalf edgelist1 edgelist2 nodelist1 nodelist2";
      constexpr std::pair<std::string_view, std::string_view> short_names[] = {
          {"fm", "fullmatrix"}, {"uh", "upperhalf"},       {"lh", "lowerhalf"},
          {"el1", "edgelist1"}, {"el2", "edgelist2"},      {"nl1", "nodelist1"},
          {"nl2", "nodelist2"}, {"edgelist", "edgelist1"}, {"nodelist", "nodelist1"}};
      format_ = value;
      for (const auto& [name, full] : short_names) format_ = value == name ? full : format_;
      if (!one_of(format_, known))
        fail_at(file_.line(), "the DL format {} is not read; these are: {}", shown(value), known);
    } else if (key == "diagonal") {
      diagonal_ = value != "absent";
    } else if (!count || !one_of(key, "n nr nc nm") || *count == 0) {
      fail_at(file_.line(), "expected a keyword of DL and its value, found {}",
              shown(key + " " + value));
    } else {
      require_size(*count, 0);
      if (key == "nm") matrices_ = *count;
      if (key == "n" || key == "nr") rows_.size = *count;
      if (key == "n" || key == "nc") columns_.size = *count;
    }
  }

  void settle(const Words (&labels)[3]) {
    if (rows_.size == 0 || columns_.size == 0) fail("a DL file needs N, or NR and NC");
    two_mode_ = format_.ends_with('2') || rows_.size != columns_.size ||
                (!labels[0].empty() && !labels[1].empty() && labels[0] != labels[1]);
    if (two_mode_ && format_.ends_with("half")) fail("half of a matrix must be square");
    for (const std::string& label : labels[0]) node(rows_, label, true);
    for (const std::string& label : labels[1]) node(targets(), label, true);
    if (rows_.labels.size() < labels[0].size() || targets().labels.size() < labels[1].size())
      fail("two nodes have the same label");
    matrix_names_ = labels[2];
  }

  std::uint32_t node(Axis& axis, const std::string& word, bool label) const {
    if (!label) return node_at(file_.line(), word, axis.size);
    const std::uint32_t v = axis.labels.add(word).first;
    if (v >= axis.size)
      fail_at(file_.line(), "{} is a label more than the {} that the file declares", shown(word),
              axis.size);
    return v;
  }

  // Makes sure that there is a line's worth of words to take.
  bool more() {
    for (std::string_view line; taken_ == pending_.size(); taken_ = 0) {
      if (!file_.next(line)) return false;
      pending_ = words_of(file_.line(), line, " \t,");
    }
    return true;
  }

  const std::string& take() {
    if (!more()) fail_at(file_.line(), "the file ends before the matrix does");
    return pending_[taken_++];
  }

  void read_lists() {
    for (std::size_t matrix = 0; more(); taken_ = pending_.size()) {
      if (one_of(pending_[0], "! |")) {
        if (++matrix == matrices_ && (++taken_, more()))
          fail_at(file_.line(), "more lists than the {} that NM declares", matrices_);
        continue;
      }
      const bool pairs = format_.starts_with("edge");
      const std::uint32_t u = node(rows_, pending_[0], embedded_[0]);
      for (std::size_t i = 1; i < std::min(pending_.size(), pairs ? 2 : npos); ++i) {
        const std::uint32_t v =
            node(targets(), pending_[i], embedded_[1] || (embedded_[0] && !two_mode_));
        const bool weighted = pairs && pending_.size() > 2;
        if (matrix == wanted_)
          raw_.add({u, v}, weighted ? number_at(file_.line(), pending_[2]) : no_weight);
      }
    }
  }

  void read_matrices() {
    for (std::size_t matrix = 0; matrix < matrices_; ++matrix) {
      std::vector<std::uint32_t> places;
      for (std::uint32_t c = 0; c < columns_.size; ++c)
        places.push_back(embedded_[1] ? node(targets(), take(), true) : c);
      for (std::uint32_t r = 0; r < rows_.size; ++r) {
        const std::uint32_t u = embedded_[0] ? node(rows_, take(), true) : r;
        const std::uint32_t end = format_ == "lowerhalf" ? r + 1 : columns_.size;
        for (std::uint32_t c = format_ == "upperhalf" ? r : 0; c < end; ++c) {
          if (c == r && !diagonal_) continue;
          const std::string& word = take();
          const double value = number_at(file_.line(), word);
          if (value != 0 && matrix == wanted_) raw_.add_cell({u, places[c]}, value);
        }
      }
    }
    if (more()) fail_at(file_.line(), "more values than the file declares");
  }

  InputFile& file_;
  Raw raw_;
  Axis rows_;
  Axis columns_;
  std::string format_ = "fullmatrix";
  bool two_mode_ = false;
  bool diagonal_ = true;
  bool embedded_[2] = {};  // Whether the data has the labels of rows, and of columns.
  std::size_t matrices_ = 1;
  std::size_t wanted_ = 0;
  Words matrix_names_;
  Words pending_;
  std::size_t taken_ = 0;
};

}  // namespace

Raw read_ucinet(InputFile& file, const ReadOptions& options) { return Ucinet(file).read(options); }

}  // namespace nullnet::io
