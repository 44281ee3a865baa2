#include "host/run/chunks.hpp"

#include <fmt/format.h>

#include <bit>
#include <span>

#include "host/io/npy.hpp"

namespace nullnet::store {

static_assert(std::endian::native == std::endian::little && sizeof(Edge) == 8);

ChunkSeries::ChunkSeries(const Path& run, const Manifest& manifest, std::size_t ensemble,
                         const Ensemble& shape)
    : folder(run / "graphs"),
      ensemble(ensemble),
      shape{shape.kind, shape.nodes, shape.left, {}},
      row_bytes(shape.nodes <= 1 << 16 ? 4 : 8),
      checksummed(manifest.format > 1),
      weighted(shape.weighted) {
  std::string name =
      fmt::format("{} {} {} {}", ensemble, shape.seed, manifest.settings.input, shape.model);
  // A file's name in a model need not be UTF-8, and then does not come back from JSON as it was.
  std::erase_if(name, [](unsigned char byte) { return byte > 127; });
  run_salt = checksum(name);
}

std::uint32_t ChunkSeries::salt(std::uint64_t sample) const {
  return checksum(bytes_of(std::span(&sample, 1)), run_salt);
}

Chunk::Chunk(const ChunkSeries& series, std::uint64_t first, File::Mode mode)
    : stem(series.folder / fmt::format("{}-{:012}", series.ensemble, first)),
      offsets(Path(stem) += ".offsets.npy", mode),
      edges(Path(stem) += ".edges.npy", mode),
      row_bytes(series.row_bytes),
      first(first) {
  if (series.checksummed) sums.emplace(Path(stem) += ".crc32.npy", mode);
  if (series.weighted) weights.emplace(Path(stem) += ".weights.npy", mode);
}

std::vector<Chunk::Part> Chunk::parts() {
  const std::string first_offset(sizeof(std::uint64_t), '\0');
  std::vector<Part> parts{
      {offsets, io::npy_header("<i8", {graphs + 1}) + first_offset, position(graphs + 1)},
      {edges, io::npy_header(row_bytes == 4 ? "<u2" : "<u4", {rows, 2}),
       header_bytes + rows * row_bytes}};
  if (sums) parts.push_back({*sums, io::npy_header("<u4", {graphs, 2}), position(graphs)});
  if (weights) parts.push_back({*weights, io::npy_header("<f8", {rows}), position(rows)});
  return parts;
}

ChunkWriter::ChunkWriter(ChunkSeries series, std::uint64_t chunk, std::uint64_t next)
    : series_(std::move(series)) {
  std::filesystem::create_directory(series_.folder);
  open(chunk, next - chunk);
  // Chunks that were begun after the last checkpoint. Their names sort by sample.
  const std::string kept = unsynced_.back().stem.filename();
  const std::string prefix = kept.substr(0, kept.find('-') + 1);
  for (const auto& entry : std::filesystem::directory_iterator(series_.folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(prefix) && name.ends_with(".npy") && name.substr(0, kept.size()) > kept)
      std::filesystem::remove(entry);
  }
}

void ChunkWriter::open(std::uint64_t first, std::uint64_t graphs) {
  Chunk& chunk = unsynced_.emplace_back(series_, first, File::Mode::write);
  chunk.graphs = graphs;
  if (graphs > 0) chunk.offsets.read(Chunk::position(graphs), &chunk.rows, sizeof chunk.rows);
  for (const Chunk::Part& part : chunk.parts()) {
    part.file.write(0, part.start);
    part.file.truncate(part.size);
  }
}

void ChunkWriter::add(const Batch& batch) {
  for (std::uint64_t begin = 0, end = 0; begin < batch.count; begin = end) {
    const Chunk& chunk = unsynced_.back();
    while (end < batch.count && chunk.graphs + (end - begin) < graphs_per_chunk &&
           chunk.rows + (batch.offsets[end] - batch.offsets[begin]) < edges_per_chunk) {
      ++end;
    }
    if (end > begin) {
      append(batch, begin, end);
    } else {
      open(chunk.first + chunk.graphs, 0);
    }
  }
}

void ChunkWriter::append(const Batch& batch, std::uint64_t begin, std::uint64_t end) {
  Chunk& chunk = unsynced_.back();
  std::vector<std::uint64_t> offsets;
  std::vector<Chunk::Sums> sums;
  for (std::uint64_t i = begin; i < end; ++i) {
    const Chunk::Bounds bounds{chunk.rows + batch.offsets[i] - batch.offsets[begin],
                               chunk.rows + batch.offsets[i + 1] - batch.offsets[begin]};
    const std::uint32_t salt = series_.salt(batch.first + i);
    offsets.push_back(bounds[1]);
    sums.push_back({checksum(bytes_of(bounds), salt), salt});
  }

  const std::uint64_t first_row = chunk.rows;

  // In blocks that stay in the cache while they are narrowed, summed and written.
  constexpr std::uint64_t block_edges = 1 << 16;
  std::uint64_t graph = begin;
  for (std::uint64_t at = batch.offsets[begin]; at < batch.offsets[end]; at += block_edges) {
    const std::span block(batch.edges.data() + at, std::min(block_edges, batch.offsets[end] - at));
    std::string_view bytes = bytes_of(block);
    if (chunk.row_bytes < sizeof(Edge)) {
      narrow_.resize(2 * block.size());
      for (std::size_t i = 0; i < block.size(); ++i) {
        narrow_[2 * i] = static_cast<std::uint16_t>(block[i].source);
        narrow_[2 * i + 1] = static_cast<std::uint16_t>(block[i].target);
      }
      bytes = bytes_of(narrow_);
    }
    for (std::uint64_t row = 0; row < block.size();) {
      while (batch.offsets[graph + 1] <= at + row) ++graph;
      const std::uint64_t rows = std::min(batch.offsets[graph + 1] - at, block.size()) - row;
      std::uint32_t& sum = sums[graph - begin].edges;
      sum = checksum(bytes.substr(row * chunk.row_bytes, rows * chunk.row_bytes), sum);
      row += rows;
    }
    chunk.edges.write(Chunk::header_bytes + chunk.rows * chunk.row_bytes, bytes);
    chunk.rows += block.size();
  }
  if (chunk.weights) {
    const auto weights = [&](std::uint64_t from, std::uint64_t to) {
      return bytes_of(
          std::span(batch.weights).first(batch.offsets[to]).subspan(batch.offsets[from]));
    };
    for (std::uint64_t i = begin; i < end; ++i) {
      std::uint32_t& sum = sums[i - begin].edges;
      sum = checksum(weights(i, i + 1), sum);
    }
    chunk.weights->write(Chunk::position(first_row), weights(begin, end));
  }
  chunk.offsets.write(Chunk::position(chunk.graphs + 1), bytes_of(offsets));
  chunk.sums->write(Chunk::position(chunk.graphs), bytes_of(sums));
  chunk.graphs += end - begin;
}

std::uint64_t ChunkWriter::sync() {
  for (Chunk& chunk : unsynced_) {
    for (const Chunk::Part& part : chunk.parts()) {
      part.file.write(0, part.start);
      part.file.sync();
    }
  }
  sync_directory(series_.folder);
  unsynced_.erase(unsynced_.begin(), unsynced_.end() - 1);
  return unsynced_.back().first;
}

}  // namespace nullnet::store
