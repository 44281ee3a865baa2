// Matrix Market, in coordinate and array form. Network Repository's files bend the standard, with
// a banner of one % or a size line that is a comment, and are read all the same.
#include <algorithm>

#include "host/io/entities.hpp"
#include "host/io/formats.hpp"
#include "host/io/limits.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

struct Size {
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  std::uint64_t entries = 0;
};

class MatrixMarket {
 public:
  explicit MatrixMarket(InputFile& file) : file_(file) {}

  Raw read(const ReadOptions& options) {
    raw_.reading.format = "Matrix Market";
    bool more = next(true);
    if (!banner_)
      fail("there is no %%MatrixMarket banner on top; for a plain list of edges, give {}",
           option("input-format", "edges"));
    // A size line has three counts, and so may an entry; but then it lies within the sizes.
    const auto stated = more ? size_in(fields_) : std::nullopt;
    if (commented_ && !dense_ &&
        (!stated ||
         (!pattern_ && stated->rows <= commented_->rows && stated->columns <= commented_->columns &&
          stated->entries != commented_->entries))) {
      size_ = *commented_;
    } else if (stated) {
      size_ = *stated;
      more = next();
    } else {
      fail_at(file_.line(), "expected the numbers of rows{}",
              dense_ ? " and columns" : ", columns and entries");
    }
    require_size(std::max(size_.rows, size_.columns), dense_ ? 0 : size_.entries);
    if (half_ && size_.rows != size_.columns) fail("a symmetric matrix must be square");
    if (dense_)
      size_.entries = half_ ? size_.rows * (skew_ ? size_.rows - 1 : size_.rows + 1) / 2
                            : size_.rows * size_.columns;

    std::uint64_t entries = 0;
    for (Edge cell{skew_, 0}; more; more = next()) {
      if (++entries > size_.entries) {
        fail_at(file_.line(), "more entries than the {} that the file declares", size_.entries);
      }
      dense_ ? read_value(cell) : read_entry();
    }
    if (entries < size_.entries) {
      fail("the file is cut short: it has {} of the {} entries that it declares", entries,
           size_.entries);
    }

    if (half_) raw_.declared = skew_ ? Kind::directed : Kind::undirected;
    if (!half_ && raw_.declared == Kind::undirected) raw_.declared.reset();
    const bool sided = size_.rows != size_.columns || raw_.declared == Kind::bipartite ||
                       options.kind == Kind::bipartite;
    if (raw_.labels.size() != size_.rows + (sided ? size_.columns : 0)) {
      raw_.labels.clear();
      raw_.number_nodes(size_.rows, 1);
      if (sided) raw_.number_nodes(size_.columns, 1);
      raw_.distinct_labels = !sided;
    }
    cells_to_edges(raw_, size_.rows, size_.columns, options);
    return std::move(raw_);
  }

 private:
  std::optional<Size> size_in(const Fields& fields) const {
    const auto rows = to_count(fields[0]);
    const auto columns = to_count(fields[1]);
    const auto entries = dense_ ? 0 : to_count(fields[2]);
    if (fields.size() != (dense_ ? 2 : 3) || !rows || !columns || !entries) return std::nullopt;
    return Size{*rows, *columns, *entries};
  }

  void read_comment(std::string_view line) {
    fields_.split(line.substr(std::min(line.find_first_not_of('%'), line.size())), ' ');
    if (!banner_ && folded(fields_[0]) == "matrixmarket") {
      banner_ = true;
      const std::string field = folded(fields_[3]);
      const std::string symmetry = folded(fields_[4]);
      if (!one_of(folded(fields_[2]), "coordinate array") ||
          !one_of(field, "pattern integer unsignedinteger real double") ||
          !one_of(symmetry, "general symmetric skewsymmetric hermitian")) {
        fail_at(file_.line(),
                "expected a coordinate or array matrix of pattern, integer or real values, and its "
                "symmetry");
      }
      dense_ = folded(fields_[2]) == "array";
      pattern_ = field == "pattern";
      half_ = symmetry != "general";
      skew_ = symmetry == "skewsymmetric";
    } else if (fields_[0] == "label" && to_count(fields_[1]) == raw_.labels.size() + 1) {
      check_label(file_.line(), raw_.labels.emplace_back(without_entities(fields_[2])));
    } else if (const auto size = size_in(fields_)) {
      commented_ = size;
    } else if (!raw_.declared) {
      raw_.declared = kind_in_comment(line);
    }
  }

  bool next(bool in_header = false) {
    for (std::string_view line; file_.next(line);) {
      line = trim(line);
      if (line.starts_with('%')) {
        if (in_header) read_comment(line);
      } else if (!line.empty()) {
        if (fields_.split(line, ' ') != Fields::Status::ok)
          fail_at(file_.line(), "expected numbers");
        return true;
      }
    }
    return false;
  }

  void add(Edge cell, double value) {
    if (value == 0) return;
    raw_.add_cell(cell, value);
    if (skew_) raw_.add_cell({cell.target, cell.source}, -value);
  }

  void read_entry() {
    const std::uint64_t row = to_count(fields_[0]).value_or(0);
    const std::uint64_t column = to_count(fields_[1]).value_or(0);
    if (row == 0 || row > size_.rows || column == 0 || column > size_.columns) {
      fail_at(file_.line(),
              "expected a row from 1 to {} and a column from 1 to {}, found {} and {}", size_.rows,
              size_.columns, shown(fields_[0]), shown(fields_[1]));
    }
    add({static_cast<std::uint32_t>(row - 1), static_cast<std::uint32_t>(column - 1)},
        pattern_ && fields_.size() == 2 ? 1 : number_at(file_.line(), fields_[2]));
  }

  // Values go down each column; of a symmetric matrix, from the diagonal down.
  void read_value(Edge& cell) {
    if (fields_.size() != 1) fail_at(file_.line(), "expected one value");
    add(cell, number_at(file_.line(), fields_[0]));
    if (++cell.source < size_.rows) return;
    ++cell.target;
    cell.source = half_ ? cell.target + skew_ : 0;
  }

  InputFile& file_;
  Fields fields_;
  Raw raw_;
  Size size_;
  std::optional<Size> commented_;
  bool banner_ = false;
  bool dense_ = false;
  bool pattern_ = false;
  bool half_ = false;
  bool skew_ = false;
};

}  // namespace

Raw read_mtx(InputFile& file, const ReadOptions& options) {
  return MatrixMarket(file).read(options);
}

}  // namespace nullnet::io
