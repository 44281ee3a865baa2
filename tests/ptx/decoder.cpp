// Turns a function's text into basic blocks. Whatever it does not know is a Fault.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "tests/ptx/instructions.hpp"
#include "tests/ptx/memory.hpp"
#include "tests/ptx/module.hpp"

namespace nullnet::ptx {
namespace {

/// What follows `call`: "(result), callee, (arguments);", of which only the callee is certain.
struct Call {
  Call(Module& module, Tokens& tokens) {
    bool listing = false;
    for (std::string_view token; (token = tokens.take()) != ";";) {
      if (token == "(" || token == ")") {
        listing = token == "(";
      } else if (token != "," && listing) {
        parameters.push_back(token);
      } else if (token != ",") {
        callee = &module.decoded(token);
      }
    }
  }

  Function* callee = nullptr;
  std::vector<std::string_view> parameters;
};

using Names = std::unordered_map<std::string_view, Operand>;

class Decoder {
 public:
  Decoder(Module& module, const Function& source) : module_(module), tokens_(source.text) {
    made_.name = source.name;
    made_.text = source.text;
    made_.is_kernel = source.is_kernel;
  }

  void decode_into(Function& function) {
    read_calls();
    read_header();
    made_.blocks.emplace_back();
    while (!tokens_.done()) read_statement();
    function = std::move(made_);
    link(function);
    lay_out(function, registers_);
  }

 private:
  /// Callees come first, because this function's frame starts where theirs end.
  void read_calls() {
    for (Tokens ahead = tokens_; !ahead.done();) {
      const std::string_view token = ahead.take();
      if (token != "call" && token != "call.uni") continue;
      const Function& callee = *calls_.emplace_back(module_, ahead).callee;
      made_.top = {std::max(made_.top.registers, callee.top.registers),
                   std::max(made_.top.local_bytes, callee.top.local_bytes),
                   std::max(made_.top.ranks, callee.top.ranks)};
      made_.shared.insert(callee.shared.begin(), callee.shared.end());
    }
  }

  void read_header() {
    for (std::string_view token; (token = tokens_.take()) != "{";) {
      if (token == ".param") made_.parameters.push_back(declare_local());
      if (token == ".maxntid") made_.most_threads = tokens_.take_number();
    }
  }

  Variable declare_local() {
    const Declaration declared(tokens_);
    const u32 start = divide_up(made_.top.local_bytes, declared.alignment) * declared.alignment;
    made_.top.local_bytes = start + declared.bytes;
    scopes_.back()[declared.name] = module_.constant(local_base + start);
    return {local_base + start, declared.bytes};
  }

  /// An argument of the next call is the callee's own parameter, so nothing needs to be copied.
  void declare_argument() {
    const std::string_view name = Declaration(tokens_).name;
    const Call& call = calls_.at(calls_made_);
    const auto index = std::ranges::find(call.parameters, name) - call.parameters.begin();
    scopes_.back()[name] = module_.constant(call.callee->parameters.at(index).address);
  }

  void declare_registers() {
    tokens_.take();  // Their type.
    do {
      const std::string_view name = tokens_.take();
      if (tokens_.take_if("<")) {
        families_.insert(name);
        while (tokens_.take() != ">") continue;
      } else {
        scopes_.back()[name] = {registers_++};
      }
    } while (tokens_.take_if(","));
  }

  void read_statement() {
    const std::string_view word = tokens_.take();
    if (word == ";") return;
    if (word == "{") {
      scopes_.emplace_back();
    } else if (word == "}") {
      scopes_.pop_back();
    } else if (word == ".reg") {
      declare_registers();
    } else if (word == ".local") {
      declare_local();
    } else if (word == ".param") {
      declare_argument();
    } else if (word == ".shared") {
      module_.declare_shared(Declaration(tokens_));
    } else if (tokens_.take_if(":")) {
      if (!made_.blocks.back().code.empty()) made_.blocks.emplace_back();
      labels_[word] = made_.blocks.size() - 1;
    } else {
      read_instruction(word);
    }
  }

