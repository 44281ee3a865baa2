#include "host/io/names.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "host/io/text.hpp"

namespace nullnet::io {
namespace {

constexpr std::string_view source_names = "source src from origin sender regulator tf";
constexpr std::string_view target_names =
    "target tgt trg dst dest destination to receiver recipient targetgene";
constexpr std::string_view weight_names =
    "weight weights wt w value score combinedscore strength correlation corr count rating";
constexpr std::string_view record_names =
    "key index idx row edge time timestamp t ts date year day month week wave period layer type "
    "sample";
constexpr std::string_view any_node = "node vertex id name label v col column var";
constexpr std::string_view nouns =
    "gene protein interactor user item actor movie author paper person character plant pollinator "
    "host parasite species region roi city airport country word drug disease customer product "
    "group member ego alter head tail parent child pre post start end follower followee citing "
    "cited predator prey consumer resource";

// What tells the two names of a pair apart, and what would make a series of them.
// clang-format off
constexpr std::array<std::string_view, 3> marks[] = {
    {"source", "target"}, {"from", "to"}, {"src", "dst"}, {"1", "2", "3"}, {"a", "b", "c"},
    {"i", "j", "k"}, {"u", "v"}, {"x", "y", "z"}, {"ego", "alter"}, {"head", "tail"},
    {"parent", "child"}, {"pre", "post"}, {"start", "end"}, {"follower", "followee"},
    {"citing", "cited"}, {"predator", "prey"}, {"consumer", "resource"}};
// clang-format on
constexpr std::size_t marks_of_direction = 3;
constexpr std::size_t most_names = 200;

// "FromNodeId" and "source_name" are "from" and "source".
std::string stem(std::string_view name) {
  std::string text = folded(name);
  for (const std::string_view suffix : {"id", "name", "label", "node", "vertex"}) {
    if (text.size() > suffix.size() && text.ends_with(suffix))
      text.resize(text.size() - suffix.size());
  }
  return text;
}

// An exact match is preferred, and then an earlier word of the list.
std::size_t find_name(std::span<const std::string> header, std::string_view words) {
  std::size_t best = npos;
  std::size_t best_rank = npos;
  for (std::size_t i = 0; i < std::min(header.size(), most_names); ++i) {
    const std::string word = stem(header[i]);
    if (!one_of(word, words)) continue;
    const std::size_t rank = words.find(word) + (word == folded(header[i]) ? 0 : words.size());
    if (rank < best_rank) best = i, best_rank = rank;
  }
  return best;
}

}  // namespace

std::optional<ColumnPair> stated_ends(std::span<const std::string> header) {
  const ColumnPair ends{find_name(header, source_names), find_name(header, target_names)};
  return ends.source == npos || ends.target == npos ? std::nullopt : std::optional(ends);
}

std::optional<ColumnPair> paired_names(std::span<const std::string> header) {
  std::vector<std::string> names;
  for (const std::string& name : header.first(std::min(header.size(), most_names))) {
    names.push_back(to_number(name) ? "" : folded(name));
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const auto& mark : marks) {
      const std::size_t at = names[i].starts_with(mark[0]) ? 0 : names[i].rfind(mark[0]);
      if (at == npos) continue;
      const auto with = [&](std::string_view other) -> std::size_t {
        const std::string name = std::string(names[i]).replace(at, mark[0].size(), other);
        return other.empty() ? names.size() : std::ranges::find(names, name) - names.begin();
      };
      const std::size_t j = with(mark[1]);
      if (j == names.size() || with(mark[2]) != names.size()) continue;
      return i < j || &mark < marks + marks_of_direction ? ColumnPair{i, j} : ColumnPair{j, i};
    }
  }
  return std::nullopt;
}

std::string node_noun(std::string_view name) {
  std::string word = stem(name);
  const auto known = [&] { return one_of(word, nouns) || one_of(word, any_node); };
  if (!known() && word.size() > 1 && one_of(word.substr(word.size() - 1), "0 1 2 a b i j u v x y"))
    word.pop_back();
  return known() || one_of(word, source_names) || one_of(word, target_names) ? word : "";
}

bool are_unlike(const std::string& source, const std::string& target) {
  const std::array both{source, target};
  const auto is_thing = [](const std::string& name) {
    return one_of(node_noun(name), nouns) || (folded(name).ends_with("id") && name.size() > 3);
  };
  return is_thing(source) && is_thing(target) && stem(source) != stem(target) &&
         !stated_ends(both) && !paired_names(both);
}

bool is_weight_name(std::string_view name) { return one_of(folded(name), weight_names); }

bool is_record_name(std::string_view name) { return one_of(folded(name), record_names); }

bool is_margin_name(std::string_view name) {
  const std::string text = folded(name);
  const auto starts = [&](std::string_view words) { return text.starts_with(words); };
  return one_of(text, "total totals sum grandtotal frequency samplesize") ||
         std::ranges::any_of(std::array{"numberof", "numof", "noof", "frequencyof"}, starts) ||
         text.find("abundance") != npos || text.ends_with("effort") || text.ends_with("sampled") ||
         text.ends_with("examined");
}

}  // namespace nullnet::io
