#include "host/io/input_file.hpp"

#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "host/io/limits.hpp"
#include "host/io/text.hpp"

namespace nullnet::io {

InputFile::InputFile(const std::string& path)
    : file_(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"), gzclose) {
  if (!file_) fail("cannot be opened: {}", std::strerror(errno));
}

bool InputFile::fill() {
  constexpr unsigned chunk = 1 << 17;
  if (lookaheads_ == 0) buffer_.erase(0, std::exchange(at_, 0));
  const std::size_t size = buffer_.size();
  require_memory(2 * size);
  buffer_.resize(size + chunk);
  const int got = gzread(file_.get(), buffer_.data() + size, chunk);
  int error = Z_OK;
  gzerror(file_.get(), &error);
  if (error == Z_ERRNO) fail("cannot be read: {}", std::strerror(errno));
  if (error != Z_OK) fail("the gzip data is damaged or cut short");
  buffer_.resize(size + got);

  unpacked_ += got;
  if (unpacked_ > max_unpacked_bytes) {
    fail("the data is larger than the limit of {} GiB", max_unpacked_bytes >> 30);
  }
  if (unpacked_ > ratio_from_bytes) {
    const auto packed = gzoffset(file_.get());  // Negative for a pipe.
    if (packed > 0 && unpacked_ > max_ratio * packed) {
      fail(
          "it unpacks to more than the limit of {} times its size; if that is right, unpack it "
          "first",
          max_ratio);
    }
  }
  return got > 0;
}

std::string_view InputFile::peek(std::size_t size) {
  while (buffer_.size() - at_ < size && fill()) {
  }
  return std::string_view(buffer_).substr(at_, size);
}

std::string InputFile::rest(unsigned copies) {
  while (fill()) require_memory(buffer_.size() * copies);
  return std::exchange(buffer_, {});
}

bool InputFile::next(std::string_view& line) {
  std::size_t size = 0;
  for (bool more = true;; more = fill()) {
    // The string's own terminator stops this scan.
    const char* start = buffer_.data() + at_;
    while (static_cast<std::uint8_t>(start[size]) > '\r' ||
           (start[size] != '\n' && start[size] != '\r' && start[size] != 0)) {
      ++size;
    }
    if (size > max_line_bytes) {
      fail_at(line_ + 1, "longer than the limit of {} MiB", max_line_bytes >> 20);
    }
    // One byte past the line's end tells CR from CRLF.
    if (at_ + size + 1 < buffer_.size() || !more) break;
  }
  if (at_ == buffer_.size()) return false;
  ++line_;
  line = {buffer_.data() + at_, size};
  at_ += size;
  if (at_ < buffer_.size()) {
    if (buffer_[at_] == 0) {
      fail_at(line_, "a zero byte, as in a binary or UTF-16 file; save the network as UTF-8 text");
    }
    at_ += buffer_[at_] == '\r' && buffer_[at_ + 1] == '\n' ? 2 : 1;
  }
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  return true;
}

}  // namespace nullnet::io
