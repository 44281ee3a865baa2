// PTX text as words and punctuation.
#pragma once

#include <string_view>

namespace nullnet::ptx {

/// A cursor that skips comments, and the directives that only carry information for debuggers.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { advance(); }

  bool done() const { return next_.empty(); }
  std::string_view peek() const { return next_; }

  /// Throws Fault at the end of the text.
  std::string_view take();
  bool take_if(std::string_view token);
  /// An integer, or the bits of a double.
  unsigned long long take_number();
  /// Takes all up to the brace that closes the next one, and returns where that ends.
  const char* take_braces();

 private:
  void advance();

  std::string_view rest_;
  std::string_view next_;
};

/// What follows .param, .local or .shared.
struct Declaration {
  explicit Declaration(Tokens& tokens);

  std::string_view name;
  unsigned bytes = 0;
  unsigned alignment = 1;
};

}  // namespace nullnet::ptx
