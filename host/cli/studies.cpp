// The commands that end in a report: compare, sample, measure and merge.
#include <fmt/format.h>

#include <functional>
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

template <class Outcome>
void report(const Outcome& result, const std::string& format, const RunOptions& run_options) {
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

// Calls `work` with the terminal showing its progress.
template <class Work>
auto watched(bool shown, Options& options, RunOptions& run_options, Work work) {
  Terminal terminal(shown, !run_options.directory.empty());
  options.on_stage = [&](const Progress& progress) { terminal.locate(progress); };
  options.heartbeat = [&](const char* stage) { terminal.tick(stage); };
  run_options.on_progress = [&](auto done, auto total) { terminal.advance(done, total); };
  return work();
}

void refuse_pairs(const Arguments& arguments) {
  if (!arguments.has("pairs")) return;
  throw InputError("--pairs is for one network; in a cohort's --out, each member has its pairs");
}

// `ask` reads the networks, once the options are known to be sound.
void study(const Arguments& arguments, Cluster* cluster,
           const std::function<std::vector<Member>(ReadOptions)>& ask) {
  const std::string format = format_from(arguments);
  const ReadOptions reading = read_options_from(arguments);
  Options options = options_from(arguments);
  RunOptions run_options = run_options_from(arguments);
  run_options.cluster = cluster;
  if (cluster != nullptr) take_one_device(options);
  std::vector<Member> members = ask(reading);

  const bool leads = cluster == nullptr || cluster->rank() == 0;
  if (members.size() > 1) {
    refuse_pairs(arguments);
    const auto work = [&] { return run_cohort(std::move(members), options, run_options); };
    return report(watched(leads, options, run_options, work), format, run_options);
  }
  const PairsFile pairs(leads ? arguments.text("pairs") : std::nullopt);
  run_options.on_outline = [&](const Result& outline) { pairs.check(outline); };
  Result result = watched(leads, options, run_options, [&] {
    return run(std::move(members[0].question), options, run_options);
  });
  if (cluster != nullptr) result.backend_note += fmt::format(" (rank 0 of {})", cluster->size());
  if (leads) report(result, format, run_options);
  pairs.write(result);
}

std::vector<Member> members_from(const Arguments& arguments, const ReadOptions& reading) {
  return read_cohort(arguments.operands(1, any_number), reading, arguments.reals("density"));
}

}  // namespace

void compare_command(const Arguments& arguments, Cluster* cluster) {
  study(arguments, cluster, [&](const ReadOptions& reading) {
    std::vector<Member> members = members_from(arguments, reading);
    for (auto& [name, question] : members) {
      question.models = arguments.all("null");
      if (question.models.empty()) question.models = default_nulls(*question.network);
    }
    return members;
  });
}

void sample_command(const Arguments& arguments, Cluster* cluster) {
  for (const char* flag :
       {"directed", "undirected", "bipartite", "columns", "threshold", "density", "signed",
        "largest-component", "input-format", "header", "no-header", "skip", "network", "nodes"}) {
    if (arguments.has(flag) && !arguments.has("from")) {
      throw InputError(fmt::format(
          "--{} says how to read --from FILE, and none is given; a generator's parameters are in "
          "nullnet list",
          flag));
    }
  }
  study(arguments, cluster, [&](ReadOptions reading) {
    std::vector<Member> alone(1);
    alone[0].question.models = arguments.operands(1, any_number);
    reading.density = arguments.real("density");
    if (const auto file = arguments.text("from"))
      alone[0].question.network = read_network(*file, reading);
    return alone;
  });
}

void measure_command(const Arguments& arguments, Cluster* /*cluster*/) {
  study(arguments, nullptr,
        [&](const ReadOptions& reading) { return members_from(arguments, reading); });
}

void merge_command(const Arguments& arguments, Cluster* /*cluster*/) {
  const std::vector<std::string>& shards = arguments.operands(1, any_number);
  const std::string format = format_from(arguments);
  RunOptions run_options = run_options_from(arguments);
  const std::vector<std::filesystem::path> paths(shards.begin(), shards.end());
  Options unused;
  if (holds_cohort(paths[0])) {
    refuse_pairs(arguments);
    const auto work = [&] { return merge_cohort(paths, run_options); };
    return report(watched(true, unused, run_options, work), format, run_options);
  }
  const PairsFile pairs(arguments.text("pairs"));
  const Result result =
      watched(true, unused, run_options, [&] { return merge(paths, run_options); });
  report(result, format, run_options);
  pairs.write(result);
}

}  // namespace nullnet::cli
