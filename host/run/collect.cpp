#include "host/run/collect.hpp"

#include <numeric>

#include "host/run/recorder.hpp"
#include "nullnet/directory.hpp"
#include "nullnet/report.hpp"

namespace nullnet::store {
namespace {

// Reads back up to `wanted` stored samples, which also checks them before anything is written.
std::vector<std::uint64_t> replay(const Claim* claim, const Result& outline, std::uint64_t wanted,
                                  const Sink& sink, const std::function<void()>& waiting) {
  std::vector<std::uint64_t> done(outline.ensembles.size());
  if (claim == nullptr || !claim->has_results()) return done;
  const Manifest& manifest = *claim->recorded();
  const RunDirectory stored(claim->directory());
  for (std::size_t e = 0; e < done.size(); ++e) {
    const Progress& progress = manifest.progress[e];
    done[e] = usable_samples(progress, wanted, outline.columns);
    stored.read(e, manifest.first(), done[e], false, sink);
    if (!manifest.settings.graphs) continue;
    // The last chunk is the one to be continued, and finding it shows that the others are there.
    stored.read_graphs(e, progress.chunk, manifest.first() + progress.samples - progress.chunk,
                       [&](std::uint64_t sample, const Graph&) {
                         if (sample % 256 == 0) waiting();
                       });
  }
  return done;
}

}  // namespace

Result collect(const Result& outline, const Manifest& wanted, const Claim* claim,
               const Supply& source, const RunOptions& options,
               const std::function<void(const char*)>& heartbeat) {
  if (claim != nullptr) claim->check(wanted);
  // The network may be large, and is copied only when the sampling is over.
  Tally tally({{},
               outline.columns,
               outline.measured,
               outline.observed,
               outline.observed_pairs,
               outline.ensembles,
               outline.backend_note,
               outline.notes});
  const auto reading = [&] {
    if (heartbeat) heartbeat("reading");
  };
  const Sink recall = [&](const Batch& batch) {
    tally.add(batch);
    if (options.on_batch) options.on_batch(batch);
    reading();
  };
  const std::vector<std::uint64_t> stored = replay(claim, outline, wanted.count(), recall, reading);

  // A run of an earlier format gets this far only if it is finished, and is left as it is.
  std::optional<Recorder> recorder;
  if (claim != nullptr && claim->recorded().value_or(wanted).format == directory_format_version) {
    recorder.emplace(*claim, wanted, outline, tally, options.checkpoint_seconds);
  }
  const std::uint64_t total = wanted.count() * stored.size();
  std::uint64_t done = std::accumulate(stored.begin(), stored.end(), std::uint64_t{0});
  const Sink sink = [&](const Batch& batch) {
    tally.add(batch);
    if (recorder) recorder->add(batch);
    done += batch.count;
    if (options.on_batch) options.on_batch(batch);
    if (options.on_progress) options.on_progress(done, total);
  };
  try {
    if (options.on_progress) options.on_progress(done, total);
    for (std::size_t e = 0; e < stored.size(); ++e) {
      if (stored[e] == wanted.count()) continue;
      source(e, wanted.first() + stored[e], wanted.count() - stored[e], sink);
    }
  } catch (...) {
    if (recorder) recorder->salvage();
    throw;
  }

  Result result = tally.finish();
  result.network = outline.network;
  if (recorder) recorder->finish(result);
  return result;
}

}  // namespace nullnet::store
