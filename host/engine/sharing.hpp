// Which worker draws which samples. It is arithmetic only: the scheduler adds the threads, the lock
// and the clock, so tests can play out a run with workers of any speed.
//
// Workers of one name are of one kind, and are taken to be equally fast. Each gets a part of what
// is left in proportion to its kind's measured speed, so that all finish together. A GPU never gets
// less than fills it, which costs as much as a smaller batch. Since that is decided before its
// speed is known, a batch can be recalled once idle workers could have drawn it in the time that it
// has taken. As in renting skis, that at most doubles the time of the better choice.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kernels/core/base.hpp"

namespace nullnet {

struct SampleRange {
  u64 first = 0;
  u64 count = 0;
};

class Sharing {
 public:
  struct Member {
    std::string name;
    u32 resident = 1;  ///< The samples that it works on at once.
  };

  /// How much finished work may wait to be delivered, which keeps memory flat.
  struct Backlog {
    u32 batches_per_worker = 4;
    u64 samples = 0;  ///< Instead, while the next to be delivered is with another kind of worker.
  };

  Sharing(const std::vector<Member>& members, SampleRange all, Backlog backlog);

  /// An idle worker's next batch, near the size that it prefers. If that is empty it has to wait
  /// for one of the calls below. Times are in seconds.
  SampleRange take(std::size_t worker, u32 preferred, double now);
  void finish(std::size_t worker, double now);
  /// Puts the worker's batch back, for others to take.
  void give_back(std::size_t worker, double now);
  /// The earliest batch has been delivered.
  void deliver();
  /// Hands out no more samples from `sample` on.
  void end_at(u64 sample);

  /// Whether the worker's batch should be recalled.
  bool overdue(std::size_t worker, double now) const;

 private:
  struct Kind {
    u32 workers = 0;
    u64 resident = 1;
    u64 smallest = 1;  ///< Batch.
    double pace = 0;   ///< One worker's seconds for each sample; 0 until it is measured.
    u64 drawing = 0;   ///< Samples.
    u64 waiting = 0;   ///< Batches.

    double seconds_for(u64 count, u32 among = 1) const;
  };

  struct Slot {
    Kind* kind;
    SampleRange batch;
    double began = 0;
  };

  bool backlogged(const Kind& kind) const;
  bool quickest(const Kind& kind, u64 count) const;
  bool outrun(const Kind& kind, u64 left) const;
  double share_of(const Kind& kind) const;

  Backlog backlog_;
  std::map<std::string, Kind> kinds_;
  std::vector<Slot> slots_;
  std::map<u64, u64> open_;  ///< The first sample and the count of each range that nobody has.
  std::map<u64, Slot> finished_;
  u64 finished_samples_ = 0;
  u64 undelivered_;  ///< The first sample that is.
  u64 untouched_;    ///< The first sample that was never handed out.
  u64 end_;
};

}  // namespace nullnet
