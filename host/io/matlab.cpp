// MATLAB's .mat files, through matio: a dense or sparse matrix, an array of three dimensions, or a
// cell array of matrices.
#include <matio.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <span>

#include "host/io/formats.hpp"
#include "host/io/limits.hpp"
#include "host/io/stack.hpp"

namespace nullnet::io {
namespace {

using Variable = std::shared_ptr<matvar_t>;

// HDF5, which matio uses for version 7.3, may be entered by one thread at a time.
std::recursive_mutex matio_in_use;

// matio reports some failures only to its log, and then returns what it has read so far.
std::string complaint;

void take_note(int level, char* message) {
  if (level <= MATIO_LOG_LEVEL_CRITICAL && complaint.empty()) complaint = message;
}

void require_intact(bool intact) {
  if (intact && complaint.empty()) return;
  fail("the MATLAB file is damaged or cut short{}",
       complaint.empty() ? "" : ": " + shown(complaint));
}

// matio takes the end of the file for the end of a compressed variable. Up to version 7, a header
// of 128 bytes ends in a mark of the byte order, and each variable starts with its type and length.
void check_length(const std::string& path, std::uint64_t size) {
  std::ifstream file(path, std::ios::binary);
  const bool swapped = file.seekg(126).get() == 'M';
  std::uint64_t at = 128;
  for (std::uint32_t tag[2]; file.seekg(at).read(reinterpret_cast<char*>(tag), sizeof tag);) {
    at += sizeof tag + (swapped ? __builtin_bswap32(tag[1]) : tag[1]);
  }
  require_intact(at <= size);
}

Variable owned(matvar_t* variable) {
  return {variable, [](matvar_t* done) {
            const std::lock_guard lock(matio_in_use);
            Mat_VarFree(done);
          }};
}

std::span<const std::size_t> shape_of(const matvar_t& variable) {
  return {variable.dims, variable.dims == nullptr ? 0 : static_cast<std::size_t>(variable.rank)};
}

std::span<matvar_t* const> cells_of(const matvar_t& variable) {
  if (variable.class_type != MAT_C_CELL || variable.data == nullptr) return {};
  return {static_cast<matvar_t* const*>(variable.data), variable.nbytes / sizeof(matvar_t*)};
}

// Numbers in at least two rows and two columns. Text, scalars and vectors are no networks.
bool is_matrix(const matvar_t* variable, std::size_t most_dimensions) {
  if (variable == nullptr) return false;
  const auto shape = shape_of(*variable);
  return variable->class_type >= MAT_C_SPARSE && variable->class_type <= MAT_C_UINT64 &&
         shape.size() >= 2 && shape.size() <= most_dimensions &&
         std::ranges::count(shape, 0U) == 0 &&
         std::ranges::count_if(shape, [](std::size_t side) { return side > 1; }) >= 2;
}

bool holds_networks(const matvar_t& variable) {
  const auto cells = cells_of(variable);
  if (cells.empty()) return is_matrix(&variable, 3);
  return std::ranges::all_of(cells, [](const matvar_t* cell) { return is_matrix(cell, 2); });
}

// What must be unpacked, as far as the variable's header tells.
double values_in(const matvar_t& variable) {
  double values = 0;
  for (const matvar_t* cell : cells_of(variable)) values += values_in(*cell);
  if (variable.class_type == MAT_C_CELL) return values;
  if (variable.isComplex != 0) fail("weights must be real numbers, and these are complex");
  require_size(std::ranges::max(shape_of(variable)), 0);
  if (variable.class_type == MAT_C_SPARSE) return static_cast<double>(variable.dims[1]);
  values = 1;
  for (const std::size_t side : shape_of(variable)) values *= static_cast<double>(side);
  return values;
}

void check_size(const matvar_t& variable, std::uint64_t file_size) {
  const double values = values_in(variable);
  if (values * sizeof(double) > max_unpacked_bytes ||
      values > static_cast<double>(std::max(ratio_from_bytes, max_ratio * file_size))) {
    fail("{} would unpack to {:.3g} values, which is past the limit for a file of this size",
         shown(variable.name), values);
  }
  require_memory(static_cast<std::uint64_t>(values) * sizeof(double));
}

double number_at(const void* data, matio_types type, std::size_t at) {
  const auto as = [&](auto zero) {
    return static_cast<double>(static_cast<const decltype(zero)*>(data)[at]);
  };
  switch (type) {
    case MAT_T_DOUBLE:
      return as(double{});
    case MAT_T_SINGLE:
      return as(float{});
    case MAT_T_INT8:
      return as(std::int8_t{});
    case MAT_T_UINT8:
      return as(std::uint8_t{});
    case MAT_T_INT16:
      return as(std::int16_t{});
    case MAT_T_UINT16:
      return as(std::uint16_t{});
    case MAT_T_INT32:
      return as(std::int32_t{});
    case MAT_T_UINT32:
      return as(std::uint32_t{});
    case MAT_T_INT64:
      return as(std::int64_t{});
    case MAT_T_UINT64:
      return as(std::uint64_t{});
    default:
      fail("the MATLAB file has numbers of an unknown type");
  }
}

// Column c has the entries from jc[c] to jc[c + 1], in the rows that ir gives.
Raw sparse_matrix(const matvar_t& variable, const ReadOptions& options) {
  const auto& matrix = *static_cast<const mat_sparse_t*>(variable.data);
  const std::size_t rows = variable.dims[0];
  const std::size_t columns = variable.dims[1];
  const char* damaged = "the MATLAB file has a damaged sparse matrix";
  if (matrix.jc == nullptr || matrix.njc != columns + 1) fail("{}", damaged);
  Raw raw;
  raw.reading.format = "MATLAB sparse matrix";
  for (std::uint32_t column = 0; column < columns; ++column) {
    if (matrix.jc[column] > matrix.jc[column + 1]) fail("{}", damaged);
    for (std::size_t i = matrix.jc[column]; i < matrix.jc[column + 1]; ++i) {
      if (i >= matrix.nir || i >= matrix.ndata || matrix.ir[i] >= rows) fail("{}", damaged);
      raw.add_cell({matrix.ir[i], column}, number_at(matrix.data, variable.data_type, i));
    }
  }
  cells_to_edges(raw, rows, columns, options);
  return raw;
}

// MATLAB counts nodes from 1.
Raw labelled(Raw raw) {
  const auto left = static_cast<std::uint32_t>(raw.nodes - std::ranges::count(raw.sides, 1));
  raw.number_nodes(left, 1);
  raw.number_nodes(raw.nodes - left, 1);
  return raw;
}

Stack matrices_of(const Variable& variable, const ReadOptions& options) {
  if (const auto cells = cells_of(*variable); !cells.empty()) {
    return {cells.size(), [=](std::size_t cell) {
              return matrices_of(Variable(variable, cells[cell]), options).layer(0);
            }};
  }
  if (variable->data == nullptr) fail("the MATLAB file is damaged: a matrix has no values");
  if (variable->class_type == MAT_C_SPARSE)
    return stack_of(labelled(sparse_matrix(*variable, options)));
  const auto sides = shape_of(*variable);
  const Index shape{sides[0], sides[1], sides.size() == 3 ? sides[2] : 1};
  if (variable->nbytes < shape[0] * shape[1] * shape[2] * Mat_SizeOf(variable->data_type))
    fail("the MATLAB file is damaged: a matrix lacks values");
  const auto value = [=](Index at) {
    return number_at(variable->data, variable->data_type,
                     at[0] + shape[0] * (at[1] + shape[1] * at[2]));
  };
  const Stack stack = stack_of(shape, value, 2, "MATLAB matrix", options);
  return {stack.size, [=](std::size_t layer) { return labelled(stack.layer(layer)); }};
}

}  // namespace

Stack read_mat(const std::string& path, const ReadOptions& options) {
  std::string start(6, ' ');
  if (path == "-" || !std::filesystem::is_regular_file(path) ||
      !std::ifstream(path, std::ios::binary).read(start.data(), 6) || start != "MATLAB") {
    fail("a MATLAB file is read only as MATLAB 5 or later wrote it: not gzipped, and not piped");
  }
  const std::uint64_t size = std::filesystem::file_size(path);
  const std::lock_guard lock(matio_in_use);
  complaint.clear();
  Mat_LogInitFunc("nullnet", take_note);
  const std::unique_ptr<mat_t, int (*)(mat_t*)> file(Mat_Open(path.c_str(), MAT_ACC_RDONLY),
                                                     Mat_Close);
  require_intact(file != nullptr);
  if (Mat_GetVersion(file.get()) == MAT_FT_MAT5) check_length(path, size);

  std::vector<Variable> variables;
  std::vector<std::string> names;
  while (const Variable variable = owned(Mat_VarReadNextInfo(file.get()))) {
    // MATLAB keeps the contents of objects, such as strings and tables, in a nameless variable.
    if (variable->name == nullptr || *variable->name == 0 || !holds_networks(*variable)) continue;
    variables.push_back(variable);
    names.emplace_back(variable->name);
  }
  if (names.empty()) {
    require_intact(true);
    fail("it holds no matrix, stack of matrices or cell array of them; a struct is not searched");
  }

  // A variable, a variable and a layer as in Mat:3, or a layer of the only variable.
  const std::string& wanted = options.network;
  const bool layer_alone = names.size() == 1 && to_count(wanted);
  const std::size_t colon = wanted.find(':');
  ReadOptions choice;
  if (!layer_alone) choice.network = wanted.substr(0, colon);
  const std::size_t chosen = choose_network(names, choice);
  check_size(*variables[chosen], size);
  complaint.clear();  // Other variables may be of types that matio does not know.
  const Variable variable = owned(Mat_VarRead(file.get(), names[chosen].c_str()));
  require_intact(variable != nullptr && holds_networks(*variable));
  Stack stack = matrices_of(variable, options);
  if (names.size() > 1) stack.variable = names[chosen];
  if (!layer_alone && colon == std::string::npos) return stack;
  return choose_layer(std::move(stack), layer_alone ? wanted : wanted.substr(colon + 1));
}

}  // namespace nullnet::io
