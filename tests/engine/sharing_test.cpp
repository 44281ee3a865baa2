// Runs are played out on a made-up clock, with workers whose speeds are known.
#include "host/engine/sharing.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

namespace nullnet::test {
namespace {

struct Speed {
  std::string name;
  u32 workers;
  u32 resident;
  double per_second;  ///< Samples, for one worker that is full.
};

struct Played {
  double seconds = 0;
  u64 most_waiting = 0;                           ///< Samples.
  std::map<std::string, std::vector<u64>> sizes;  ///< Of the batches that each kind finished.
};

/// As the scheduler does it, with a look at overdue batches ten times a second. As DeviceWorker
/// does, a core prefers batches of 0.02 s, and a GPU of 0.5 s, once it has run.
Played play(const std::vector<Speed>& speeds, u64 samples,
            Sharing::Backlog backlog = {4, 1 << 20}) {
  struct State {
    const Speed* speed;
    SampleRange batch;
    double ends = 0;
    u32 preferred = 1;
  };
  std::vector<Sharing::Member> members;
  std::vector<State> states;
  for (const Speed& speed : speeds) {
    members.insert(members.end(), speed.workers, {speed.name, speed.resident});
    states.insert(states.end(), speed.workers, {&speed, {}});
  }
  Sharing sharing(members, {0, samples}, backlog);
  Played played;
  double& now = played.seconds;
  std::map<u64, u64> finished;
  u64 waiting = 0;
  double look = 0.1;
  for (u64 delivered = 0; delivered < samples;) {
    double next = INFINITY;
    for (std::size_t w = 0; w < states.size(); ++w) {
      State& s = states[w];
      if (s.batch.count == 0) {
        s.batch = sharing.take(w, s.preferred, now);
        s.ends = now + std::max<double>(s.batch.count, s.speed->resident) / s.speed->per_second;
      }
      if (s.batch.count > 0) next = std::min(next, s.ends);
    }
    if (std::isinf(next)) throw std::logic_error("all the workers wait");
    if (now > 1e4) throw std::logic_error("the run does not end");
    now = std::min(next, look);
    for (std::size_t w = 0; w < states.size(); ++w) {
      State& s = states[w];
      if (s.batch.count > 0 && s.ends <= now) {
        sharing.finish(w, now);
        EXPECT_TRUE(finished.emplace(s.batch.first, s.batch.count).second);
        waiting += s.batch.count;
        played.sizes[s.speed->name].push_back(std::exchange(s.batch, {}).count);
        s.preferred = std::ceil(s.speed->per_second * (s.speed->resident > 1 ? 0.5 : 0.02));
      } else if (now == look && sharing.overdue(w, now)) {
        sharing.give_back(w, now);
        s.batch = {};
      }
    }
    if (now == look) look += 0.1;
    played.most_waiting = std::max(played.most_waiting, waiting);
    while (const auto batch = finished.extract(delivered)) {
      delivered += batch.mapped();
      waiting -= batch.mapped();
      sharing.deliver();
    }
  }
  EXPECT_TRUE(finished.empty());
  return played;
}

const Speed cores{"cpu", 16, 1, 300};

TEST(Sharing, AddsTheSpeedsOfCoresAndCards) {
  for (const double card : {500.0, 5000.0, 50'000.0}) {
    const Played played = play({cores, {"gpu", 2, 640, card}}, 400'000);
    EXPECT_LT(played.seconds, 1.05 * 400'000 / (4800 + 2 * card)) << card;
  }
}

TEST(Sharing, DoesNotWaitForASlowCard) {
  const Played played = play({cores, {"gpu", 1, 1000, 10}}, 1000);
  EXPECT_LT(played.seconds, 2 * 1000 / 4800.0 + 0.2);
  EXPECT_FALSE(played.sizes.contains("gpu"));
}

TEST(Sharing, DoesNotWaitForASlowCore) {
  EXPECT_LT(play({{"cpu", 4, 1, 0.01}, {"gpu", 1, 1000, 2000}}, 4000).seconds, 5);
}

TEST(Sharing, KeepsTheBacklogWithinItsLimit) {
  const Played played = play({cores, {"gpu", 1, 1000, 500}}, 50'000, {4, 2000});
  EXPECT_LT(played.most_waiting, 2000 + 1000 + 16 * 6);
  EXPECT_GT(play({cores, {"gpu", 1, 1000, 500}}, 50'000).most_waiting, 9000);
}

TEST(Sharing, DividesASmallJobAmongCards) {
  EXPECT_EQ(play({{"gpu", 4, 4224, 1000}}, 1000).sizes["gpu"], std::vector<u64>(4, 250));
}

TEST(Sharing, EndsWithEachSampleDrawnOnceAtAnySpeeds) {
  std::mt19937_64 random(1);
  const auto some = [&](u32 most) { return static_cast<u32>(1 + random() % most); };
  for (int round = 0; round < 60; ++round) {
    const std::vector<Speed> speeds{{"cpu", some(6), 1, std::ldexp(1, some(9))},
                                    {"one", some(2), some(300), std::ldexp(1, some(12))},
                                    {"other", some(2), some(300), std::ldexp(1, some(12))}};
    const u64 samples = some(1500);
    u64 drawn = 0;
    for (const auto& [name, sizes] : play(speeds, samples, {some(4), some(500)}).sizes) {
      for (const u64 size : sizes) drawn += size;
    }
    EXPECT_EQ(drawn, samples) << round;
  }
}

}  // namespace
}  // namespace nullnet::test
