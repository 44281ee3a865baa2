// One run over the processes of a cluster. Since a sample depends only on its index, any rank can
// draw any sample; rank 0 takes them all in order, so the files are those of a single process.
//
// Work goes out in rounds, a piece for each rank in proportion to its measured speed. Orders are
// sent a round ahead, so that no rank idles while rank 0 collects.
#pragma once

#include "host/run/collect.hpp"

namespace nullnet::store {

/// What a rank other than 0 does: draws what it is told to, until it is dismissed.
void serve(Cluster& cluster, Question question, Options options, Manifest own);

class Leader {
 public:
  /// Tells the other ranks the seed and the sweeps, or that the run is complete.
  Leader(Cluster& cluster, const Options& options, const Manifest& wanted);

  /// Throws InputError if a rank has come to another study than this one.
  void meet_ranks(const Result& outline, const Manifest& wanted);

  void draw(Study& study, std::size_t ensemble, std::uint64_t first, std::uint64_t count,
            const Sink& sink);

  void dismiss_ranks();

 private:
  struct Round {
    std::uint64_t first;
    std::vector<std::uint64_t> counts;
  };

  std::vector<std::uint64_t> share_out(std::uint64_t remaining) const;
  void collect_round(Study& study, std::size_t ensemble, const Round& round, const Sink& sink);

  Cluster& cluster_;
  const Options& options_;
  bool graphs_;
  std::vector<double> lanes_;  // For each rank, the samples that it takes to keep it busy.
  std::vector<double> rates_;  // Samples a second; 0 until measured.
  double sample_bytes_ = 1;
};

}  // namespace nullnet::store
