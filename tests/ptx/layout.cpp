// Ranks a function's basic blocks, so that lanes that have parted meet again as early as they can,
// and packs its registers.
#include <algorithm>

#include "tests/ptx/module.hpp"

namespace nullnet::ptx {
namespace {

/// A weak topological order (Bourdoncle, "Efficient chaotic iteration strategies with widenings",
/// 1993): every loop is one stretch, and only edges to the heads of loops lead backwards. It is
/// Tarjan's search for strong components, repeated inside each with its head taken out.
class Ranking {
 public:
  explicit Ranking(Function& function)
      : first_(function.blocks.data()), numbers_(function.blocks.size()) {
    function.top.ranks += 2 * function.blocks.size();
    next_rank_ = function.top.ranks;
    visit(first_);
  }

 private:
  u32& number(const BasicBlock* block) { return numbers_[block - first_]; }

  /// Returns the lowest number of an unfinished block that this one reaches.
  u32 visit(BasicBlock* block) {
    if (block == nullptr) return none;
    if (number(block) != 0) return number(block);
    const u32 own = number(block) = ++visits_;
    const std::size_t depth = unfinished_.size();
    unfinished_.push_back(block);
    const u32 by_branch = visit(block->target);
    const u32 lowest = std::min(by_branch, visit(block->next));
    if (lowest < own) return lowest;

    for (; unfinished_.size() > depth; unfinished_.pop_back()) number(unfinished_.back()) = 0;
    number(block) = none;
    if (lowest == own) {
      block->rank_on_repeat = --next_rank_;
      visit(block->target);
      visit(block->next);
    }
    block->rank = --next_rank_;
    return none;
  }

  BasicBlock* first_;
  std::vector<u32> numbers_;  ///< 0 before a block's visit, and `none` once it has its rank.
  std::vector<BasicBlock*> unfinished_;
  u32 visits_ = 0;
  u32 next_rank_;
};

/// Calls visit(operand, overwritten) for a block's own registers, in the order of their use.
template <class Visit>
void for_registers(BasicBlock& block, Visit visit) {
  const auto own = [&](Operand& operand, bool overwritten) {
    if (!operand.constant && operand.row >= specials) visit(operand, overwritten);
  };
  for (Instruction& in : block.code) {
    own(in.predicate, false);
    own(in.flag, false);
    for (u32 i = in.count; i-- > 0;)
      own(in.operands[i], i == 0 && in.assigns && in.guard == Guard::always);
  }
}

/// PTX has thousands of registers, too many for a cache. Most are written and read within one
/// block, so each block puts those in the same few rows.
void place_registers(Function& function, u32 registers) {
  std::vector<const BasicBlock*> home(registers);
  std::vector<u32> rows(registers, none);
  u32& top = function.top.registers;
  function.caller = {top++};
  for (BasicBlock& block : function.blocks) {
    for_registers(block, [&](Operand operand, bool overwritten) {
      if (home[operand.row] == nullptr && overwritten) home[operand.row] = &block;
      if (home[operand.row] != &block && rows[operand.row] == none) rows[operand.row] = top++;
    });
  }
  const u32 first_temporary = top;
  for (BasicBlock& block : function.blocks) {
    u32 next = first_temporary;
    for_registers(block, [&](Operand& operand, bool) {
      if (rows[operand.row] == none) rows[operand.row] = next++;
      operand.row = rows[operand.row];
    });
    top = std::max(top, next);
  }
}

}  // namespace

void lay_out(Function& function, u32 registers) {
  const Ranking ranking(function);
  place_registers(function, registers);
}

}  // namespace nullnet::ptx
