#include "host/engine/pilot/trial.hpp"

#include <cmath>
#include <numeric>

#include "host/engine/pilot/relaxation.hpp"
#include "host/engine/pipeline/pipeline.hpp"
#include "host/engine/statistics/mixing.hpp"
#include "host/engine/statistics/views.hpp"
#include "kernels/rewire/excursion.hpp"

namespace nullnet {
namespace {

/// A part with fewer edges than this, over all chains, cannot show anything.
constexpr u32 fewest_telling = 32;
/// With fewer edges lost than this, over all chains, a drift may not show.
constexpr u32 fewest_losses = 64;

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

ChainTrial::ChainTrial(Workspace& space, const Plan& plan, u32 step, Streams streams, u32 chains,
                       EdgeParts parts)
    : space_(space),
      plan_(plan),
      step_(step),
      streams_(streams),
      chains_(chains),
      layout_{bit_width(plan.nodes) + 1, parts.count},
      parts_per_edge_(parts.per_edge),
      pooled_parts_(parts.pooled),
      parts_(table_of(std::move(parts.of_edges))) {
  space.begin(chains);
  heads_ = space.new_cells(cells_in<RowHead>);
  graphs_ = generate(space, plan, streams, heads_);
  for (u32 earlier = 0; earlier < step; ++earlier) {
    run_step(space, plan, earlier, graphs_, streams, heads_);
  }
  start_ = copy_graphs(space, graphs_);
  moves_ = space.new_cells(cells_in<MoveCounts>);
  is_kept_ = space.array<u8>(graphs_.capacity);
  read();
}

void ChainTrial::advance() {
  run_chain(space_, plan_, step_, graphs_, streams_, heads_,
            {sweeps(), next_sweeps(), start_, moves_});
  sweeps_.push_back(next_sweeps());
  for (const RowHead& head : space_.download(reinterpret_cast<RowHead*>(heads_.first), 1)) {
    raise(head.fault);
  }
  made_ = {};
  for (const MoveCounts& counts : space_.download(reinterpret_cast<MoveCounts*>(moves_.first), 1))
    made_ += counts;
  read();
}

void ChainTrial::read() {
  struct Sums {
    DegreeSums degrees;
    SubgraphCounts subgraphs;
  };
  const std::size_t mark = space_.mark();
  const Cells cells = space_.new_cells(cells_in<Sums>);
  u32* rows = space_.zeros<u32>(layout_.size());
  Views views(space_, plan_, graphs_, streams_, heads_);
  const u32 positives = std::get<ChainStep>(plan_.steps[step_]).positives;
  space_.launch(CountOverlap{start_, graphs_, positives, views.degrees(), layout_, parts_per_edge_,
                             space_.constant(parts_), rows, is_kept_});
  views.mix_degrees(cells);
  if (counts_triangles()) views.count_subgraphs(cells + cells_in<DegreeSums>);
  const std::vector<Sums> sums = space_.download(reinterpret_cast<Sums*>(cells.first), 1);
  const std::vector<u32> counts = space_.download(rows, layout_.size());
  space_.rewind(mark);

  if (readings_.empty()) choose_followed(counts);
  Reading& reading = readings_.emplace_back();
  reading.counts.resize(followed_.size() * chains_);
  for (u32 chain = 0; chain < chains_; ++chain) {
    const u32* row = &counts[u64{chain} * layout_.size()];
    for (std::size_t i = 0; i < followed_.size(); ++i) {
      reading.counts[i * chains_ + chain] = row[followed_[i]];
    }
    const auto& [degrees, subgraphs] = sums[chain];
    reading.sums[overlap].push_back(
        std::accumulate(row + layout_.kept(0), row + layout_.kept(layout_.pairs()), 0U));
    reading.sums[degree_product].push_back(real(degrees.xy.value()) /
                                           (graphs_.kind == Kind::undirected ? 2 : 1));
    reading.sums[triangles].push_back(static_cast<double>(subgraphs.corners) / 3);
    reading.sums[edges].push_back(static_cast<double>(degrees.edges));
    reading.sums[assortativity].push_back(assortativity_of(degrees));
  }
}

/// Pairs of classes that are empty at the start may fill, if both classes have edges.
void ChainTrial::choose_followed(const std::vector<u32>& counts) {
  std::vector<u64> totals(layout_.size());
  for (u32 chain = 0; chain < chains_; ++chain) {
    for (u32 place = 0; place < totals.size(); ++place) {
      totals[place] += counts[chain * totals.size() + place];
    }
  }
  for (u32 pair = 0; pair < layout_.pairs(); ++pair) {
    const u32 tail = pair / layout_.classes;
    const u32 head = pair % layout_.classes;
    const bool has_heads = graphs_.kind == Kind::undirected
                               ? tail <= head && totals[layout_.kept_at_tail(head)] > 0
                               : totals[layout_.kept_at_head(head)] > 0;
    if (totals[layout_.kept_at_tail(tail)] > 0 && has_heads) {
      followed_.push_back(layout_.linked(pair));
    }
  }
  for (u32 place = layout_.kept(0); place < layout_.size(); ++place) {
    if (totals[place] >= fewest_telling) followed_.push_back(place);
  }
}

double ChainTrial::total(const Reading& reading, std::size_t index) const {
  const u32* counts = &reading.counts[index * chains_];
  return std::accumulate(counts, counts + chains_, 0.0);
}

std::size_t ChainTrial::first_followed(u32 place) const {
  return std::ranges::lower_bound(followed_, place) - followed_.begin();
}

double ChainTrial::sweeps_needed() const {
  std::vector<double> values(readings_.size() * chains_);
  double needed = 0;
  for (const Sum sum : {overlap, degree_product, triangles}) {
    for (std::size_t r = 0; r < readings_.size(); ++r) {
      std::ranges::copy(readings_[r].sums[sum], &values[r * chains_]);
    }
    // Only the overlap counts nearly independent events, whose variance can be guessed.
    if (sum != overlap && chains_ < enough_chains) continue;
    const double kept = mean(latest(overlap));
    const double likely = std::min(kept, mean(latest(edges)) - kept);
    needed = std::max(needed, settling_time({sweeps_, values, likely}, 3));
  }

  const std::size_t pooled = first_followed(layout_.kept_in(pooled_parts_));
  for (std::size_t i = 0; i < followed_.size(); ++i) {
    for (std::size_t r = 0; r < readings_.size(); ++r) {
      std::copy_n(&readings_[r].counts[i * chains_], chains_, &values[r * chains_]);
    }
    // A sum of independent flags varies by less than the number that are set, or that are not.
    const double now = total(readings_.back(), i) / chains_;
    const double gone = lost(readings_.back(), i) / chains_;
    const double likely = followed_[i] < layout_.kept(0) ? now : std::min(now, gone);
    const std::size_t rivals = i < pooled ? pooled : followed_.size() - pooled;
    needed = std::max(needed, settling_time({sweeps_, values, likely}, rivals));
  }
  return needed;
}

bool ChainTrial::has_sluggish_nodes() const {
  for (std::size_t i = first_followed(layout_.kept_at_tail(0)); i < followed_.size(); ++i) {
    if (3 * lost(readings_.back(), i) < total(readings_.front(), i)) return true;
  }
  return false;
}

bool ChainTrial::is_quiet(std::size_t index) const {
  const Reading& after_a_quarter = readings_[readings_.size() - 5];
  const double now = lost(readings_.back(), index);
  return now < fewest_losses && now >= 2 * lost(after_a_quarter, index);
}

bool ChainTrial::has_quiet_parts() const {
  for (std::size_t i = first_followed(layout_.kept_at_tail(0)); i < followed_.size(); ++i) {
    if (is_quiet(i)) return true;
  }
  return false;
}

bool ChainTrial::has_hardly_moved(u32 part) const {
  const std::size_t i = first_followed(layout_.kept_in(part));
  return i < first_followed(layout_.kept_in(part + 1)) && lost(readings_.back(), i) < fewest_losses;
}

bool ChainTrial::starts_to_move(u32 part) const {
  const std::size_t i = first_followed(layout_.kept_in(part));
  return has_hardly_moved(part) && is_quiet(i) && lost(readings_.back(), i) > 0;
}

double ChainTrial::sweep_cost() const {
  const auto& chain = std::get<ChainStep>(plan_.steps[step_]);
  // A rule that the team judges costs about 16 plain attempts, and so does a detour.
  // A sweep of `triads` also has its excursion, and its attempts count triangles.
  const double attempt = chain.keep.triads ? 32 * (1 + excursion_sweeps)
                         : chain.bias      ? 16
                         : chain.plain()   ? 1
                                           : 4;
  return 1 + attempt * mean(latest(edges)) + (chain.detours ? 16 * usual_detours : 0);
}

Mixing ChainTrial::report() const {
  Mixing mixing;
  const double size = mean(latest(edges));
  for (std::size_t r = 0; r < readings_.size(); ++r) {
    const auto& sums = readings_[r].sums;
    mixing.overlap = size > 0 ? mean(sums[overlap]) / size : 1;
    mixing.trace.push_back(
        {sweeps_[r], mixing.overlap, mean(sums[degree_product]), mean(sums[triangles])});
  }
  if (has_moved()) mixing.acceptance = real(made_.accepted) / real(made_.attempted);
  return mixing;
}

}  // namespace nullnet
