// From a question to a result, with or without a directory, a shard and a cluster.
#include "nullnet/run.hpp"

#include <fmt/format.h>

#include <random>

#include "host/run/collect.hpp"
#include "host/run/custom.hpp"
#include "host/run/ranks.hpp"
#include "host/support/option.hpp"
#include "nullnet/error.hpp"

namespace nullnet {
namespace {

void check_request(const Options& options, const RunOptions& run_options) {
  const Shard shard = run_options.shard;
  if (options.samples == 0) throw InputError(option("samples") + " must be at least 1");
  if (run_options.resume && run_options.directory.empty()) {
    throw InputError(fmt::format("{} needs the run's directory: add {}", option("resume"),
                                 option("out", "DIR")));
  }
  if (shard.index >= shard.count) {
    throw InputError(fmt::format("there is no shard {}/{}: in K/N, K runs from 0 to N - 1",
                                 shard.index, shard.count));
  }
  if (shard.count == 1) return;

  if (run_options.directory.empty()) {
    throw InputError(fmt::format("each shard needs its own {}, and all the same {}, to be merged",
                                 option("out", "DIR"), option("seed")));
  }
  if (options.samples < shard.count) {
    throw InputError(
        fmt::format("{} samples cannot be split into {} shards", options.samples, shard.count));
  }
}

// Takes from a recorded run what the request leaves open, and checks the rest before the pilot.
void adopt(const store::Claim& claim, const RunOptions& run_options, store::Manifest& wanted) {
  const store::Manifest& recorded = *claim.recorded();
  store::Settings& settings = wanted.settings;
  if (!settings.seed) settings.seed = recorded.settings.seed;
  if (!settings.sweeps) settings.sweeps = recorded.settings.sweeps;
  if (run_options.samples_as_recorded) wanted.samples = recorded.samples;
  store::Manifest so_far = wanted;
  if (settings.input.empty()) so_far.settings.input = recorded.settings.input;
  // Format 1 knew nothing of them.
  if (recorded.settings.streams == 1) so_far.settings.tables.clear();
  so_far.settings.chain_sweeps = recorded.settings.chain_sweeps;
  so_far.settings.columns = recorded.settings.columns;
  if (recorded.complete && wanted.samples == recorded.samples) {
    so_far.settings.streams = recorded.settings.streams;
  }
  claim.check(so_far);
}

// A finished run of another release. This one would not draw its samples, but can report them.
Result recall(const store::Claim& claim, const Options& options, const RunOptions& run_options) {
  const store::Manifest& recorded = *claim.recorded();
  if (run_options.cluster != nullptr) {
    const store::Leader dismissal(*run_options.cluster, options, recorded);
  }
  const RunDirectory stored(claim.directory());
  if (run_options.on_outline) run_options.on_outline(stored.outline());
  store::CustomCheck{options}.against(claim.directory(), nullptr, 0);
  return store::collect(stored.outline(), recorded, &claim, {}, run_options, options.heartbeat);
}

}  // namespace

Result run(Question question, Options options, const RunOptions& run_options) {
  Cluster* cluster = run_options.cluster;
  if (cluster != nullptr && cluster->size() == 1) cluster = nullptr;
  check_request(options, run_options);
  store::Manifest wanted;
  wanted.samples = options.samples;
  wanted.shard = run_options.shard;
  if (cluster != nullptr || !run_options.directory.empty()) {
    wanted.settings = store::settings_of(question, options, run_options.graphs);
    wanted.progress.resize(question.models.size());
  }
  if (cluster != nullptr && cluster->rank() != 0) {
    store::serve(*cluster, std::move(question), std::move(options), wanted);
    return {};
  }

  std::optional<store::Claim> claim;
  if (!run_options.directory.empty()) {
    claim.emplace(run_options.directory, run_options.resume, [&] {
      if (options.heartbeat) options.heartbeat("waiting");
    });
  }
  if (claim && claim->recorded()) {
    adopt(*claim, run_options, wanted);
    if (!claim->recorded()->current()) return recall(*claim, options, run_options);
    options.seed = wanted.settings.seed;
    options.sweeps = wanted.settings.sweeps;
    options.samples = wanted.samples;
  }
  if (wanted.shard.count > 1 && !options.seed) {
    throw InputError("shards can be merged only if they share a seed: give each the same " +
                     option("seed"));
  }
  std::optional<store::Leader> leader;
  if (cluster != nullptr) {
    // Chosen here, so that all ranks can run their pilots at once.
    if (!options.seed) wanted.settings.seed = options.seed = std::random_device{}();
    leader.emplace(*cluster, options, wanted);
  }

  Study study(std::move(question), options);
  if (run_options.on_outline) run_options.on_outline(study.outline());
  if (claim || leader) store::add_outline(wanted.settings, study.outline());
  if (leader) leader->meet_ranks(study.outline(), wanted);
  if (claim && !options.custom.empty()) {
    claim->check(wanted);
    const store::CustomCheck check{options};
    if (claim->has_results()) check.against(claim->directory(), &study, wanted.count());
    if (wanted.shard.count > 1) {
      wanted.signatures = check.signatures(study, wanted.samples / wanted.shard.count);
    }
  }
  const store::Supply source = [&](std::size_t ensemble, std::uint64_t first, std::uint64_t count,
                                   const store::Sink& sink) {
    if (leader) {
      leader->draw(study, ensemble, first, count, sink);
    } else {
      study.draw(ensemble, first, count, run_options.graphs, sink);
    }
  };
  Result result = store::collect(study.outline(), wanted, claim ? &*claim : nullptr, source,
                                 run_options, options.heartbeat);
  if (leader) leader->dismiss_ranks();
  return result;
}

Result compare(Network network, std::vector<std::string> models, const Options& options) {
  if (models.empty()) throw InputError("compare needs at least one model, such as \"degree\"");
  return run({std::move(network), std::move(models), true}, options);
}

Result sample(std::vector<std::string> models, const Options& options,
              std::optional<Network> network) {
  if (models.empty()) throw InputError("sample needs at least one model");
  return run({std::move(network), std::move(models), false}, options);
}

Result measure(Network network, const Options& options) {
  return run({std::move(network), {}, true}, options);
}

}  // namespace nullnet
