#include "host/run/ranks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <deque>
#include <numeric>
#include <span>
#include <thread>

#include "host/support/option.hpp"
#include "host/support/platform.hpp"
#include "nullnet/error.hpp"

namespace nullnet::store {
namespace {

using Clock = std::chrono::steady_clock;
using Message = Cluster::Message;

constexpr double round_seconds = 0.5;
constexpr double shortest_round_seconds = 0.02;
constexpr double piece_bytes = 32 << 20;
constexpr std::size_t most_unsent_bytes = 128 << 20;

// A piece to draw. A count of 0 dismisses the rank.
struct Order {
  std::uint64_t ensemble, first, count;
};

// Precedes a batch's arrays. With a count of 0 it ends a piece, and says how long that took.
struct Delivery {
  std::uint64_t first, count;
  bool has_sums;
  double seconds;
};

/// Calls visit(array) for each array of a batch, in the order in which they travel.
template <class AnyBatch, class Visit>
void for_arrays(AnyBatch& batch, Visit visit) {
  const auto each = [&](auto&... arrays) { (visit(arrays), ...); };
  each(batch.offsets, batch.edges, batch.weights);
  for (auto& array : batch.values) each(array.reals, array.counts, array.defined);
  for (auto& sums : batch.sums) each(sums.reaching, sums.exceeding, sums.sum, sums.squares);
}

template <class Head, class... Arrays>
Message pack(const Head& head, const Arrays&... arrays) {
  Message message;
  message.reserve((sizeof head + ... + bytes_of(arrays).size()));
  for (const std::string_view bytes : {bytes_of(std::span(&head, 1)), bytes_of(arrays)...}) {
    message.insert(message.end(), bytes.begin(), bytes.end());
  }
  return message;
}

class Unpacker {
 public:
  explicit Unpacker(Message message) : message_(std::move(message)) {}

  template <class T>
  std::vector<T> take(std::size_t count) {
    if (count > (message_.size() - used_) / sizeof(T)) {
      throw Error("a message between ranks is cut short; do all run the same build of nullnet?");
    }
    std::vector<T> items(count);
    if (count > 0) std::memcpy(items.data(), message_.data() + used_, count * sizeof(T));
    used_ += count * sizeof(T);
    return items;
  }

  std::string_view rest() const { return bytes_of(message_).substr(used_); }

