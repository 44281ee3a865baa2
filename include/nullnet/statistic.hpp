#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "nullnet/graph.hpp"
#include "nullnet/values.hpp"

namespace nullnet {

/// What a statistic has a value for. Those of pairs are accumulated over the samples, as Sums; all
/// others are kept for each sample.
enum class Axis : std::uint8_t { scalar, classes, bins, grid, nodes, pairs };

/// How figures draw an axis. A share runs from 0 to 1, and is labelled in per cent.
enum class Scale : std::uint8_t { linear, logarithmic, share };

/// A class's entry in the significance profile of Milo et al. (2004), before it is normalised: its
/// z, or (observed - mean) / (observed + mean + 4).
enum class Significance : std::uint8_t { none, z, abundance };

/// The field of Ensemble that a statistic fills, if any.
enum class Headline : std::uint8_t { none, mean_degree, disconnected_share, small_world };

/// A small graph that a class stands for. Bit nodes * i + j of `arcs` is the arc from i to j.
struct Motif {
  std::uint32_t nodes = 0;
  std::uint32_t arcs = 0;
  bool directed = false;

  friend bool operator==(const Motif&, const Motif&) = default;
};

/// A class, a bin, or a row or column of a grid.
struct Key {
  std::string name{};   ///< As in a column's name: "030T", "40-49".
  std::string label{};  ///< A plain name, where there is one: "feed-forward loop (id 38)".
  double low = 0;       ///< A bin's first and last value.
  double high = 0;
  Motif motif{};

  friend bool operator==(const Key&, const Key&) = default;
};

/// The pairs of nodes that a statistic covers, in the order of its values: each source in turn with
/// each target. Without targets, each source with each later one or, if `ordered`, each other one.
struct NodePairs {
  std::vector<std::uint32_t> sources{};
  std::vector<std::uint32_t> targets{};
  bool ordered = false;

  std::uint64_t size() const;
  /// The pair at an index below size().
  Edge operator[](std::uint64_t index) const;

  friend bool operator==(const NodePairs&, const NodePairs&) = default;
};

/// What a statistic needs of the graphs and the question. Asking for it otherwise is an error.
struct Needs {
  bool one_side = false;    ///< It counts triangles, which bipartite graphs cannot have.
  bool arcs = false;        ///< Directed graphs.
  bool comparison = false;  ///< A network and an ensemble.
  bool weights = false;     ///< A finite, positive weight for each edge.
  bool signs = false;       ///< A finite weight for each edge, positive or negative.

  friend bool operator==(const Needs&, const Needs&) = default;
};

/// All that reports, figures and bindings know of a statistic.
struct Statistic {
  std::string name{};  ///< "triangles", "degree.max", "triads", "node.betweenness"
  /// Those of a group are adjusted for multiple testing together. Unless it is given, it is the
  /// name, or for a scalar the name up to its first dot.
  std::string group{};
  std::string title{};    ///< What a value is: "mean local clustering".
  std::string summary{};  ///< Its group's line in the catalog, if the title is not enough.
  Element element = Element::real;
  Axis axis = Axis::scalar;
  Needs needs{};
  std::string parameters{};  ///< The names of those that it takes, separated by ", ".
  std::string arguments{};   ///< Those that it was given, as typed: ":orders=8".

  std::string undefined_when{};  ///< Completes "It is undefined because ...".
  /// Its value depends on how the graph falls into components.
  bool needs_connection = false;
  Significance significance = Significance::none;
  Headline headline = Headline::none;
  /// Two scalars, if it is the first over the second, each divided by its mean in the ensemble.
  /// Such a statistic is computed as the samples are summarised, and batches do not hold it.
  std::vector<std::string> quotient_of{};
  bool indicator = false;  ///< Of pairs: each value is 0 or 1.

  std::vector<Key> keys{};         ///< Classes, bins, or a grid's rows.
  std::vector<Key> column_keys{};  ///< A grid's columns.
  std::string key_title{};         ///< What the keys are: "degree".
  std::string column_title{};
  Scale key_scale = Scale::linear;
  Scale value_scale = Scale::linear;
  bool as_ratio = false;    ///< A comparison shows observed / mean in place of the mean.
  bool cumulative = false;  ///< A histogram of nodes, drawn as the share at or above each bin.

  /// Of nodes and pairs: a name for each node of the network.
  std::shared_ptr<const std::vector<std::string>> nodes{};
  NodePairs pairs{};

  /// The number of its values for one graph.
  std::uint64_t size() const;
  /// The values that a batch holds for each sample.
  std::size_t width() const { return axis == Axis::pairs || !quotient_of.empty() ? 0 : size(); }
  /// What tells a value from the statistic's others: "030T", "3_10", a node; empty for a scalar.
  std::string key(std::size_t index) const;
  /// The name by which a value is asked for and reported: "triads.030T", "knn.3:side=right".
  std::string column_name(std::size_t index) const;
};

/// One value that a result reports for each graph.
struct Column {
  std::string name;   ///< "triangles", "triads.030T", "node.betweenness.Valjean"
  std::string group;  ///< "triangles", "triads", "node.betweenness"
  std::string label;  ///< A plain name, where there is one: "feed-forward loop (id 38)".
  bool integer = false;
};

/// A study's statistics, and the columns that were asked of them. Statistics of pairs have none.
struct ColumnList {
  struct Place {
    std::uint32_t statistic;
    std::uint32_t index;  ///< Among that statistic's values.
  };

  std::vector<Statistic> statistics{};
  std::vector<Place> places{};  ///< Of each column.

  std::size_t size() const { return places.size(); }
  bool empty() const { return places.empty(); }
  /// Makes the column's names, which are not stored.
  Column operator[](std::size_t column) const;
  const Statistic& statistic_of(std::size_t column) const {
    return statistics[places[column].statistic];
  }
  std::string key(std::size_t column) const {
    return statistic_of(column).key(places[column].index);
  }
  /// The column of this name, or size().
  std::size_t find(const std::string& name) const;

  /// An array for each statistic, for so many samples, with every value undefined.
  std::vector<Array> arrays(std::size_t samples) const;
  /// Whether such arrays hold the column; see Statistic::quotient_of.
  bool held(std::size_t column) const { return statistic_of(column).quotient_of.empty(); }
  /// The two columns of which one that is not held is the quotient.
  std::pair<std::size_t, std::size_t> operands(std::size_t column) const;
  /// A column's value in such arrays. It is undefined unless they hold the column.
  Value value(const std::vector<Array>& arrays, std::size_t sample, std::size_t column) const {
    const Array& array = arrays[places[column].statistic];
    return array.width == 0 ? Value() : array.at(sample, places[column].index);
  }
  /// Sets a column that such arrays hold.
  void set(std::vector<Array>& arrays, std::size_t sample, std::size_t column, Value value) const {
    arrays[places[column].statistic].set(sample, places[column].index, value);
  }
};

}  // namespace nullnet
