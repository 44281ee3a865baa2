#include "host/engine/sharing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace nullnet {
namespace {

/// Below this, a delay says more about the operating system than about a worker.
constexpr double noise_seconds = 0.05;

}  // namespace

double Sharing::Kind::seconds_for(u64 count, u32 among) const {
  return pace * std::max(static_cast<double>(smallest), static_cast<double>(count) / among);
}

Sharing::Sharing(const std::vector<Member>& members, SampleRange all, Backlog backlog)
    : backlog_(backlog),
      undelivered_(all.first),
      untouched_(all.first),
      end_(all.first + all.count) {
  if (all.count > 0) open_.emplace(all.first, all.count);
  const auto gpus = std::ranges::count_if(members, [](const Member& m) { return m.resident > 1; });
  // A job that cannot fill every GPU is divided evenly among them.
  const u64 even = divide_up<u64>(all.count, std::max<u64>(1, gpus));
  for (const Member& member : members) {
    Kind& kind = kinds_[member.name];
    ++kind.workers;
    kind.resident = member.resident;
    kind.smallest = std::clamp<u64>(even, 1, member.resident);
    slots_.push_back({&kind, {}});
  }
}

SampleRange Sharing::take(std::size_t worker, u32 preferred, double now) {
  if (open_.empty() || open_.begin()->first >= end_) return {};
  Slot& slot = slots_[worker];
  Kind& kind = *slot.kind;
  const auto [first, available] = *open_.begin();
  // A recalled range holds up the rest, so it goes to the kind that is quickest, whatever the
  // backlog.
  const bool recalled = first < untouched_;
  if (recalled ? !quickest(kind, available) : backlogged(kind) || outrun(kind, available))
    return {};

  const double part = recalled ? 1.0 / kind.workers : share_of(kind);
  const auto share = static_cast<u64>(std::ceil(static_cast<double>(available) * part));
  u64 count = std::min(available, std::max(kind.smallest, std::min<u64>(share, preferred)));
  // Equal batches, so that a GPU is not left a remainder that does not fill it.
  if (kind.resident > 1 && count >= kind.resident) count = available / (available / count);

  open_.erase(first);
  if (count < available) open_.emplace(first + count, available - count);
  untouched_ = std::max(untouched_, first + count);
  kind.drawing += count;
  slot.began = now;
  return slot.batch = {first, count};
}

void Sharing::finish(std::size_t worker, double now) {
  Slot& slot = slots_[worker];
  Kind& kind = *slot.kind;
  finished_.emplace(slot.batch.first, slot);
  const u64 count = std::exchange(slot.batch, {}).count;
  finished_samples_ += count;
  kind.drawing -= count;
  ++kind.waiting;
  const double pace =
      std::max(now - slot.began, 1e-9) / static_cast<double>(std::max(count, kind.smallest));
  if (kind.pace == 0) kind.pace = pace;
  if (count >= kind.smallest) kind.pace = (kind.pace + pace) / 2;
}

void Sharing::give_back(std::size_t worker, double now) {
  Slot& slot = slots_[worker];
  Kind& kind = *slot.kind;
  const auto [first, count] = std::exchange(slot.batch, {});
  open_.emplace(first, count);
  kind.drawing -= count;
  // Taking it to be half done means that a range is recalled later each time, and so not for ever.
  kind.pace = std::max(
      kind.pace, 2 * (now - slot.began) / static_cast<double>(std::max(count, kind.smallest)));
}

void Sharing::deliver() {
  const Slot slot = finished_.extract(undelivered_).mapped();
  undelivered_ += slot.batch.count;
  finished_samples_ -= slot.batch.count;
  --slot.kind->waiting;
}

void Sharing::end_at(u64 sample) { end_ = std::min(end_, sample); }

bool Sharing::overdue(std::size_t worker, double now) const {
  const Slot& slot = slots_[worker];
  if (slot.batch.count == 0) return false;
  const double elapsed = now - slot.began;
  const double expected = slot.kind->seconds_for(slot.batch.count) - elapsed;
  return std::ranges::any_of(kinds_, [&](const auto& entry) {
    const Kind& other = entry.second;
    if (&other == slot.kind || other.pace == 0 || other.drawing > 0) return false;
    const double needed = other.seconds_for(slot.batch.count, other.workers);
    return elapsed > needed + noise_seconds && (expected <= 0 || expected > needed);
  });
}

bool Sharing::backlogged(const Kind& kind) const {
  if (kind.waiting < u64{backlog_.batches_per_worker} * kind.workers) return false;
  return finished_samples_ >= backlog_.samples ||
         std::ranges::none_of(slots_, [&](const Slot& slot) {
           return slot.kind != &kind && slot.batch.count > 0 && slot.batch.first == undelivered_;
         });
}

bool Sharing::quickest(const Kind& kind, u64 count) const {
  return kind.pace > 0 && std::ranges::none_of(kinds_, [&](const auto& entry) {
           const Kind& other = entry.second;
           return other.pace > 0 &&
                  other.seconds_for(count, other.workers) < kind.seconds_for(count, kind.workers);
         });
}

/// Whether another kind would finish everything before this one finished its smallest batch. The
/// kind whose smallest batch is quickest is never outrun, so the work goes on.
bool Sharing::outrun(const Kind& kind, u64 left) const {
  return std::ranges::any_of(kinds_, [&](const auto& entry) {
    const Kind& other = entry.second;
    return other.pace > 0 &&
           other.seconds_for(left + other.drawing, other.workers) < kind.seconds_for(1);
  });
}

/// One worker's part of the speed of all.
double Sharing::share_of(const Kind& kind) const {
  double speed = 0;
  for (const auto& [name, other] : kinds_) {
    if (other.pace == 0) return 1.0 / static_cast<double>(slots_.size());
    speed += other.workers * (kind.pace / other.pace);
  }
  return 1 / speed;
}

}  // namespace nullnet
