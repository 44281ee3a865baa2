// graphs/E-FIRST.edges.npy, .offsets.npy and .crc32.npy: the graphs of ensemble E from sample FIRST
// on. Sample FIRST + i has the rows of `edges` from offsets[i] to offsets[i + 1], and row i of
// `crc32` has the checksums of those two offsets and of those rows, so each graph is checked alone.
// Weighted graphs have .weights.npy too, with a row for each edge; the second checksum goes on over
// them.
//
// A chunk ends after the graph that fills it, so where it ends depends on the graphs alone, and
// never on batches, checkpoints or shards. The last chunk grows in place.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "host/run/manifest.hpp"

namespace nullnet::store {

inline constexpr std::uint64_t edges_per_chunk = 1 << 24;
inline constexpr std::uint64_t graphs_per_chunk = 1 << 17;

/// What the chunks of one ensemble share.
struct ChunkSeries {
  ChunkSeries(const Path& run, const Manifest& manifest, std::size_t ensemble,
              const Ensemble& shape);

  /// Where a sample's checksums start, so that a graph from another place or run fails them.
  std::uint32_t salt(std::uint64_t sample) const;

  Path folder;
  std::size_t ensemble;
  Graph shape;  ///< Without edges.
  std::size_t row_bytes;
  bool checksummed;  ///< Format 1 has no .crc32.npy.
  bool weighted;
  std::uint32_t run_salt;
};

struct Chunk {
  static constexpr std::uint64_t header_bytes = 128;
  using Bounds = std::array<std::uint64_t, 2>;
  struct Sums {
    std::uint32_t bounds, edges;
  };

  /// One of the files, with how it starts and how long it is when it holds `graphs` and `rows`.
  struct Part {
    File& file;
    std::string start;
    std::uint64_t size;
  };

  Chunk(const ChunkSeries& series, std::uint64_t first, File::Mode mode);
  std::vector<Part> parts();

  /// Of the i-th item in `offsets`, `sums` or `weights`, which are all 8 bytes wide.
  static std::uint64_t position(std::uint64_t i) { return header_bytes + 8 * i; }

  Path stem;
  File offsets;
  File edges;
  std::optional<File> sums;
  std::optional<File> weights;
  std::size_t row_bytes;
  std::uint64_t first;
  std::uint64_t graphs = 0;
  std::uint64_t rows = 0;
};

class ChunkWriter {
 public:
  /// Continues the chunk that starts at sample `chunk`, after dropping samples from `next` on.
  ChunkWriter(ChunkSeries series, std::uint64_t chunk, std::uint64_t next);

  void add(const Batch& batch);

  /// Puts all that was added on disk, and returns the first sample of the last chunk.
  std::uint64_t sync();

 private:
  void open(std::uint64_t first, std::uint64_t graphs);
  void append(const Batch& batch, std::uint64_t begin, std::uint64_t end);

  ChunkSeries series_;
  std::vector<Chunk> unsynced_;  // The last one is being filled.
  std::vector<std::uint16_t> narrow_;
};

/// Throws InputError for damage in the graphs that it reads, or in the headers on its way to them.
class ChunkReader {
 public:
  /// Skips to sample `first`, which must be stored.
  ChunkReader(ChunkSeries series, const Manifest& manifest, std::uint64_t first);

  /// Appends the next graph's edges, and their weights if it has any.
  void read(std::vector<Edge>& edges, std::vector<double>& weights);

  /// The first sample of the chunk in hand.
  std::uint64_t chunk() const { return chunk_->first; }

 private:
  struct Entry {
    Chunk::Bounds bounds{};
    Chunk::Sums sums{};
  };

  void open(std::uint64_t first);
  void seek();
  Entry entry(std::uint64_t sample) const;
  void check(const File& file, std::string_view bytes, std::uint64_t sample, std::uint32_t sum,
             std::span<const double> weights = {}) const;

  ChunkSeries series_;
  bool complete_;
  std::uint64_t last_chunk_;
  std::uint64_t end_;
  std::uint64_t next_;
  std::optional<Chunk> chunk_;
};

}  // namespace nullnet::store
