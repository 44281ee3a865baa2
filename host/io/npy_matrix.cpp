// A NumPy array: a matrix, a stack of matrices, or a row for each edge.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>

#include "host/io/formats.hpp"
#include "host/io/label_index.hpp"
#include "host/io/limits.hpp"
#include "host/io/npy.hpp"
#include "host/io/stack.hpp"

namespace nullnet::io {
namespace {

struct Cell {
  double value;
  std::optional<std::uint64_t>
      id;  // If it is a whole number from 0; a double would merge large ones.
};

class Array {
 public:
  explicit Array(InputFile& file) : bytes_(file.rest(2)), header_(parse_npy_header(bytes_)) {
    if (header_.shape.size() != 2 && !stacked()) {
      fail("the array has {}; a network needs 2, and a stack of them 3",
           counted(header_.shape.size(), "dimension"));
    }
    rows = header_.shape[0];
    columns = header_.shape[1];
    depth = stacked() ? header_.shape[2] : 1;
    const std::string& type = header_.type;
    if (type.size() != 3 || !one_of(type.substr(1), "b1 i1 i2 i4 i8 u1 u2 u4 u8 f4 f8")) {
      fail("arrays of type {} are not read; save it as integers, float32 or float64", shown(type));
    }
    item_ = type[2] - '0';
    if (rows == 0 || columns == 0 || depth == 0) fail("the array is empty");
    if ((bytes_.size() - header_.size) / item_ / rows / depth < columns) {
      fail("the file is cut short: it does not hold the {} values of its header",
           fmt::join(header_.shape, " by "));
    }
  }

  bool stacked() const { return header_.shape.size() == 3; }

  Cell operator()(std::uint64_t row, std::uint64_t column, std::uint64_t third = 0) const {
    static_assert(std::endian::native == std::endian::little);
    const std::uint64_t at = header_.fortran_order ? (third * columns + column) * rows + row
                                                   : (row * columns + column) * depth + third;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes_[header_.size + at * item_], item_);
    const unsigned spare = 64 - 8 * item_;
    if (header_.type[0] == '>') bits = __builtin_bswap64(bits) >> spare;
    if (header_.type[1] == 'i') {
      const std::int64_t value = static_cast<std::int64_t>(bits << spare) >> spare;
      return {static_cast<double>(value), value < 0 ? std::nullopt : std::optional(bits)};
    }
    if (header_.type[1] != 'f') return {static_cast<double>(bits), bits};
    const double value = item_ == 8 ? std::bit_cast<double>(bits)
                                    : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (!(value >= 0 && value < 0x1p64 && value == std::floor(value))) return {value, std::nullopt};
    return {value, static_cast<std::uint64_t>(value)};
  }

  std::uint64_t rows;
  std::uint64_t columns;
  std::uint64_t depth;

 private:
  std::string bytes_;
  NpyHeader header_;
  unsigned item_;
};

// An array of two rows, as PyTorch Geometric has it, holds an edge in each column.
struct EdgeView {
  const Array& array;
  bool turned = array.rows == 2 && array.columns > 3;
  std::uint64_t edges = turned ? array.columns : array.rows;
  std::uint64_t fields = turned ? array.rows : array.columns;

  Cell operator()(std::uint64_t edge, std::uint64_t field) const {
    return turned ? array(field, edge) : array(edge, field);
  }

  bool plausible() const {
    if (fields != 2 && fields != 3) return false;
    bool binary = true;
    for (std::uint64_t e = 0; e < edges; ++e) {
      if (!(*this)(e, 0).id || !(*this)(e, 1).id) return false;
      binary = binary && (*this)(e, 0).value <= 1 && (*this)(e, 1).value <= 1;
    }
    return !binary;
  }
};

void read_edges(const EdgeView& view, Raw& raw) {
  if (view.fields != 2 && view.fields != 3) fail("an array of edges has 2 or 3 columns");
  EdgeCollector collector(raw);
  for (std::uint64_t e = 0; e < view.edges; ++e) {
    const auto id = [&](std::uint64_t field) {
      const auto number = view(e, field).id;
      if (!number) fail("edge {} of the array has an id that is not a whole number from 0", e);
      return std::to_string(*number);
    };
    collector.add(0, id(0), id(1), view.fields == 3 ? view(e, 2).value : no_weight);
  }
  raw.sides_share_ids = collector.finish();
}

Raw read_flat(const Array& array, const ReadOptions& options) {
  const EdgeView view{array};
  Raw raw;
  bool edges = options.format == "edges";
  if (!edges && options.format != "matrix" && array.rows != array.columns && view.plausible()) {
    if (array.columns != 2)
      fail_as_ambiguous(fmt::format("this {} by {} array", array.rows, array.columns));
    edges = true;
  }
  raw.reading.format = edges ? "NumPy edge list" : "NumPy matrix";
  if (edges) {
    read_edges(view, raw);
    return raw;
  }
  require_size(std::max(array.rows, array.columns), 0);
  for (std::uint32_t row = 0; row < array.rows; ++row) {
    for (std::uint32_t column = 0; column < array.columns; ++column) {
      const double value = array(row, column).value;
      if (value != 0) raw.add_cell({row, column}, value);
    }
  }
  cells_to_edges(raw, array.rows, array.columns, options);
  return raw;
}

}  // namespace

Stack read_npy(InputFile& file, const ReadOptions& options) {
  const auto array = std::make_shared<const Array>(file);
  if (!array->stacked()) return choose_layer(stack_of(read_flat(*array, options)), options.network);
  if (options.format == "edges") fail("an array of edges has 2 dimensions, not 3");
  const auto value = [array](Index at) { return (*array)(at[0], at[1], at[2]).value; };
  const Index shape{array->rows, array->columns, array->depth};
  return choose_layer(stack_of(shape, value, 0, "NumPy matrix", options), options.network);
}

}  // namespace nullnet::io
