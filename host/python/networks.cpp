// Networks, and the ways to read them, for nullnet._core.
#include <span>

#include "host/io/names.hpp"
#include "host/io/raw.hpp"
#include "host/python/bindings.hpp"
#include "nullnet/read.hpp"

namespace nullnet::python {
namespace {

using Pairs = nb::ndarray<const std::uint32_t, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
template <class T>
using Vector = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

std::span<const Edge> edges_in(const Pairs& pairs) {
  return {reinterpret_cast<const Edge*>(pairs.data()), pairs.shape(0)};
}

template <class T>
std::span<const T> span_of(const Vector<T>& array) {
  return {array.data(), array.size()};
}

/// What a table of edges says besides its values.
struct EdgeTable {
  std::string source;
  std::string target;
  std::string weight;
  bool weights_guessed;
  bool integers;
};

/// Edges that declare neither their nodes nor their kind, as an edge list in a file.
Network network_from_table(std::uint32_t nodes, const Pairs& pairs, const Vector<double>& weights,
                           Labels labels, const EdgeTable& table, const ReadOptions& options) {
  const std::span<const Edge> edges = edges_in(pairs);
  io::Raw raw = io::from_memory({edges.begin(), edges.end()}, nodes, nodes, span_of(weights),
                                std::move(labels));
  raw.nodes = nodes;
  raw.list = true;
  raw.end_names = {table.source, table.target};
  raw.weight_name = table.weight;
  raw.weights_guessed = table.weights_guessed;
  raw.sides_share_ids = table.integers;
  return io::finish(std::move(raw), options);
}

}  // namespace

void bind_networks(nb::module_& m) {
  nb::enum_<Kind>(m, "Kind")
      .value("undirected", Kind::undirected)
      .value("directed", Kind::directed)
      .value("bipartite", Kind::bipartite);
  nb::class_<ReadOptions>(m, "ReadOptions")
      .def(nb::init<>())
      .def_rw("kind", &ReadOptions::kind, nb::arg().none())
      .def_rw("columns", &ReadOptions::columns)
      .def_rw("threshold", &ReadOptions::threshold, nb::arg().none())
      .def_rw("density", &ReadOptions::density, nb::arg().none())
      .def_rw("format", &ReadOptions::format)
      .def_rw("largest_component", &ReadOptions::largest_component)
      .def_rw("header", &ReadOptions::header, nb::arg().none())
      .def_rw("skip", &ReadOptions::skip, nb::arg().none())
      .def_rw("network", &ReadOptions::network)
      .def_rw("keep_signs", &ReadOptions::keep_signs)
      .def_rw("nodes", &ReadOptions::nodes);
  nb::class_<Attribute>(m, "Attribute")
      .def(nb::init<std::string, Labels>())
      .def_ro("name", &Attribute::name)
      .def("values", [](const Attribute& a) { return a.values; })
      .def("numbers", [](const Attribute& a) { return bytes_of(numbers_of(a)); });
  nb::class_<EdgeTable>(m, "EdgeTable")
      .def(nb::init<std::string, std::string, std::string, bool, bool>());
  nb::class_<Graph>(m, "Graph")
      .def_ro("kind", &Graph::kind)
      .def_ro("nodes", &Graph::nodes)
      .def_ro("left", &Graph::left)
      .def("edges", [](const Graph& graph) { return bytes_of(graph.edges); });
  nb::class_<Network>(m, "Network")
      .def_ro("graph", &Network::graph)
      .def_ro("attributes", &Network::attributes)
      .def("labels", [](const Network& n) { return n.labels; })
      .def("weights", [](const Network& n) { return bytes_of(n.weights); })
      .def("warnings", [](const Network& n) { return n.reading.warnings; });
  m.def("is_weight_name", [](const std::string& name) { return io::is_weight_name(name); });
  m.def("read_network", &read_network, Unlocked());
  m.def(
      "network_from_matrix",
      [](std::uint32_t rows, std::uint32_t columns, const Pairs& cells,
         const Vector<double>& weights, Labels labels, const ReadOptions& options) {
        return network_from_matrix(rows, columns, edges_in(cells), span_of(weights),
                                   std::move(labels), options);
      },
      Unlocked());
  m.def(
      "network_from_edges",
      [](std::uint32_t nodes, Kind declared, const Pairs& pairs, const Vector<double>& weights,
         Labels labels, const ReadOptions& options, const Vector<std::uint8_t>& sides,
         std::vector<Attribute> attributes) {
        const std::span<const Edge> edges = edges_in(pairs);
        return network_from_edges(nodes, declared, {edges.begin(), edges.end()}, span_of(weights),
                                  std::move(labels), options, span_of(sides),
                                  std::move(attributes));
      },
      Unlocked());
  m.def("network_from_table", &network_from_table, Unlocked());
}

}  // namespace nullnet::python
