// Results and their descriptors, for nullnet._core.
#include <cstring>

#include "host/python/bindings.hpp"
#include "host/report/fields.hpp"
#include "host/report/stored.hpp"
#include "nullnet/nullnet.hpp"

namespace nullnet::python {
namespace {

nb::object object_of(Value value) {
  return value.is_count() ? nb::cast(value.count()) : nb::cast(double{value});
}

/// The summary table's columns, under the names and in the order of to_csv.
nb::dict summary_of(const Result& result, std::size_t index) {
  const Ensemble& ensemble = result.ensembles.at(index);
  nb::dict table;
  const auto add = [&](const char* name, const auto& figure) {
    nb::list values;
    for (std::size_t c = 0; c < ensemble.stats.size(); ++c) values.append(figure(c));
    table[name] = values;
  };
  const auto add_member = [&](const char* name, auto member) {
    add(name, [&](std::size_t c) { return ensemble.stats[c].*member; });
  };
  for (const report::Field& field : report::descriptive_fields)
    add_member(field.name, field.member);
  add_member("undefined", &Summary::undefined_samples);
  if (!result.measured) return table;
  add("observed", [&](std::size_t c) { return object_of(result.observed_against(ensemble, c)); });
  for (const report::Field& field : report::comparative_fields)
    add_member(field.name, field.member);
  add_member("unseen", &Summary::unseen);
  if (ensemble.drifts.empty()) return table;
  const auto drift = [&](std::size_t c) {
    return ensemble.drift_of(c) ? *ensemble.drift_of(c) : Drift{};
  };
  add("drift_from", [&](std::size_t c) { return drift(c).from; });
  add("drift_to", [&](std::size_t c) { return drift(c).to; });
  return table;
}

/// The pairs' nodes under "pair", and an array of doubles for each figure.
nb::dict pairs_of(const Result& result, std::size_t statistic, std::size_t ensemble) {
  std::vector<Edge> pairs;
  std::array<std::vector<double>, report::pair_fields.size()> figures;
  {
    const nb::gil_scoped_release unlocked;
    const PairTable table(result, statistic, ensemble);
    pairs.resize(table.size());
    for (auto& figure : figures) figure.resize(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const PairSummary one = table[i];
      pairs[i] = one.pair;
      for (std::size_t f = 0; f < figures.size(); ++f)
        figures[f][i] = one.*report::pair_fields[f].member;
    }
  }
  nb::dict arrays;
  arrays["pair"] = bytes_of(std::move(pairs));
  for (std::size_t f = 0; f < figures.size(); ++f) {
    arrays[report::pair_fields[f].name] = bytes_of(std::move(figures[f]));
  }
  return arrays;
}

template <class T>
nb::bytes packed(const std::vector<T>& items) {
  return nb::bytes(items.data(), items.size() * sizeof(T));
}

template <class T>
void unpack(nb::handle bytes, std::vector<T>& items) {
  const auto data = nb::cast<nb::bytes>(bytes);
  items.resize(data.size() / sizeof(T));
  if (!items.empty()) std::memcpy(items.data(), data.data(), data.size());
}

nb::tuple state_of(const Result& result) {
  nb::list observed;
  for (const auto& values : result.observed_pairs) {
    observed.append(values ? nb::object(packed(*values)) : nb::none());
  }
  nb::list totals;
  for (const Ensemble& ensemble : result.ensembles) {
    nb::list own;
    for (const auto& s : ensemble.sums) {
      own.append(
          s ? nb::object(nb::make_tuple(s->samples, packed(s->reaching), packed(s->exceeding),
                                        packed(s->sum), packed(s->squares)))
            : nb::none());
    }
    totals.append(own);
  }
  nb::object network = nb::none();
  if (const auto& own = result.network)
    network = nb::make_tuple(packed(own->graph.edges), own->labels, packed(own->weights));
  return nb::make_tuple(report::stored_json(result), network, observed, totals);
}

void restore(Result* self, const nb::tuple& state) {
  Result result = report::parse_stored(nb::cast<std::string>(state[0]));
  if (result.network) {
    unpack(state[1][0], result.network->graph.edges);
    result.network->labels = nb::cast<Labels>(state[1][1]);
    unpack(state[1][2], result.network->weights);
  }
  for (const nb::handle bytes : state[2]) {
    const auto values = bytes.is_none() ? nullptr : std::make_shared<std::vector<std::uint32_t>>();
    if (values) unpack(bytes, *values);
    result.observed_pairs.push_back(values);
  }
  for (std::size_t e = 0; e < result.ensembles.size(); ++e) {
    for (const nb::handle parts : state[3][e]) {
      const auto sums = parts.is_none() ? nullptr : std::make_shared<Sums>();
      result.ensembles[e].sums.push_back(sums);
      if (!sums) continue;
      sums->samples = nb::cast<std::uint64_t>(parts[0]);
      unpack(parts[1], sums->reaching);
      unpack(parts[2], sums->exceeding);
      unpack(parts[3], sums->sum);
      unpack(parts[4], sums->squares);
    }
  }
  new (self) Result(std::move(result));
}

void bind_descriptors(nb::module_& m) {
  nb::enum_<Axis>(m, "Axis")
      .value("scalar", Axis::scalar)
      .value("classes", Axis::classes)
      .value("bins", Axis::bins)
      .value("grid", Axis::grid)
      .value("nodes", Axis::nodes)
      .value("pairs", Axis::pairs);
  nb::enum_<Scale>(m, "Scale")
      .value("linear", Scale::linear)
      .value("logarithmic", Scale::logarithmic)
      .value("share", Scale::share);
  nb::enum_<Significance>(m, "Significance")
      .value("none", Significance::none)
      .value("z", Significance::z)
      .value("abundance", Significance::abundance);
  nb::class_<Motif>(m, "Motif")
      .def_ro("nodes", &Motif::nodes)
      .def_ro("arcs", &Motif::arcs)
      .def_ro("directed", &Motif::directed);
  nb::class_<Key>(m, "Key")
      .def_ro("name", &Key::name)
      .def_ro("low", &Key::low)
      .def_ro("high", &Key::high)
      .def_ro("motif", &Key::motif);
  nb::class_<Statistic>(m, "Statistic")
      .def_ro("name", &Statistic::name)
      .def_ro("group", &Statistic::group)
      .def_ro("title", &Statistic::title)
      .def_ro("arguments", &Statistic::arguments)
      .def_prop_ro("counts", [](const Statistic& s) { return s.element == Element::count; })
      .def_ro("axis", &Statistic::axis)
      .def_ro("significance", &Statistic::significance)
      .def_ro("quotient_of", &Statistic::quotient_of)
      .def_ro("keys", &Statistic::keys)
      .def_ro("column_keys", &Statistic::column_keys)
      .def_ro("key_title", &Statistic::key_title)
      .def_ro("column_title", &Statistic::column_title)
      .def_ro("key_scale", &Statistic::key_scale)
      .def_ro("value_scale", &Statistic::value_scale)
      .def_ro("as_ratio", &Statistic::as_ratio)
      .def_ro("cumulative", &Statistic::cumulative)
      .def("key", &Statistic::key);
}

}  // namespace

void bind_results(nb::module_& m) {
  bind_descriptors(m);
  nb::class_<TracePoint> point(m, "TracePoint");
  point.def_ro("sweeps", &TracePoint::sweeps);
  nb::dict titles;
  for (const ProbeField& probe : probe_fields) {
    point.def_ro(probe.name, probe.member);
    titles[probe.name] = probe.title;
  }
  m.attr("probe_titles") = titles;
  nb::class_<Mixing>(m, "Mixing")
      .def_ro("step", &Mixing::step)
      .def_ro("sweeps", &Mixing::sweeps)
      .def_ro("acceptance", &Mixing::acceptance)
      .def_ro("overlap", &Mixing::overlap)
      .def_ro("mixed", &Mixing::mixed)
      .def_ro("frozen", &Mixing::frozen)
      .def_ro("trace", &Mixing::trace);
  nb::class_<Ensemble>(m, "Ensemble")
      .def_ro("model", &Ensemble::model)
      .def_ro("kind", &Ensemble::kind)
      .def_ro("nodes", &Ensemble::nodes)
      .def_ro("left", &Ensemble::left)
      .def_ro("keeps_nodes", &Ensemble::keeps_nodes)
      .def_ro("labels", &Ensemble::labels)
      .def_ro("seed", &Ensemble::seed)
      .def_ro("backend", &Ensemble::backend)
      .def_ro("mixing", &Ensemble::mixing)
      .def_ro("samples", &Ensemble::samples)
      .def_ro("disconnected_share", &Ensemble::disconnected_share)
      .def_ro("small_world", &Ensemble::small_world);
  nb::class_<Result>(m, "Result")
      .def_ro("network", &Result::network)
      .def_ro("measured", &Result::measured)
      .def_ro("ensembles", &Result::ensembles)
      .def_prop_ro(
          "statistics", [](const Result& r) -> auto& { return r.columns.statistics; })
      .def("places", [](const Result& result) { return bytes_of(result.columns.places); })
      .def("names",
           [](const Result& result) {
             nb::list names;
             for (std::size_t c = 0; c < result.columns.size(); ++c)
               names.append(result.columns[c].name);
             return names;
           })
      .def("observed",
           [](const Result& result) {
             nb::list values;
             for (const Value value : result.observed) values.append(object_of(value));
             return values;
           })
      .def("summary", &summary_of)
      .def("pairs", &pairs_of)
      .def("to_table", nb::overload_cast<const Result&>(&to_table))
      .def("to_notes", nb::overload_cast<const Result&>(&to_notes))
      .def("to_json", &to_json)
      .def("to_csv", nb::overload_cast<const Result&>(&to_csv))
      .def("__getstate__", &state_of)
      .def("__setstate__", &restore);
}

}  // namespace nullnet::python
