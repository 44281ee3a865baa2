#include "host/engine/scheduler.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "host/engine/sharing.hpp"

namespace nullnet {
namespace {

Sharing sharing_of(const Workers& workers, const Job& job, SampleRange all) {
  std::vector<Sharing::Member> members;
  for (const auto& worker : workers) members.push_back({worker->name(), worker->resident(job)});
  const double bytes = job.bytes_per_sample() + job.selection.bytes_of_sums();
  return {members, all, {bytes > 0x1p23 ? 1U : 4U, static_cast<u64>(0x1p29 / bytes)}};
}

class Dispatch {
 public:
  Dispatch(const Workers& workers, const Job& job, SampleRange all, Heartbeat& heartbeat)
      : workers_(workers),
        job_(job),
        heartbeat_(heartbeat),
        sharing_(sharing_of(workers, job, all)) {}

  ~Dispatch() {
    {
      const std::lock_guard lock(mutex_);
      over_ = true;
    }
    changed_.notify_all();
    for (const auto& worker : workers_) worker->stop().request();
    threads_.clear();
    for (const auto& worker : workers_) worker->stop().request(false);
  }

  void start() {
    const std::lock_guard lock(mutex_);
    for (std::size_t w = 0; w < workers_.size(); ++w) {
      threads_.emplace_back([this, w, range = next_for(w)] { work(w, range); });
    }
  }

  /// The batch that starts at `first`.
  Batch take(u64 first) {
    while (true) {
      heartbeat_.tick();
      std::unique_lock lock(mutex_);
      awaited_ = first;
      if (!arrived_.wait_until(lock, heartbeat_.due(), [&] { return done_.contains(first); })) {
        for (std::size_t w = 0; w < workers_.size(); ++w) {
          if (sharing_.overdue(w, heartbeat_.seconds())) workers_[w]->stop().request();
        }
        continue;
      }
      Outcome outcome = std::move(done_.extract(first).mapped());
      sharing_.deliver();
      changed_.notify_all();
      if (outcome.failure) std::rethrow_exception(outcome.failure);
      return std::move(outcome.batch);
    }
  }

 private:
  struct Outcome {
    Batch batch;
    std::exception_ptr failure;
    bool stopped = false;
  };

  SampleRange next_for(std::size_t w) {
    return sharing_.take(w, workers_[w]->batch_size(job_), heartbeat_.seconds());
  }

  Outcome attempt(Worker& worker, SampleRange range) const {
    Outcome outcome;
    try {
      outcome.batch = worker.run(job_, range.first, range.count);
    } catch (const Stopped&) {
      outcome.stopped = true;
    } catch (...) {
      outcome.failure = std::current_exception();
    }
    return outcome;
  }

  void work(std::size_t w, SampleRange range) {
    std::unique_lock lock(mutex_);
    while (!over_) {
      if (range.count == 0) range = next_for(w);
      if (range.count == 0) {
        changed_.wait(lock);
        continue;
      }
      lock.unlock();
      Outcome outcome = attempt(*workers_[w], range);
      lock.lock();
      workers_[w]->stop().request(false);
      if (outcome.stopped) {
        sharing_.give_back(w, heartbeat_.seconds());
      } else {
        sharing_.finish(w, heartbeat_.seconds());
        if (outcome.failure) sharing_.end_at(range.first);
        done_.emplace(range.first, std::move(outcome));
        if (range.first == awaited_) arrived_.notify_one();
      }
      range = {};
      changed_.notify_all();
    }
  }

  const Workers& workers_;
  const Job& job_;
  Heartbeat& heartbeat_;
  std::mutex mutex_;
  std::condition_variable changed_, arrived_;
  Sharing sharing_;
  bool over_ = false;
  u64 awaited_ = 0;
  std::map<u64, Outcome> done_;
  std::vector<std::jthread> threads_;
};

}  // namespace

void schedule(const Workers& workers, const Job& job, u64 first, u64 last, Heartbeat heartbeat,
              const std::function<void(Batch&)>& deliver) {
  Dispatch dispatch(workers, job, {first, last - first}, heartbeat);
  dispatch.start();
  while (first < last) {
    Batch batch = dispatch.take(first);
    first += batch.count;
    deliver(batch);
  }
}

}  // namespace nullnet
