// Takes the PTX out of the "fat binary" that nvcc embeds beside the machine code, so that the
// interpreter runs the very objects that are shipped. NVIDIA documents only the outer wrapper.
#include <fatbinary_section.h>
#include <lz4.h>
#include <zstd.h>

#include <cstring>

#include "tests/ptx/module.hpp"

namespace nullnet::ptx {
namespace {

struct Header {
  u32 magic;
  u16 version, header_bytes;
  u64 bytes;
};

struct Entry {
  u16 kind, version;
  u32 header_bytes;
  u64 padded_bytes;
  u32 compressed_bytes;
  u32 unused[5];
  u64 flags, reserved, plain_bytes;
};

constexpr u16 ptx_kind = 1;
constexpr u64 lz4_flag = 0x2000;   // As CUDA 12 compresses,
constexpr u64 zstd_flag = 0x8000;  // and CUDA 13.

template <class T>
T read(const char* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

std::string unpack(const Entry& entry, const char* data) {
  if (entry.compressed_bytes == 0) return {data, entry.padded_bytes};
  std::string text(entry.plain_bytes, '\0');
  std::size_t length = 0;
  if ((entry.flags & zstd_flag) != 0) {
    length = ZSTD_decompress(text.data(), text.size(), data, entry.compressed_bytes);
  } else if ((entry.flags & lz4_flag) != 0) {
    length = LZ4_decompress_safe(data, text.data(), entry.compressed_bytes, text.size());
  }
  if (length == 0 || length != text.size()) throw Fault("the PTX is packed in an unknown way");
  return text;
}

}  // namespace

std::string embedded_ptx(const void* wrapper) {
  const auto* at =
      reinterpret_cast<const char*>(static_cast<const __fatBinC_Wrapper_t*>(wrapper)->data);
  const auto header = read<Header>(at);
  at += header.header_bytes;
  for (const char* end = at + header.bytes; at < end;) {
    const auto entry = read<Entry>(at);
    if (entry.kind == ptx_kind) return unpack(entry, at + entry.header_bytes);
    at += entry.header_bytes + entry.padded_bytes;
  }
  throw Fault("this build has no PTX; name one CUDA architecture without -real");
}

}  // namespace nullnet::ptx