  void read_instruction(std::string_view opcode) {
    Instruction in;
    if (opcode == "@") {
      in.guard = tokens_.take_if("!") ? Guard::if_false : Guard::if_true;
      in.predicate = read_operand();
      opcode = tokens_.take();
    }
    in.position = module_.position_of(opcode);
    BasicBlock& block = made_.blocks.back();
    block.ending = ending_of(opcode);
    if (block.ending == Ending::return_ && made_.is_kernel) block.ending = Ending::exit;
    if (block.ending == Ending::branch) {
      branches_.emplace_back(made_.blocks.size() - 1, tokens_.take());
    } else if (block.ending == Ending::call) {
      block.function = calls_.at(calls_made_++).callee;
      while (tokens_.take() != ";") continue;
    } else {
      const Shape shape = read_operands(in);
      const bool handled = block.ending == Ending::ordinary || block.ending == Ending::collective;
      if (handled) choose_handler(opcode, shape, in);
    }
    block.code.push_back(in);
    if (block.ending != Ending::ordinary) made_.blocks.emplace_back();
  }

  Shape read_operands(Instruction& in) {
    Shape shape = Shape::scalars;
    while (!tokens_.take_if(";")) {
      if (tokens_.take_if(",") || tokens_.take_if("}") || tokens_.take_if("[") ||
          tokens_.take_if("]"))
        continue;
      if (tokens_.take_if("{")) {
        shape = in.count == 0 ? Shape::vector_first : Shape::vector_last;
      } else if (tokens_.take_if("+")) {
        in.offset = static_cast<int>(tokens_.take_number());
      } else if (tokens_.take_if("|")) {
        in.flag = read_operand();
      } else {
        in.operands.at(in.count++) = read_operand();
      }
    }
    return shape;
  }

  Operand read_operand() {
    if (tokens_.peek().starts_with('-') || std::isdigit(tokens_.peek().front()) != 0)
      return module_.constant(tokens_.take_number());
    const std::string_view name = tokens_.take();
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      if (const auto known = scope->find(name); known != scope->end()) return known->second;
    }
    if (families_.contains(name.substr(0, name.find_last_not_of("0123456789") + 1)))
      return scopes_.front()[name] = {registers_++};
    const auto variable = module_.shared(name);
    if (!variable) throw Fault(fmt::format("unknown operand {}", name));
    made_.shared.insert(*variable);
    return scopes_.front()[name] = module_.constant(variable->address);
  }

  void link(Function& function) const {
    std::vector<BasicBlock>& blocks = function.blocks;
    for (const auto& [index, label] : branches_) blocks[index].target = &blocks[labels_.at(label)];
    for (std::size_t b = 0; b + 1 < blocks.size(); ++b) {
      const Ending ending = blocks[b].ending;
      if (ending == Ending::return_) blocks[b].function = &function;
      const bool leaves =
          ending == Ending::branch || ending == Ending::return_ || ending == Ending::exit;
      if (!leaves || blocks[b].code.back().guard != Guard::always) blocks[b].next = &blocks[b + 1];
    }
  }

  Module& module_;
  Tokens tokens_;
  Function made_;
  std::vector<Call> calls_;
  std::size_t calls_made_ = 0;
  u32 registers_ = specials;
  std::set<std::string_view> families_;  ///< Such as %r, for %r1, %r2 and so on.
  std::vector<Names> scopes_{Names{{"_", {sink}},
                                   {"%tid.x", {thread_index}},
                                   {"%ntid.x", {block_size}},
                                   {"%ctaid.x", {block_index}},
                                   {"%laneid", {lane_index}}}};
  std::unordered_map<std::string_view, std::size_t> labels_;
  std::vector<std::pair<std::size_t, std::string_view>> branches_;
};

}  // namespace

void decode(Module& module, Function& function) { Decoder(module, function).decode_into(function); }

}  // namespace nullnet::ptx
