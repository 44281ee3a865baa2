#include "tests/ptx/module.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "tests/ptx/memory.hpp"

namespace nullnet::ptx {
namespace {

constexpr std::size_t absent = std::string_view::npos;

std::string_view line_from(std::string_view text, std::size_t start) {
  return text.substr(start, text.find('\n', start) - start);
}

/// The name of the source file that a .loc directive gives by number.
std::string_view file_name(std::string_view text, std::string_view number) {
  const std::size_t directive = text.rfind(fmt::format(".file\t{} ", number));
  if (directive == absent) return "?";
  std::string_view path = line_from(text, directive);
  path.remove_prefix(path.find_last_of('/') + 1);
  return path.substr(0, path.find('"'));
}

}  // namespace

Module::Module(std::string text) : text_(std::move(text)) {
  for (Tokens tokens(text_); !tokens.done();) {
    if (tokens.peek() == ".entry" || tokens.peek() == ".func") {
      find_function(tokens);
    } else if (tokens.peek() == "{") {
      tokens.take_braces();
    } else if (tokens.take() == ".shared") {
      declare_shared(Declaration(tokens));
    }
  }
}

void Module::find_function(Tokens& tokens) {
  const std::string_view kind = tokens.take();
  if (tokens.peek() == "(") {
    while (tokens.take() != ")") continue;
  }
  const std::string_view name = tokens.take();
  while (tokens.peek() != "{") {
    if (tokens.take() == ";") return;  // Its body comes later.
  }
  Function& function = functions_[name];
  function.name = name;
  function.text = {kind.data(), tokens.take_braces()};
  function.is_kernel = kind == ".entry";
}

Function& Module::decoded(std::string_view name) {
  const auto found = functions_.find(name);
  if (found == functions_.end()) throw Fault(fmt::format("unknown function {}", name));
  if (found->second.blocks.empty()) decode(*this, found->second);
  return found->second;
}

Operand Module::constant(u64 value) {
  const auto [entry, is_new] = constant_rows_.try_emplace(value, constants_.size());
  if (is_new) constants_.emplace_back().fill(value);
  return {entry->second, true};
}

void Module::declare_shared(const Declaration& declared) {
  shared_.try_emplace(declared.name, Variable{shared_address(shared_.size()), declared.bytes});
}

std::optional<Variable> Module::shared(std::string_view name) const {
  const auto found = shared_.find(name);
  return found == shared_.end() ? std::nullopt : std::optional(found->second);
}

// A directive reads ".loc FILE LINE COLUMN, function_name NAME, inlined_at FILE LINE COLUMN".
std::string Module::describe(u32 position) const {
  const std::string_view text = text_;
  if (position >= text.size()) return "an instruction of another kernel";
  std::string description(Tokens(text.substr(position)).peek());
  std::size_t directive = text.rfind(".loc\t", position);
  for (const char* joint = " at"; directive != absent; joint = ", from") {
    const std::string_view line = line_from(text, directive);
    Tokens place(line.substr(line.find('\t')));
    const std::string_view file = file_name(text, place.take());
    description += fmt::format("{} {}:{}", joint, file, place.take());
    const std::string_view marker = "inlined_at ";
    const std::size_t caller = line.find(marker);
    if (caller == absent) break;
    directive =
        text.rfind(fmt::format(".loc\t{}", line.substr(caller + marker.size())), directive - 1);
  }
  return description;
}

std::string short_name(std::string_view mangled) {
  const std::unique_ptr<char, decltype(&std::free)> plain(
      abi::__cxa_demangle(std::string(mangled).c_str(), nullptr, nullptr, nullptr), &std::free);
  std::string_view name = plain ? plain.get() : mangled;
  const char* tier = name.find("Tier)1") != absent   ? "/shared"
                     : name.find("Tier)2") != absent ? "/global"
                                                     : "";
  if (name.find("run_kernel<") != absent) name.remove_prefix(name.find('<') + 1);
  name = name.substr(0, name.find_first_of("<(,"));
  if (name.ends_with("::operator")) name = name.substr(0, name.rfind("::"));
  return std::string(name.substr(name.find_last_of(": ") + 1)) + tier;
}

}  // namespace nullnet::ptx
