// Networks, and the ways to read them, for nullnet._core.
#include <span>

#include "host/io/layout.hpp"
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

}  // namespace

void bind_networks(nb::module_& m) {
  nb::enum_<Kind>(m, "Kind")
      .value("undirected", Kind::undirected)
      .value("directed", Kind::directed)
      .value("bipartite", Kind::bipartite);
  nb::class_<ReadOptions>(m, "ReadOptions")
      .def(nb::init<std::optional<Kind>, Labels, std::optional<double>, std::optional<double>,
                    std::string, bool>(),
           nb::arg("kind").none(), nb::arg("columns"), nb::arg("threshold").none(),
           nb::arg("density").none(), nb::arg("format"), nb::arg("largest_component"));
  nb::class_<Graph>(m, "Graph")
      .def_ro("kind", &Graph::kind)
      .def_ro("nodes", &Graph::nodes)
      .def_ro("left", &Graph::left)
      .def("edges", [](const Graph& graph) { return bytes_of(graph.edges); });
  nb::class_<Network>(m, "Network")
      .def_ro("graph", &Network::graph)
      .def("labels", [](const Network& n) { return n.labels; });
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
         Labels labels, const ReadOptions& options, const Vector<std::uint8_t>& sides) {
        const std::span<const Edge> edges = edges_in(pairs);
        return network_from_edges(nodes, declared, {edges.begin(), edges.end()}, span_of(weights),
                                  std::move(labels), options, span_of(sides));
      },
      Unlocked());
}

}  // namespace nullnet::python
