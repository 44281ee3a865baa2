// The grammar of models: terms such as "sf:n=1000,gamma=2.5", joined by "+".
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernels/core/base.hpp"

namespace nullnet {

/// A "+" that no letter follows belongs to a number or a file name.
std::vector<std::string> split_terms(const std::string& model);

class Term {
 public:
  /// `known` lists the parameters, separated by ", ".
  Term(const std::string& text, const std::string& known);

  static std::string name_in(const std::string& text);

  const std::string& name() const { return name_; }
  bool has(const std::string& key) const { return values_.contains(key); }

  // Without a value or a default, or with one out of range, each throws InputError.
  const std::string& text(const std::string& key) const;
  /// One of a few words, which the caller checks.
  std::string word(const std::string& key, const std::string& otherwise) const;
  double real(const std::string& key, double low, double high,
              std::optional<double> otherwise = {}) const;
  u32 whole(const std::string& key, u32 low, u32 high, std::optional<u32> otherwise = {}) const;
  bool flag(const std::string& key, bool otherwise) const {
    return whole(key, 0, 1, otherwise) != 0;
  }
  /// "A-B", or one number for both.
  std::pair<double, double> share_range(const std::string& key, double otherwise) const;

  /// The name and the values that have been read, defaults included, in one order and spelling.
  /// Paths are left out.
  std::string canonical() const;

  [[noreturn]] void refuse(const std::string& why) const;

 private:
  /// Notes that the value has been read. Of several defaults for one key, the first counts.
  void record(const std::string& key, double value) const;
  double number(const std::string& key, const std::string& text, double low, double high) const;

  std::string text_;
  std::string name_;
  std::map<std::string, std::string> values_;
  mutable std::map<std::string, std::string> read_;
};

}  // namespace nullnet
