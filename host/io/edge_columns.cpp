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

// One column of the sample.
struct Profile {
  std::size_t at = 0;
  std::string name;
  std::unordered_set<std::string_view> values;
  bool distinct = false;  // No value repeats, as in a column of row numbers.
  bool numeric = false;
  bool whole = true;  // Its numbers are all whole, and from 0.
  double least = 1e300;
  double most = 0;
  bool could_be_nodes = false;
};

Profile profile_of(Rows body, std::size_t at, std::string name) {
  Profile column;
  column.at = at;
  column.name = std::move(name);
  for (const Row& row : body) column.values.insert(row[at]);
  column.distinct = column.values.size() == body.size();
  const bool gaps = column.values.erase(std::string_view("")) != 0;
  std::size_t words = 0;
  std::size_t dates = 0;
  for (const Row& row : body) words += is_word(row[at]);
  for (const std::string_view value : column.values) {
    dates += value.find_first_not_of("0123456789-/:TZ+. ") == npos &&
             value.find_first_of("-/:", 1) != npos && !to_number(value);
    const std::optional<double> number = to_number(value);
    if (!number || std::isnan(*number)) continue;
    column.whole = column.whole && to_count(value);
    column.least = std::min(column.least, *number);
    column.most = std::max(column.most, *number);
  }
  column.numeric = 2 * words <= body.size() && !column.values.empty();
  column.could_be_nodes = !(gaps && at > 1) && dates < column.values.size() &&
                          !is_weight_name(column.name) &&
                          (!column.numeric || (column.whole && (at < 2 || column.most > 1)));
  return column;
}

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

// Whether `other` may be an end of the edges in place of `a` or `b`.
bool competes(const Profile& a, const Profile& b, const Profile& other) {
  if (!a.could_be_nodes || !b.could_be_nodes) return true;
  const double shared = overlap(a, b);
  if (!other.numeric) {
    const bool nouns = !node_noun(a.name).empty() && !node_noun(b.name).empty();
    return overlap(a, other) + overlap(b, other) > 0 ||
           (shared == 0 && !(nouns && node_noun(other.name).empty()));
  }
  if (!a.numeric && !b.numeric) return false;
  if (!node_noun(a.name).empty() && !node_noun(b.name).empty() && !is_record_name(a.name))
    return false;
  // Times and years share no value with the ids; small ones, such as waves, share a few.
  const double rival = overlap(b, other);
  return shared == 0 ? rival > 0 || other.values.size() > 10 : rival > std::max(0.3, 2 * shared);
}

void find_ends(std::vector<Profile> columns, EdgeLayout& layout) {
  const auto choose = [&](ColumnPair ends) {
    layout.source = ends.source;
    layout.target = ends.target;
  };
  if (const auto stated = stated_ends(layout.header)) {
    layout.named = true;
    return choose(*stated);
  }
  // A spreadsheet's empty columns, and the unnamed index column of pandas and R, hold no nodes.
  std::erase_if(columns, [](const Profile& column) { return column.values.empty(); });
  if (columns.size() > 2 && !layout.header.empty() && !is_weight_name(columns[2].name) &&
      one_of("_" + folded(columns[0].name), "_ _unnamed0") &&
      (columns[0].numeric || !columns[2].numeric)) {
    columns.erase(columns.begin());
  }
  const auto pair = paired_names(layout.header);
  if (columns.size() < 2)
    return choose(pair && layout.header.size() == 2 ? *pair : ColumnPair{0, 1});
  const Profile& a = columns[0];
  const Profile& b = columns[1];
  choose({a.at, b.at});

  const auto holds_nodes = [&](std::size_t at) {
    return count_if(columns, [&](auto& c) { return c.at == at && c.could_be_nodes; }) != 0;
  };
  if (pair && std::min(pair->source, pair->target) <= b.at && holds_nodes(pair->source) &&
      holds_nodes(pair->target) && (pair->source == a.at || a.numeric || !b.numeric)) {
    layout.paired = true;
    return choose(*pair);
  }
  if (layout.declared || count_if(columns, &Profile::could_be_nodes) < 2) return;

  const auto others = std::span(columns).subspan(2);
  const auto first_other = std::ranges::find_if(others, &Profile::could_be_nodes);
  if (first_other == others.end()) return;
  const Profile& c = *first_other;
  const bool numbers_rows =
      may_name_rows(a, b, c) && a.numeric && (is_record_name(a.name) || node_noun(a.name).empty());
  const bool unlike = are_unlike(a.name, b.name) && !a.distinct;
  if (!numbers_rows && (!competes(a, b, c) || (unlike && c.numeric)) &&
      !(is_record_name(a.name) && !folded(a.name).ends_with("id"))) {
    return;
  }
  if (a.numeric && !b.numeric && !c.numeric && overlap(b, c) > 0) return choose({b.at, c.at});
  // The first other pair of columns that share labels is the one to suggest.
  const Profile& d = first_other + 1 == others.end() ? c : first_other[1];
  layout.rival = {b.at, c.at};
  if (b.could_be_nodes && overlap(b, c) > 0) return;
  if (overlap(a, c) > 0 && (!numbers_rows || (b.could_be_nodes && !b.numeric))) {
    layout.rival = {a.at, c.at};
  } else if (&d != &c && d.could_be_nodes && overlap(c, d) > 0) {
    layout.rival = {c.at, d.at};
  }
}

