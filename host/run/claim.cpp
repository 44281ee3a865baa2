#include "host/run/claim.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/support/option.hpp"
#include "nullnet/error.hpp"

namespace nullnet::store {
namespace {

namespace fs = std::filesystem;

constexpr const char* lock_name = ".lock";

Path unborn_manifest() { return Path(manifest_name) += temporary_suffix; }

}  // namespace

Claim::Claim(Path directory, bool resume, const std::function<void()>& waiting)
    : directory_(std::move(directory)) {
  std::error_code error;
  created_ = fs::create_directories(directory_, error);
  if (error) {
    throw InputError(
        fmt::format("cannot make the directory {}: {}", directory_.string(), error.message()));
  }
  // Before the lock, so that nothing is added to a directory that is not ours; and after it, when
  // the answer can no longer change.
  if (!fs::exists(directory_ / lock_name)) holds_run(resume);
  lock_.emplace(directory_ / lock_name, File::Mode::write);
  // Where flock works it answers at once, and holds for a writer that is suspended.
  if (!lock_->try_lock()) in_use(directory_, lock_name);
  lease_.emplace(directory_, waiting);
  if (holds_run(resume)) recorded_ = read_manifest(directory_);
}

Claim::~Claim() {
  std::error_code error;
  if (fs::exists(directory_ / manifest_name, error) || error) return;
  fs::remove(directory_ / unborn_manifest(), error);
  fs::remove(directory_ / lock_name, error);
  lease_.reset();
  if (created_) fs::remove(directory_, error);
}

bool Claim::holds_run(bool resume) const {
  if (fs::exists(directory_ / manifest_name)) {
    if (resume) return true;
    throw InputError(
        fmt::format("{} already exists and holds a run; add {} to finish or extend it, or choose "
                    "another directory",
                    directory_.string(), option("resume")));
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(directory_)) {
    const std::string name = entry.path().filename();
    if (name == lock_name || name == unborn_manifest() || name.starts_with(Lease::prefix)) continue;
    throw InputError(
        fmt::format("{} already exists, is not empty and holds no run; choose another directory",
                    directory_.string()));
  }
  return false;
}

bool Claim::has_results() const {
  const auto begun = [](const Progress& progress) { return progress.samples > 0; };
  return recorded_ && (recorded_->complete || std::ranges::any_of(recorded_->progress, begun));
}

void Claim::check(const Manifest& wanted) const {
  if (!recorded_) return;
  const bool finished = recorded_->complete && wanted.samples == recorded_->samples;
  if (!finished && (recorded_->format != wanted.format ||
                    recorded_->settings.streams != wanted.settings.streams)) {
    throw InputError(fmt::format(
        "cannot continue {}: another release of nullnet drew its samples (format {}, version {} of "
        "the random streams). It is unchanged, and can still be loaded, exported and merged. To "
        "draw "
        "more, {}start again in another directory",
        directory_.string(), recorded_->format, recorded_->settings.streams,
        recorded_->format == wanted.format ? "" : "use that release, or "));
  }
  std::string problem = differences(wanted.settings, recorded_->settings);
  const auto add = [&](const std::string& text) {
    problem += (problem.empty() ? "" : "; ") + text;
  };
  const Shard shard = recorded_->shard;
  if (wanted.shard.index != shard.index || wanted.shard.count != shard.count) {
    add(fmt::format("the shard is {}/{}, not {}/{}", wanted.shard.index, wanted.shard.count,
                    shard.index, shard.count));
  } else if (wanted.samples != recorded_->samples) {
    const std::string samples =
        fmt::format("the number of samples is {}, not {}", wanted.samples, recorded_->samples);
    if (shard.count > 1) {
      add(samples + ", which would move every shard (merge the shards, then extend that run)");
    } else if (recorded_->complete && wanted.samples < recorded_->samples) {
      add(samples + ", and a finished run can only grow");
    }
  }
  if (problem.empty()) return;
  throw InputError(fmt::format("cannot resume {}, which was started differently: now {}",
                               directory_.string(), problem));
}

}  // namespace nullnet::store
