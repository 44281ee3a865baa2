// Reads a table of nodes. The network's labels show which column holds them and where the data
// starts, so little has to be guessed.
#include "host/io/node_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <unordered_map>
#include <unordered_set>

#include "host/io/csv.hpp"
#include "host/io/delimited.hpp"
#include "host/io/limits.hpp"
#include "host/io/text.hpp"

namespace nullnet::io {
namespace {

using std::ranges::any_of;

class NodeTable {
 public:
  NodeTable(const Network& network, const std::string& path)
      : names_(distinct_names(network)), stem_(std::filesystem::path(path).stem().string()) {
    for (std::uint32_t v = 0; v < names_.size(); ++v) nodes_.emplace(names_[v], v);
    InputFile file(path);
    DelimitedText table(file, {});
    std::size_t whole_lines = 0;
    while (table.next()) {
      if (rows_.size() == rows_.capacity())
        require_memory(2 * rows_.size() * table.fields().size() * sizeof(std::string));
      Row& row = rows_.emplace_back(row_of(table.line(), table.fields()));
      for (std::string& cell : row.cells) cell = original_text(cell);
      whole_lines += table.delimiter == ' ' && row.used() > 1 && nodes_.contains(joined(row));
    }
    // A bare list of labels with spaces in them.
    if (whole_lines != 0)
      std::ranges::transform(rows_, rows_.begin(), [](const Row& row) {
        return Row{row.line, 1, {joined(row)}};
      });
    width_ = most_common(rows_, &Row::size);
  }

  void add_to(Network& network, bool in_order) {
    const std::size_t matched = find_labels();
    const bool listed = rows_.size() == names_.size() || rows_.size() == names_.size() + 1;
    if (in_order && listed && 2 * matched < names_.size()) {
      label_ = npos;
    } else if (matched == 0) {
      fail("no column has the network's labels, such as {}; the first rows are {}",
           shown(names_[0]), shown(Rows(rows_)));
    }
    const Rows body = Rows(rows_).subspan(find_header());
    std::vector<const Row*> row_of_node(names_.size());
    std::vector<std::string> strangers;
    for (const Row& row : body) {
      const auto node = nodes_.find(row[label_]);
      if (label_ != npos && node == nodes_.end()) {
        strangers.push_back(shown(row[label_]));
        continue;
      }
      if (row.used() > std::max(width_, header_.size())) {
        fail_at(row.line,
                "{} fields, where other lines have {}; put text with spaces or delimiters in "
                "double quotes",
                row.used(), width_);
      }
      const Row*& known = row_of_node[label_ == npos ? &row - body.data() : node->second];
      if (known != nullptr && known->cells != row.cells) {
        fail_at(row.line, "node {} has other values on line {}", shown(row[label_]), known->line);
      }
      known = &row;
    }
    describe(network, add_columns(network, row_of_node), row_of_node, strangers);
  }

 private:
  static std::string joined(const Row& row) { return fmt::format("{}", fmt::join(row.cells, " ")); }

  // The cell above a column in the first row, which R starts one column late.
  std::string_view top(std::size_t column) const {
    const std::size_t shift = rows_[0].size + 1 == width_ ? 1 : 0;
    return column < shift ? "" : rows_[0][column - shift];
  }

  // The column with the most labels; one that is called so needs only half as many. Gives how many.
  std::size_t find_labels() {
    std::size_t best = 0;
    std::size_t best_score = 0;
    std::size_t rival = npos;
    for (std::size_t c = 0; c < std::min<std::size_t>(width_, 200); ++c) {
      std::unordered_set<std::string_view> found;
      for (const Row& row : rows_) {
        if (nodes_.contains(row[c])) found.insert(row[c]);
      }
      const std::size_t score =
          found.size() * (one_of(folded(top(c)), "id node vertex name label") ? 2 : 1);
      if (score == best_score && score != 0) rival = c;
      if (score > best_score) label_ = c, best = found.size(), best_score = score, rival = npos;
    }
    // An unnamed index may hold the labels, or just count the rows.
    if (rival != npos && top(label_).empty() &&
        any_of(Rows(rows_).subspan(1), [&](const Row& row) { return row[label_] != row[rival]; })) {
      fail("columns {} and {} could both hold the labels; head the right one with 'node'",
           label_ + 1, rival + 1);
    }
    return best;
  }

