#include "host/cli/request.hpp"

#include <limits>

#include "nullnet/error.hpp"

namespace nullnet::cli {
namespace {

constexpr std::uint64_t most_samples = 1'000'000'000'000;
constexpr std::uint64_t most_threads = 4096;
constexpr std::uint64_t most_32 = std::numeric_limits<std::uint32_t>::max();

Shard shard_from(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw InputError("--shard takes K/N, such as 0/8 for the first of eight, not '" + text + "'");
  }
  return {static_cast<std::uint32_t>(whole_number("shard", text.substr(0, slash), 0, most_32)),
          static_cast<std::uint32_t>(whole_number("shard", text.substr(slash + 1), 1, most_32))};
}

}  // namespace

ReadOptions read_options_from(const Arguments& arguments) {
  ReadOptions options;
  for (const Kind kind : {Kind::directed, Kind::undirected, Kind::bipartite}) {
    if (!arguments.has(name_of(kind))) continue;
    if (options.kind) throw InputError("give only one of --directed, --undirected and --bipartite");
    options.kind = kind;
  }
  options.columns = arguments.list("columns");
  if (arguments.has("header") || arguments.has("no-header"))
    options.header = arguments.has("header");
  if (options.header == true && arguments.has("no-header"))
    throw InputError("give --header or --no-header, not both");
  options.skip = arguments.whole("skip", 0, most_32);
  options.network = arguments.text("network").value_or("");
  options.nodes = arguments.all("nodes");
  options.threshold = arguments.real("threshold");
  options.keep_signs = arguments.has("signed");
  options.format = arguments.choice("input-format", input_formats()).value_or("");
  options.largest_component = arguments.has("largest-component");
  return options;
}

Options options_from(const Arguments& arguments) {
  Options options;
  options.samples = arguments.whole("samples", 1, most_samples).value_or(options.samples);
  options.stats = arguments.list("stats");
  options.seed = arguments.whole("seed", 0, std::numeric_limits<std::uint64_t>::max());
  if (arguments.text("sweeps") != "auto") options.sweeps = arguments.whole("sweeps", 0, most_32);
  const auto backend = arguments.choice("backend", {"auto", "cuda", "cpu", "reference"});
  if (backend == "cuda") options.backend = Backend::cuda;
  if (backend == "cpu") options.backend = Backend::cpu;
  if (backend == "reference") options.backend = Backend::reference;
  options.threads = static_cast<unsigned>(arguments.whole("threads", 1, most_threads).value_or(0));
  for (const std::string& device : arguments.list("devices")) {
    options.devices.push_back(static_cast<int>(whole_number("devices", device, 0, 1023)));
  }
  return options;
}

RunOptions run_options_from(const Arguments& arguments) {
  RunOptions options;
  options.directory = arguments.text("out").value_or("");
  options.graphs = arguments.has("graphs");
  if (options.graphs && options.directory.empty()) {
    throw InputError("--graphs needs a directory to keep them in: add --out DIR");
  }
  options.resume = arguments.has("resume");
  options.samples_as_recorded = !arguments.has("samples");
  if (const auto shard = arguments.text("shard")) options.shard = shard_from(*shard);
  return options;
}

}  // namespace nullnet::cli
