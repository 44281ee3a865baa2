#include "host/run/rows.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "host/report/csv.hpp"
#include "host/report/text.hpp"

namespace nullnet::store {
namespace {

Value value_of(std::string_view field, Element element) {
  const char* end = field.data() + field.size();
  std::uint64_t count = 0;
  if (element == Element::count && !field.empty() &&
      std::from_chars(field.data(), end, count).ptr == end) {
    return count;
  }
  double real = undefined;
  std::from_chars(field.data(), end, real);
  return real;
}

}  // namespace

std::string header_text(const ColumnList& columns) {
  std::string text = "model,sample";
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (columns.held(c)) (text += ',') += report::name_field(columns[c].name);
  }
  return text + '\n';
}

std::string rows_text(const Result& outline, const Batch& batch) {
  std::string model = outline.ensembles[batch.ensemble].model;
  std::replace(model.begin(), model.end(), '\n', ' ');
  model = report::name_field(model) + ',';
  std::string text;
  const ColumnList& columns = outline.columns;
  for (std::uint64_t i = 0; i < batch.count; ++i) {
    (text += model) += std::to_string(batch.first + i);
    for (std::size_t c = 0; c < columns.size(); ++c) {
      if (columns.held(c)) report::append_exact(text += ',', columns.value(batch.values, i, c));
    }
    text += '\n';
  }
  return text;
}

bool same_value(double a, double b) {
  if (a == b || (std::isnan(a) && std::isnan(b))) return true;
  const bool whole = a == std::round(a) && b == std::round(b);
  return !whole && std::abs(a - b) <= 1e-9 * std::min(std::abs(a), std::abs(b));
}

RowsPlace rows_place(const Path& directory, const Manifest& manifest, std::size_t ensemble,
                     bool complete) {
  if (ensemble > 0 && !complete) {
    return {directory / ("samples." + std::to_string(ensemble) + ".part"), 0};
  }
  RowsPlace place{directory / samples_name, manifest.header_bytes};
  for (std::size_t e = 0; e < ensemble; ++e) place.offset += manifest.progress[e].bytes;
  return place;
}

RowReader::RowReader(const Path& directory, const Manifest& manifest, std::size_t ensemble,
                     std::uint64_t first)
    : place_(rows_place(directory, manifest, ensemble, manifest.complete)),
      in_(place_.path, std::ios::binary),
      samples_(first - manifest.first()) {
  const Progress& progress = manifest.progress[ensemble];
  const File file(place_.path, File::Mode::read);
  const bool rows = checksum(file, place_.offset, progress.bytes) == progress.crc32;
  const bool header = ensemble > 0 || manifest.format == 1 ||
                      checksum(file, 0, manifest.header_bytes) == manifest.header_crc32;
  const bool end = !manifest.complete || ensemble + 1 < manifest.progress.size() ||
                   file.size() == place_.offset + progress.bytes;
  if (!rows || !header || !end) damaged(place_.path, "has been changed");
  in_.seekg(static_cast<std::streamoff>(place_.offset));
  for (std::uint64_t i = manifest.first(); i < first; ++i) std::getline(in_, line_);
}

Progress RowReader::passed() {
  const std::uint64_t bytes = static_cast<std::uint64_t>(in_.tellg()) - place_.offset;
  return {samples_, bytes, checksum(File(place_.path, File::Mode::read), place_.offset, bytes), 0};
}

void RowReader::read(const ColumnList& columns, std::vector<Array>& arrays, std::size_t sample) {
  if (!std::getline(in_, line_)) damaged(place_.path, "is cut short");
  ++samples_;
  // From the right, since only the model, on the left, can hold commas.
  std::string_view rest = line_;
  for (Array& array : arrays) array.resize(sample + 1);
  for (std::size_t c = columns.size(); c-- > 0;) {
    if (!columns.held(c)) continue;
    const std::size_t comma = rest.rfind(',');
    if (comma == std::string_view::npos) damaged(place_.path, "has too few columns");
    columns.set(arrays, sample, c,
                value_of(rest.substr(comma + 1), columns.statistic_of(c).element));
    rest = rest.substr(0, comma);
  }
}

}  // namespace nullnet::store
