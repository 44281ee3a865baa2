// From the sums of a statistic of pairs to each pair's summary.
#include <algorithm>
#include <cmath>

#include "nullnet/error.hpp"
#include "nullnet/pairs.hpp"

namespace nullnet {

PairTable::PairTable(const Result& result, std::size_t statistic, std::size_t ensemble)
    : statistic_(result.columns.statistics.at(statistic)) {
  if (statistic_.axis != Axis::pairs) {
    throw InputError(statistic_.name + " is not a statistic of pairs");
  }
  if (result.measured) observed_ = result.observed_pairs.at(statistic).get();
  if (result.ensembles.empty() || result.ensembles.at(ensemble).samples == 0) return;
  sums_ = result.ensembles[ensemble].sums.at(statistic).get();
  tested_ = result.measured && result.ensembles[ensemble].settled();
  if (!tested_) return;

  // A p-value is a count of samples, so there are few different ones, and no need to sort pairs.
  for (std::uint64_t i = 0, pairs = size(); i < pairs; ++i) {
    const auto counts = tails(i);
    if (counts[0] == sums_->samples && counts[1] == sums_->samples) continue;
    ++tests_;
    for (const int tail : {0, 1}) ++ranks_[tail][counts[tail]].pairs;
  }
  for (auto& ranks : ranks_) {
    std::vector<std::uint32_t> falling;
    falling.reserve(ranks.size());
    for (const auto& entry : ranks) falling.push_back(entry.first);
    std::ranges::sort(falling, std::greater<>());
    std::uint64_t rank = tests_;
    double least = 1;
    for (const std::uint32_t count : falling) {
      least =
          std::min(least, p_of(count) * static_cast<double>(tests_) / static_cast<double>(rank));
      ranks[count].adjusted = least;
      rank -= ranks[count].pairs;
    }
    ranks.try_emplace(sums_->samples);
  }
}

std::array<std::uint32_t, 2> PairTable::tails(std::uint64_t index) const {
  const auto all = static_cast<std::uint32_t>(sums_->samples);
  const bool absent = (*observed_)[index] == 0;
  const std::uint32_t reaching = sums_->reaching[index];
  if (!statistic_.indicator) return {absent ? all : reaching, all - sums_->exceeding[index]};
  return absent ? std::array{all, all - reaching} : std::array{reaching, all};
}

double PairTable::p_of(std::uint32_t samples) const {
  return (1.0 + samples) / (1.0 + static_cast<double>(sums_->samples));
}

PairSummary PairTable::operator[](std::uint64_t index) const {
  PairSummary s{.pair = statistic_.pairs[index]};
  if (observed_ != nullptr) s.observed = (*observed_)[index];
  if (sums_ == nullptr) return s;
  const std::uint64_t n = sums_->samples;
  const std::uint64_t sum = statistic_.indicator ? sums_->reaching[index] : sums_->sum[index];
  const std::uint64_t squares = statistic_.indicator ? sum : sums_->squares[index];
  s.mean = static_cast<double>(sum) / static_cast<double>(n);
  if (n > 1) {
    const __uint128_t spread = __uint128_t{n} * squares - __uint128_t{sum} * sum;
    s.sd = std::sqrt(static_cast<double>(spread) / static_cast<double>(n * (n - 1)));
  }
  if (!tested_) return s;
  if (s.sd > 0) s.z = (s.observed - s.mean) / s.sd;
  const auto [above, below] = tails(index);
  s.p_upper = p_of(above);
  s.p_lower = p_of(below);
  s.p_upper_adjusted = ranks_[0].at(above).adjusted;
  s.p_lower_adjusted = ranks_[1].at(below).adjusted;
  return s;
}

std::uint64_t PairTable::significant(bool upper, double level) const {
  std::uint64_t pairs = 0;
  for (const auto& entry : ranks_[upper ? 0 : 1]) {
    if (entry.second.adjusted <= level) pairs += entry.second.pairs;
  }
  return pairs;
}

}  // namespace nullnet
