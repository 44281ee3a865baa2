// Joins shards by playing them, in order, through the loop that a single run goes through.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "host/run/collect.hpp"
#include "host/support/option.hpp"
#include "nullnet/directory.hpp"
#include "nullnet/error.hpp"

namespace nullnet {
namespace {

using store::Manifest;

struct Part {
  std::string path;
  Manifest manifest;
};

std::string mismatch(const Manifest& shard, const Manifest& model) {
  std::vector<std::string> list{store::differences(shard.settings, model.settings)};
  if (shard.samples != model.samples) {
    list.push_back(
        fmt::format("the number of samples is {}, not {}", shard.samples, model.samples));
  }
  if (shard.shard.count != model.shard.count) {
    list.push_back(
        fmt::format("the number of shards is {}, not {}", shard.shard.count, model.shard.count));
  }
  std::erase(list, "");
  if (list.empty() && shard.signatures.size() == model.signatures.size()) {
    for (std::size_t f = 0; f < shard.signatures.size(); ++f) {
      if (shard.signatures[f] == model.signatures[f]) continue;
      list.push_back(
          fmt::format("the statistic '{}' is another function", shard.settings.custom.at(f)));
    }
  }
  return fmt::format("{}", fmt::join(list, "; "));
}

// Such as "0, 3 to 5".
std::string gaps_in(const std::map<std::uint32_t, Part>& parts, std::uint32_t count) {
  std::vector<std::string> gaps;
  std::uint32_t next = 0;
  const auto reach = [&](std::uint32_t present) {
    if (present == next + 1) gaps.push_back(fmt::format("{}/{}", next, count));
    if (present > next + 1)
      gaps.push_back(fmt::format("{0}/{2} to {1}/{2}", next, present - 1, count));
    next = present + 1;
  };
  for (const auto& part : parts) reach(part.first);
  reach(count);
  return fmt::format("{}", fmt::join(gaps, ", "));
}

// Reports every problem at once, since each may cost the user a wait in a job queue.
std::map<std::uint32_t, Part> survey(const std::vector<std::filesystem::path>& paths) {
  std::map<std::uint32_t, Part> parts;
  std::optional<Part> model;
  std::vector<std::string> problems;
  for (const std::filesystem::path& path : paths) {
    Part part{path.string(), {}};
    try {
      part.manifest = store::read_manifest(path);
      if (part.manifest.complete) const RunDirectory intact(path);
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
      continue;
    }
    if (!model) model = part;
    const Shard shard = part.manifest.shard;
    const std::string name = fmt::format("shard {}/{}", shard.index, shard.count);
    if (const std::string how = mismatch(part.manifest, model->manifest); !how.empty()) {
      problems.push_back(fmt::format("{} does not match {}: {}", part.path, model->path, how));
      if (shard.count != model->manifest.shard.count) continue;
    }
    if (!part.manifest.complete) {
      problems.push_back(fmt::format("{} in {} is unfinished; run it again with {}", name,
                                     part.path, option("resume")));
    }
    if (const auto known = parts.try_emplace(shard.index, part); !known.second) {
      problems.push_back(
          fmt::format("{} is repeated, in {} and {}", name, known.first->second.path, part.path));
    }
  }
  if (model && parts.size() < model->manifest.shard.count) {
    problems.push_back("missing: shard " + gaps_in(parts, model->manifest.shard.count));
  }
  if (problems.empty()) return parts;
  throw InputError(fmt::format("cannot merge:\n  {}", fmt::join(problems, "\n  ")));
}

}  // namespace

Result merge(const std::vector<std::filesystem::path>& shards, const RunOptions& run_options) {
  if (shards.empty()) throw InputError("merge needs the shards' directories");
  if (run_options.directory.empty())
    throw InputError("merge needs a directory: add " + option("out", "DIR"));
  const std::map<std::uint32_t, Part> parts = survey(shards);
  Manifest wanted;
  wanted.settings = parts.at(0).manifest.settings;
  wanted.samples = parts.at(0).manifest.samples;
  const RunDirectory leading(parts.at(0).path);
  const store::Claim claim(run_options.directory, run_options.resume);
  const store::Supply source = [&](std::size_t ensemble, std::uint64_t first, std::uint64_t,
                                   const store::Sink& sink) {
    for (const auto& entry : parts) {
      const Part& part = entry.second;
      const std::uint64_t start = std::max(first, part.manifest.first());
      const std::uint64_t end = part.manifest.first() + part.manifest.count();
      if (start >= end) continue;
      RunDirectory(part.path).read(ensemble, start, end - start, wanted.settings.graphs, sink);
    }
  };
  return store::collect(leading.outline(), wanted, &claim, source, run_options, {});
}

}  // namespace nullnet
