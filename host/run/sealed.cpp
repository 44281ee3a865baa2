#include "host/run/sealed.hpp"

#include "nullnet/error.hpp"

namespace nullnet::store {
namespace {

namespace fs = std::filesystem;

Path staged(Path path) { return path += ".new"; }

std::optional<std::string> if_intact(const Path& path, std::uint32_t crc32) {
  try {
    std::string bytes = read_file(path);
    if (checksum(bytes) == crc32) return bytes;
  } catch (const InputError&) {
    // It is missing, which the caller may have another name for.
  }
  return std::nullopt;
}

}  // namespace

std::string read_sealed(const Path& directory, const Manifest& manifest, const std::string& name) {
  const Path path = directory / name;
  if (manifest.format == 1) return read_file(path);
  const auto listed = manifest.files.find(name);
  if (listed == manifest.files.end()) {
    throw InputError(directory.string() + " holds nothing yet: its run has not written " + name);
  }
  // In this order, a writer that renames the file meanwhile cannot hide it.
  for (const Path& place : {staged(path), path}) {
    if (auto bytes = if_intact(place, listed->second)) return std::move(*bytes);
  }
  damaged(path, fs::exists(path) ? "has been changed" : "is missing");
}

void stage(const Path& directory, Manifest& manifest, const std::string& name,
           std::string_view bytes) {
  write_file(staged(directory / name), bytes);
  manifest.files[name] = checksum(bytes);
}

void commit(const Path& directory, const Manifest& manifest) {
  std::vector<Path> waiting;
  for (const auto& file : manifest.files) {
    if (fs::exists(staged(directory / file.first))) waiting.push_back(directory / file.first);
  }
  if (!waiting.empty()) sync_directory(directory);
  replace_file(directory / manifest_name, manifest_text(manifest));
  for (const Path& path : waiting) fs::rename(staged(path), path);
  if (!waiting.empty()) sync_directory(directory);
}

void recover(const Path& directory, const Manifest& manifest) {
  for (const auto& [name, crc32] : manifest.files) {
    const Path path = directory / name;
    if (if_intact(staged(path), crc32)) fs::rename(staged(path), path);
    fs::remove(staged(path));
  }
  sync_directory(directory);
}

}  // namespace nullnet::store
