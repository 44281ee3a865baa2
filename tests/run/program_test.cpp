// The program, as a user or a script meets it.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "host/support/option.hpp"
#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

using nlohmann::json;

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

class Program : public Scratch {
 protected:
  Program() {
    std::ofstream(folder / "net.txt")
        << "# two triangles and a tail\na b\nb c\nc a\nc d\nd e\ne f\nf d\nf g\ng h\nh h\nb a\n";
  }

  pid_t start(const std::string& arguments, const std::string& launcher = "") const {
    const std::string line = "cd '" + folder.string() + "' && exec >out 2>err " + launcher +
                             " '" NULLNET_PROGRAM "' " + arguments;
    const pid_t child = fork();
    if (child != 0) return child;
    execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
    _exit(127);
  }

  Outcome finish(pid_t child) const {
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), text_of(folder / "out"),
            text_of(folder / "err")};
  }

  Outcome call(const std::string& arguments) const { return finish(start(arguments)); }

  std::string output(const std::string& arguments, const std::string& launcher = "") const {
    const Outcome outcome = finish(start(arguments, launcher));
    EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.err;
    return outcome.out;
  }

  std::uintmax_t size_of(const std::string& name) const {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(folder / name, missing);
    return missing ? 0 : size;
  }

  static void wait_for(const std::function<bool()>& condition) {
    for (int naps = 0; naps < 60'000 && !condition(); ++naps) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
};

TEST_F(Program, GivesTheLibrarysNumbers) {
  const Outcome outcome = call(
      "compare net.txt --null degree --null degree+degree --samples 6e1 --seed 7 --backend cpu "
      "--stats triangles,clustering --stats assortativity --sweeps auto --format json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  set_front_end(FrontEnd::command_line);
  EXPECT_EQ(outcome.out,
            to_json(compare(read_network(folder / "net.txt"), question.models, options)));
  set_front_end(FrontEnd::cpp);
  EXPECT_EQ(json::parse(outcome.out)["observed"]["triangles"], 2);
  EXPECT_TRUE(contains(outcome.err, "1 self-loop dropped, 1 repeated edge merged"));
  EXPECT_EQ(outcome.err.find('\r'), std::string::npos) << "a progress bar outside a terminal";
}

TEST_F(Program, PrintsTheSeedThatRepeatsARun) {
  const std::string table = output("compare net.txt");
  const std::string seed = std::to_string(std::stoull(table.substr(table.find("Seed") + 4)));
  EXPECT_EQ(output("compare net.txt --seed " + seed), table);
}

TEST_F(Program, MeasuresAndSamples) {
  EXPECT_EQ(output("measure - --stats edges --format csv < net.txt"),
            "statistic,observed\nedges,9\n");
  EXPECT_EQ(json::parse(output(
                "measure net.txt --directed --stats edges --format json"))["network"]["edges"],
            10);
  const json sampled = json::parse(output(
      "sample er:n=30,edges=40 degree --from net.txt --stats edges --samples 5 --format json"));
  EXPECT_EQ(sampled["ensembles"][0]["model"], "er:n=30,edges=40");
  EXPECT_EQ(sampled["ensembles"][0]["stats"]["edges"]["mean"], 40);
  EXPECT_EQ(sampled["ensembles"][1]["stats"]["edges"]["mean"], 9);
}

TEST_F(Program, ExplainsItself) {
  EXPECT_TRUE(contains(output("--version"), version()));
  EXPECT_TRUE(contains(output("--help"), "nullnet merge DIR... --out DIR"));
  EXPECT_TRUE(contains(output("sample --help"), "--shard K/N"));
  const std::string list = output("list");
  for (const auto& entries : {list_generators(), list_steps(), list_statistics()}) {
    for (const CatalogEntry& entry : entries) EXPECT_TRUE(contains(list, "\n  " + entry.name));
  }
}

TEST_F(Program, RefusesBadUsageWithStatus2) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "Usage"},
      {"comapre net.txt", "did you mean 'compare'?"},
      {"net.txt", "nullnet compare net.txt"},
      {"compare", "missing"},
      {"export run extra", "'extra'"},
      {"compare absent.txt", "absent.txt"},
      {"compare net.txt --smaples 5", "did you mean '--samples'?"},
      {"compare net.txt --samples", "--samples needs a value"},
      {"compare net.txt --out --graphs", "--out needs a value"},
      {"compare net.txt --samples 0", "--samples"},
      {"compare net.txt --samples -5", "--samples"},
      {"compare net.txt --seed 18446744073709551616", "--seed"},
      {"compare net.txt --sweeps many", "--sweeps"},
      {"compare net.txt --threshold nan", "--threshold"},
      {"compare net.txt --format xml", "table, json, csv"},
      {"compare net.txt --stats triangels", "triangles"},
      {"compare net.txt --directed --bipartite", "only one"},
      {"compare net.txt --graphs", "--out"},
      {"compare net.txt --resume", "--out"},
      {"compare net.txt --shard 2/2 --seed 1 --out x", "0 to N - 1"},
      {"compare net.txt --shard 0/2 --out x", "--seed"},
      {"compare net.txt --out net.txt", "net.txt"},
      {"sample er:n=9,p=0.5 --directed", "--from"},
      {"export .", "not a run directory"},
      {"merge .", "--out"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = call(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_TRUE(contains(outcome.err, message)) << arguments;
  }
}

TEST_F(Program, FailsWithStatus1IfItsOutputIsLost) {
  EXPECT_EQ(call("measure net.txt > /dev/full").status, 1);
}

TEST_F(Program, ShardsMergesAndExports) {
  const std::string job = "sample degree --from net.txt --samples 9 --seed 3 --stats none --graphs";
  const std::string table = output(job + " --out whole");
  output(job + " --out a --shard 0/2");
  output(job + " --out b --shard 1/2");
  EXPECT_EQ(output("merge b a --out merged"), table);
  EXPECT_TRUE(same_run(folder / "whole", folder / "merged"));
  const std::string csv = output("export merged --to csv");
  EXPECT_TRUE(csv.starts_with("sample,source,target\n0,\"a\","));
  EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), 1 + 9 * 9);
  const std::string gml = output("export b --to gml --index 8");
  EXPECT_EQ(output("export whole --to gml --index 8"), gml);
  std::ofstream(folder / "eighth.gml") << gml;
  EXPECT_EQ(read_network(folder / "eighth.gml").labels, read_network(folder / "net.txt").labels);
}

