// Files that are written whole, and whose checksums run.json keeps. A file and run.json cannot be
// replaced in one step, so the file is first staged as NAME.new, then run.json is replaced, and
// then the file takes its name. Wherever a crash falls, one of the two names has what run.json
// lists.
//
// To add a file, stage it before a checkpoint (once, or at every one) and read it with read_sealed.
#pragma once

#include "host/run/manifest.hpp"

namespace nullnet::store {

/// The file's bytes as of `manifest`. Throws InputError if they are gone or changed.
std::string read_sealed(const Path& directory, const Manifest& manifest, const std::string& name);

/// Lists the file in `manifest`. It replaces its predecessor at the next commit.
void stage(const Path& directory, Manifest& manifest, const std::string& name,
           std::string_view bytes);

/// Replaces run.json and the staged files, all or none.
void commit(const Path& directory, const Manifest& manifest);

/// Ends a commit that a crash cut short. A new writer does this before it stages anything.
void recover(const Path& directory, const Manifest& manifest);

}  // namespace nullnet::store
