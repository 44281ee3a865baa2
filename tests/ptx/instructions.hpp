// The instructions that the interpreter knows. Their meanings are those of NVIDIA's "Parallel
// Thread Execution ISA". To add one, add its line to the table of its kind.
#pragma once

#include <initializer_list>
#include <unordered_map>

#include "tests/ptx/program.hpp"

namespace nullnet::ptx {

/// Handlers by opcode.
class Handlers {
 public:
  /// For `name`, followed by each of the types.
  void add(const std::string& name, std::initializer_list<std::string> types, Handler handler);
  /// Null if there is none.
  Handler find(const std::string& opcode) const;

 private:
  std::unordered_map<std::string, Handler> table_;
};

void add_arithmetic(Handlers& handlers);
void add_accesses(Handlers& handlers);
void add_collectives(Handlers& handlers);

/// Whether an instruction has operands in braces.
enum class Shape { scalars, vector_first, vector_last };

Ending ending_of(std::string_view opcode);

/// Completes an instruction that has its operands. Throws Fault if the opcode is unknown.
void choose_handler(std::string_view opcode, Shape shape, Instruction& in);

}  // namespace nullnet::ptx