TEST_F(Program, ResumesAfterSignals) {
  const std::string job = "compare net.txt --seed 3 --stats triangles --graphs --resume --out ";
  const std::pair<int, int> signals[] = {{SIGINT, 130}, {SIGKILL, -SIGKILL}, {SIGTERM, 143}};
  for (const auto& [signal, status] : signals) {
    fs::remove_all(folder / "run");
    const pid_t child = start(job + "run --samples 1e11");
    wait_for([&] { return size_of("run/samples.csv") > 100; });
    kill(child, signal);
    EXPECT_EQ(finish(child).status, status);
    const std::uint64_t saved = RunDirectory(folder / "run").samples(0);
    if (signal != SIGKILL) {
      EXPECT_GT(saved, 0U);
    }

    // The run was made endless so that the signal could not miss it; now give it an end.
    output(job + "run --samples " + std::to_string(saved / 2 + 50));
    fs::remove_all(folder / "whole");
    output(job + "whole --samples " + std::to_string(saved / 2 + 50));
    EXPECT_TRUE(same_run(folder / "whole", folder / "run")) << "signal " << signal;
  }
}

TEST_F(Program, StopsOnCtrlCWhileReading) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const pid_t child = start("compare pipe --out run");
  const std::ofstream writer(folder / "pipe");  // Opens once the program is reading.
  kill(child, SIGINT);
  EXPECT_EQ(finish(child).status, 130);
  EXPECT_FALSE(fs::exists(folder / "run"));
}

TEST_F(Program, EscapesControlCharactersForATerminalAndNotForAFile) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  if (terminal < 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "there are no terminals here";
  const std::string label = "x\u009b2J\u202ey\u202c";
  std::ofstream(folder / "net.txt") << label << " b\nb c\nc d\nd b\n";
  const std::string job = "compare net.txt --samples 2 --stats node.triangles --graphs --resume";
  const std::string out = " --out 'a\033[31m'";
  EXPECT_TRUE(contains(call(job + out).err, "a\\u001b[31m"));
  for (const std::string& command : {job + out + " --format csv", job + out + " --format json",
                                     std::string("export a*m"), job + out}) {
    output(command + " >" + ptsname(terminal));
    std::string shown(1 << 16, '\0');
    std::size_t size = 0;
    for (ssize_t got = 0; (got = read(terminal, &shown[size], shown.size() - size)) > 0;)
      size += got;
    EXPECT_TRUE(contains(shown, R"(x\u009b2J\u202ey)")) << command;
    EXPECT_FALSE(contains(shown, "\u009b")) << command;
  }
  close(terminal);
  EXPECT_TRUE(contains(output("export a*m"), label));
  EXPECT_TRUE(contains(call("measure 'no\033[2J'").err, "no\\u001b[2J"));
}

#ifdef NULLNET_MPIRUN
TEST_F(Program, TwoMpiRanksGiveWhatOneProcessDoes) {
  const std::string mpirun =
      "env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
      "OMPI_MCA_rmaps_base_oversubscribe=1 " NULLNET_MPIRUN " -n 2";
  const std::string job =
      "compare net.txt --null degree --null er --seed 3 --samples 3000 --graphs --format csv "
      "--out ";
  EXPECT_EQ(output(job + "ranks", mpirun), output(job + "alone"));
  EXPECT_TRUE(same_run(folder / "alone", folder / "ranks"));
  const Outcome refused = finish(start(job + "ranks", mpirun));
  EXPECT_EQ(refused.status, 2);
  EXPECT_TRUE(contains(refused.err, "already exists"));
}
#else
TEST_F(Program, WithoutMpiRefusesToRepeatARunOnEveryRank) {
  const std::string job = "compare net.txt --samples 4 --seed 1";
  for (const std::string several :
       {"OMPI_COMM_WORLD_SIZE=2", "PMI_SIZE=2", "PMIX_RANK=0 SLURM_NTASKS=4", "PMIX_RANK=3",
        "SLURM_STEP_NUM_TASKS=2 SLURM_PROCID=0"}) {
    EXPECT_TRUE(contains(finish(start(job, "env " + several)).err, "NULLNET_MPI")) << several;
  }
  for (const std::string alone : {"SLURM_NTASKS=4 SLURM_PROCID=0 SLURM_ARRAY_TASK_ID=3",
                                  "PMIX_RANK=0 SLURM_NTASKS=4 SLURM_STEP_NUM_TASKS=1"}) {
    output(job, "env " + alone);
  }
  output(job + " --no-mpi", "env PMI_SIZE=2");
  output(job + " --shard 1/2 --out part", "env SLURM_STEP_NUM_TASKS=2 SLURM_PROCID=1");
}
#endif

}  // namespace
}  // namespace nullnet::testing
