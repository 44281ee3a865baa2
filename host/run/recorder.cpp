#include "host/run/recorder.hpp"

#include <algorithm>
#include <utility>

#include "host/run/outline.hpp"
#include "host/run/pair_files.hpp"
#include "host/run/rows.hpp"
#include "host/run/sealed.hpp"
#include "nullnet/report.hpp"

namespace nullnet::store {
namespace {

// Copies each later ensemble's rows from their own file to samples.csv, or back. Neither the
// source nor the manifest changes, so after a crash it is simply done again.
void copy_rows(const Path& directory, const Manifest& manifest, bool join) {
  for (std::size_t e = 1; e < manifest.progress.size(); ++e) {
    const RowsPlace from = rows_place(directory, manifest, e, !join);
    const RowsPlace to = rows_place(directory, manifest, e, join);
    File target(to.path, File::Mode::write);
    target.truncate(to.offset);
    target.copy(to.offset, File(from.path, File::Mode::read), from.offset,
                manifest.progress[e].bytes);
    target.sync();
  }
  sync_directory(directory);
}

}  // namespace

std::uint64_t usable_samples(const Progress& progress, std::uint64_t wanted,
                             const ColumnList& columns) {
  if (progress.samples <= wanted) return progress.samples;
  return has_pairs(columns) ? 0 : wanted;
}

Recorder::Recorder(const Claim& claim, const Manifest& wanted, const Result& outline,
                   const Tally& tally, double checkpoint_seconds)
    : claim_(claim),
      directory_(claim.directory()),
      manifest_(claim.recorded().value_or(wanted)),
      outline_(outline),
      tally_(tally),
      interval_(checkpoint_seconds) {
  claim_.require_held();
  recover(directory_, manifest_);
  if (manifest_.complete && manifest_.samples == wanted.samples) return;
  const std::string header = header_text(outline.columns);
  if (manifest_.complete) copy_rows(directory_, manifest_, false);
  if (!claim.recorded()) {
    manifest_.header_bytes = header.size();
    manifest_.header_crc32 = checksum(header);
    manifest_.progress.assign(outline.ensembles.size(), {0, 0, 0, manifest_.first()});
    // The manifest comes first: it is what marks the directory as a run that may be resumed.
    checkpoint();
  }
  for (std::size_t e = 0; e < manifest_.progress.size(); ++e) {
    shorten(e, usable_samples(manifest_.progress[e], wanted.count(), outline.columns));
  }
  manifest_.complete = false;
  manifest_.samples = wanted.samples;
  manifest_.settings.custom_versions = wanted.settings.custom_versions;
  manifest_.signatures = wanted.signatures;
  manifest_.files.erase(summary_name);
  stage_outline(directory_, manifest_, outline);
  checkpoint();
  std::filesystem::remove(directory_ / summary_name);
  if (manifest_.progress.empty() || manifest_.progress[0].samples == 0) {
    replace_file(directory_ / samples_name, header);
  }
  // No batch will come for an ensemble that has its samples, so its files are trimmed here.
  for (std::size_t e = 0; e < manifest_.progress.size(); ++e) {
    if (manifest_.progress[e].samples == manifest_.count()) turn_to(e);
  }
}

// Only the counts change. What lies beyond them is then debris, as after a crash.
void Recorder::shorten(std::size_t ensemble, std::uint64_t samples) {
  if (manifest_.progress[ensemble].samples <= samples) return;
  const std::uint64_t end = manifest_.first() + samples;
  Progress kept = RowReader(directory_, manifest_, ensemble, end).passed();
  kept.chunk = manifest_.first();
  if (manifest_.settings.graphs && samples > 0) {
    ChunkReader last({directory_, manifest_, ensemble, outline_.ensembles[ensemble]}, manifest_,
                     end - 1);
    std::vector<Edge> edges;
    std::vector<double> weights;
    last.read(edges, weights);  // Checks the offset at which the chunk will be cut.
    kept.chunk = last.chunk();
  }
  manifest_.progress[ensemble] = kept;
}

void Recorder::turn_to(std::size_t ensemble) {
  if (rows_) checkpoint();
  ensemble_ = ensemble;
  const Progress& progress = manifest_.progress[ensemble];
  const RowsPlace place = rows_place(directory_, manifest_, ensemble, false);
  rows_.emplace(place.path, File::Mode::write);
  rows_->truncate(place.offset + progress.bytes);
  sync_directory(directory_);
  if (manifest_.settings.graphs) {
    graphs_.emplace(ChunkSeries(directory_, manifest_, ensemble, outline_.ensembles[ensemble]),
                    progress.chunk, manifest_.first() + progress.samples);
  }
}

void Recorder::add(const Batch& batch) {
  writing_ = true;
  claim_.require_held();
  if (!rows_ || batch.ensemble != ensemble_) turn_to(batch.ensemble);
  Progress& progress = manifest_.progress[ensemble_];
  const std::string rows = rows_text(outline_, batch);
  rows_->write((ensemble_ == 0 ? manifest_.header_bytes : 0) + progress.bytes, rows);
  if (graphs_) graphs_->add(batch);
  progress.samples += batch.count;
  progress.bytes += rows.size();
  progress.crc32 = checksum(rows, progress.crc32);
  sums_saved_ = false;
  if (std::chrono::steady_clock::now() - saved_at_ >= interval_ && sums_are_whole()) checkpoint();
  writing_ = false;
}

// A shard that is being merged brings its sums only with its last rows.
bool Recorder::sums_are_whole() const {
  const std::vector<Sums>& sums = tally_.sums(ensemble_);
  return !has_pairs(outline_.columns) ||
         std::ranges::max_element(sums, {}, &Sums::samples)->samples ==
             manifest_.progress[ensemble_].samples;
}

void Recorder::checkpoint() {
  claim_.require_held();
  if (rows_) rows_->sync();
  if (graphs_) manifest_.progress[ensemble_].chunk = graphs_->sync();
  if (!std::exchange(sums_saved_, true)) {
    stage_sums(directory_, manifest_, outline_.columns, ensemble_, tally_.sums(ensemble_));
  }
  commit(directory_, manifest_);
  saved_at_ = std::chrono::steady_clock::now();
}

void Recorder::salvage() noexcept {
  try {
    if (rows_ && !writing_ && sums_are_whole()) checkpoint();
  } catch (const std::exception&) {
    // The last checkpoint still holds, and the caller has the error that stopped the run.
  }
}

void Recorder::finish(const Result& result) {
  claim_.require_held();
  if (!manifest_.complete) {
    if (manifest_.progress.size() > 1) checkpoint();
    copy_rows(directory_, manifest_, true);
  }
  if (!manifest_.complete || !std::filesystem::exists(directory_ / summary_name)) {
    stage(directory_, manifest_, summary_name, to_json(result));
    manifest_.complete = true;
    checkpoint();
  }
  for (std::size_t e = 1; e < manifest_.progress.size(); ++e) {
    std::filesystem::remove(rows_place(directory_, manifest_, e, false).path);
  }
}

}  // namespace nullnet::store
