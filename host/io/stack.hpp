// The networks of one file. Most files hold one; an array of three dimensions holds a stack.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "host/io/input_file.hpp"
#include "host/io/raw.hpp"

namespace nullnet::io {

/// Layers are made one at a time, since a Raw is larger than the array's part that it comes from.
/// Each may be asked for once.
struct Stack {
  std::size_t size = 1;
  std::function<Raw(std::size_t layer)> layer;
  std::string variable{};  ///< If the file has others, its name.
};

Stack stack_of(Raw raw);

using Index = std::array<std::uint64_t, 3>;

/// Cuts an array of three dimensions into matrices: along the first or the last axis, whichever
/// leaves them square or, in a cube, symmetric. If that does not decide, along the `usual` one.
Stack stack_of(Index shape, const std::function<double(Index)>& value, std::size_t usual,
               const std::string& format, const ReadOptions& options);

/// The layer with this number from 1, or the whole stack if `number` is empty.
Stack choose_layer(Stack stack, std::string_view number);

Stack read_npy(InputFile& file, const ReadOptions& options);
Stack read_mat(const std::string& path, const ReadOptions& options);

/// Gives `take` each network of a file, once for each of `densities` or, without any, once as the
/// options say. `layer` counts from 1, and is 0 if the file holds no stack.
void read_networks(
    const std::string& path, const ReadOptions& options, const std::vector<double>& densities,
    const std::function<void(std::size_t layer, std::optional<double> density, Network)>& take);

}  // namespace nullnet::io
