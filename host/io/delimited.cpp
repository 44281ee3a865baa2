#include "host/io/delimited.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "host/io/limits.hpp"
#include "host/io/text.hpp"

namespace nullnet::io {
namespace {

constexpr std::size_t sample_rows = 5000;
constexpr std::size_t least_sample_rows = 12;
constexpr std::size_t sample_bytes = 1 << 20;

// The first of tab, semicolon, comma, bar and :: that parts the line's fields; otherwise a space.
char delimiter_of(std::string_view line) {
  std::string text;  // Without what is in quotes, or in the {...} that NetworkX appends.
  bool quoted = false;
  for (const char c : line.substr(0, line.find(" {"))) {
    quoted ^= c == '"';
    text += quoted || c == '"' ? 'x' : c;
  }
  const auto has = [&](auto part) { return text.find(part) != npos; };
  Fields words;
  words.split(text, ' ');
  // Numbers may be parted by tabs and spaces mixed, and may have decimal commas.
  bool weighted = words.size() > 2;
  for (std::size_t i = 2; weighted && i < words.size(); ++i)
    weighted = to_number(words[i]) && !words[i].ends_with(',');
  if (has('\t') && !(has(' ') && weighted && to_number(words[0]) && to_number(words[1])))
    return '\t';
  if (has(';')) return ';';
  const bool in_ends = words[0].find(',') != npos || words[1].find(',') != npos;
  if (has(',') && (!weighted || (in_ends && words.size() < 5))) return ',';
  if (words.size() > 1) return ' ';  // Labels such as sp|P04637 hold bars.
  return has('|') ? '|' : has("::") ? ':' : ' ';
}

}  // namespace

Fields::Status Fields::split(std::string_view line, char delimiter) {
  fields_.clear();
  unescaped_.clear();
  const bool blanks = delimiter == ' ';
  const char* at = line.data();
  const char* const end = at + line.size();
  const auto skip_padding = [&] {
    while (at != end && is_blank(*at) && (blanks || *at != delimiter)) ++at;
  };
  const auto ends_field = [&] { return at == end || (blanks ? is_blank(*at) : *at == delimiter); };
  for (;; ++at) {
    skip_padding();
    if (blanks && at == end) break;
    if (blanks && *at == '#' && (size() >= 2 || at + 1 == end || is_blank(at[1]))) break;
    const char* const start = at;
    if (at == end || *at != '"') {
      while (!ends_field()) ++at;
      fields_.push_back(trim({start, at}));
    } else {
      unescaped_.reserve(line.size());  // So that earlier fields never move.
      const std::size_t first = unescaped_.size();
      for (++at;; unescaped_ += *at++) {
        if (at == end) return Status::open_quote;
        if (*at == '"' && (++at == end || *at != '"')) break;
      }
      fields_.push_back(std::string_view(unescaped_).substr(first));
      if (!blanks) skip_padding();
      if (!ends_field()) return Status::text_after_quote;
    }
    if (at == end) break;
    if (delimiter == ':' && at + 1 != end && at[1] == ':') ++at;
  }
  return Status::ok;
}

std::size_t Fields::used() const {
  std::size_t count = size();
  while (count > 0 && fields_[count - 1].empty()) --count;
  return count;
}

Row row_of(std::uint64_t line, const Fields& fields) {
  Row row{line, fields.size(), {}};
  for (std::size_t i = 0, used = fields.used(); i < used; ++i) row.cells.emplace_back(fields[i]);
  return row;
}

std::string shown(Rows rows) {
  std::vector<std::string> texts;
  for (const Row& row : rows.first(std::min<std::size_t>(rows.size(), 3))) {
    texts.push_back(shown(fmt::format("{}", fmt::join(row.cells, ", "))));
  }
  return fmt::format("{}", fmt::join(texts, " / "));
}

std::size_t most_common(Rows rows, const std::function<std::size_t(const Row&)>& measure) {
  std::map<std::size_t, std::size_t> counts;
  std::size_t best = 0;
  for (const Row& row : rows) {
    const std::size_t count = ++counts[measure(row)];
    if (count >= counts[best]) best = measure(row);
  }
  return best;
}

DelimitedText::DelimitedText(InputFile& file, const ReadOptions& options)
    : file_(file),
      weights_matter_(options.threshold || options.density || options.keep_signs),
      lone_labels_(options.format == "adjacency") {
  find_delimiter();
  const InputFile::Lookahead lookahead(file);
  while (sample.size() < (lookahead.bytes() < sample_bytes ? sample_rows : least_sample_rows)) {
    sample_is_all = !next();
    if (sample_is_all) break;
    require_memory(fields_.size() * sizeof(std::string) * 2 * least_sample_rows);
    sample.push_back(row_of(line_, fields_));
  }
  if (sample.empty()) fail("the file is empty, or has only comments");
}

// Each line votes. A tie, as under a title in a very short file, goes the way of the later line.
void DelimitedText::find_delimiter() {
  std::map<char, std::size_t> votes;
  std::size_t lines = 0;
  const InputFile::Lookahead lookahead(file_);
  for (std::string_view line;
       lines < (lookahead.bytes() < sample_bytes ? 100 : least_sample_rows) && file_.next(line);) {
    line = trim(line);
    if (lines == 0 && is_comment(line) && comments.size() < sample_rows)
      comments.emplace_back(line);
    if (line.empty() || is_comment(line)) continue;
    quotes_first_field = (lines++ == 0 || quotes_first_field) && line.starts_with('"');
    const char own = delimiter_of(line);
    votes[own] += lone_labels_ && own != ' ' ? 7 : 1;  // Lone labels have none to vote for.
    if (votes[own] >= votes[delimiter]) delimiter = own;
  }
}

bool DelimitedText::next() {
  for (std::string_view line; file_.next(line);) {
    line_ = file_.line();
    if (const std::string_view text = trim(line); is_comment(text)) {
      if (one_of(text.substr(0, text.find_first_of(" \t,;")),
                 "#N/A #REF! #DIV/0! #VALUE! #NAME? #NUM!")) {
        fail_at(line_, "the first cell is a spreadsheet's error value");
      }
      if (tight_comment == 0 && text.size() > 1 && !is_blank(text[1])) tight_comment = line_;
      continue;
    }
    const bool typed_with_spaces =
        delimiter == '\t' && line.find('\t') == npos && !line.starts_with('"') && !lone_labels_;
    auto status = fields_.split(line, typed_with_spaces ? ' ' : delimiter);
    if (status == Fields::Status::open_quote) joined_ = line;
    while (status == Fields::Status::open_quote) {
      if (file_.line() - line_ >= max_lines_in_quotes || joined_.size() > sample_bytes ||
          !file_.next(line)) {
        fail_at(line_, "a quote is never closed");
      }
      status = fields_.split(joined_.append("\n").append(line), delimiter);
    }
    if (status != Fields::Status::ok) {
      fail_at(line_, "text follows a closing quote; inside quotes, write a quote as two");
    }
    if (fields_.used() != 0) return true;
  }
  return false;
}

double DelimitedText::number(std::string_view field, double otherwise) {
  if (field.empty()) return otherwise;
  if (field.size() == 1 && field[0] >= '0' && field[0] <= '9') return field[0] - '0';
  if (const std::size_t comma = field.find(','); comma != npos && !decimal_comma_) {
    const std::string_view whole = field.substr(0, comma).substr(field.starts_with('-'));
    decimal_comma_ = field.size() != comma + 4 || whole.size() > 3 || whole.starts_with('0');
    if (doubtful_line_ == 0) {
      doubtful_line_ = line_;
      doubtful_number_ = field;
    }
  }
  return number_at(line_, field);
}

void DelimitedText::check_decimal_commas() const {
  if (weights_matter_ && doubtful_line_ != 0 && !decimal_comma_) {
    fail_at(doubtful_line_,
            "the comma in {} may mark decimals or thousands; write the weights with a decimal "
            "point, or without thousands separators",
            shown(doubtful_number_));
  }
}

std::optional<Kind> kind_in_comment(std::string_view comment) {
  Fields words;
  words.split(comment.substr(std::min(comment.find_first_not_of("#%"), comment.size())), ' ');
  const std::size_t at = one_of(folded(words[0]), "type kind") ? 1 : 0;
  const std::string word = folded(words[at]);
  const std::string next = folded(words[at + 1]);
  if (word == "directed" && one_of(next, "false no 0")) return Kind::undirected;
  if (!next.empty() && !next.ends_with("weighted") &&
      !one_of(next,
              "graph multigraph network edge edges edgelist signed multisigned positive "
              "dynamic true yes 1")) {
    return std::nullopt;
  }
  if (one_of(word, "undirected sym")) return Kind::undirected;
  if (one_of(word, "directed asym")) return Kind::directed;
  if (one_of(word, "bipartite bip")) return Kind::bipartite;
  return std::nullopt;
}

}  // namespace nullnet::io