 private:
  Message message_;
  std::size_t used_ = 0;
};

Message pack_batch(const Batch& batch) {
  Message message = pack(Delivery{batch.first, batch.count, !batch.sums.empty(), 0});
  for_arrays(batch, [&](const auto& array) {
    const std::uint64_t size = array.size();
    for (const std::string_view bytes : {bytes_of(std::span(&size, 1)), bytes_of(array)}) {
      message.insert(message.end(), bytes.begin(), bytes.end());
    }
  });
  return message;
}

Batch unpack_batch(Unpacker& message, const Delivery& head, std::size_t ensemble,
                   const ColumnList& columns) {
  Batch batch{ensemble, head.first, head.count, columns.arrays(0)};
  if (head.has_sums) batch.sums.resize(columns.statistics.size());
  for_arrays(batch, [&]<class T>(std::vector<T>& array) {
    array = message.take<T>(message.take<std::uint64_t>(1)[0]);
  });
  for (std::size_t s = 0; s < batch.sums.size(); ++s) {
    if (columns.statistics[s].axis == Axis::pairs) batch.sums[s].samples = head.count;
  }
  return batch;
}

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// Sleeps instead of spinning, which would take a core from the sampling. Returns the time waited.
template <class Condition>
double wait_until(Cluster& cluster, const Options& options, const Condition& holds) {
  const Clock::time_point start = Clock::now();
  for (unsigned naps = 1; !holds(); ++naps) {
    cluster.unsent_bytes();
    if (options.heartbeat && naps % 256 == 0) options.heartbeat("sampling");
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return seconds_since(start);
}

Unpacker await(Cluster& cluster, const Options& options, int from, double* waited = nullptr) {
  std::optional<Message> message;
  const double seconds =
      wait_until(cluster, options, [&] { return (message = cluster.receive(from)).has_value(); });
  if (waited != nullptr) *waited += seconds;
  return Unpacker(std::move(*message));
}

double lanes_of(const Result& outline, const Options& options) {
  if (!outline.ensembles.empty() && outline.ensembles[0].backend == "cuda") return 256;
  return options.threads > 0 ? options.threads : usable_cores();
}

}  // namespace

void serve(Cluster& cluster, Question question, Options options, Manifest own) {
  const Manifest plan = parse_manifest(await(cluster, options, 0).rest(), "rank 0's plan");
  if (plan.complete) return;
  if (!options.seed) options.seed = plan.settings.seed;
  if (!options.sweeps) own.settings.sweeps = options.sweeps = plan.settings.sweeps;
  options.samples = own.samples = plan.samples;
  Options working = options;
  working.heartbeat = [&](const char* stage) {
    cluster.unsent_bytes();
    if (options.heartbeat) options.heartbeat(stage);
  };
  Study study(std::move(question), working);
  own.settings.seed = options.seed;
  add_outline(own.settings, study.outline());
  cluster.send(0, pack(lanes_of(study.outline(), options), manifest_text(own)));

  for (;;) {
    const Order order = await(cluster, options, 0).take<Order>(1)[0];
    if (order.count == 0) return;
    const Clock::time_point start = Clock::now();
    double waited = 0;
    study.draw(order.ensemble, order.first, order.count, own.settings.graphs, [&](const Batch& b) {
      waited +=
          wait_until(cluster, options, [&] { return cluster.unsent_bytes() < most_unsent_bytes; });
      if (b.count > 0) cluster.send(0, pack_batch(b));
    });
    cluster.send(0, pack(Delivery{0, 0, false, seconds_since(start) - waited}));
  }
}

Leader::Leader(Cluster& cluster, const Options& options, const Manifest& wanted)
    : cluster_(cluster), options_(options), graphs_(wanted.settings.graphs) {
  const std::string plan = manifest_text(wanted);
  for (int rank = 1; rank < cluster.size(); ++rank) cluster.send(rank, {plan.begin(), plan.end()});
  wait_until(cluster_, options_, [&] { return cluster_.unsent_bytes() == 0; });
}

void Leader::meet_ranks(const Result& outline, const Manifest& wanted) {
  lanes_ = {lanes_of(outline, options_)};
  for (int rank = 1; rank < cluster_.size(); ++rank) {
    Unpacker reply = await(cluster_, options_, rank);
    lanes_.push_back(reply.take<double>(1)[0]);
    const Manifest theirs = parse_manifest(reply.rest(), fmt::format("rank {}'s reply", rank));
    std::string how = differences(theirs.settings, wanted.settings);
    if (theirs.shard.index != wanted.shard.index || theirs.shard.count != wanted.shard.count) {
      how = fmt::format("it has another {}{}", option("shard"),
                        by_front_end(" (for independent processes, add --no-mpi)", "", ""));
    }
    if (how.empty()) continue;
    throw InputError(fmt::format("rank {} is not doing the same run as rank 0: {}", rank, how));
  }
}

std::vector<std::uint64_t> Leader::share_out(std::uint64_t remaining) const {
  std::vector<double> wishes = lanes_;
  if (std::count(rates_.begin(), rates_.end(), 0) == 0) {
    // Rounds shrink towards the end, so that the ranks finish together; but a round always has
    // enough samples to fill the quickest rank.
    const double rate = std::accumulate(rates_.begin(), rates_.end(), 0.0);
    const double fastest = *std::max_element(rates_.begin(), rates_.end());
    double seconds = std::clamp(static_cast<double>(remaining) / rate / 3, shortest_round_seconds,
                                round_seconds);
    seconds = std::min(seconds, piece_bytes / sample_bytes_ / fastest);
    double fill = lanes_[0] / rates_[0];
    for (std::size_t r = 0; r < rates_.size(); ++r) fill = std::min(fill, lanes_[r] / rates_[r]);
    for (std::size_t r = 0; r < rates_.size(); ++r) wishes[r] = rates_[r] * std::max(seconds, fill);
  }
  const double wished = std::accumulate(wishes.begin(), wishes.end(), 0.0);
  const double scale = std::min(1.0, static_cast<double>(remaining) / wished);
  std::vector<std::uint64_t> counts;
  for (const double wish : wishes) {
    const auto count = static_cast<std::uint64_t>(std::max(1.0, std::round(wish * scale)));
    counts.push_back(std::min(count, remaining));
    remaining -= counts.back();
  }
  return counts;
}

void Leader::collect_round(Study& study, std::size_t ensemble, const Round& round,
                           const Sink& sink) {
  const auto note_rate = [&](std::size_t rank, double seconds) {
    rates_[rank] = static_cast<double>(round.counts[rank]) / std::max(seconds, 1e-6);
  };
  const Clock::time_point start = Clock::now();
  double waited = 0;
  study.draw(ensemble, round.first, round.counts[0], graphs_, sink);
  for (std::size_t rank = 1; rank < round.counts.size() && round.counts[rank] > 0;) {
    Unpacker message = await(cluster_, options_, static_cast<int>(rank), &waited);
    const Delivery head = message.take<Delivery>(1)[0];
    if (head.count == 0) {
      note_rate(rank++, head.seconds);
      continue;
    }
    auto bytes = static_cast<double>(message.rest().size());
    const Batch batch = unpack_batch(message, head, ensemble, study.outline().columns);
    // The sums of pairs do not grow with the batch.
    for (const Sums& sums : batch.sums)
      bytes -= 4.0 * sums.reaching.size() + 20.0 * sums.sum.size();
    sample_bytes_ = 1 + bytes / static_cast<double>(head.count);
    sink(batch);
  }
  // Rank 0 also records the others' samples, and so is given fewer of its own.
  note_rate(0, seconds_since(start) - waited);
}

void Leader::draw(Study& study, std::size_t ensemble, std::uint64_t first, std::uint64_t count,
                  const Sink& sink) {
  rates_.assign(lanes_.size(), 0);
  std::deque<Round> rounds;
  for (const std::uint64_t end = first + count; first < end || !rounds.empty();) {
    while (first < end && rounds.size() < 2) {
      const Round& round = rounds.emplace_back(Round{first, share_out(end - first)});
      for (std::size_t rank = 0; rank < round.counts.size(); first += round.counts[rank++]) {
        if (rank == 0 || round.counts[rank] == 0) continue;
        cluster_.send(static_cast<int>(rank), pack(Order{ensemble, first, round.counts[rank]}));
      }
    }
    collect_round(study, ensemble, rounds.front(), sink);
    rounds.pop_front();
  }
}

void Leader::dismiss_ranks() {
  for (int rank = 1; rank < cluster_.size(); ++rank) cluster_.send(rank, pack(Order{0, 0, 0}));
  wait_until(cluster_, options_, [&] { return cluster_.unsent_bytes() == 0; });
}

}  // namespace nullnet::store
