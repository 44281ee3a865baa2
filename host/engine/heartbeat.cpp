#include "host/engine/heartbeat.hpp"

#include <algorithm>
#include <future>

namespace nullnet {

Progress Forecast::at(const char* stage, Position position, double seconds) {
  if (parts_ == 0 || position.part != part_ || position.share < latest_.share) {
    ++parts_;
    part_ = position.part;
    first_ = latest_ = {position.share, seconds};
  }
  if (position.share > latest_.share) latest_ = {position.share, seconds};
  Progress progress{stage, parts_, position.share, {}};
  if (latest_.share > first_.share) {
    const double whole = (latest_.seconds - first_.seconds) / (latest_.share - first_.share);
    progress.seconds_left = std::max(0.0, latest_.seconds + whole * (1 - latest_.share) - seconds);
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
