// What a file of statistics is made of: descriptors, and a pass that computes them together.
//
// Kernels leave integer sums in records, which are parts of a graph's row of cells. The host
// decodes those into values, in the same way for every back end. components.cpp is a short example.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "host/engine/statistics/request.hpp"
#include "host/engine/statistics/views.hpp"
#include "host/plan/term.hpp"
#include "host/reference/reference.hpp"
#include "nullnet/statistic.hpp"

namespace nullnet {

/// One graph's row of cells, back on the host.
struct Found {
  const u64* cells;
  const Plan& plan;

  template <class T>
  const T& operator[](Record<T> record) const {
    return *all(record);
  }
  template <class T>
  const T* all(Record<T> record) const {
    return reinterpret_cast<const T*>(cells + record.offset);
  }
};

/// Takes one graph's values. Those of a statistic that was not asked for are dropped.
class Row {
 public:
  Row(std::vector<Array>& arrays, std::size_t sample) : arrays_(arrays), sample_(sample) {}

  void set(Output output, Value value) { set(output, 0, value); }
  void set(Output output, std::size_t index, Value value) {
    if (output) arrays_[output.statistic].set(sample_, index, value);
  }

 private:
  std::vector<Array>& arrays_;
  std::size_t sample_;
};

/// The work behind some statistics. It has `launch` and `decode` with their `reference`; or, for a
/// statistic of pairs, `launch` with `reference_pairs`; or `on_host` alone.
struct Pass {
  double seconds_per_node_and_edge = 0;  ///< For all-pairs work, roughly, on one core.
  std::function<void(Views&)> launch{};
  std::function<void(const Found&, Row&)> decode{};
  std::function<void(const reference::Sample&, Row&)> reference{};
  /// Gives the function of two nodes that is the statistic's value.
  std::function<std::function<u32(Edge)>(const reference::Sample&)> reference_pairs{};
  /// For a method that gains nothing from a team. It runs on the workers' threads, for every back
  /// end, and gets the same graph with its edges in the same order from each.
  std::function<void(const reference::Sample&, Row&)> on_host{};
};

/// What a pass is planned with: which of its statistics are wanted, and room for its records.
class Planning {
 public:
  /// A descriptor from the registry, and the place of its copy among the study's statistics.
  struct Wanted {
    const Statistic* listed;
    Output output;
  };

  Planning(const Request& request, const Term& term, std::vector<Wanted> wanted,
           std::vector<Statistic>& statistics, u32& cells)
      : request(request),
        term(term),
        wanted_(std::move(wanted)),
        statistics_(statistics),
        cells_(cells) {}

  /// False if the statistic was not asked for.
  Output output(const Statistic& listed) const {
    const auto found = std::ranges::find(wanted_, &listed, &Wanted::listed);
    return found == wanted_.end() ? Output{} : found->output;
  }

  /// The study's copy of a descriptor, to be given the keys that suit these graphs.
  Statistic& describe(Output output) { return output ? statistics_[output.statistic] : unwanted_; }

  /// `count` structs of 64-bit fields for each graph. They start as zeros.
  template <class T>
  Record<T> record(std::size_t count = 1) {
    const Record<T> record{cells_, static_cast<u32>(count)};
    cells_ += count * cells_in<T>;
    return record;
  }

  /// The parameter `side`, as side_of() numbers them: the left one unless it is given.
  u32 side() const;

  /// The network's nodes from `first` up to `last` whose degree reaches the parameter `min_degree`.
  std::vector<u32> nodes_for_pairs(u32 first, u32 last) const;

  const Request& request;
  const Term& term;  ///< The parameters. Each different set of them gets a pass of its own.

 private:
  std::vector<Wanted> wanted_;
  std::vector<Statistic>& statistics_;
  u32& cells_;
  Statistic unwanted_;
};

/// An entry of the registry.
struct Definition {
  std::vector<const Statistic*> statistics;
  Pass (*plan)(Planning&);
  /// The names that the equivalence checks ask for, if the statistics' own are not enough or take
  /// too long. One that does not suit a case's graphs is left out of it.
  std::vector<std::string> checked_as{};
};

/// Undefined if there is nothing to divide by.
inline double quotient(double above, double below) {
  return below == 0 ? undefined : above / below;
}

/// Throws if a count does not fit in 64 bits.
Value checked_count(u128 count, const char* of_what);

}  // namespace nullnet
