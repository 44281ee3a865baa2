// The command line, split into a command's operands and options.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace nullnet::cli {

struct Flag {
  std::string name;
  std::string value;  ///< What the help calls its value; empty for a switch.
  std::string help;
};

struct FlagGroup {
  std::string title;
  std::vector<Flag> flags;
};

struct Syntax {
  std::string name;
  std::string operands;
  std::string summary;
  std::vector<FlagGroup> groups;
  std::vector<std::string> examples;
};

/// Every method throws InputError for what the user got wrong.
class Arguments {
 public:
  /// argv[0] is the command's name.
  Arguments(const Syntax& syntax, int argc, const char* const* argv);

  /// The operands, of which there must be from `least` to `most`.
  const std::vector<std::string>& operands(std::size_t least, std::size_t most) const;

  bool has(const std::string& flag) const { return values_.contains(flag); }

  /// Each value of a flag that may be repeated.
  std::vector<std::string> all(const std::string& flag) const;

  /// Those, split at commas.
  std::vector<std::string> list(const std::string& flag) const;

  /// The last value, so that a later flag overrides an earlier one.
  std::optional<std::string> text(const std::string& flag) const;
  std::optional<std::string> choice(const std::string& flag,
                                    const std::vector<std::string>& choices) const;
  std::optional<std::uint64_t> whole(const std::string& flag, std::uint64_t least,
                                     std::uint64_t most) const;
  std::optional<double> real(const std::string& flag) const;
  /// The last value, as numbers between commas.
  std::vector<double> reals(const std::string& flag) const;

 private:
  const Syntax& syntax_;
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>> values_;
};

/// Digits, or a form such as 1e6.
std::uint64_t whole_number(const std::string& flag, const std::string& text, std::uint64_t least,
                           std::uint64_t most);

std::string help_text(const Syntax& syntax);

}  // namespace nullnet::cli
