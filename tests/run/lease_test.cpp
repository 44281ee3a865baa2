// One writer at a time, without the file system's locks.
#include "host/run/lease.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <barrier>
#include <csignal>

#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

using store::Lease;

class Writers : public Scratch {
 protected:
  fs::path only_file() const { return *fs::directory_iterator(folder); }
};

TEST_F(Writers, ThatStartTogetherAreKeptApart) {
  for (int round = 0; round < 3; ++round) {
    std::atomic<int> holders = 0;
    std::barrier together(3);
    const auto contend = [&] {
      std::optional<Lease> lease;
      together.arrive_and_wait();
      refusal([&] { lease.emplace(folder, nullptr); });
      holders += lease.has_value();
      together.arrive_and_wait();
    };
    {
      const std::jthread threads[] = {std::jthread(contend), std::jthread(contend)};
      contend();
    }
    EXPECT_LE(holders, 1);
    EXPECT_TRUE(fs::is_empty(folder));
  }
}

TEST_F(Writers, OnThisMachineHoldOnWhileStoppedAndLetGoWhenKilled) {
  const pid_t child = fork();
  if (child == 0) {
    const Lease lease(folder, {});
    raise(SIGSTOP);
    _exit(0);
  }
  waitpid(child, nullptr, WUNTRACED);
  EXPECT_TRUE(contains(refusal([&] { Lease(folder, {}, Lease::Seconds(0.01)); }), "in use"));
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  const Lease next(folder, [] { FAIL() << "there is no need to wait"; });
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Writers, ElsewhereAreAliveUntilTheyFallSilent) {
  const fs::path foreign = folder / ".writer.elsewhere";
  {
    const Lease first(folder, {}, Lease::Seconds(0.2));
    fs::rename(only_file(), foreign);
    EXPECT_TRUE(contains(refusal([&] { Lease(folder, {}); }), "in use"));
  }
  int waits = 0;
  const Lease next(
      folder, [&] { ++waits; }, Lease::Seconds(0.2));
  EXPECT_GT(waits, 0);
  EXPECT_FALSE(fs::exists(foreign));
}

TEST_F(Writers, ThatWereTakenOverWriteNoMore) {
  std::string manifest;
  RunOptions stalled = into("run");
  stalled.on_progress = [&](std::uint64_t, std::uint64_t) {
    for (const fs::path& file : fs::directory_iterator(folder / "run")) {
      if (file.filename().string().starts_with(Lease::prefix)) fs::remove(file);
    }
    manifest = text_of(folder / "run/run.json");
  };
  EXPECT_THROW(go(stalled), Error);
  EXPECT_EQ(text_of(folder / "run/run.json"), manifest);
  EXPECT_FALSE(fs::exists(folder / "run/graphs"));
}

}  // namespace
}  // namespace nullnet::testing
