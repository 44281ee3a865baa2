#include "host/plan/term.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>

#include "host/io/text.hpp"
#include "host/support/suggest.hpp"

namespace nullnet {
namespace {

std::vector<std::string> split_at_commas(const std::string& text) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, ',');) pieces.emplace_back(io::trim(piece));
  return pieces;
}

}  // namespace

std::vector<std::string> split_terms(const std::string& model) {
  std::vector<std::string> terms(1);
  for (std::size_t i = 0; i < model.size(); ++i) {
    const std::string_view after = io::trim(std::string_view(model).substr(i + 1));
    if (model[i] == '+' &&
        (after.empty() || std::isalpha(static_cast<unsigned char>(after[0])) != 0)) {
      terms.emplace_back();
    } else {
      terms.back() += model[i];
    }
  }
  for (std::string& term : terms) term = std::string(io::trim(term));
  return terms;
}

std::string Term::name_in(const std::string& text) { return text.substr(0, text.find(':')); }

Term::Term(const std::string& text, const std::string& known) : text_(text), name_(name_in(text)) {
  const std::vector<std::string> keys = split_at_commas(known);
  for (const std::string& piece :
       split_at_commas(text.substr(std::min(text.size(), name_.size() + 1)))) {
    const std::size_t equals = piece.find('=');
    const std::string key(io::trim(piece.substr(0, equals)));
    if (std::ranges::count(keys, key) == 0) {
      refuse(fmt::format("unknown parameter '{}'{} ({} takes {})", key, suggestion(key, keys),
                         name_, known.empty() ? "none" : known));
    }
    if (equals == std::string::npos) refuse(fmt::format("write {0} as {0}=VALUE", key));
    if (!values_.emplace(key, io::trim(std::string_view(piece).substr(equals + 1))).second) {
      refuse(key + " is given twice");
    }
  }
}

const std::string& Term::text(const std::string& key) const {
  if (!has(key)) refuse(fmt::format("{0} is missing; add {0}=VALUE", key));
  return values_.at(key);
}

std::string Term::word(const std::string& key, const std::string& otherwise) const {
  return read_[key] = has(key) ? text(key) : otherwise;
}

void Term::record(const std::string& key, double value) const {
  // A fitted value's last digits depend on the maths library. Adding 0 turns -0 into 0.
  read_.emplace(key, fmt::format("{:.10g}", value + 0.0));
}

std::string Term::canonical() const {
  std::map<std::string, std::string> values = read_;
  // Words that stand in for a number, as in triangles=max, are not read as one.
  for (const auto& [key, value] : values_) {
    if (value == "min" || value == "max") values.emplace(key, value);
  }
  std::string form = name_;
  for (const auto& [key, value] : values) form += fmt::format(",{}={}", key, value);
  return form;
}

double Term::number(const std::string& key, const std::string& text, double low,
                    double high) const {
  const std::optional<double> value = io::to_number(text);
  if (!value || !(*value >= low && *value <= high)) {
    refuse(fmt::format("{} must be a number from {} to {}, not '{}'", key, low, high, text));
  }
  return *value;
}

double Term::real(const std::string& key, double low, double high,
                  std::optional<double> otherwise) const {
  const double value = otherwise && !has(key) ? *otherwise : number(key, text(key), low, high);
  record(key, value);
  return value;
}

u32 Term::whole(const std::string& key, u32 low, u32 high, std::optional<u32> otherwise) const {
  const double value = real(key, low, high, otherwise);
  if (value != std::floor(value))
    refuse(fmt::format("{} must be a whole number, not {}", key, value));
  return static_cast<u32>(value);
}

std::pair<double, double> Term::share_range(const std::string& key, double otherwise) const {
  const std::string both = has(key) ? text(key) : fmt::format("{}", otherwise);
  const std::size_t dash = io::to_number(both) ? std::string::npos : both.find('-');
  const double low = number(key, both.substr(0, dash), 0, 1);
  const double high = number(key, both.substr(dash + 1), low, 1);
  record(key + " from", low);
  record(key + " to", high);
  return {low, high};
}

void Term::refuse(const std::string& why) const {
  throw InputError(fmt::format("{}: {}", text_, why));
}

}  // namespace nullnet
