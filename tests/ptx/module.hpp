// The PTX of one source file. A function is decoded when it is first needed.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "tests/ptx/program.hpp"
#include "tests/ptx/tokens.hpp"

namespace nullnet::ptx {

class Module {
 public:
  explicit Module(std::string text);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  /// Throws Fault if it, or a function that it calls, has anything unknown.
  Function& decoded(std::string_view name);
  const std::map<std::string_view, Function>& functions() const { return functions_; }

  /// As in sm_90.
  int architecture() const { return std::stoi(text_.substr(text_.find(".target sm_") + 11, 4)); }

  Operand constant(u64 value);
  Row* constants() { return constants_.data(); }

  void declare_shared(const Declaration& declared);
  std::optional<Variable> shared(std::string_view name) const;

  u32 position_of(std::string_view token) const { return token.data() - text_.data(); }
  /// The instruction at a position, and the lines of source that it was inlined through.
  std::string describe(u32 position) const;

 private:
  void find_function(Tokens& tokens);

  std::string text_;
  std::map<std::string_view, Function> functions_;
  std::map<std::string_view, Variable> shared_;
  std::vector<Row> constants_;
  std::unordered_map<u64, u32> constant_rows_;
};

/// The PTX that nvcc embedded in an object file, from what it hands to the runtime. Throws Fault
/// if there is only machine code.
std::string embedded_ptx(const void* wrapper);

/// A function's name without its scope and arguments; for one of ours, the kernel and its tier.
std::string short_name(std::string_view mangled);

/// Fills in a function from its text.
void decode(Module& module, Function& function);

/// Gives a decoded function's blocks their ranks, and its registers their rows, above its `top`.
void lay_out(Function& function, u32 registers);

}  // namespace nullnet::ptx
