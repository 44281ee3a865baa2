#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "nullnet/graph.hpp"

namespace nullnet {

/// "csv", "spreadsheet", "edges", "graphml", "gml", "mtx" and "pajek".
std::vector<std::string> output_formats();

/// Whether one file of this format can hold many graphs ("csv" and "spreadsheet").
/// Throws InputError for an unknown format.
bool holds_many_graphs(const std::string& format);

/// Writes graphs on the same nodes, with the user's labels, in one of output_formats().
class GraphWriter {
 public:
  /// Without labels, nodes are labelled by their index. Throws InputError for an unknown format
  /// or a label that the format cannot hold. `out` must outlive the writer.
  GraphWriter(std::ostream& out, const std::string& format, std::vector<std::string> labels = {});

  /// `sample` fills the first column of "csv" and "spreadsheet". The other formats take one graph
  /// and throw InputError at a second. Throws Error if the stream fails. `weights` has one for each
  /// edge, with NaN where it is missing; give them for all the graphs of a table, or for none.
  void write(const Graph& graph, std::uint64_t sample = 0,
             const std::vector<double>* weights = nullptr);

 private:
  std::ostream* out_;
  std::size_t format_;
  std::vector<std::string> labels_;  // Escaped for the format.
  bool indexed_ = false;
  bool started_ = false;
};

}  // namespace nullnet
