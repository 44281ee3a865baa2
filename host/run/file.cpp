#include "host/run/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <utility>

#include "host/support/option.hpp"
#include "nullnet/error.hpp"

namespace nullnet::store {
namespace {

template <class Visit>
void for_each_block(const File& file, std::uint64_t offset, std::uint64_t size, Visit visit) {
  std::string block;
  for (std::uint64_t done = 0; done < size; done += block.size()) {
    block.resize(std::min<std::uint64_t>(size - done, 1 << 20));
    file.read(offset + done, block.data(), block.size());
    visit(done, std::string_view(block));
  }
}

}  // namespace

File::File(Path path, Mode mode)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(),
                         O_CLOEXEC | (mode == Mode::read ? O_RDONLY : O_RDWR | O_CREAT), 0666)) {
  if (descriptor_ >= 0) return;
  if (mode == Mode::read && errno == ENOENT) damaged(path_, "is missing");
  fail(mode == Mode::read ? "read" : "write");
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void File::fail(const char* action) const {
  const int error = errno;
  const bool full = error == ENOSPC || error == EDQUOT;
  throw Error(fmt::format("cannot {} {}: {}{}", action, path_.string(),
                          std::generic_category().message(error),
                          full ? "; make room, then carry on with " + option("resume") : ""));
}

std::uint64_t File::size() const {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) fail("read");
  return static_cast<std::uint64_t>(status.st_size);
}

void File::read(std::uint64_t offset, void* data, std::size_t size) const {
  for (std::size_t done = 0; done < size;) {
    const ssize_t got = ::pread(descriptor_, static_cast<char*>(data) + done, size - done,
                                static_cast<off_t>(offset + done));
    if (got == 0) damaged(path_, "is cut short");
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) done += static_cast<std::size_t>(got);
  }
}

void File::write(std::uint64_t offset, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put = ::pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                                 static_cast<off_t>(offset + done));
    if (put < 0 && errno != EINTR) fail("write");
    if (put > 0) done += static_cast<std::size_t>(put);
  }
}

void File::copy(std::uint64_t offset, const File& source, std::uint64_t from, std::uint64_t size) {
  for_each_block(source, from, size,
                 [&](std::uint64_t done, std::string_view block) { write(offset + done, block); });
}

void File::sync() {
  // EINVAL: the file system has nothing to sync, as some say of directories.
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void File::truncate(std::uint64_t size) {
  if (this->size() < size) damaged(path_, "is cut short");
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write");
}

bool File::try_lock() {
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat status {};
  return ::fstat(descriptor_, &status) == 0 && status.st_nlink > 0;
}

void damaged(const Path& path, std::string_view how) {
  throw InputError(
      fmt::format("{} {}; the run directory is not as nullnet left it", path.string(), how));
}

std::string read_file(const Path& path) {
  const File file(path, File::Mode::read);
  std::string bytes(file.size(), '\0');
  file.read(0, bytes.data(), bytes.size());
  return bytes;
}

void write_file(const Path& path, std::string_view bytes) {
  File file(path, File::Mode::write);
  file.truncate(0);
  file.write(0, bytes);
  file.sync();
}

void replace_file(const Path& path, std::string_view bytes) {
  const Path temporary = Path(path) += temporary_suffix;
  write_file(temporary, bytes);
  std::filesystem::rename(temporary, path);
  sync_directory(path.parent_path());
}

void sync_directory(const Path& path) { File(path, File::Mode::read).sync(); }

std::uint32_t checksum(std::string_view bytes, std::uint32_t before) {
  if (bytes.empty()) return before;  // zlib takes a null pointer as a request to start again.
  return static_cast<std::uint32_t>(
      ::crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::uint32_t checksum(const File& file, std::uint64_t offset, std::uint64_t size) {
  std::uint32_t sum = 0;
  for_each_block(file, offset, size,
                 [&](std::uint64_t, std::string_view block) { sum = checksum(block, sum); });
  return sum;
}

}  // namespace nullnet::store
