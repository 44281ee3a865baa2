// The program: finds the command, and turns failures into messages and exit statuses.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <thread>

#include "host/cli/commands.hpp"
#include "host/cli/launcher.hpp"
#include "host/cli/screen.hpp"
#include "host/cli/terminal.hpp"
#include "host/support/option.hpp"
#include "host/support/printable.hpp"
#include "host/support/suggest.hpp"
#include "nullnet/catalog.hpp"
#include "nullnet/error.hpp"

namespace nullnet::cli {
namespace {

constexpr int failed = 1;
constexpr int bad_input = 2;

std::string overview() {
  std::string text =
      "nullnet draws random networks from a stated ensemble, measures them, and compares yours.\n\n"
      "Usage:\n";
  for (const Command& command : commands()) {
    const Syntax& syntax = command.syntax;
    text +=
        fmt::format("  nullnet {:<35} {}\n", syntax.name + ' ' + syntax.operands, syntax.summary);
  }
  return text +
         "\nFILE is an edge list, a matrix or a graph file, gzipped or not; - is standard input.\n"
         "nullnet COMMAND --help shows a command's options, and nullnet --version the version.\n"
         "Exit status: 0 done, 2 bad usage or input, 1 any other failure, 130 interrupted.\n";
}

Command command_named(const std::string& name) {
  std::vector<std::string> names;
  for (Command& command : commands()) {
    if (command.syntax.name == name) return std::move(command);
    names.push_back(command.syntax.name);
  }
  std::string hint = suggestion(name, names);
  if (std::filesystem::is_regular_file(name)) {
    hint = fmt::format("; did you mean nullnet compare {}?", name);
  }
  if (hint.empty()) hint = fmt::format("; the commands are {}", fmt::join(names, ", "));
  throw InputError(fmt::format("unknown command '{}'{}", name, hint));
}

void refuse_repetition() {
  if (!one_of_several()) return;
  throw InputError(fmt::format(
      "this is one of several tasks, and each would repeat the whole run, since {}; or give each "
      "task a --shard, or add --no-mpi if they are meant to be independent",
      built_with_mpi ? "they were not started for MPI: use mpirun or srun --mpi=pmix"
                     : "nullnet was built without MPI: build it with -DNULLNET_MPI=ON"));
}

void dispatch(int argc, const char* const* argv, std::unique_ptr<Cluster>& cluster) {
  const std::string name = argv[1];
  if (name == "--version" || name == "-V") {
    std::cout << fmt::format("nullnet {}{}\n", version(), built_with_mpi ? " (with MPI)" : "");
  } else if (name == "--help" || name == "-h" || name == "help") {
    std::cout << (argc > 2 ? help_text(command_named(argv[2]).syntax) : overview());
  } else {
    const Command command = command_named(name);
    const Arguments arguments(command.syntax, argc - 1, argv + 1);
    if (arguments.has("help")) {
      std::cout << help_text(command.syntax);
    } else {
      if (command.uses_ranks && !arguments.has("no-mpi")) {
        cluster = join_ranks();
        // Tasks that are given shards do different work, or else find their directory in use.
        if (!cluster && !arguments.has("shard")) refuse_repetition();
      }
      command.action(arguments, cluster.get());
    }
  }
  if (!std::cout.flush()) throw Error("cannot write to standard output");
}

int run_program(int argc, const char* const* argv) {
  if (argc < 2) {
    std::cerr << overview();
    return bad_input;
  }
  set_front_end(FrontEnd::command_line);
  handle_signals();
  const ScreenGuard screen;
  std::unique_ptr<Cluster> cluster;
  int status = 0;
  std::string message;
  const auto fail = [&](int new_status, const char* text) {
    status = new_status;
    message = printable(text, line_controls);
  };
  try {
    dispatch(argc, argv, cluster);
  } catch (const Interrupted& interruption) {
    fail(128 + interruption.signal, "interrupted; to carry on, repeat the command with --resume");
  } catch (const InputError& error) {
    fail(bad_input, error.what());
  } catch (const std::bad_alloc&) {
    fail(failed, "out of memory; try fewer --threads or fewer --stats");
  } catch (const std::exception& error) {
    fail(failed, error.what());
  }
  if (status != 0 && cluster && cluster->rank() != 0) {
    // Rank 0 has most likely met the same trouble. Let it save its work and be the one to speak.
    std::this_thread::sleep_for(std::chrono::seconds(2));
    message = fmt::format("rank {}: {}", cluster->rank(), message);
  }
  if (status != 0) std::cerr << fmt::format("nullnet: {}\n", message);
  if (cluster) leave_ranks(status);
  return status;
}

}  // namespace
}  // namespace nullnet::cli

int main(int argc, char** argv) { return nullnet::cli::run_program(argc, argv); }
