#include "host/run/custom.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>

#include "host/run/rows.hpp"
#include "nullnet/directory.hpp"
#include "nullnet/error.hpp"

namespace nullnet::store {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint64_t least_samples = 8;
constexpr std::chrono::seconds time_for_more{2};

/// The custom statistics are a study's last, and so are their columns.
double custom_value(const Batch& batch, std::uint64_t row, std::size_t functions,
                    std::size_t function) {
  return batch.values[batch.values.size() - functions + function].at(row);
}

double custom_value(const Result& outline, std::size_t functions, std::size_t function) {
  return outline.observed[outline.observed.size() - functions + function];
}

/// What a custom statistic is called with.
struct Argument {
  explicit Argument(const Network& network) : graph(network.graph), weights(network.weights) {}
  Argument(const Ensemble& ensemble, const Batch& batch, std::uint64_t i)
      : graph(graph_at(ensemble, batch, i)), weights(weights_at(batch, i)) {}

  double passed_to(const CustomStatistic& custom) const { return custom(graph, weights); }

  Graph graph;
  std::vector<double> weights;
};

bool is_random(const CustomStatistic& custom, const Argument& graph, double value,
               std::uint64_t tries, const Options& options) {
  for (std::uint64_t i = 0; i < tries; ++i) {
    if (!same_value(graph.passed_to(custom), value)) return true;
    if (options.heartbeat) options.heartbeat("reading");
  }
  return false;
}

/// A changed threshold or guard shows first in a column's extreme and undefined values.
std::set<std::uint64_t> telling_rows(const Batch& batch, std::size_t functions) {
  std::set<std::uint64_t> rows{batch.count - 1};
  for (std::size_t f = 0; f < functions; ++f) {
    const auto at = [&](auto i) { return custom_value(batch, i, functions, f); };
    std::uint64_t lowest = 0;
    std::uint64_t highest = 0;
    std::uint64_t missing = 0;
    for (std::uint64_t i = 0; i < batch.count; ++i) {
      if (at(i) < at(lowest) || std::isnan(at(lowest))) lowest = i;
      if (at(i) > at(highest) || std::isnan(at(highest))) highest = i;
      if (std::isnan(at(i))) missing = i;
    }
    rows.insert({lowest, highest, missing});
  }
  return rows;
}

class Comparison {
 public:
  Comparison(const Options& options, const Path& directory)
      : options_(options),
        directory_(directory),
        versions_(read_manifest(directory).settings.custom_versions),
        random_(options.custom.size()) {
    versions_.resize(options.custom.size());
  }

  bool edited(std::size_t f) const { return options_.custom[f].version != versions_[f]; }

  void compare(std::size_t f, const Argument& graph, double now, double stored,
               const std::string& where) {
    ++compared_;
    if (random_[f] || same_value(now, stored)) return;
    const CustomStatistic& custom = options_.custom[f];
    // A value that a random function gives once in n calls comes up after about n comparisons.
    random_[f] = is_random(custom, graph, now, 32 + 8 * compared_, options_);
    if (random_[f] && !edited(f) && !custom.version.empty()) return;
    throw InputError(fmt::format(
        "cannot resume {}: the statistic '{}' now gives {} for {}, and gave {}; {}, or choose "
        "another directory",
        directory_.string(), custom.name, now, where, stored,
        random_[f] ? "it is random, so it must have the version (in Python, the code and the "
                     "variables) that the run began with"
                   : "restore the function that the run began with"));
  }

  /// Draws `count` of a stored batch's samples again, from row `row` on.
  void redraw(Study& study, const Batch& stored, std::uint64_t row, std::uint64_t count) {
    const Ensemble& ensemble = study.outline().ensembles[stored.ensemble];
    const std::size_t functions = options_.custom.size();
    study.draw(stored.ensemble, stored.first + row, count, true, [&](const Batch& drawn) {
      for (std::uint64_t i = 0; i < drawn.count; ++i, ++row) {
        const Argument graph(ensemble, drawn, i);
        for (std::size_t f = 0; f < functions; ++f) {
          compare(f, graph, custom_value(drawn, i, functions, f),
                  custom_value(stored, row, functions, f),
                  fmt::format("sample {} of {}", drawn.first + i, ensemble.model));
        }
      }
    });
  }

 private:
  const Options& options_;
  Path directory_;
  std::vector<std::string> versions_;
  std::vector<bool> random_;
  std::uint64_t compared_ = 0;
};

}  // namespace

void CustomCheck::against(const Path& directory, Study* study, std::uint64_t kept) const {
  const std::size_t functions = options.custom.size();
  const RunDirectory stored(directory);
  const Result& outline = stored.outline();
  Comparison comparison(options, directory);
  bool edited = false;
  if (options.on_custom) options.on_custom(outline, std::nullopt);
  for (std::size_t f = 0; f < functions; ++f) {
    edited = edited || comparison.edited(f);
    if (!outline.measured) continue;
    const Argument graph(*outline.network);
    const double now = study != nullptr ? custom_value(study->outline(), functions, f)
                                        : graph.passed_to(options.custom[f]);
    comparison.compare(f, graph, now, custom_value(outline, functions, f), "the network");
  }
  for (std::size_t e = 0; study != nullptr && e < outline.ensembles.size(); ++e) {
    const auto until = Clock::now() + time_for_more;
    const std::uint64_t count = std::min(stored.samples(e), kept);
    stored.read(e, stored.first(), count, false, [&](const Batch& batch) {
      std::uint64_t row = 0;
      while (row < batch.count && (edited || Clock::now() < until)) {
        const std::uint64_t step = std::min(std::max(row, least_samples), batch.count - row);
        comparison.redraw(*study, batch, row, step);
        row += step;
      }
      for (const std::uint64_t telling : telling_rows(batch, functions)) {
        if (telling >= row) comparison.redraw(*study, batch, telling, 1);
      }
    });
  }
}

std::vector<std::string> CustomCheck::signatures(Study& study, std::uint64_t samples) const {
  const std::size_t functions = options.custom.size();
  const Result& outline = study.outline();
  std::vector<std::string> values(functions);
  std::vector<bool> random(functions);
  const auto add = [&](const Argument& graph, const auto&... row) {
    for (std::size_t f = 0; f < functions; ++f) {
      const double value = custom_value(row..., functions, f);
      values[f] += std::isnan(value) ? "nan " : fmt::format("{:.10g} ", value);
      random[f] = random[f] || is_random(options.custom[f], graph, value, 2, options);
    }
  };
  if (options.on_custom) options.on_custom(outline, std::nullopt);
  if (outline.measured) add(Argument(*outline.network), outline);
  const auto count = std::clamp<std::uint64_t>(samples / 8, 2, least_samples);
  for (std::size_t e = 0; e < outline.ensembles.size(); ++e) {
    study.draw(e, 0, count, true, [&](const Batch& batch) {
      for (std::uint64_t i = 0; i < batch.count; ++i) {
        add(Argument(outline.ensembles[e], batch, i), batch, i);
      }
    });
  }
  for (std::size_t f = 0; f < functions; ++f) {
    values[f] = random[f] ? "random " + options.custom[f].version
                          : fmt::format("crc32:{:08x}", checksum(values[f]));
  }
  return values;
}

}  // namespace nullnet::store
