// --pairs FILE. What can go wrong with it is found before the long work.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>

#include "nullnet/error.hpp"
#include "nullnet/pairs.hpp"

namespace nullnet::cli {

class PairsFile {
 public:
  /// Without a path it does nothing. It overwrites only an earlier table of pairs, so that a slip
  /// of the hand cannot cost the user a network.
  explicit PairsFile(std::optional<std::string> path) : path_(std::move(path)) {
    if (!path_ || !std::filesystem::is_regular_file(*path_)) return;
    std::string header;
    if (std::getline(std::ifstream(*path_), header) && !header.ends_with(",p_lower_adjusted")) {
      throw InputError(*path_ + " exists and is not a table of pairs; give --pairs another name");
    }
  }

  void check(const Result& outline) const {
    if (!path_) return;
    if (std::ranges::count(outline.columns.statistics, Axis::pairs, &Statistic::axis) == 0) {
      throw InputError("--pairs needs a statistic of pairs in --stats; see nullnet list");
    }
    if (!std::ofstream(*path_, std::ios::app)) throw InputError("cannot write " + *path_);
  }

  void write(const Result& result) const {
    if (!path_) return;
    check(result);
    std::ofstream out(*path_);
    write_pairs(out, result);
    if (!out.flush()) throw Error("cannot write " + *path_);
  }

 private:
  std::optional<std::string> path_;
};

}  // namespace nullnet::cli
