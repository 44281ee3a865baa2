// Turns a stream of batches into one Summary for each column and ensemble. Each column takes its
// values one at a time and in order, so batch boundaries cannot change a bit of the result.
#include <algorithm>
#include <cmath>
#include <limits>

#include "host/report/accumulator.hpp"
#include "host/report/groups.hpp"
#include "host/report/inference.hpp"
#include "nullnet/error.hpp"
#include "nullnet/report.hpp"

namespace nullnet {
namespace {

using namespace report;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::size_t most_kept = 100'000;
constexpr std::size_t fewest_kept = 40;
constexpr std::size_t values_kept_per_group = 4'000'000;

// The bins span all ensembles and the observed value, except for what would squash their shape:
// far outliers go into the end bins, and a far observed value stays outside.
Histogram bins_for(const Result& result, std::size_t column) {
  const double observed = observed_in(result, column);
  double low = infinity;
  double high = -infinity;
  bool reached = false;
  for (const Ensemble& ensemble : result.ensembles) {
    const Summary& s = ensemble.stats[column];
    const double reach = s.q975 > s.q025 ? s.q975 - s.q025 : infinity;
    low = std::fmin(low, std::max(s.min, s.q025 - reach));
    high = std::fmax(high, std::min(s.max, s.q975 + reach));
    reached |= !s.unseen;
  }
  if (low > high) return {};
  const double margin = reached ? infinity : (high - low) / 2;
  if (std::isfinite(observed) && observed >= low - margin && observed <= high + margin) {
    low = std::min(low, observed);
    high = std::max(high, observed);
  }
  constexpr double bins = Histogram::bins;
  // Each bin of an integer column takes equally many integers, or the histogram would be a comb.
  if (is_count(result, column)) {
    return {std::floor(low) - 0.5, std::ceil((std::ceil(high) - std::floor(low) + 1) / bins), {}};
  }
  return high > low ? Histogram{low, (high - low) / bins, {}} : Histogram{low - 0.5, 1, {}};
}

/// A column that is one column over another, each divided by its mean. The means are known only at
/// the end, so the plain quotient is summarised, and then scaled.
struct Quotient {
  std::size_t column, above, below;

  double scale(const Ensemble& ensemble) const {
    const double factor = ensemble.stats[below].mean / ensemble.stats[above].mean;
    return std::isfinite(factor) ? factor : undefined;
  }

  void rescale(Ensemble& ensemble, double observed) const {
    Summary& s = ensemble.stats[column];
    const double factor = scale(ensemble);
    if (std::isnan(factor)) s = {.undefined_samples = ensemble.samples, .histogram = {}};
    for (double* figure : {&s.mean, &s.sd, &s.min, &s.q025, &s.median, &s.q975, &s.max}) {
      *figure *= factor;
    }
    s.ratio = observed * factor;
  }
};

}  // namespace

struct Tally::State {
  struct Stream {
    std::vector<Accumulator> columns;
    std::vector<Sums> sums;
    std::uint64_t samples = 0;
    std::uint64_t disconnected = 0;
  };

  /// Before any scaling.
  Value observed(std::size_t column) const {
    if (outline.columns.held(column)) return observed_in(outline, column);
    const Quotient& quotient = quotient_at(column);
    return observed_in(outline, quotient.above) / observed_in(outline, quotient.below);
  }

  const Quotient& quotient_at(std::size_t column) const {
    return *std::ranges::find(quotients, column, &Quotient::column);
  }

