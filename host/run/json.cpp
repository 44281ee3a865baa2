// The JSON of run directories, to and from its structures.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/run/manifest.hpp"
#include "nullnet/catalog.hpp"
#include "nullnet/directory.hpp"
#include "nullnet/error.hpp"

namespace nullnet::store {
namespace {

using Json = nlohmann::json;

template <class T>
Json nullable(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

template <class T>
std::optional<T> optional_of(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<T>());
}

template <class Parse>
auto parsed(std::string_view text, const Path& source, Parse parse) {
  try {
    return parse(Json::parse(text));
  } catch (const Json::exception& error) {
    damaged(source, fmt::format("cannot be understood ({})", error.what()));
  }
}

std::string text_of(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// run.json holds its own checksum: that of the rest of it, without spaces.
std::uint32_t own_checksum(Json json) {
  json.erase("crc32");
  return checksum(text_of(json, -1));
}

Settings settings_in(const Json& json) {
  const Json& settings = json.at("settings");
  Settings s;
  settings.at("command").get_to(s.command);
  settings.at("models").get_to(s.models);
  settings.at("stats").get_to(s.stats);
  settings.at("custom").get_to(s.custom);
  s.custom_versions = settings.value("custom_versions", s.custom_versions);
  s.seed = optional_of<std::uint64_t>(settings.at("seed"));
  s.sweeps = optional_of<std::uint32_t>(settings.at("sweeps"));
  settings.at("graphs").get_to(s.graphs);
  settings.at("chain_sweeps").get_to(s.chain_sweeps);
  settings.at("columns").get_to(s.columns);
  settings.at("labelled").get_to(s.labelled);
  json.at("input").at("network").get_to(s.input);
  s.tables = json.at("input").value("tables", "");
  json.at("input").at("model_files").get_to(s.model_files);
  json.at("stream_version").get_to(s.streams);
  return s;
}

}  // namespace

std::string manifest_text(const Manifest& manifest) {
  const Settings& s = manifest.settings;
  Json progress = Json::array();
  for (const Progress& part : manifest.progress) {
    progress.push_back({{"samples", part.samples},
                        {"bytes", part.bytes},
                        {"crc32", part.crc32},
                        {"chunk", part.chunk}});
  }
  Json json = {
      {"format_version", directory_format_version},
      {"files", manifest.files},
      {"signatures", manifest.signatures},
      {"program_version", version()},
      {"stream_version", s.streams},
      {"settings",
       {{"command", s.command},
        {"models", s.models},
        {"stats", s.stats},
        {"custom", s.custom},
        {"custom_versions", s.custom_versions},
        {"samples", manifest.samples},
        {"seed", nullable(s.seed)},
        {"sweeps", nullable(s.sweeps)},
        {"graphs", s.graphs},
        {"shard", manifest.shard.index},
        {"shards", manifest.shard.count},
        {"chain_sweeps", s.chain_sweeps},
        {"columns", s.columns},
        {"labelled", s.labelled}}},
      {"input", {{"network", s.input}, {"tables", s.tables}, {"model_files", s.model_files}}},
      {"progress",
       {{"complete", manifest.complete},
        {"header_bytes", manifest.header_bytes},
        {"header_crc32", manifest.header_crc32},
        {"ensembles", progress}}}};
  json["crc32"] = own_checksum(json);
  return text_of(json, 2) + '\n';
}

Manifest parse_manifest(std::string_view text, const Path& source) {
  return parsed(text, source, [&](const Json& json) {
    const int format = json.at("format_version");
    if (format > directory_format_version) {
      throw InputError(fmt::format("{} has format version {}, and nullnet {} reads only up to {}",
                                   source.string(), format, version(), directory_format_version));
    }
    Manifest manifest;
    manifest.format = format;
    if (format != 1 || json.contains("crc32")) {
      if (json.at("crc32") != own_checksum(json)) damaged(source, "has been changed");
      json.at("files").get_to(manifest.files);
      json.at("signatures").get_to(manifest.signatures);
      json.at("progress").at("header_crc32").get_to(manifest.header_crc32);
    }
    manifest.settings = settings_in(json);
    json.at("settings").at("samples").get_to(manifest.samples);
    manifest.shard = {json.at("settings").at("shard"), json.at("settings").at("shards")};
    if (manifest.shard.index >= manifest.shard.count) damaged(source, "has an impossible shard");
    const Json& progress = json.at("progress");
    progress.at("complete").get_to(manifest.complete);
    progress.at("header_bytes").get_to(manifest.header_bytes);
    for (const Json& part : progress.at("ensembles")) {
      manifest.progress.push_back(
          {part.at("samples"), part.at("bytes"), part.at("crc32"), part.at("chunk")});
      if (manifest.progress.back().samples > manifest.count()) damaged(source, "counts too much");
    }
    if (manifest.progress.size() != manifest.settings.models.size()) {
      damaged(source, "does not count each model's samples");
    }
    return manifest;
  });
}

Manifest read_manifest(const Path& directory) {
  const Path path = directory / manifest_name;
  if (!std::filesystem::exists(path)) {
    throw InputError(fmt::format(
        "{} is not a run directory: {}", directory.string(),
        std::filesystem::exists(directory) ? "it has no run.json" : "it does not exist"));
  }
  return parse_manifest(read_file(path), path);
}

}  // namespace nullnet::store
