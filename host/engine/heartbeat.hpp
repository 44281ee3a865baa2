// While other threads work, the caller's thread tells the caller so, and how far they are.
#pragma once

#include <chrono>
#include <functional>

#include "kernels/device/stop.hpp"
#include "nullnet/options.hpp"

namespace nullnet {

/// Where work is that comes in parts, such as the pilot's models or a measurement's launches.
struct Position {
  u32 part = 0;      ///< Any number that differs from one part to the next.
  double share = 0;  ///< Of this part, from 0 to 1.
};

/// Extrapolates the speed at which the present part has advanced.
class Forecast {
 public:
  Progress at(const char* stage, Position position, double seconds);

 private:
  u32 parts_ = 0;
  Position latest_;
  // When the present part was first seen.
  double first_share_ = 0;
  double first_seconds_ = 0;
};

/// Calls Options::on_stage and Options::heartbeat whenever they are due.
class Heartbeat {
 public:
  using Clock = std::chrono::steady_clock;

  Heartbeat(const Options& options, const char* stage, std::function<Position()> locate = {})
      : options_(options), stage_(stage), locate_(std::move(locate)) {}

  Clock::time_point due() const { return due_; }
  double seconds() const { return std::chrono::duration<double>(Clock::now() - began_).count(); }
  void tick();

 private:
  static constexpr std::chrono::milliseconds period{100};

  const Options& options_;
  const char* stage_;
  std::function<Position()> locate_;
  Forecast forecast_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point due_ = began_ + period;
};

/// Runs `work` on a thread of its own. If the heartbeat throws, `stop` is set to end it early.
void supervise(Heartbeat heartbeat, Stop& stop, const std::function<void()>& work);

}  // namespace nullnet
