// Writes a run directory so that a crash between any two system calls leaves one that resumes.
#pragma once

#include <chrono>

#include "host/run/chunks.hpp"
#include "host/run/claim.hpp"
#include "nullnet/report.hpp"

namespace nullnet::store {

/// The stored samples of an ensemble that a run of `wanted` samples can use. Sums of pairs cannot
/// be cut short, so with those it is all or none.
std::uint64_t usable_samples(const Progress& progress, std::uint64_t wanted,
                             const ColumnList& columns);

class Recorder {
 public:
  /// Starts the run, or takes up the claim's recorded one, less any samples beyond `wanted`.
  /// `claim`, `outline` and `tally` must outlive the recorder, and the tally gets each batch first.
  Recorder(const Claim& claim, const Manifest& wanted, const Result& outline, const Tally& tally,
           double checkpoint_seconds);

  void add(const Batch& batch);

  /// For a run that is stopping early: saves what can be saved.
  void salvage() noexcept;

  void finish(const Result& result);

 private:
  void shorten(std::size_t ensemble, std::uint64_t samples);
  void turn_to(std::size_t ensemble);
  bool sums_are_whole() const;
  void checkpoint();

  const Claim& claim_;
  Path directory_;
  Manifest manifest_;
  const Result& outline_;
  const Tally& tally_;
  std::chrono::duration<double> interval_;
  std::chrono::steady_clock::time_point saved_at_ = std::chrono::steady_clock::now();
  bool writing_ = false;  // Still set after a write has failed, when the counts cannot be trusted.
  bool sums_saved_ = true;
  std::size_t ensemble_ = 0;
  std::optional<File> rows_;
  std::optional<ChunkWriter> graphs_;
};

}  // namespace nullnet::store
