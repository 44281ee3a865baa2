// A libFuzzer target for every reader: any bytes give an InputError or a valid network, which
// reads back after being written. It is not part of the default build. From the repository's root:
//
//   clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
//     -I. -Iinclude tests/fuzz/read_fuzzer.cpp host/io/*.cpp host/support/*.cpp
//     -lfmt -lmatio -lpugixml -lz -o build/fuzz
//   mkdir corpus && build/fuzz -max_len=600 -max_total_time=60 corpus
//
// Small files of each format in the corpus give it a head start. An input's last byte picks the
// options.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <string_view>

#include "nullnet/error.hpp"
#include "nullnet/read.hpp"
#include "nullnet/write.hpp"

namespace {

using namespace nullnet;

Network read_bytes(std::string_view bytes, const ReadOptions& options) {
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, bytes.data(), bytes.size(), 0) < 0) std::abort();
  return read_network("/proc/self/fd/" + std::to_string(file), options);
}

// Millions of declared nodes are valid input, and would take up all the time.
bool has_large_valid_count(std::string_view bytes) {
  std::size_t digits = 0;
  for (const char c : std::string(bytes) + ' ') {
    const bool digit = c >= '0' && c <= '9';
    if (!digit && digits >= 5 && digits <= 9) return true;
    digits = digit ? digits + (digits != 0 || c != '0') : 0;
  }
  return false;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view bytes(data, size - 1);
  if (has_large_valid_count(bytes)) return 0;
  const unsigned choice = static_cast<unsigned char>(data[size - 1]);
  ReadOptions options;
  if (choice % 4 != 2) options.kind = static_cast<Kind>(std::min(choice % 4, 2U));
  if (choice / 4 % 4 == 0) options.threshold = 0.5;
  if (choice / 4 % 4 == 1) options.density = 0.5;
  if (choice / 16 == 7) options.columns = {"b", "1", "3"};
  if (choice / 16 == 3) options.network = "2";
  if (choice / 16 == 4 || choice / 16 == 5) options.header = choice / 16 == 4;
  if (choice / 16 >= 8)
    options.format = input_formats()[(choice / 16 + size) % input_formats().size()];
  options.largest_component = choice / 16 == 6;

  Network network;
  try {
    network = read_bytes(bytes, options);
  } catch (const InputError&) {
    return 0;
  }
  if (make_network(network.graph, network.labels, network.weights).graph != network.graph)
    std::abort();
  for (const Attribute& attribute : network.attributes) {
    if (attribute.values.size() != network.graph.nodes) std::abort();
  }
  std::ostringstream out;
  const char* const formats[] = {"graphml", "gml", "mtx", "pajek"};
  GraphWriter(out, formats[size % 4], network.labels).write(network.graph);
  if (network.graph.edges.empty()) return 0;
  const Network back = read_bytes(out.str(), {});
  if (back.graph != network.graph || back.labels != network.labels) std::abort();
  return 0;
}
