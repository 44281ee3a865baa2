// nullnet._core: the public C++ API as it is, for the Python package to build on. Long work runs
// without the GIL, and takes it back only to call Python.
#include <bit>
#include <cmath>
#include <utility>

#include "host/python/bindings.hpp"
#include "host/support/option.hpp"
#include "host/support/printable.hpp"
#include "nullnet/nullnet.hpp"

namespace nullnet::python {
namespace {

/// Lets Python run its signal handlers, so that Ctrl-C becomes an exception.
void check_signals() {
  const nb::gil_scoped_acquire locked;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

/// One for the process, so that successive calls start CUDA once.
const Executor* shared_executor() {
  static const Executor executor;
  return &executor;
}

/// Every sample's values as 64-bit words, row by row, unless they outgrow `limit` bytes; the
/// summaries never need them.
class Rows {
 public:
  explicit Rows(std::size_t limit) : limit_(limit) {}

  void start(const Result& outline) {
    columns_ = outline.columns;
    ensembles_.resize(outline.ensembles.size());
  }

  void add(const Batch& batch) {
    bytes_ += batch.count * columns_.size() * (sizeof(std::uint64_t) + 1);
    if (bytes_ > limit_) return ensembles_.clear();
    Words& kept = ensembles_[batch.ensemble];
    for (std::size_t i = 0; i < batch.count; ++i) {
      for (std::size_t c = 0; c < columns_.size(); ++c) {
        const Value value = columns_.value(batch.values, i, c);
        kept.words.push_back(value.is_count() ? value.count()
                                              : std::bit_cast<std::uint64_t>(double{value}));
        kept.defined.push_back(std::isnan(double{value}) ? 0 : 1);
      }
    }
  }

  nb::tuple with(Result result) && {
    nb::list arrays;
    for (Words& kept : ensembles_) {
      arrays.append(
          nb::make_tuple(bytes_of(std::move(kept.words)), bytes_of(std::move(kept.defined))));
    }
    return nb::make_tuple(std::move(result), bytes_ > limit_ ? nb::none() : nb::object(arrays));
  }

 private:
  struct Words {
    std::vector<std::uint64_t> words;
    std::vector<std::uint8_t> defined;
  };

  std::size_t limit_;
  std::size_t bytes_ = 0;
  ColumnList columns_;
  std::vector<Words> ensembles_;
};

/// `custom` maps each name to a function of (ensemble, graph, weights), where None stands for the
/// network, and its version.
nb::tuple run_question(Question question, Options options, RunOptions run_options,
                       const nb::dict& custom, const nb::callable& on_outline,
                       const nb::callable& progress, std::size_t limit) {
  Rows rows(limit);
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  std::optional<std::size_t> ensemble;
  bool told = false;
  options.on_custom = [&](const Result& outline, std::optional<std::size_t> next) {
    ensemble = next;
    if (std::exchange(told, true)) return;
    const nb::gil_scoped_acquire locked;
    on_outline(outline);
  };
  run_options.on_batch = [&](const Batch& batch) { rows.add(batch); };
  run_options.on_progress = [&](std::uint64_t so_far, std::uint64_t of) {
    done = so_far;
    total = of;
  };
  run_options.on_outline = [&](const Result& outline) { rows.start(outline); };
  options.executor = shared_executor();
  Progress latest;
  options.on_stage = [&](const Progress& now) { latest = now; };
  options.heartbeat = [&](const char* stage) {
    const nb::gil_scoped_acquire locked;
    check_signals();
    if (std::string_view(stage) != latest.stage) latest = {};
    progress(stage, done, total, latest.part, latest.share, latest.seconds_left);
  };
  for (const auto& item : custom) {
    const auto pair = nb::cast<nb::tuple>(item.second);
    const auto call = [&, function = nb::handle(pair[0])](const Graph& graph,
                                                          const std::vector<double>& weights) {
      const nb::gil_scoped_acquire locked;
      return nb::cast<double>(function(ensemble, Graph(graph), bytes_of(weights)));
    };
    options.custom.push_back(
        {nb::cast<std::string>(item.first), {}, nb::cast<std::string>(pair[1]), call});
  }
  Result result;
  {
    const nb::gil_scoped_release unlocked;
    result = run(std::move(question), std::move(options), run_options);
  }
  return std::move(rows).with(std::move(result));
}

/// RunDirectory::summarise, keeping the rows as they pass.
nb::tuple summarise(const RunDirectory& directory, std::size_t limit) {
  Rows rows(limit);
  Result result;
  {
    const nb::gil_scoped_release unlocked;
    Tally tally(directory.outline());
    rows.start(directory.outline());
    for (std::size_t e = 0; e < directory.outline().ensembles.size(); ++e) {
      directory.read(e, directory.first(), directory.samples(e), false, [&](const Batch& batch) {
        tally.add(batch);
        rows.add(batch);
        check_signals();
      });
    }
    result = tally.finish();
  }
  return std::move(rows).with(std::move(result));
}

/// The edges and weights of the graphs that `produce` passes to its argument, two arrays for each.
template <class Produce>
nb::list edge_arrays(Produce produce) {
  std::vector<std::pair<std::vector<Edge>, std::vector<double>>> graphs;
  {
    const nb::gil_scoped_release unlocked;
    produce([&](std::vector<Edge> edges, std::vector<double> weights) {
      graphs.emplace_back(std::move(edges), std::move(weights));
    });
  }
  nb::list arrays;
  for (auto& [edges, weights] : graphs) {
    arrays.append(nb::make_tuple(bytes_of(std::move(edges)),
                                 weights.empty() ? nb::none() : bytes_of(std::move(weights))));
  }
  return arrays;
}

void bind_runs(nb::module_& m) {
  nb::enum_<Backend>(m, "Backend")
      .value("auto", Backend::automatic)
      .value("cuda", Backend::cuda)
      .value("cpu", Backend::cpu)
      .value("reference", Backend::reference);
  nb::class_<Question>(m, "Question")
      .def(nb::init<std::optional<Network>, Labels, bool>(), nb::arg("network").none(),
           nb::arg("models"), nb::arg("observe"));
  nb::class_<Options>(m, "Options")
      .def(nb::init<>())
      .def_rw("samples", &Options::samples)
      .def_rw("stats", &Options::stats)
      .def_rw("seed", &Options::seed)
      .def_rw("sweeps", &Options::sweeps)
      .def_rw("backend", &Options::backend)
      .def_rw("threads", &Options::threads)
      .def_rw("devices", &Options::devices);
  nb::class_<Shard>(m, "Shard").def(nb::init<std::uint32_t, std::uint32_t>());
  nb::class_<RunOptions>(m, "RunOptions")
      .def(nb::init<>())
      .def_rw("directory", &RunOptions::directory)
      .def_rw("graphs", &RunOptions::graphs)
      .def_rw("resume", &RunOptions::resume)
      .def_rw("samples_as_recorded", &RunOptions::samples_as_recorded)
      .def_rw("shard", &RunOptions::shard);
  m.def("run", &run_question);

  nb::class_<Study>(m, "Study")
      .def("__init__",
           [](Study* self, Question question, Options options) {
             options.heartbeat = [](const char*) { check_signals(); };
             options.executor = shared_executor();
             const nb::gil_scoped_release unlocked;
             new (self) Study(std::move(question), std::move(options));
           })
      .def_prop_ro("outline", &Study::outline)
      .def("draw", [](Study& study, std::uint64_t first, std::uint64_t count) {
        return edge_arrays([&](auto keep) {
          study.draw(0, first, count, true, [&](const Batch& batch) {
            for (std::uint64_t i = 0; i < batch.count; ++i) {
              keep(graph_at(study.outline().ensembles[0], batch, i).edges, weights_at(batch, i));
            }
          });
        });
      });
  nb::class_<RunDirectory>(m, "RunDirectory")
      .def(nb::init<std::filesystem::path>())
      .def_prop_ro("complete", &RunDirectory::complete)
      .def_prop_ro("first", &RunDirectory::first)
      .def("labelled", [](const RunDirectory& d, std::size_t e) { return !d.labels(e).empty(); })
      .def("summarise", &summarise)
      .def("read_graphs", [](const RunDirectory& directory, std::size_t ensemble,
                             std::uint64_t first, std::uint64_t count) {
        return edge_arrays([&](auto keep) {
          directory.read_graphs(
              ensemble, first, count,
              [&](std::uint64_t, const Graph& graph, const std::vector<double>& weights) {
                keep(graph.edges, weights);
              });
        });
      });
}

void bind_catalog(nb::module_& m) {
  nb::class_<CatalogEntry>(m, "CatalogEntry")
      .def_ro("name", &CatalogEntry::name)
      .def_ro("parameters", &CatalogEntry::parameters)
      .def_ro("summary", &CatalogEntry::summary);
  m.def("list_generators", &list_generators);
  m.def("list_steps", &list_steps);
  m.def("list_statistics", &list_statistics);
  m.def("default_nulls", &default_nulls);
  m.def("files_of_model", &files_of_model);
  m.def("printable", [](const std::string& text) { return printable(text); });
  m.def("version", &version);
  m.def("cuda_device_count", &cuda_device_count,
        "The number of CUDA devices that this build can use here.");
}

}  // namespace
}  // namespace nullnet::python

NB_MODULE(_core, m) {
  using namespace nullnet::python;
  // Results that a notebook still holds when it exits are no leak.
  nb::set_leak_warnings(false);
  const nb::exception<nullnet::Error> error(m, "Error", PyExc_RuntimeError);
  const nb::exception<nullnet::InputError> input_error(
      m, "InputError", nb::make_tuple(error, nb::handle(PyExc_ValueError)));
  nullnet::set_front_end(nullnet::FrontEnd::python);
  bind_networks(m);
  bind_results(m);
  bind_runs(m);
  bind_cohorts(m);
  bind_catalog(m);
}
