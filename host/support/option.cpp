#include "host/support/option.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace nullnet {
namespace {

FrontEnd current = FrontEnd::cpp;

enum class Takes : std::uint8_t { nothing, number, text, list };

struct Spelling {
  std::string_view flag;
  Takes takes;
  std::string_view python;
  std::string_view cpp;
};

using enum Takes;

constexpr Spelling spellings[] = {
    {"directed", nothing, "directed=True", "ReadOptions::kind = Kind::directed"},
    {"undirected", nothing, "directed=False", "ReadOptions::kind = Kind::undirected"},
    {"bipartite", nothing, "bipartite=True", "ReadOptions::kind = Kind::bipartite"},
    {"largest-component", nothing, "largest_component=True", "ReadOptions::largest_component"},
    {"columns", list, "columns", "ReadOptions::columns"},
    {"threshold", number, "threshold", "ReadOptions::threshold"},
    {"density", number, "density", "ReadOptions::density"},
    {"signed", nothing, "signed=True", "ReadOptions::keep_signs"},
    {"input-format", text, "input_format", "ReadOptions::format"},
    {"header", nothing, "header=True", "ReadOptions::header = true"},
    {"no-header", nothing, "header=False", "ReadOptions::header = false"},
    {"network", text, "which", "ReadOptions::network"},
    {"skip", number, "skip", "ReadOptions::skip"},
    {"nodes", text, "nodes", "ReadOptions::nodes"},
    {"null", text, "null", "Question::models"},
    {"stats", list, "stats", "Options::stats"},
    {"samples", number, "samples", "Options::samples"},
    {"seed", number, "seed", "Options::seed"},
    {"sweeps", number, "sweeps", "Options::sweeps"},
    {"backend", text, "backend", "Options::backend"},
    {"threads", number, "threads", "Options::threads"},
    {"devices", list, "devices", "Options::devices"},
    {"out", text, "out", "RunOptions::directory"},
    {"graphs", nothing, "graphs=True", "RunOptions::graphs"},
    {"resume", nothing, "resume=True", "RunOptions::resume"},
    {"shard", number, "shard", "RunOptions::shard"},
};

/// The items of a list with commas, as code. Python takes numbers without quotes.
std::string items_of(std::string_view items) {
  const std::size_t comma = items.find(',');
  const std::string_view item = items.substr(0, comma);
  const bool bare =
      current == FrontEnd::python && item.find_first_not_of("0123456789") == item.npos;
  const std::string code = bare ? std::string(item) : fmt::format("\"{}\"", item);
  return comma == items.npos ? code
                             : fmt::format("{}, {}", code, items_of(items.substr(comma + 1)));
}

}  // namespace

void set_front_end(FrontEnd front_end) { current = front_end; }

std::string option(std::string_view name, std::string_view value) {
  const auto* spelling = std::ranges::find(spellings, name, &Spelling::flag);
  if (spelling == std::end(spellings)) throw std::logic_error(fmt::format("no option {}", name));
  if (current == FrontEnd::command_line) {
    const char* gap = value.empty() ? "" : value.starts_with('-') ? "=" : " ";
    return fmt::format("--{}{}{}", name, gap, value);
  }
  const bool python = current == FrontEnd::python;
  const std::string_view key = python ? spelling->python : spelling->cpp;
  if (spelling->takes == nothing || (value.empty() && !python)) return std::string(key);
  std::string code(value);
  if (!value.empty() && spelling->takes == text) code = fmt::format("\"{}\"", value);
  if (!value.empty() && spelling->takes == list) {
    code = python ? fmt::format("[{}]", items_of(value)) : fmt::format("{{{}}}", items_of(value));
  }
  return fmt::format("{}{}{}", key, python ? "=" : " = ", code);
}

std::string_view by_front_end(std::string_view command_line, std::string_view python,
                              std::string_view cpp) {
  if (current == FrontEnd::command_line) return command_line;
  return current == FrontEnd::python ? python : cpp;
}

}  // namespace nullnet
