// Decoded PTX: functions as basic blocks of instructions, each with the handler that executes it.
#pragma once

#include <array>
#include <bit>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/team.hpp"

namespace nullnet::ptx {

/// Something that a GPU would refuse or get wrong, or that the interpreter does not know.
struct Fault : std::runtime_error {
  explicit Fault(const std::string& what, u32 other = none) : runtime_error(what), other(other) {}

  u32 other;  ///< The position of a second instruction that is involved.
};

/// A bit for each lane of a warp.
using Mask = u32;
inline constexpr Mask all_lanes = ~Mask{0};

template <class Visit>
void for_lanes(Mask mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<u32>(std::countr_zero(mask)));
}

/// One register of every lane. Above the width of its type the bits are arbitrary, so readers
/// truncate. A predicate is its lowest bit.
struct alignas(64) Row : std::array<u64, warp_lanes> {};

/// A row of the warp's registers, or of the module's constants.
struct Operand {
  u32 row : 31 = 0;
  u32 constant : 1 = 0;
};

/// The registers that every warp starts with. Results that nobody wants go to the sink.
enum Special : u32 { sink, carry, thread_index, block_size, block_index, lane_index, specials };

enum class Space : u8 { generic, global, shared, local, parameter };

/// Among which threads an access is atomic.
enum class Scope : u8 { plain, block, device };

enum class Guard : u8 { always, if_true, if_false };

class Warp;
struct Instruction;
using Handler = void (*)(Warp&, const Instruction&, Mask);

struct Instruction {
  Handler run = nullptr;
  Guard guard = Guard::always;
  u8 count = 0;
  Space space = Space::generic;
  Scope scope = Scope::plain;
  Operand predicate;                ///< The guard's.
  std::array<Operand, 9> operands;  ///< As written, with the elements of a vector in turn.
  Operand flag;                     ///< A shuffle's second result.
  bool assigns = true;              ///< Whether the first operand is a result.
  int offset = 0;                   ///< Of the address.
  u32 position = 0;                 ///< In the module's text.
};

/// What the last instruction of a basic block is. Only a collective has a handler.
enum class Ending : u8 { ordinary, branch, call, return_, exit, barrier, collective };

struct Function;

struct BasicBlock {
  std::vector<Instruction> code;
  Ending ending = Ending::ordinary;
  BasicBlock* next = nullptr;
  BasicBlock* target = nullptr;  ///< Of a branch.
  Function* function = nullptr;  ///< The one that it calls or returns from.
  /// Among the lanes of a warp, those that wait at the lowest rank go first. Lanes that come back
  /// to the head of a loop wait at its second rank, which is above all of the loop.
  u32 rank = 0;
  u32 rank_on_repeat = 0;
  bool executed = false;
};

/// A stretch of shared or local memory.
struct Variable {
  u32 address = 0;
  u32 bytes = 0;

  auto operator<=>(const Variable&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// No function is recursive, so each has fixed registers, local memory and ranks, above those of
/// all that it calls.
struct Frame {
  u32 registers = specials;
  u32 local_bytes = 0;
  u32 ranks = 0;
};

struct Function {
  std::string_view name;
  std::string_view text;
  bool is_kernel = false;
  std::vector<BasicBlock> blocks;    ///< None until it is decoded. It starts at the first.
  std::vector<Variable> parameters;  ///< In local memory, after the result if there is one.
  std::set<Variable> shared;         ///< What it and its callees use; dynamic memory has 0 bytes.
  u32 most_threads = 1024;
  Operand caller;  ///< The register that says where to return to.
  Frame top;
};

}  // namespace nullnet::ptx
