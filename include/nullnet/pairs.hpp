#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <unordered_map>
#include <vector>

#include "nullnet/result.hpp"

namespace nullnet {

/// One pair of nodes over one ensemble. The figures are defined as in Summary, and those that need
/// the network's value or an ensemble are undefined without it.
struct PairSummary {
  Edge pair{};
  double observed = undefined;
  double mean = undefined;
  double sd = undefined;
  double z = undefined;
  double p_upper = undefined;
  double p_lower = undefined;
  /// By Benjamini and Hochberg's method, over the pairs' p-values of the same tail.
  double p_upper_adjusted = undefined;
  double p_lower_adjusted = undefined;
};

/// The summaries of a statistic of pairs. They are made on demand from the result's sums, so the
/// result has to outlive the table. If a chain of the ensemble did not mix, there is no z and no p.
class PairTable {
 public:
  /// `statistic` counts among result.columns.statistics. `ensemble` is ignored if there is none.
  /// Takes one pass over the pairs. Throws InputError unless the statistic is one of pairs.
  PairTable(const Result& result, std::size_t statistic, std::size_t ensemble = 0);

  std::uint64_t size() const { return statistic_.size(); }
  PairSummary operator[](std::uint64_t index) const;

  /// The pairs that count as tests: all but those in which the network and every sample agree.
  std::uint64_t tests() const { return tests_; }
  /// How many pairs have an adjusted p of at most `level` in the upper tail, or else the lower.
  std::uint64_t significant(bool upper, double level) const;

 private:
  /// The samples at or above the network's value, and those at or below it.
  std::array<std::uint32_t, 2> tails(std::uint64_t index) const;
  double p_of(std::uint32_t samples) const;

  struct Rank {
    std::uint64_t pairs = 0;
    double adjusted = 1;
  };

  const Statistic& statistic_;
  const std::vector<std::uint32_t>* observed_ = nullptr;
  const Sums* sums_ = nullptr;
  bool tested_ = false;
  std::uint64_t tests_ = 0;
  std::array<std::unordered_map<std::uint32_t, Rank>, 2> ranks_;  ///< By the samples in a tail.
};

/// A CSV row for each pair: source, target, then the figures of PairSummary. ColumnList `model` and
/// `statistic` come first if the result has several of either. Throws InputError if it has no
/// statistic of pairs.
void write_pairs(std::ostream& out, const Result& result);

}  // namespace nullnet
