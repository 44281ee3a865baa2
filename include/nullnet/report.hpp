#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "nullnet/result.hpp"
#include "nullnet/study.hpp"

namespace nullnet {

/// Summarises samples as they come, in memory that does not grow with their number.
/// Means, deviations and p-values use every sample. Quantiles and histograms use the first
/// 100,000, or fewer in groups of more than 40 columns. Infinite values count as undefined.
class Tally {
 public:
  explicit Tally(Result outline);
  Tally(Tally&&) noexcept;
  Tally& operator=(Tally&&) noexcept;
  ~Tally();

  /// Give each ensemble's samples in order. How they are cut into batches changes nothing.
  void add(const Batch& batch);

  /// An ensemble's totals so far, for each statistic; empty unless it is one of pairs.
  const std::vector<Sums>& sums(std::size_t ensemble) const;

  /// The outline, completed with what has been added so far.
  Result finish() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A report for people, at most 100 characters wide. Large groups are abridged.
std::string to_table(const Result& result);

/// What to_table says besides the statistics: how the network was read, the back end, the seed,
/// how the chains mixed, and all notes.
std::string to_notes(const Result& result);

/// Everything in the result but the network's edges and labels, the histograms, and the values of
/// pairs, for which see pairs.hpp. write_json does not hold the whole text in memory.
std::string to_json(const Result& result);
void write_json(std::ostream& out, const Result& result);

/// A row for each ensemble and column. Undefined values are empty.
std::string to_csv(const Result& result);

}  // namespace nullnet
