// Files that survive a kill or a power cut. The standard streams can neither sync, truncate nor
// lock, and do not say why a write failed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace nullnet::store {

using Path = std::filesystem::path;

class File {
 public:
  enum class Mode : std::uint8_t { read, write };  ///< Writing creates, and does not truncate.

  File(Path path, Mode mode);
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  const Path& path() const { return path_; }
  std::uint64_t size() const;
  void read(std::uint64_t offset, void* data, std::size_t size) const;
  void write(std::uint64_t offset, std::string_view bytes);
  void copy(std::uint64_t offset, const File& source, std::uint64_t from, std::uint64_t size);
  void sync();

  /// Cuts off what was written after the last checkpoint. The file must not be shorter.
  void truncate(std::uint64_t size);

  /// False if another process has the lock, or has removed the file. It ends with the process.
  /// True on a file system that has no locks.
  bool try_lock();

 private:
  [[noreturn]] void fail(const char* action) const;

  Path path_;
  int descriptor_;
};

/// Throws InputError: the file is not as the run left it.
[[noreturn]] void damaged(const Path& path, std::string_view how);

std::string read_file(const Path& path);

/// Returns when the bytes are on disk.
void write_file(const Path& path, std::string_view bytes);

/// After any crash, `path` holds either its old bytes or all of the new ones.
void replace_file(const Path& path, std::string_view bytes);
inline constexpr std::string_view temporary_suffix = ".tmp";

/// Makes the names of new files in a directory durable.
void sync_directory(const Path& path);

/// CRC-32, continuing from `before`. It guards against accidents, not against forgery.
std::uint32_t checksum(std::string_view bytes, std::uint32_t before = 0);
std::uint32_t checksum(const File& file, std::uint64_t offset, std::uint64_t size);

template <class Array>
std::string_view bytes_of(const Array& array) {
  return {reinterpret_cast<const char*>(array.data()), array.size() * sizeof(array[0])};
}

}  // namespace nullnet::store
