// Files that are written whole, and whose checksums run.json keeps. A file and run.json cannot be
// replaced in one step, so the file is first staged as NAME.new, then run.json is replaced, and
// then the file takes its name. Wherever a crash falls, one of the two names has what run.json
// lists.
//
// To add a file, stage it before a checkpoint (once, or at every one) and read it with read_sealed.
#pragma once

#include <cstring>

#include "host/io/npy.hpp"
#include "host/run/manifest.hpp"

namespace nullnet::store {

/// The file's bytes as of `manifest`. Throws InputError if they are gone or changed.
std::string read_sealed(const Path& directory, const Manifest& manifest, const std::string& name);

/// Lists the file in `manifest`. It replaces its predecessor at the next commit.
void stage(const Path& directory, Manifest& manifest, const std::string& name,
           std::string_view bytes);

/// The same two for an array of numbers, as a .npy file.
template <class T>
void stage_array(const Path& directory, Manifest& manifest, const std::string& name,
                 const std::vector<T>& array) {
  const std::string type = (std::is_integral_v<T> ? "<u" : "<f") + std::to_string(sizeof(T));
  stage(directory, manifest, name, io::npy_header(type, {array.size()}).append(bytes_of(array)));
}

template <class T>
void read_array(const Path& directory, const Manifest& manifest, const std::string& name,
                std::vector<T>& array) {
  const std::string bytes = read_sealed(directory, manifest, name);
  const std::size_t start = std::min(bytes.size(), io::npy_header("<u4", {0}).size());
  array.resize((bytes.size() - start) / sizeof(T));
  if (!array.empty()) std::memcpy(array.data(), bytes.data() + start, array.size() * sizeof(T));
}

/// Replaces run.json and the staged files, all or none.
void commit(const Path& directory, const Manifest& manifest);

/// Ends a commit that a crash cut short. A new writer does this before it stages anything.
void recover(const Path& directory, const Manifest& manifest);

}  // namespace nullnet::store
