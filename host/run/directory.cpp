// Reading a run directory back.
#include "nullnet/directory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "host/run/chunks.hpp"
#include "host/run/outline.hpp"
#include "host/run/pair_files.hpp"
#include "host/run/rows.hpp"
#include "host/run/sealed.hpp"
#include "host/support/option.hpp"
#include "nullnet/error.hpp"
#include "nullnet/report.hpp"
#include "nullnet/write.hpp"

namespace nullnet {
namespace {

// Values and edges in a batch; small enough that callers stay responsive.
constexpr std::size_t batch_items = 1 << 18;

/// `weights` is empty, or follows the edges.
void sort_edges(std::vector<Edge>& edges, std::vector<double>& weights) {
  if (weights.empty()) return std::sort(edges.begin(), edges.end());
  std::vector<std::pair<Edge, double>> both(edges.size());
  for (std::size_t e = 0; e < both.size(); ++e) both[e] = {edges[e], weights[e]};
  std::ranges::sort(both, {}, &std::pair<Edge, double>::first);
  for (std::size_t e = 0; e < both.size(); ++e) std::tie(edges[e], weights[e]) = both[e];
}

}  // namespace

struct RunDirectory::State {
  store::Path path;
  store::Manifest manifest;
  Result outline;
  std::vector<std::vector<Sums>> sums;  ///< Read at once, since each checkpoint replaces them.

  const Ensemble& ensemble(std::size_t index) const {
    if (index >= outline.ensembles.size()) {
      throw InputError(fmt::format("{} has no ensemble {}: it has {}, numbered from 0",
                                   path.string(), index, outline.ensembles.size()));
    }
    return outline.ensembles[index];
  }

  store::ChunkReader graphs(std::size_t index, std::uint64_t first) const {
    return {{path, manifest, index, ensemble(index)}, manifest, first};
  }