// The numeric columns, narrowed down by each further sign that some of them show.
std::vector<std::size_t> find_weights(std::vector<Profile> columns, const EdgeLayout& layout) {
  if (columns.empty()) return {2};  // A few lines may have one.
  std::erase_if(columns, [&](const Profile& column) {
    if (!column.numeric || column.at == layout.source || column.at == layout.target) return true;
    if (column.name.empty()) return column.at < std::max(layout.source, layout.target);
    return is_record_name(column.name);
  });
  const auto prefer = [&](auto sign) {
    if (count_if(columns, sign) != 0) std::erase_if(columns, std::not_fn(sign));
  };
  prefer([](const Profile& c) { return folded(c.name) == "weight"; });
  prefer([](const Profile& c) { return folded(c.name) == "combinedscore"; });
  prefer([](const Profile& c) { return is_weight_name(c.name); });
  prefer([&](const Profile& c) { return layout.declared && c.name.empty() && c.at == 2; });
  prefer([](const Profile& c) { return !c.name.empty() || c.least < 1e7; });  // No Unix time.
  std::vector<std::size_t> found;
  found.reserve(columns.size());
  for (const Profile& column : columns) found.push_back(column.at);
  return found;
}

}  // namespace

void find_columns(const DelimitedText& table, const ReadOptions& options, EdgeLayout& layout) {
  const Rows body = Rows(table.sample).subspan(layout.first());
  std::vector<Profile> columns;
  if (layout.width > 2 && !body.empty() &&
      !(table.delimiter == ' ' && body[0][2].starts_with('{'))) {
    for (std::size_t c = 0;
         c < std::min(std::max(layout.width, layout.header.size()), most_columns); ++c)
      columns.push_back(profile_of(body, c, layout.name(c)));
  }
  // R writes no cell above the row names.
  if (!columns.empty() && layout.header_row &&
      table.sample[layout.titles].size + 1 == layout.width) {
    const Profile third = profile_of(body, 2, "");
    if (may_name_rows(columns[0], columns[1], third) ||
        (table.quotes_first_field && columns[0].distinct)) {
      layout.header.emplace(layout.header.begin());
      for (Profile& column : columns) column = profile_of(body, column.at, layout.name(column.at));
    }
  }

  std::vector<std::size_t> given;
  for (const std::string& name : options.columns) {
    if (given.emplace_back(find_column(layout.header, name)) != npos) continue;
    fail("no header has all the names in {}, such as {}; the first rows are {}", option("columns"),
         shown(name), shown(Rows(table.sample)));
  }
  if (given.empty()) {
    find_ends(columns, layout);
  } else {
    if (given[0] == given[1]) fail("{} names one column twice", option("columns"));
    layout.source = given[0];
    layout.target = given[1];
    layout.named = true;
  }
  layout.weights = given.size() == 3 ? std::vector{given[2]} : find_weights(columns, layout);
  if (layout.source == 2 || layout.target == 2) std::erase(layout.weights, 2);
  layout.type = find_column(layout.header, "type");
  const auto states_direction = [&](const Row& row) {
    return one_of(folded(row[layout.type]), "directed undirected");
  };
  if (!all_of(body, states_direction)) layout.type = npos;
}

}  // namespace nullnet::io