  // Gives the first row of data. The header is the last row of words, all new, above the first
  // node.
  std::size_t find_header() {
    std::size_t first = rows_.size() - std::min(rows_.size(), names_.size());
    if (label_ != npos) {
      first = std::ranges::find_if(rows_,
                                   [&](const Row& row) { return nodes_.contains(row[label_]); }) -
              rows_.begin();
    }
    const Rows body = Rows(rows_).subspan(first);
    for (std::size_t i = 0; i < std::min<std::size_t>(first, 20); ++i) {
      const Row& row = rows_[i];
      const std::size_t shift = width_ - row.size;
      if (row.size > width_ || shift > 1 || (row.used() + shift < width_ && row.used() < 2))
        continue;
      bool is_new = true;
      for (std::size_t c = 0; c < row.used(); ++c) {
        is_new = is_new && !to_number(row[c]) &&
                 (row[c].empty() ||
                  !any_of(body, [&](const Row& below) { return below[c + shift] == row[c]; }));
      }
      if (!is_new || (shift == 1 && i + 1 < first && rows_[i + 1].size == width_)) continue;
      if (width_ == 1 && label_ != npos) break;  // It may as well be a label that does not match.
      header_.assign(shift, "");
      header_.insert(header_.end(), row.cells.begin(), row.cells.end());
      return i + 1;
    }
    return label_ == npos ? first : 0;
  }

  // Columns without a name are called after the file.
  std::vector<std::string> add_columns(Network& network,
                                       const std::vector<const Row*>& row_of_node) const {
    const std::size_t columns = std::max(width_, header_.size());
    const bool set = columns == 1 && label_ == 0;
    std::vector<std::string> added;
    for (std::size_t c = 0; c < columns; ++c) {
      Attribute attribute{c < header_.size() ? header_[c] : "", {}};
      if (!set && (c == label_ || (attribute.name.empty() && !header_.empty()))) continue;
      if (attribute.name.empty()) {
        attribute.name =
            columns <= 1U + (label_ != npos) ? stem_ : fmt::format("{}.{}", stem_, c + 1);
      }
      for (const Row* row : row_of_node) {
        attribute.values.emplace_back(set              ? (row != nullptr ? "1" : "0")
                                      : row != nullptr ? (*row)[c]
                                                       : "");
      }
      if (std::ranges::all_of(attribute.values, &std::string::empty)) continue;
      if (std::ranges::count(added, shown(attribute.name)) != 0)
        fail("two columns are called {}", shown(attribute.name));
      added.push_back(shown(attribute.name));
      add_attribute(network, std::move(attribute));
    }
    if (added.empty()) fail("the table has labels, but no values for them");
    return added;
  }

  void describe(Network& network, const std::vector<std::string>& added,
                const std::vector<const Row*>& row_of_node,
                const std::vector<std::string>& strangers) const {
    const auto some = [](std::span<const std::string> items, std::size_t most) {
      return fmt::format("{}{}", fmt::join(items.first(std::min(items.size(), most)), ", "),
                         items.size() > most ? ", ..." : "");
    };
    std::string note = fmt::format(
        "The table {} gives {} for {} of {}{}.", shown(stem_), some(added, 10),
        names_.size() - std::ranges::count(row_of_node, nullptr), counted(names_.size(), "node"),
        label_ == npos ? ", in the order of its rows" : "");
    if (!strangers.empty()) {
      note += fmt::format(" Found no node for {}: {}.", counted(strangers.size(), "label"),
                          some(strangers, 5));
    }
    network.reading.notes.push_back(std::move(note));
  }

  std::vector<std::string> names_;
  std::unordered_map<std::string_view, std::uint32_t> nodes_;
  std::string stem_;
  std::vector<Row> rows_;
  std::vector<std::string> header_;
  std::size_t width_ = 0;
  std::size_t label_ = 0;  // npos if the rows are in the nodes' order.
};

}  // namespace

void add_node_table(Network& network, const std::string& path, bool in_order) {
  naming_file(path, [&] { NodeTable(network, path).add_to(network, in_order); });
}

}  // namespace nullnet::io
