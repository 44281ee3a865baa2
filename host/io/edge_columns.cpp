// Finds which columns of an edge list hold the nodes and the weights. The main evidence in the data
// is that the two ends of a network's edges draw on the same labels, and other columns do not.
#include <algorithm>
#include <cmath>
#include <functional>
#include <unordered_set>

#include "host/io/layout.hpp"
#include "host/support/option.hpp"

namespace nullnet::io {
namespace {

using std::ranges::all_of;
using std::ranges::count_if;

constexpr std::size_t most_columns = 200;

bool is_date(std::string_view cell) {
  return cell.find_first_not_of("0123456789-/:TZ+. ") == npos &&
         cell.find_first_of("-/:", 1) != npos;
}

// One column of the sample.
struct Profile {
  Profile(Rows body, std::size_t place, std::string heading) : at(place), name(std::move(heading)) {
    for (const Row& row : body) values.insert(row[at]);
    distinct = values.size() == body.size();
    const bool gaps = values.erase(std::string_view()) != 0;
    const auto is_id = [](auto cell) {
      return to_count(cell) || std::isnan(to_number(cell).value_or(NAN));
    };
    const auto is_flag = [](auto cell) { return one_of(cell, "0 1"); };
    numeric = 2 * count_if(body, [&](auto& row) { return is_word(row[at]); }) <= std::ssize(body);
    could_be_nodes = !is_weight_name(name) && !is_record_name(name) && !all_of(values, is_date) &&
                     (!numeric || all_of(values, is_id)) &&
                     (at < 2 || !(gaps || all_of(values, is_flag)));
  }

