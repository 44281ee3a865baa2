#include "host/io/label_index.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "host/io/limits.hpp"
#include "host/io/text.hpp"

namespace nullnet::io {
namespace {

// Only the one spelling that prints back the same counts: "007" is not 7.
bool is_plain_integer(std::string_view label) {
  if (label == "0") return true;
  if (label.starts_with('-')) label.remove_prefix(1);
  return !label.empty() && label[0] != '0' &&
         std::all_of(label.begin(), label.end(), [](char c) { return c >= '0' && c <= '9'; });
}

bool to_small_integer(std::string_view label, std::uint32_t& value) {
  if (label.empty() || label.size() > 9 || (label[0] == '0' && label.size() > 1)) return false;
  value = 0;
  for (const char c : label) {
    if (c < '0' || c > '9') return false;
    value = value * 10 + (c - '0');
  }
  return true;
}

bool integer_less(const std::string& a, const std::string& b) {
  const bool negative = a[0] == '-';
  if (negative != (b[0] == '-')) return negative;
  if (a.size() != b.size()) return (a.size() < b.size()) != negative;
  return negative ? b < a : a < b;
}

}  // namespace

std::pair<std::uint32_t, bool> LabelIndex::add(std::string_view label, std::uint32_t hash) {
  std::uint32_t at = hash & mask_;
  for (; slots_[at].number != 0; at = (at + 1) & mask_) {
    const Slot slot = slots_[at];
    if (slot.hash == hash && labels_[slot.number - 1] == label) return {slot.number - 1, false};
  }
  labels_.emplace_back(label);
  slots_[at] = {hash, size()};
  if (size() > mask_ / 2 + 1) {
    require_size(size(), 0);
    mask_ = mask_ * 2 + 1;
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(mask_ + 1))) {
      if (slot.number == 0) continue;
      for (at = slot.hash & mask_; slots_[at].number != 0;) at = (at + 1) & mask_;
      slots_[at] = slot;
    }
  }
  return {size() - 1, true};
}

void LabelIndex::prefetch_label(std::uint32_t hash) const {
  std::uint32_t at = hash & mask_;
  while (slots_[at].number != 0 && slots_[at].hash != hash) at = (at + 1) & mask_;
  if (slots_[at].number == 0) return;
  const std::string* label = &labels_[slots_[at].number - 1];
  __builtin_prefetch(label);
  __builtin_prefetch(reinterpret_cast<const char*>(label + 1) - 1);
}

void EdgeCollector::add(std::uint64_t line, std::string_view source, std::string_view target,
                        double weight) {
  if (integers_) {
    Edge edge{};
    if (to_small_integer(source, edge.source) && to_small_integer(target, edge.target)) {
      largest_ = std::max({largest_, edge.source, edge.target});
      raw_.add(edge, weight);
      return;
    }
    switch_to_text();
  }
  raw_.add({}, weight);
  queue(line, source);
  queue(line, target);
  if (pending_.size() >= 128) flush();
}

void EdgeCollector::add_node(std::uint64_t line, std::string_view label) {
  if (integers_) switch_to_text();
  flush();
  number(line, label, LabelIndex::hash(label));
}

std::uint32_t EdgeCollector::number(std::uint64_t line, std::string_view label,
                                    std::uint32_t hash) {
  const auto [number, is_new] = index_.add(label, hash);
  if (is_new) check_label(line, label);
  return number;
}

void EdgeCollector::queue(std::uint64_t line, std::string_view label) {
  text_ += label;
  pending_.push_back({line, text_.size(), LabelIndex::hash(label)});
  index_.prefetch_slot(pending_.back().hash);
}

void EdgeCollector::flush() {
  for (const Pending& pending : pending_) index_.prefetch_label(pending.hash);
  auto edge = raw_.edges.end() - pending_.size() / 2;
  for (std::size_t i = 0, start = 0; i < pending_.size(); start = pending_[i++].end) {
    const auto [line, end, hash] = pending_[i];
    const std::uint32_t node = number(line, {text_.data() + start, end - start}, hash);
    (i % 2 == 0 ? edge->source : edge++->target) = node;
  }
  pending_.clear();
  text_.clear();
}

void EdgeCollector::switch_to_text() {
  integers_ = false;
  const std::vector<Edge> edges = std::exchange(raw_.edges, {});
  std::vector<double> weights = std::exchange(raw_.weights, {});
  raw_.edges.reserve(edges.size());
  for (const auto [u, v] : edges) add(0, std::to_string(u), std::to_string(v), no_weight);
  raw_.weights = std::move(weights);
}

// A bit for each value up to the largest; a node's number is the count of set bits before its own.
void EdgeCollector::rank_integers() {
  std::vector<std::uint32_t> present(largest_ / 32 + 1);
  for (const Edge edge : raw_.edges) {
    for (const std::uint32_t v : {edge.source, edge.target}) present[v / 32] |= 1U << v % 32;
  }
  std::vector<std::uint32_t> before(present.size() + 1);
  for (std::size_t i = 0; i < present.size(); ++i) {
    before[i + 1] = before[i] + std::popcount(present[i]);
  }
  require_size(before.back(), raw_.edges.size());
  raw_.labels.reserve(before.back());
  for (std::uint32_t i = 0; i < present.size(); ++i) {
    for (std::uint32_t bits = present[i]; bits != 0; bits &= bits - 1) {
      raw_.labels.push_back(std::to_string(i * 32 + std::countr_zero(bits)));
    }
  }
  const auto rank = [&](std::uint32_t v) -> std::uint32_t {
    return before[v / 32] + std::popcount(present[v / 32] & ((1U << v % 32) - 1));
  };
  for (Edge& edge : raw_.edges) edge = {rank(edge.source), rank(edge.target)};
}

bool EdgeCollector::finish() {
  // The bits may take up to 8 bytes per edge.
  if (integers_ && largest_ / 32 > raw_.edges.size() + 1024) switch_to_text();
  if (integers_) {
    rank_integers();
  } else {
    flush();
    std::vector<std::string>& labels = raw_.labels = std::move(index_).release();
    integers_ = std::all_of(labels.begin(), labels.end(), is_plain_integer);
    if (integers_) {
      std::vector<std::uint32_t> order(labels.size());
      std::iota(order.begin(), order.end(), 0U);
      std::sort(order.begin(), order.end(),
                [&](auto a, auto b) { return integer_less(labels[a], labels[b]); });
      std::vector<std::uint32_t> index(order.size());
      for (std::uint32_t i = 0; i < order.size(); ++i) index[order[i]] = i;
      renumber(index, raw_.edges, labels);
    }
  }
  raw_.nodes = raw_.labels.size();
  raw_.distinct_labels = raw_.list = true;
  return integers_;
}

void renumber(const std::vector<std::uint32_t>& index, std::vector<Edge>& edges,
              std::vector<std::string>& labels) {
  for (Edge& edge : edges) edge = {index[edge.source], index[edge.target]};
  std::vector<std::string> moved(labels.size());
  for (std::size_t v = 0; v < labels.size(); ++v) moved[index[v]] = std::move(labels[v]);
  labels = std::move(moved);
}

}  // namespace nullnet::io
