#include "host/io/input_file.hpp"

#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <new>
#include <utility>

#include "host/io/limits.hpp"
#include "host/io/text.hpp"

namespace nullnet::io {
namespace {

constexpr unsigned chunk = 1 << 17;

}  // namespace

InputFile::InputFile(const std::string& path)
    : stream_(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"),
              std::fclose) {
  if (!stream_) fail("cannot be opened: {}", std::strerror(errno));
  fill();
  if (!buffer_.starts_with("\x1F\x8B")) return;
  gzip_ = {new z_stream{}, [](z_stream* zip) {
             inflateEnd(zip);
             delete zip;
           }};
  if (inflateInit2(gzip_.get(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  gzip_->avail_in = buffer_.size();
  packed_ = std::exchange(buffer_, {});
  packed_.resize(chunk);
  gzip_->next_in = reinterpret_cast<Bytef*>(packed_.data());
}

std::size_t InputFile::read(char* to) {
  const std::size_t got = std::fread(to, 1, chunk, stream_.get());
  if (std::ferror(stream_.get()) != 0) fail("cannot be read: {}", std::strerror(errno));
  read_ += got;
  return got;
}

// Not by gzread(), which silently drops whatever follows the last member.
std::size_t InputFile::unpack(char* to) {
  z_stream& zip = *gzip_;
  zip.next_out = reinterpret_cast<Bytef*>(to);
  for (zip.avail_out = chunk; zip.avail_out > 0;) {
    if (zip.avail_in == 0) {
      zip.avail_in = read(packed_.data());
      zip.next_in = reinterpret_cast<Bytef*>(packed_.data());
      if (zip.avail_in == 0 && !in_member_) break;
    }
    if (!in_member_ && *zip.next_in != 0x1F) {
      fail("other bytes follow the end of the gzip data; unpack it, and join the parts as text");
    }
    const int status = inflate(&zip, Z_NO_FLUSH);
    in_member_ = status != Z_STREAM_END;
    if (in_member_ && status != Z_OK) fail("the gzip data is damaged or cut short");
    if (!in_member_) inflateReset(&zip);
  }
  return chunk - zip.avail_out;
}

bool InputFile::fill() {
  if (lookaheads_ == 0) buffer_.erase(0, std::exchange(at_, 0));
  const std::size_t size = buffer_.size();
  require_memory(2 * size);
  buffer_.resize(size + chunk);
  const std::size_t got = gzip_ ? unpack(&buffer_[size]) : read(&buffer_[size]);
  buffer_.resize(size + got);

  unpacked_ += got;
  if (unpacked_ > max_unpacked_bytes) {
    fail("the data is larger than the limit of {} GiB", max_unpacked_bytes >> 30);
  }
  if (unpacked_ > ratio_from_bytes && unpacked_ > max_ratio * read_) {
    fail(
        "it unpacks to more than the limit of {} times its size; if that is right, unpack it first",
        max_ratio);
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
