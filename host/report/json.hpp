// A result as JSON, for programs and for storing.
#pragma once

#include <functional>
#include <iosfwd>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "nullnet/result.hpp"

namespace nullnet::report {

using Json = nlohmann::ordered_json;

/// NaN is written as null.
inline Json number(Value value) {
  return value.is_count() ? Json(value.count()) : Json(double{value});
}

/// Writes nested objects and arrays as Json::dump(2) would, an entry at a time, since a result may
/// have hundreds of thousands of columns. In an array, keys are ignored.
class JsonWriter {
 public:
  explicit JsonWriter(std::ostream& out) : out_(out) {}

  void entry(const std::string& key, const Json& value);
  void object(const std::string& key, const std::function<void()>& entries) {
    nest(key, "{}", entries);
  }
  void array(const std::string& key, const std::function<void()>& entries) {
    nest(key, "[]", entries);
  }

 private:
  void start(const std::string& key);
  void nest(const std::string& key, const char* brackets, const std::function<void()>& entries);

  std::ostream& out_;
  std::string indent_;
  bool keyed_ = false;
  bool first_ = true;
};

/// The entries of write_json's object.
void write_entries(JsonWriter& writer, const Result& result);

}  // namespace nullnet::report