  void check(std::size_t index, std::uint64_t first, std::uint64_t count, bool graphs) const {
    const std::string& model = ensemble(index).model;
    if (graphs && !manifest.settings.graphs) {
      throw InputError(fmt::format("{} holds no graphs: it was written without {}", path.string(),
                                   option("graphs")));
    }
    const std::uint64_t end = manifest.first() + manifest.progress[index].samples;
    if (first >= manifest.first() && first <= end && count <= end - first) return;
    throw InputError(fmt::format(
        "{} has no sample {} of {}; it holds {}", path.string(),
        first < manifest.first() ? first : std::max(first, end), model,
        end == manifest.first() ? "none" : fmt::format("{} to {}", manifest.first(), end - 1)));
  }
};

RunDirectory::RunDirectory(std::filesystem::path path) : state_(std::make_unique<State>()) {
  State& s = *state_;
  s.path = std::move(path);
  for (;;) {
    s.manifest = store::read_manifest(s.path);
    try {
      s.outline = store::read_outline(s.path, s.manifest);
      s.sums.resize(s.outline.ensembles.size());
      for (std::size_t e = 0; e < s.sums.size(); ++e) {
        if (s.manifest.progress[e].samples > 0)
          s.sums[e] = store::read_sums(s.path, s.manifest, s.outline.columns, e);
      }
      return;
    } catch (const InputError&) {
      // A running writer may have replaced the files since run.json was read.
      if (store::read_manifest(s.path).files == s.manifest.files) throw;
    }
  }
}

RunDirectory::RunDirectory(RunDirectory&&) noexcept = default;
RunDirectory& RunDirectory::operator=(RunDirectory&&) noexcept = default;
RunDirectory::~RunDirectory() = default;

const Result& RunDirectory::outline() const { return state_->outline; }
bool RunDirectory::complete() const { return state_->manifest.complete; }
bool RunDirectory::has_graphs() const { return state_->manifest.settings.graphs; }
std::uint64_t RunDirectory::first() const { return state_->manifest.first(); }

std::uint64_t RunDirectory::samples(std::size_t ensemble) const {
  state_->ensemble(ensemble);
  return state_->manifest.progress[ensemble].samples;
}

std::vector<std::string> RunDirectory::labels(std::size_t ensemble) const {
  const Ensemble& shape = state_->ensemble(ensemble);
  const std::optional<Network>& network = state_->outline.network;
  return network && shape.keeps_nodes ? network->labels : shape.labels;
}

void RunDirectory::read(std::size_t ensemble, std::uint64_t first, std::uint64_t count,
                        bool with_graphs, const std::function<void(const Batch&)>& sink) const {
  const State& s = *state_;
  s.check(ensemble, first, count, with_graphs);
  if (count == 0) return;
  // Nothing here needs the summary, which may be deleted; but people read it, and trust it.
  if (s.manifest.files.contains(store::summary_name) &&
      std::filesystem::exists(s.path / store::summary_name)) {
    store::read_sealed(s.path, s.manifest, store::summary_name);
  }
  store::RowReader rows(s.path, s.manifest, ensemble, first);
  std::optional<store::ChunkReader> graphs;
  if (with_graphs) graphs = s.graphs(ensemble, first);
  const ColumnList& columns = s.outline.columns;
  std::size_t width = 1;
  for (const Statistic& statistic : columns.statistics) width += statistic.width();
  for (const std::uint64_t end = first + count; first < end;) {
    Batch batch{ensemble, first, 0, columns.arrays(0)};
    if (graphs) batch.offsets.push_back(0);
    for (; first < end && batch.count * width + batch.edges.size() < batch_items;
         ++first, ++batch.count) {
      rows.read(columns, batch.values, batch.count);
      if (!graphs) continue;
      graphs->read(batch.edges, batch.weights);
      batch.offsets.push_back(batch.edges.size());
    }
    if (first == end && count == samples(ensemble)) batch.sums = s.sums[ensemble];
    sink(batch);
  }
}

void RunDirectory::read_graphs(
    std::size_t ensemble, std::uint64_t first, std::uint64_t count,
    const std::function<void(std::uint64_t sample, const Graph&)>& sink) const {
  read_graphs(ensemble, first, count,
              [&](std::uint64_t sample, const Graph& graph, const std::vector<double>&) {
                sink(sample, graph);
              });
}

void RunDirectory::read_graphs(std::size_t ensemble, std::uint64_t first, std::uint64_t count,
                               const std::function<void(std::uint64_t sample, const Graph&,
                                                        const std::vector<double>&)>& sink) const {
  state_->check(ensemble, first, count, true);
  if (count == 0) return;
  const Ensemble& shape = state_->ensemble(ensemble);
  store::ChunkReader reader = state_->graphs(ensemble, first);
  Graph graph{shape.kind, shape.nodes, shape.left, {}};
  std::vector<double> weights;
  for (std::uint64_t i = 0; i < count; ++i) {
    graph.edges.clear();
    weights.clear();
    reader.read(graph.edges, weights);
    sink(first + i, graph, weights);
  }
}

Result RunDirectory::summarise() const {
  Tally tally(outline());
  for (std::size_t e = 0; e < outline().ensembles.size(); ++e) {
    read(e, first(), samples(e), false, [&](const Batch& batch) { tally.add(batch); });
  }
  return tally.finish();
}

void RunDirectory::export_graphs(std::ostream& out, const std::string& format, std::size_t ensemble,
                                 std::optional<std::uint64_t> index) const {
  const std::uint64_t start = index.value_or(first());
  const std::uint64_t count = index ? 1 : samples(ensemble);
  state_->check(ensemble, start, count, true);
  if (!holds_many_graphs(format) && count > 1) {
    throw InputError(fmt::format("a {} file holds one graph: choose it with {} ({} to {})", format,
                                 by_front_end("--index", "its index", "its index"), start,
                                 start + count - 1));
  }
  GraphWriter writer(out, format, labels(ensemble));
  read_graphs(
      ensemble, start, count, [&](std::uint64_t sample, Graph graph, std::vector<double> weights) {
        sort_edges(graph.edges, weights);
        writer.write(graph, sample, state_->ensemble(ensemble).weighted ? &weights : nullptr);
      });
}

}  // namespace nullnet
