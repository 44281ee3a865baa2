// The commands that end in a report: compare, sample, measure and merge.
#include <fmt/format.h>

#include <iostream>

#include "host/cli/commands.hpp"
#include "host/cli/launcher.hpp"
#include "host/cli/pairs_file.hpp"
#include "host/cli/request.hpp"
#include "host/cli/terminal.hpp"
#include "host/support/printable.hpp"
#include "nullnet/nullnet.hpp"

namespace nullnet::cli {
namespace {

constexpr std::size_t any_number = -1;

std::string format_from(const Arguments& arguments) {
  return arguments.choice("format", {"table", "json", "csv"}).value_or("table");
}

void report(const Result& result, const std::string& format, const RunOptions& run_options) {
  if (format == "table") {
    std::cout << to_table(result);
  } else {
    std::cerr << to_notes(result);
    if (format == "json") write_json(std::cout, result);
    if (format == "csv") std::cout << to_csv(result);
  }
  if (run_options.directory.empty()) return;
  std::cout.flush();
  const Shard shard = run_options.shard;
  std::cerr << fmt::format(
      "{} is complete in {}\n",
      shard.count > 1 ? fmt::format("Shard {}/{}", shard.index, shard.count) : "The run",
      printable(run_options.directory.string()));
}

// Ranks on one machine take its devices in turn.
void take_one_device(Options& options) {
  if (options.backend == Backend::cpu || options.backend == Backend::reference) return;
  if (!options.devices.empty()) {
    options.devices = {options.devices[local_rank() % options.devices.size()]};
  } else if (const int count = cuda_device_count(); count > 0) {
    options.devices = {local_rank() % count};
  }
}

void study(const Arguments& arguments, Cluster* cluster, const std::optional<std::string>& file,
           Question question) {
  const std::string format = format_from(arguments);
  const ReadOptions reading = read_options_from(arguments);
  Options options = options_from(arguments);
  RunOptions run_options = run_options_from(arguments);
  run_options.cluster = cluster;
  if (cluster != nullptr) take_one_device(options);
  if (file) question.network = read_network(*file, reading);

  const bool leads = cluster == nullptr || cluster->rank() == 0;
  const PairsFile pairs(leads ? arguments.text("pairs") : std::nullopt);
  run_options.on_outline = [&](const Result& outline) { pairs.check(outline); };
  Result result;
  {
    Terminal terminal(leads, !run_options.directory.empty());
    options.on_stage = [&](const Progress& progress) { terminal.locate(progress); };
    options.heartbeat = [&](const char* stage) { terminal.tick(stage); };
    run_options.on_progress = [&](auto done, auto total) { terminal.advance(done, total); };
    result = run(std::move(question), options, run_options);
  }
  if (cluster != nullptr) result.backend_note += fmt::format(" (rank 0 of {})", cluster->size());
  if (leads) report(result, format, run_options);
  pairs.write(result);
}

}  // namespace

void compare_command(const Arguments& arguments, Cluster* cluster) {
  std::vector<std::string> models = arguments.all("null");
  if (models.empty()) models = {"degree"};
  study(arguments, cluster, arguments.operands(1, 1)[0], {{}, models, true});
}

void sample_command(const Arguments& arguments, Cluster* cluster) {
  for (const char* flag :
       {"directed", "undirected", "bipartite", "columns", "threshold", "density",
        "largest-component", "input-format", "header", "no-header", "skip", "network", "nodes"}) {
    if (arguments.has(flag) && !arguments.has("from")) {
      throw InputError(fmt::format(
          "--{} says how to read --from FILE, and none is given; a generator's parameters are in "
          "nullnet list",
          flag));
    }
  }
  study(arguments, cluster, arguments.text("from"), {{}, arguments.operands(1, any_number), false});
}

void measure_command(const Arguments& arguments, Cluster* /*cluster*/) {
  study(arguments, nullptr, arguments.operands(1, 1)[0], {{}, {}, true});
}

void merge_command(const Arguments& arguments, Cluster* /*cluster*/) {
  const std::vector<std::string>& shards = arguments.operands(1, any_number);
  const std::string format = format_from(arguments);
  RunOptions run_options = run_options_from(arguments);
  const PairsFile pairs(arguments.text("pairs"));
  Result result;
  {
    Terminal terminal(true, true);
    run_options.on_progress = [&](auto done, auto total) { terminal.advance(done, total); };
    result = merge({shards.begin(), shards.end()}, run_options);
  }
  report(result, format, run_options);
  pairs.write(result);
}

}  // namespace nullnet::cli