  Result outline;
  std::vector<std::size_t> keep;  ///< For each statistic.
  std::vector<Quotient> quotients;
  std::optional<std::size_t> components;
  std::vector<Stream> streams;
};

Tally::Tally(Result outline) : state_(std::make_unique<State>()) {
  const ColumnList& columns = outline.columns;
  state_->keep.resize(columns.statistics.size());
  for (const Group& group : groups_of(columns)) {
    for (const std::size_t c : group.columns) {
      const Statistic& statistic = columns.statistic_of(c);
      state_->keep[columns.places[c].statistic] =
          std::clamp(values_kept_per_group / group.columns.size(), fewest_kept, most_kept);
      if (statistic.headline == Headline::disconnected_share) state_->components = c;
      if (columns.held(c)) continue;
      const auto [above, below] = columns.operands(c);
      state_->quotients.push_back({c, above, below});
    }
  }
  state_->streams.resize(outline.ensembles.size());
  for (State::Stream& stream : state_->streams) {
    stream.columns.resize(columns.size());
    stream.sums.resize(columns.statistics.size());
  }
  state_->outline = std::move(outline);
}

Tally::Tally(Tally&&) noexcept = default;
Tally& Tally::operator=(Tally&&) noexcept = default;
Tally::~Tally() = default;

void Tally::add(const Batch& batch) {
  const ColumnList& columns = state_->outline.columns;
  const auto fits = [&](const Array& array, const Statistic& statistic) {
    return array.width == statistic.width() && array.size() == batch.count * array.width;
  };
  if (batch.ensemble >= state_->streams.size() ||
      !std::ranges::equal(batch.values, columns.statistics, fits)) {
    throw InputError("the batch does not belong to the study that this tally was made for");
  }
  State::Stream& stream = state_->streams[batch.ensemble];
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const Value observed = state_->observed(c);
    const std::size_t keep = state_->keep[columns.places[c].statistic];
    const Quotient* quotient = columns.held(c) ? nullptr : &state_->quotient_at(c);
    for (std::uint64_t i = 0; i < batch.count; ++i) {
      const auto at = [&](std::size_t column) { return columns.value(batch.values, i, column); };
      const Value value =
          quotient == nullptr ? at(c) : Value(at(quotient->above) / at(quotient->below));
      stream.columns[c].add(value, observed, keep);
      if (c == state_->components) stream.disconnected += value > 1;
    }
  }
  for (std::size_t s = 0; s < batch.sums.size(); ++s) stream.sums.at(s) += batch.sums[s];
  stream.samples += batch.count;
}

const std::vector<Sums>& Tally::sums(std::size_t ensemble) const {
  return state_->streams.at(ensemble).sums;
}

Result Tally::finish() const {
  Result result = state_->outline;
  const ColumnList& columns = result.columns;
  for (std::size_t e = 0; e < result.ensembles.size(); ++e) {
    const State::Stream& stream = state_->streams[e];
    Ensemble& ensemble = result.ensembles[e];
    ensemble.samples = stream.samples;
    ensemble.stats.resize(columns.size());
    for (std::size_t c = 0; c < columns.size(); ++c) {
      ensemble.stats[c] = stream.columns[c].summary(state_->observed(c), stream.samples);
    }
    for (const Quotient& quotient : state_->quotients) {
      quotient.rescale(ensemble, state_->observed(quotient.column));
      if (e == 0) result.observed[quotient.column] = ensemble.stats[quotient.column].ratio;
    }
    ensemble.sums.resize(columns.statistics.size());
    for (const std::size_t s : statistics_of_pairs(result)) {
      ensemble.sums[s] = std::make_shared<const Sums>(stream.sums[s]);
    }
    if (state_->components && stream.samples > 0) {
      ensemble.disconnected_share =
          static_cast<double>(stream.disconnected) / static_cast<double>(stream.samples);
    }
  }
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const Histogram bins = bins_for(result, c);
    for (std::size_t e = 0; e < result.ensembles.size(); ++e) {
      Ensemble& ensemble = result.ensembles[e];
      const double scale = columns.held(c) ? 1 : state_->quotient_at(c).scale(ensemble);
      Histogram& histogram = ensemble.stats[c].histogram = bins;
      if (!std::isnan(scale)) state_->streams[e].columns[c].fill(histogram, scale);
    }
  }
  infer(result);
  return result;
}

}  // namespace nullnet
