// Runs that are killed, or cannot write, in child processes. Wherever they stop, resuming must end
// in the files of an undisturbed run.
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

class Crash : public Scratch {
 protected:
  Crash() {
    options.samples = 12;
    options.sweeps = 2;
    options.threads = 1;
  }

  // The child exits with 0 if the run ends, and 1 if a write fails.
  pid_t start(const std::string& name, const std::function<void()>& prepare) const {
    const pid_t child = fork();
    if (child != 0) return child;
    RunOptions run_options = into(name, true);
    run_options.checkpoint_seconds = 0;
    prepare();
    try {
      go(run_options);
    } catch (const std::exception& error) {
      _exit(std::string(error.what()).starts_with("cannot write") ? 1 : 2);
    }
    _exit(0);
  }

  static int status_of(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return status;
  }

  // The directory after each system call of a run that changes it, which is all that SIGKILL could
  // leave. Empty where processes cannot be traced.
  std::vector<std::string> states_of_run(const std::string& name, const std::string& prefix) const {
    const pid_t child = start(name, [] {
      if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) _exit(3);
      raise(SIGSTOP);
    });
    std::vector<std::string> states;
    while (WIFSTOPPED(status_of(child))) {
      if (fs::exists(folder / name) &&
          (states.empty() || !same_run(folder / name, folder / states.back()))) {
        states.push_back(prefix + std::to_string(states.size()));
        fs::copy(folder / name, folder / states.back(), fs::copy_options::recursive);
      }
      ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
    }
    return states;
  }
};

TEST_F(Crash, AfterAnySystemCallOfARunOrItsExtension) {
  options.stats.emplace_back("edge_probability");
  std::vector<std::string> states = states_of_run("traced", "new");
  if (states.empty()) GTEST_SKIP() << "ptrace is not allowed here";
  options.samples = 20;
  for (const std::string& state : states_of_run("traced", "extended")) states.push_back(state);
  go(into("whole"));
  EXPECT_GT(states.size(), 40U);
  for (const std::string& state : states) {
    go(into(state, true));
    ASSERT_TRUE(same_run(folder / "whole", folder / state)) << state;
  }
}

TEST_F(Crash, AfterAnySystemCallOfARunThatIsShortened) {
  RunOptions interrupted = into("traced");
  interrupted.on_progress = [](std::uint64_t done, std::uint64_t) {
    if (done == 24) throw Error("stopped");
  };
  EXPECT_THROW(go(interrupted), Error);
  options.samples = 5;
  const std::vector<std::string> states = states_of_run("traced", "shortened");
  if (states.empty()) GTEST_SKIP() << "ptrace is not allowed here";
  go(into("whole"));
  for (const std::string& state : states) {
    EXPECT_GE(RunDirectory(folder / state).summarise().ensembles[1].samples, 5U) << state;
    go(into(state, true));
    ASSERT_TRUE(same_run(folder / "whole", folder / state)) << state;
  }
}

TEST_F(Crash, WhenAWriteFailsHalfway) {
  options.samples = 100;
  go(into("whole"));
  int failures = 0;
  for (rlim_t limit = 0;; limit += 701) {
    const int status = status_of(start("limited", [&] {
      const rlimit size{limit, limit};
      std::signal(SIGXFSZ, SIG_IGN);
      setrlimit(RLIMIT_FSIZE, &size);
    }));
    ASSERT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) <= 1) << "at a limit of " << limit;
    if (WEXITSTATUS(status) == 0) break;
    ++failures;
  }
  EXPECT_GT(failures, 10);
  EXPECT_TRUE(same_run(folder / "whole", folder / "limited"));
}

}  // namespace
}  // namespace nullnet::testing
