#include "host/engine/heartbeat.hpp"

#include <future>

namespace nullnet {

Progress Forecast::at(const char* stage, Position position, double seconds) {
  if (parts_ == 0 || position.part != latest_.part || position.share < latest_.share) {
    ++parts_;
    first_share_ = position.share;
    first_seconds_ = seconds;
  }
  latest_ = position;
  Progress progress{stage, parts_, position.share, {}};
  if (position.share > first_share_) {
    progress.seconds_left =
        (seconds - first_seconds_) * (1 - position.share) / (position.share - first_share_);
  }
  return progress;
}

void Heartbeat::tick() {
  if (Clock::now() < due_) return;
  if (options_.on_stage) {
    options_.on_stage(forecast_.at(stage_, locate_ ? locate_() : Position{}, seconds()));
  }
  if (options_.heartbeat) options_.heartbeat(stage_);
  due_ = Clock::now() + period;
}

void supervise(Heartbeat heartbeat, Stop& stop, const std::function<void()>& work) {
  std::future<void> result = std::async(std::launch::async, work);
  try {
    while (result.wait_until(heartbeat.due()) != std::future_status::ready) heartbeat.tick();
  } catch (...) {
    stop.request();
    throw;  // The future waits for the work as it is destroyed.
  }
  result.get();
}

}  // namespace nullnet
