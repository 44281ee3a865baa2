// The protocol between ranks, with threads as ranks. program_test.cpp runs it under mpirun.
#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

struct Post {
  int size;
  std::mutex mutex{};
  std::map<std::pair<int, int>, std::deque<Cluster::Message>> boxes{};
  std::atomic<bool> aborted = false;
};

class ThreadRank : public Cluster {
 public:
  ThreadRank(Post& post, int rank) : post_(post), rank_(rank) {}
  int rank() const override { return rank_; }
  int size() const override { return post_.size; }
  std::size_t unsent_bytes() override { return 0; }

  void send(int to, Message message) override {
    const std::lock_guard lock(post_.mutex);
    post_.boxes[{rank_, to}].push_back(std::move(message));
  }

  std::optional<Message> receive(int from) override {
    if (post_.aborted) throw Error("aborted");
    const std::lock_guard lock(post_.mutex);
    auto& box = post_.boxes[{from, rank_}];
    if (box.empty()) return std::nullopt;
    Message message = std::move(box.front());
    box.pop_front();
    return message;
  }

 private:
  Post& post_;
  int rank_;
};

class Ranks : public Scratch {
 protected:
  // Returns rank 0's refusal. The other ranks ask `theirs`.
  std::string go_together(int size, const RunOptions& run_options, const Question& theirs) const {
    Post post{size};
    const auto play = [&](int rank) {
      ThreadRank cluster(post, rank);
      RunOptions own = run_options;
      own.cluster = &cluster;
      run(rank == 0 ? question : theirs, options, own);
    };
    std::vector<std::jthread> others;
    for (int rank = 1; rank < size; ++rank) {
      others.emplace_back([&, rank] {
        try {
          play(rank);
        } catch (const Error& error) {
          EXPECT_STREQ(error.what(), "aborted");
        }
      });
    }
    std::string message = refusal([&] { play(0); });
    post.aborted = true;
    return message;
  }
};

TEST_F(Ranks, WriteTheFilesOfOneProcess) {
  options.seed.reset();
  options.stats.insert(options.stats.end(), {"edge_probability", "cooccurrence"});
  for (const std::uint64_t samples : {2, 45, 1000}) {
    options.samples = samples;
    go_together(samples == 45 ? 2 : 4, into("together", true), question);
    ASSERT_EQ(RunDirectory(folder / "together").samples(1), samples);
  }
  options.seed = RunDirectory(folder / "together").outline().ensembles[0].seed;
  go(into("alone"));
  EXPECT_TRUE(same_run(folder / "alone", folder / "together"));
}

TEST_F(Ranks, MustHaveReadTheSameNetwork) {
  Question other = question;
  other.network->graph.edges.pop_back();
  EXPECT_TRUE(contains(go_together(2, into("run"), other), "rank 1 is not doing the same run"));
  EXPECT_FALSE(fs::exists(folder / "run"));
}

}  // namespace
}  // namespace nullnet::testing
