// A cohort is read whole, and then goes through run() or merge() one member at a time.
#include "nullnet/cohort.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

#include "host/cohort/index.hpp"
#include "host/io/stack.hpp"
#include "host/run/manifest.hpp"
#include "host/support/option.hpp"
#include "nullnet/error.hpp"

namespace nullnet {
namespace {

namespace fs = std::filesystem;

template <class Members>
std::vector<MemberName> names_of(const Members& members) {
  if (members.empty()) throw InputError("the cohort has no networks");
  std::vector<MemberName> names;
  std::set<std::string> seen;
  for (const auto& member : members) {
    const std::string text = cohort::text_of(member.name);
    if (!seen.insert(text).second) throw InputError(text + " is in the cohort twice");
    names.push_back(member.name);
  }
  return names;
}

// Gives `answer` each member's index and its own RunOptions, and names the member in any error.
template <class Answer>
Cohort for_each_member(const std::vector<MemberName>& names, const RunOptions& whole,
                       Answer answer) {
  Cohort results;
  std::uint64_t before = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    RunOptions own = whole;
    if (!whole.directory.empty()) own.directory = cohort::member_directory(whole.directory, i);
    if (whole.on_progress) {
      own.on_progress = [&](std::uint64_t done, std::uint64_t total) {
        whole.on_progress(before + done, before + total * (names.size() - i));
      };
    }
    try {
      results.push_back({names[i], answer(i, own)});
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", cohort::text_of(names[i]), error.what()));
    }
    for (const Ensemble& ensemble : results.back().result.ensembles) before += ensemble.samples;
  }
  return results;
}

// Members that have not begun must get what the first one got, wherever the request leaves it open.
void adopt(const store::Manifest& first, Options& options, RunOptions& run_options) {
  if (!options.seed) options.seed = first.settings.seed;
  if (!options.sweeps) options.sweeps = first.settings.sweeps;
  if (run_options.samples_as_recorded) options.samples = first.samples;
  run_options.samples_as_recorded = false;
}

}  // namespace

std::vector<Member> read_cohort(const std::vector<std::string>& paths, const ReadOptions& options,
                                const std::vector<double>& densities) {
  std::vector<Member> members;
  for (const std::string& path : paths) {
    const auto take = [&](std::size_t layer, std::optional<double> density, Network network) {
      const std::string name = layer == 0 ? path : fmt::format("{}:{}", path, layer);
      members.push_back({{name, density}, {std::move(network), {}, true}});
    };
    io::read_networks(path, options, densities, take);
  }
  return members;
}

Cohort run_cohort(std::vector<Member> members, Options options, const RunOptions& run_options,
                  const MemberRunner& runner) {
  if (run_options.cluster != nullptr && run_options.cluster->size() > 1) {
    throw InputError("a cohort is not shared among MPI ranks; give each process a " +
                     option("shard"));
  }
  const std::vector<MemberName> names = names_of(members);
  const cohort::Index index(run_options.directory, names, run_options.resume);
  RunOptions whole = run_options;
  if (!whole.directory.empty()) {
    const StoredMember first = stored_members(whole.directory).front();
    if (first.begun) adopt(store::read_manifest(first.directory), options, whole);
  }
  if (!options.seed && whole.shard.count == 1) options.seed = std::random_device{}();
  const Executor executor;
  if (options.executor == nullptr) options.executor = &executor;
  return for_each_member(names, whole, [&](std::size_t i, const RunOptions& own) {
    Question& question = members[i].question;
    return runner ? runner(i, std::move(question), options, own)
                  : run(std::move(question), options, own);
  });
}

Cohort merge_cohort(const std::vector<fs::path>& shards, const RunOptions& run_options) {
  if (shards.empty()) throw InputError("merge needs the shards' directories");
  if (run_options.directory.empty())
    throw InputError("merge needs a directory: add " + option("out", "DIR"));
  const std::vector<MemberName> names = names_of(stored_members(shards[0]));
  for (const fs::path& shard : shards) {
    cohort::require_members(shard, names);
    const StoredMember last = stored_members(shard).back();
    if (last.begun && store::read_manifest(last.directory).complete) continue;
    throw InputError(fmt::format("cannot merge: {} is unfinished; run it again with {}",
                                 shard.string(), option("resume")));
  }
  const cohort::Index index(run_options.directory, names, run_options.resume);
  return for_each_member(names, run_options, [&](std::size_t i, const RunOptions& own) {
    std::vector<fs::path> parts = shards;
    for (fs::path& part : parts) part = cohort::member_directory(part, i);
    return merge(parts, own);
  });
}

}  // namespace nullnet
