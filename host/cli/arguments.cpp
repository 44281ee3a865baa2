#include "host/cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cxxopts.hpp>

#include "host/support/suggest.hpp"
#include "nullnet/error.hpp"

namespace nullnet::cli {
namespace {

// Values are plain strings and operands are left unmatched, because cxxopts splits lists at
// commas, and models are full of them.
cxxopts::Options parser_for(const Syntax& syntax) {
  cxxopts::Options parser("nullnet " + syntax.name, syntax.summary + ".\n");
  parser.custom_help(syntax.operands + (syntax.operands.empty() ? "[options]" : " [options]"));
  parser.set_width(100).allow_unrecognised_options();
  parser.add_options()("h,help", "Show this help");
  for (const FlagGroup& group : syntax.groups) {
    for (const Flag& flag : group.flags) {
      if (flag.value.empty()) {
        parser.add_options(group.title)(flag.name, flag.help);
      } else {
        parser.add_options(group.title)(flag.name, flag.help, cxxopts::value<std::string>(),
                                        flag.value);
      }
    }
  }
  return parser;
}

template <class Number>
bool parse_all(const std::string& text, Number& number) {
  const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
  return result.ec == std::errc() && result.ptr == text.data() + text.size();
}

}  // namespace

Arguments::Arguments(const Syntax& syntax, int argc, const char* const* argv) : syntax_(syntax) {
  std::vector<std::string> known;
  std::vector<std::string> switches{"help"};
  for (const FlagGroup& group : syntax.groups) {
    for (const Flag& flag : group.flags) {
      known.push_back("--" + flag.name);
      if (flag.value.empty()) switches.push_back(flag.name);
    }
  }
  try {
    cxxopts::Options parser = parser_for(syntax);
    const cxxopts::ParseResult parsed = parser.parse(argc, argv);
    operands_ = parsed.unmatched();
    for (const cxxopts::KeyValue& given : parsed.arguments()) {
      if (given.value().empty() || given.value().starts_with("--")) {
        throw InputError(fmt::format("--{} needs a value", given.key()));
      }
      const bool is_switch = std::count(switches.begin(), switches.end(), given.key()) > 0;
      if (!is_switch || given.as<bool>()) values_[given.key()].push_back(given.value());
    }
  } catch (const cxxopts::exceptions::missing_argument&) {
    throw InputError(fmt::format("{} needs a value", argv[argc - 1]));
  } catch (const cxxopts::exceptions::exception& error) {
    throw InputError(error.what());
  }
  for (const std::string& operand : operands_) {
    if (operand.size() < 2 || operand[0] != '-') continue;
    const std::string flag = operand.substr(0, operand.find('='));
    const std::string hint = suggestion(flag, known);
    throw InputError(
        fmt::format("{} has no option {}{}", syntax.name, flag,
                    hint.empty() ? fmt::format("; see nullnet {} --help", syntax.name) : hint));
  }
}

const std::vector<std::string>& Arguments::operands(std::size_t least, std::size_t most) const {
  if (operands_.size() >= least && operands_.size() <= most) return operands_;
  throw InputError(fmt::format("{}; usage: nullnet {} {}",
                               operands_.size() < least
                                   ? "an argument is missing"
                                   : fmt::format("unexpected argument '{}'", operands_[most]),
                               syntax_.name, syntax_.operands));
}

std::vector<std::string> Arguments::all(const std::string& flag) const {
  return has(flag) ? values_.at(flag) : std::vector<std::string>();
}

std::vector<std::string> Arguments::list(const std::string& flag) const {
  std::vector<std::string> items;
  for (const std::string& value : all(flag)) {
    std::istringstream parts(value);
    for (std::string item; std::getline(parts >> std::ws, item, ',');) {
      if (item.empty()) throw InputError(fmt::format("--{} {} has an empty item", flag, value));
      items.push_back(item);
    }
  }
  return items;
}

std::optional<std::string> Arguments::text(const std::string& flag) const {
  return has(flag) ? std::optional(values_.at(flag).back()) : std::nullopt;
}

std::optional<std::string> Arguments::choice(const std::string& flag,
                                             const std::vector<std::string>& choices) const {
  std::optional<std::string> value = text(flag);
  if (!value || std::count(choices.begin(), choices.end(), *value) > 0) return value;
  throw InputError(
      fmt::format("--{} takes one of {}, not '{}'", flag, fmt::join(choices, ", "), *value));
}

std::optional<std::uint64_t> Arguments::whole(const std::string& flag, std::uint64_t least,
                                              std::uint64_t most) const {
  if (!has(flag)) return std::nullopt;
  return whole_number(flag, *text(flag), least, most);
}

std::optional<double> Arguments::real(const std::string& flag) const {
  if (!has(flag)) return std::nullopt;
  double number = 0;
  if (parse_all(*text(flag), number) && std::isfinite(number)) return number;
  throw InputError(fmt::format("--{} takes a number, not '{}'", flag, *text(flag)));
}

std::vector<double> Arguments::reals(const std::string& flag) const {
  std::vector<double> numbers;
  std::istringstream parts(text(flag).value_or(""));
  for (std::string item; std::getline(parts >> std::ws, item, ',');) {
    if (parse_all(item, numbers.emplace_back()) && std::isfinite(numbers.back())) continue;
    throw InputError(fmt::format("--{} takes a number or a list of them, not '{}'", flag, item));
  }
  return numbers;
}

std::uint64_t whole_number(const std::string& flag, const std::string& text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t number = 0;
  bool valid = parse_all(text, number);
  if (double real = 0; !valid && parse_all(text, real)) {
    valid = real >= 0 && real < 0x1p53 && real == std::floor(real);
    if (valid) number = static_cast<std::uint64_t>(real);
  }
  if (valid && number >= least && number <= most) return number;
  throw InputError(
      fmt::format("--{} takes a whole number from {} to {}, not '{}'", flag, least, most, text));
}

std::string help_text(const Syntax& syntax) {
  std::vector<std::string> titles{""};
  for (const FlagGroup& group : syntax.groups) {
    if (!group.title.empty()) titles.push_back(group.title);
  }
  std::string text = parser_for(syntax).help(titles);
  if (!syntax.examples.empty()) text += "\nExamples:\n";
  for (const std::string& example : syntax.examples) {
    text += fmt::format("  nullnet {} {}\n", syntax.name, example);
  }
  return text;
}

}  // namespace nullnet::cli
