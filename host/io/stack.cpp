#include "host/io/stack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/io/limits.hpp"
#include "host/io/text.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

Index index_at(std::size_t axis, std::uint64_t layer, std::uint64_t row, std::uint64_t column) {
  return axis == 0 ? Index{layer, row, column} : Index{row, column, layer};
}

std::size_t axis_of(Index shape, const std::function<double(Index)>& value, std::size_t usual) {
  const auto suits = [&](std::size_t axis) {
    if (shape[1] != shape[2 - axis]) return false;
    if (shape[0] != shape[2]) return true;
    for (std::uint64_t layer = 0; layer < shape[1]; ++layer) {
      for (std::uint64_t u = 0; u < shape[1]; ++u) {
        for (std::uint64_t v = 0; v < u; ++v) {
          const double there = value(index_at(axis, layer, u, v));
          const double back = value(index_at(axis, layer, v, u));
          if (std::abs(there - back) > 1e-6 * std::abs(there)) return false;
        }
      }
    }
    return true;
  };
  return !suits(usual) && suits(2 - usual) ? 2 - usual : usual;
}

}  // namespace

Stack stack_of(Raw raw) {
  return {1, [raw = std::move(raw)](std::size_t) mutable { return std::move(raw); }};
}

Stack stack_of(Index shape, const std::function<double(Index)>& value, std::size_t usual,
               const std::string& format, const ReadOptions& options) {
  const std::size_t axis = shape[usual] == 1 ? usual : axis_of(shape, value, usual);
  const std::uint64_t rows = shape[axis == 0 ? 1 : 0];
  const std::uint64_t columns = shape[axis == 0 ? 2 : 1];
  require_size(std::max(rows, columns), 0);
  const auto matrix = [=](std::size_t layer) {
    Raw raw;
    raw.reading.format = format;
    if (shape[axis] > 1) {
      raw.note(fmt::format("The {} array is a stack of {} matrices, along its {} axis.",
                           fmt::join(shape, " by "), shape[axis], axis == 0 ? "first" : "last"));
    }
    for (std::uint32_t row = 0; row < rows; ++row) {
      for (std::uint32_t column = 0; column < columns; ++column) {
        const double cell = value(index_at(axis, layer, row, column));
        if (cell != 0) raw.add_cell({row, column}, cell);
      }
    }
    cells_to_edges(raw, rows, columns, options);
    return raw;
  };
  return {shape[axis], matrix};
}

Stack choose_layer(Stack stack, std::string_view number) {
  if (number.empty()) return stack;
  const std::uint64_t layer = to_count(number).value_or(0);
  if (layer == 0 || layer > stack.size) {
    fail("{} picks no network; they are numbered from 1 to {}", shown(number), stack.size);
  }
  return stack_of(stack.layer(layer - 1));
}

}  // namespace nullnet::io
