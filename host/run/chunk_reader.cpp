// Reading stored graphs, and checking what is read.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "host/run/chunks.hpp"

namespace nullnet::store {
namespace {

/// Without checksums, damage shows only where it breaks the rules of a Graph.
bool is_simple(const Graph& shape, std::vector<Edge> edges) {
  const auto allowed = [&](const Edge& edge) {
    if (shape.kind == Kind::directed) return edge.source != edge.target;
    if (shape.kind == Kind::undirected) return edge.source < edge.target;
    return edge.source < shape.left && edge.target >= shape.left;
  };
  std::sort(edges.begin(), edges.end());
  return std::ranges::all_of(edges, allowed) && std::ranges::adjacent_find(edges) == edges.end();
}

void check_part(const Chunk::Part& part, bool may_grow) {
  const std::uint64_t size = part.file.size();
  if (size < part.size) damaged(part.file.path(), "is cut short");
  if (may_grow) return;
  std::string start(part.start.size(), '\0');
  part.file.read(0, start.data(), start.size());
  if (size != part.size || start != part.start) damaged(part.file.path(), "has been changed");
}

}  // namespace

ChunkReader::ChunkReader(ChunkSeries series, const Manifest& manifest, std::uint64_t first)
    : series_(std::move(series)),
      complete_(manifest.complete),
      last_chunk_(manifest.progress[series_.ensemble].chunk),
      end_(manifest.first() + manifest.progress[series_.ensemble].samples),
      next_(first) {
  open(manifest.first());
  seek();
}

void ChunkReader::open(std::uint64_t first) {
  Chunk& chunk = chunk_.emplace(series_, first, File::Mode::read);
  const std::uint64_t size = chunk.offsets.size();
  if (size < Chunk::position(2)) damaged(chunk.offsets.path(), "is cut short");
  // The last chunk of an unfinished run may hold more than the run has recorded.
  const bool last = first == last_chunk_;
  const bool may_grow = last && !complete_;
  chunk.graphs = last ? end_ - first : (size - Chunk::position(1)) / sizeof(std::uint64_t);
  check_part(chunk.parts().front(), may_grow);
  chunk.rows = entry(first + chunk.graphs - 1).bounds[1];
  for (const Chunk::Part& part : chunk.parts()) check_part(part, may_grow);
}

void ChunkReader::seek() {
  while (chunk_->first != last_chunk_ && next_ >= chunk_->first + chunk_->graphs) {
    open(chunk_->first + chunk_->graphs);
  }
}

void ChunkReader::check(const File& file, std::string_view bytes, std::uint64_t sample,
                        std::uint32_t sum, std::span<const double> weights) const {
  if (!chunk_->sums) return;
  if (checksum(bytes_of(weights), checksum(bytes, series_.salt(sample))) == sum) return;
  const std::string or_weights =
      weights.empty() ? "" : fmt::format("or {} ", chunk_->weights->path().filename().string());
  damaged(file.path(), fmt::format("{}does not match the checksum of sample {} in {}", or_weights,
                                   sample, chunk_->sums->path().filename().string()));
}

ChunkReader::Entry ChunkReader::entry(std::uint64_t sample) const {
  Entry entry;
  const std::uint64_t position = Chunk::position(sample - chunk_->first);
  chunk_->offsets.read(position, entry.bounds.data(), sizeof entry.bounds);
  if (chunk_->sums) chunk_->sums->read(position, &entry.sums, sizeof entry.sums);
  check(chunk_->offsets, bytes_of(entry.bounds), sample, entry.sums.bounds);
  if (entry.bounds[0] > entry.bounds[1] || entry.bounds[1] - entry.bounds[0] > max_edges) {
    damaged(chunk_->offsets.path(), "is out of order");
  }
  return entry;
}

void ChunkReader::read(std::vector<Edge>& edges, std::vector<double>& weights) {
  seek();
  const std::uint64_t sample = next_++;
  const Entry found = entry(sample);
  const Chunk::Bounds& bounds = found.bounds;
  if (bounds[1] > chunk_->rows) damaged(chunk_->offsets.path(), "is out of order");
  const std::uint64_t position = Chunk::header_bytes + bounds[0] * series_.row_bytes;
  edges.resize(edges.size() + (bounds[1] - bounds[0]));
  const std::span added = std::span(edges).last(bounds[1] - bounds[0]);
  const std::size_t weighted = chunk_->weights ? added.size() : 0;
  weights.resize(weights.size() + weighted);
  const std::span added_weights = std::span(weights).last(weighted);
  if (chunk_->weights) {
    chunk_->weights->read(Chunk::position(bounds[0]), added_weights.data(),
                          added_weights.size_bytes());
  }
  const auto fill = [&](auto& array) {
    chunk_->edges.read(position, array.data(), bytes_of(array).size());
    check(chunk_->edges, bytes_of(array), sample, found.sums.edges, added_weights);
  };
  if (series_.row_bytes == sizeof(Edge)) {
    fill(added);
  } else {
    std::vector<std::array<std::uint16_t, 2>> narrow(added.size());
    fill(narrow);
    for (std::size_t i = 0; i < added.size(); ++i) added[i] = {narrow[i][0], narrow[i][1]};
  }
  const Graph& shape = series_.shape;
  const auto known = [&](const Edge& e) { return std::max(e.source, e.target) < shape.nodes; };
  if (!std::ranges::all_of(added, known) ||
      (!series_.checksummed && !is_simple(shape, {added.begin(), added.end()}))) {
    damaged(chunk_->edges.path(), fmt::format("has impossible edges in sample {}", sample));
  }
}

}  // namespace nullnet::store
