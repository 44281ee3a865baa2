// The sole right to write a run directory. It is taken before any long work, so that a directory
// that cannot be used is reported at once.
#pragma once

#include <optional>

#include "host/run/lease.hpp"
#include "host/run/manifest.hpp"

namespace nullnet::store {

class Claim {
 public:
  /// Throws InputError if the directory is in use, or holds anything but a run to be resumed.
  /// `waiting` is called while it waits to see whether a writer on another machine is alive.
  Claim(Path directory, bool resume, const std::function<void()>& waiting = {});
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  /// If no run was begun, leaves things as they were found.
  ~Claim();

  const Path& directory() const { return directory_; }

  /// The run that was already there.
  const std::optional<Manifest>& recorded() const { return recorded_; }

  /// Whether that run is finished, or has stored a sample.
  bool has_results() const;

  /// Throws InputError, naming the differences, unless `wanted` finishes, extends or shortens
  /// that run, or finds it finished.
  void check(const Manifest& wanted) const;

  /// To be called before writing; see Lease::require_held.
  void require_held() const { lease_->require_held(); }

 private:
  bool holds_run(bool resume) const;

  Path directory_;
  bool created_ = false;
  std::optional<File> lock_;
  std::optional<Lease> lease_;
  std::optional<Manifest> recorded_;
};

}  // namespace nullnet::store
