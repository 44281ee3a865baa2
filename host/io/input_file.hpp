// A file or standard input, gzipped or not, read once from front to back. Only a window of it is
// in memory, so a large edge list costs no more than its edges.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

namespace nullnet::io {

/// The views that an InputFile gives out last until its next call.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  /// The next `size` bytes, or fewer at the end, without moving on.
  std::string_view peek(std::size_t size);

  /// All that is left. Fails as soon as `copies` times its size would not fit in memory.
  std::string rest(unsigned copies);

  /// The next line without its LF, CRLF or CR, and without a byte-order mark.
  bool next(std::string_view& line);

  /// The number of the line that next() gave last, from 1.
  std::uint64_t line() const { return line_; }

  /// Lines read while one of these lives are read again afterwards.
  class Lookahead {
   public:
    explicit Lookahead(InputFile& file) : file_(file), at_(file.at_), line_(file.line_) {
      ++file_.lookaheads_;
    }
    Lookahead(const Lookahead&) = delete;
    Lookahead& operator=(const Lookahead&) = delete;
    ~Lookahead() {
      --file_.lookaheads_;
      file_.at_ = at_;
      file_.line_ = line_;
    }
    std::size_t bytes() const { return file_.at_ - at_; }

   private:
    InputFile& file_;
    std::size_t at_;
    std::uint64_t line_;
  };

 private:
  std::size_t read(char* to);
  std::size_t unpack(char* to);
  bool fill();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
  std::shared_ptr<z_stream_s> gzip_;
  std::string packed_;
  bool in_member_ = false;  // A gzip file is a series of members.
  std::uint64_t read_ = 0;
  std::string buffer_;
  std::size_t at_ = 0;
  std::uint64_t line_ = 0;
  std::uint64_t unpacked_ = 0;
  unsigned lookaheads_ = 0;
};

}  // namespace nullnet::io