  std::size_t at;
  std::string name;
  std::unordered_set<std::string_view> values;
  bool distinct;  // No value repeats, as in a column of row numbers.
  bool numeric;
  bool could_be_nodes;
};

// The share of the two columns' values that are in both (Jaccard's index).
double overlap(const Profile& a, const Profile& b) {
  const double shared = count_if(a.values, [&](auto value) { return b.values.contains(value); });
  return shared == 0 ? 0 : shared / (a.values.size() + b.values.size() - shared);
}

// Whether `first` may name the rows. The sources of a weighted path or ring never repeat either,
// but they are mostly targets too, and the weights are not.
bool may_name_rows(const Profile& first, const Profile& second, const Profile& third) {
  const double shared = overlap(first, second);
  return first.distinct && third.could_be_nodes && (first.numeric || !third.numeric) &&
         (shared < 0.5 || shared < 2 * overlap(second, third));
}

// Whether a third column, `c`, may be an end of the edges in place of `a` or `b`.
bool competes(const Profile& a, const Profile& b, const Profile& c) {
  if (!a.could_be_nodes || !b.could_be_nodes) return true;
  const bool nouns =
      !node_noun(a.name).empty() && !node_noun(b.name).empty() && folded(a.name) != "id";
  if (a.numeric && !nouns && may_name_rows(a, b, c)) return true;
  const double shared = overlap(a, b);
  const double rival = overlap(b, c);
  if (!c.numeric)
    return rival + overlap(a, c) > 0 || (shared == 0 && !(nouns && node_noun(c.name).empty()));
  if (nouns || (!a.numeric && !b.numeric)) return false;
  // Times and years share no value with the ids; small ones, such as waves, share a few.
  return shared == 0 ? rival > 0 || c.values.size() > 10 : rival > std::max(0.3, 3 * shared);
}

// The ends that the header does not state: a pair of names near the front, or else the first two.
ColumnPair likely_ends(std::span<const Profile> columns, EdgeLayout& layout) {
  // The unnamed index column of pandas and R holds no nodes.
  if (columns.size() > 2 && !layout.header.empty() && !is_weight_name(columns[2].name) &&
      one_of("_" + folded(columns[0].name), "_ _unnamed0") &&
      (columns[0].numeric || !columns[2].numeric)) {
    columns = columns.subspan(1);
  }
  const auto pair = paired_names(layout.header);
  if (columns.size() < 2) return pair && layout.header.size() == 2 ? *pair : ColumnPair{0, 1};
  const Profile& a = columns[0];
  const Profile& b = columns[1];
  const auto in_pair = [&](const Profile& c) {
    return c.could_be_nodes && (c.at == pair->source || c.at == pair->target);
  };
  layout.paired = pair && count_if(columns, in_pair) == 2 &&
                  (in_pair(a) || (in_pair(b) && (a.numeric || !b.numeric)));
  if (layout.paired) return *pair;

  const auto c = std::ranges::find_if(columns.subspan(2), &Profile::could_be_nodes);
  if (layout.declared || c == columns.end() || !competes(a, b, *c)) return {a.at, b.at};
  if (a.numeric && !b.numeric && !c->numeric && overlap(b, *c) > 0) return {b.at, c->at};
  // Suggest the third column with a partner that shares its labels.
  layout.rival = {b.at, c->at};
  if (overlap(b, *c) == 0 && overlap(a, *c) > 0) layout.rival = {a.at, c->at};
  if (overlap(b, *c) == 0 && c + 1 != columns.end() && overlap(*c, c[1]) > 0)
    layout.rival = {c->at, c[1].at};
  return {a.at, b.at};
}

// The numeric columns, narrowed down by each further sign that some of them show.
std::vector<std::size_t> find_weights(std::vector<Profile> columns, const EdgeLayout& layout) {
  if (columns.empty()) return {2};  // A few lines may have one.
  std::erase_if(columns, [&](const Profile& column) {
    const std::string name = folded(column.name);
    return !column.numeric || column.at == layout.source || column.at == layout.target ||
           (name.empty() && column.at < std::max(layout.source, layout.target)) ||
           is_record_name(name) || name.ends_with("id") || name == "label";
  });
  const auto prefer = [&](auto sign) {
    if (count_if(columns, sign) != 0) std::erase_if(columns, std::not_fn(sign));
  };
  prefer([](const Profile& c) { return folded(c.name) == "weight"; });
  prefer([](const Profile& c) { return is_weight_name(c.name); });
  prefer([&](const Profile& c) { return layout.declared && c.name.empty() && c.at == 2; });
  // Unix times are no weights.
  prefer([](const Profile& c) {
    return !c.name.empty() ||
           !all_of(c.values, [](auto cell) { return to_count(cell) > 10'000'000U; });
  });
  std::vector<std::size_t> found;
  found.reserve(columns.size());
  for (const Profile& column : columns) found.push_back(column.at);
  return found;
}

}  // namespace

std::size_t find_column(std::span<const std::string> header, const std::string& column) {
  if (const auto number = to_count(column)) {
    if (*number == 0 || *number > max_edges)
      fail("{} counts from 1, and has {}", option("columns"), column);
    return *number - 1;
  }
  auto at = std::ranges::find(header, column);
  if (at == header.end()) at = std::ranges::find(header, folded(column), folded);
  return at == header.end() ? npos : at - header.begin();
}

void find_columns(const DelimitedText& table, const ReadOptions& options, EdgeLayout& layout) {
  const Rows body = Rows(table.sample).subspan(layout.first());
  std::vector<Profile> columns;
  if (layout.width > 2 && !body.empty() &&
      !(table.delimiter == ' ' && body[0][2].starts_with('{'))) {
    // R writes no cell above the row names.
    const Profile first(body, 0, "");
    if (layout.header_row && table.sample[layout.titles].size + 1 == layout.width &&
        (may_name_rows(first, {body, 1, ""}, {body, 2, ""}) ||
         (table.quotes_first_field && first.distinct))) {
      layout.header.emplace(layout.header.begin());
    }
    for (std::size_t c = 0;
         c < std::min(std::max(layout.width, layout.header.size()), most_columns); ++c)
      columns.emplace_back(body, c, layout.name(c));
    std::erase_if(columns, [](const Profile& column) { return column.values.empty(); });
  }

  std::vector<std::size_t> given;
  for (const std::string& name : options.columns) {
    if (given.emplace_back(find_column(layout.header, name)) != npos) continue;
    fail("no header has all the names in {}, such as {}; the first rows are {}", option("columns"),
         shown(name), shown(Rows(table.sample)));
  }
  const auto named = given.empty() ? stated_ends(layout.header) : ColumnPair{given[0], given[1]};
  const auto [source, target] = named ? *named : likely_ends(columns, layout);
  if (source == target) fail("{} names one column twice", option("columns"));
  layout.source = source;
  layout.target = target;
  layout.named = named.has_value();
  layout.weights = given.size() == 3 ? std::vector{given[2]} : find_weights(columns, layout);
  if (source == 2 || target == 2) std::erase(layout.weights, 2);
  layout.type = find_column(layout.header, "type");
  const auto states_direction = [&](const Row& row) {
    return one_of(folded(row[layout.type]), "directed undirected");
  };
  if (!all_of(body, states_direction)) layout.type = npos;
}

}  // namespace nullnet::io
