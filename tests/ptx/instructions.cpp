#include "tests/ptx/instructions.hpp"

#include <fmt/core.h>

#include <map>

namespace nullnet::ptx {
namespace {

const Handlers& all_handlers() {
  static const Handlers handlers = [] {
    Handlers all;
    add_arithmetic(all);
    add_accesses(all);
    add_collectives(all);
    return all;
  }();
  return handlers;
}

/// Moves the space and scope of an access into the instruction, and returns the rest of its opcode.
std::string without_qualifiers(std::string_view opcode, Instruction& in) {
  static const std::map<std::string_view, Space> spaces{{".global", Space::global},
                                                        {".shared", Space::shared},
                                                        {".local", Space::local},
                                                        {".param", Space::parameter}};
  static const std::map<std::string_view, Scope> scopes{{".cta", Scope::block},
                                                        {".gpu", Scope::device},
                                                        {".sys", Scope::device},
                                                        {".volatile", Scope::device}};
  static const std::set<std::string_view> implied{".relaxed", ".nc", ".v2", ".v4", ".v8"};
  if (opcode.starts_with("atom.")) in.scope = Scope::device;
  std::string rest;
  while (!opcode.empty()) {
    const std::string_view part = opcode.substr(0, opcode.find('.', 1));
    opcode.remove_prefix(part.size());
    if (spaces.contains(part)) {
      in.space = spaces.at(part);
    } else if (scopes.contains(part)) {
      in.scope = scopes.at(part);
    } else if (!implied.contains(part)) {
      rest += part;
    }
  }
  return rest;
}

}  // namespace

void Handlers::add(const std::string& name, std::initializer_list<std::string> types,
                   Handler handler) {
  for (const std::string& type : types) table_[fmt::format("{}.{}", name, type)] = handler;
}

Handler Handlers::find(const std::string& opcode) const {
  const auto found = table_.find(opcode);
  return found == table_.end() ? nullptr : found->second;
}

Ending ending_of(std::string_view opcode) {
  if (opcode == "bra" || opcode == "bra.uni") return Ending::branch;
  if (opcode == "call" || opcode == "call.uni") return Ending::call;
  if (opcode == "ret") return Ending::return_;
  if (opcode == "bar.sync" || opcode == "bar.red.or.pred") return Ending::barrier;
  return opcode.find(".sync.") != std::string_view::npos ? Ending::collective : Ending::ordinary;
}

void choose_handler(std::string_view opcode, Shape shape, Instruction& in) {
  std::string key(opcode);
  in.assigns = !opcode.starts_with("st.");
  if (opcode.starts_with("ld.") || opcode.starts_with("st.") || opcode.starts_with("atom.")) {
    key = without_qualifiers(opcode, in);
  } else if (shape != Shape::scalars) {
    key.insert(0, shape == Shape::vector_first ? "unpack." : "pack.");
  }
  const bool stray_flag = in.flag.row != sink && !opcode.starts_with("shfl.");
  in.run = stray_flag ? nullptr : all_handlers().find(key);
  if (in.run == nullptr) throw Fault(fmt::format("unknown instruction {}", opcode));
}

}  // namespace nullnet::ptx
