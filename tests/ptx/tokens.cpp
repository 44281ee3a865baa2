#include "tests/ptx/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "tests/ptx/program.hpp"

namespace nullnet::ptx {
namespace {

bool in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '%' || c == '.' ||
         c == '$' || c == '-';
}

bool skips_line(std::string_view word) {
  return word == "/" || word == ".loc" || word == ".file" || word == ".pragma";
}

}  // namespace

void Tokens::advance() {
  while (true) {
    const auto start = std::ranges::find_if(rest_, [](char c) { return c > ' '; });
    auto end = std::find_if_not(start, rest_.end(), in_word);
    if (end == start && end != rest_.end()) ++end;
    next_ = {start, end};
    rest_ = {skips_line(next_) ? std::find(end, rest_.end(), '\n') : end, rest_.end()};
    if (!skips_line(next_)) return;
  }
}

std::string_view Tokens::take() {
  if (done()) throw Fault("the PTX ends too soon");
  const std::string_view token = next_;
  advance();
  return token;
}

bool Tokens::take_if(std::string_view token) {
  if (next_ != token) return false;
  advance();
  return true;
}

unsigned long long Tokens::take_number() {
  const std::string_view token = take();
  std::string_view digits = token.substr(token.starts_with('-'));
  if (digits.ends_with('U')) digits.remove_suffix(1);
  const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0d");
  if (hexadecimal) digits.remove_prefix(2);
  unsigned long long value = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, value, hexadecimal ? 16 : 10).ptr != end)
    throw Fault("unknown number " + std::string(token));
  return token.starts_with('-') ? -value : value;
}

const char* Tokens::take_braces() {
  std::size_t length = 0;
  for (int depth = 1; depth > 0; ++length)
    depth += (rest_.at(length) == '{') - (rest_[length] == '}');
  rest_.remove_prefix(length);
  const char* end = rest_.data();
  advance();
  return end;
}

Declaration::Declaration(Tokens& tokens) {
  for (name = tokens.take(); name.starts_with('.'); name = tokens.take()) {
    if (name == ".align") {
      alignment = tokens.take_number();
    } else if (std::isdigit(name.back()) != 0) {
      bytes = std::stoi(std::string(name.substr(2))) / 8;
    }
  }
  alignment = std::max(alignment, bytes);
  if (tokens.take_if("[")) {
    bytes *= tokens.peek() == "]" ? 0 : tokens.take_number();
    tokens.take();
  }
}

}  // namespace nullnet::ptx
