// samples.csv: a row for each sample, model after model, with values that read back exactly.
//
// So that any ensemble can grow, only the first one's rows are in samples.csv while a run is
// unfinished. The others wait in files of their own, which are appended at the end.
#pragma once

#include <fstream>

#include "host/run/manifest.hpp"

namespace nullnet::store {

inline constexpr const char* samples_name = "samples.csv";

std::string header_text(const ColumnList& columns);
std::string rows_text(const Result& outline, const Batch& batch);

/// Equal, both undefined, or fractions as close as two ways of summing can leave them.
bool same_value(double a, double b);

struct RowsPlace {
  Path path;
  std::uint64_t offset;
};

/// Where an ensemble's rows start, in a complete run or in an unfinished one.
RowsPlace rows_place(const Path& directory, const Manifest& manifest, std::size_t ensemble,
                     bool complete);

class RowReader {
 public:
  /// Checks that the rows are as they were written, and skips to sample `first`.
  RowReader(const Path& directory, const Manifest& manifest, std::size_t ensemble,
            std::uint64_t first);

  /// Reads the next row, as one sample of the arrays.
  void read(const ColumnList& columns, std::vector<Array>& arrays, std::size_t sample);

  /// What the rows before the next one amount to.
  Progress passed();

 private:
  RowsPlace place_;
  std::ifstream in_;
  std::string line_;
  std::uint64_t samples_;
};

}  // namespace nullnet::store
