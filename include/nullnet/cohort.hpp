// Many networks in one call: subjects, densities, or each subject at each density.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "nullnet/read.hpp"
#include "nullnet/run.hpp"

namespace nullnet {

/// A member of a cohort. No two of a cohort have the same.
struct MemberName {
  std::string network;            ///< Such as "anna.csv", or "all.mat:3" for a stack's third.
  std::optional<double> density;  ///< As it was asked for.

  friend bool operator==(const MemberName&, const MemberName&) = default;
};

struct Member {
  MemberName name;
  Question question;
};

struct MemberResult {
  MemberName name;
  Result result;
};

using Cohort = std::vector<MemberResult>;

/// Every network of the files at each of `densities` or, without any, as `options` say. A stack of
/// matrices in a .npy or .mat file gives one for each matrix. The questions measure their network;
/// give them models to compare it. Throws InputError, naming the file, if any cannot be read.
std::vector<Member> read_cohort(const std::vector<std::string>& paths,
                                const ReadOptions& options = {},
                                const std::vector<double>& densities = {});

/// Answers the question of the member at `index`, as run() does.
using MemberRunner = std::function<Result(std::size_t index, Question, Options, const RunOptions&)>;

/// Runs each member in turn, with one seed and one Executor. A member's result is the one that
/// run() gives for it alone.
///
/// RunOptions::directory gets a run directory for each member, and on_progress counts the samples
/// of the whole cohort. The other callbacks are called for each member. A cluster is refused: use
/// shards. `runner`, if given, is called in place of run().
Cohort run_cohort(std::vector<Member> members, Options options, const RunOptions& run_options = {},
                  const MemberRunner& runner = {});

/// As merge(), for the shards of a cohort.
Cohort merge_cohort(const std::vector<std::filesystem::path>& shards,
                    const RunOptions& run_options);

/// Whether run_cohort or merge_cohort wrote this directory.
bool holds_cohort(const std::filesystem::path& directory);

struct StoredMember {
  MemberName name;
  std::filesystem::path directory;  ///< For RunDirectory.
  bool begun = false;               ///< If not, there is no such directory yet.
};

/// The members of a cohort's directory, in order. Throws InputError for any other directory.
std::vector<StoredMember> stored_members(const std::filesystem::path& directory);

/// For people: each statistic summarised over the networks, for each model and density.
std::string to_table(const Cohort& cohort);

/// What to_table says besides the statistics.
std::string to_notes(const Cohort& cohort);

/// The rows of each member's CSV under one header, with `network` and `density` in front.
std::string to_csv(const Cohort& cohort);

/// An object with the rows of the CSV as `table`, and each member's own JSON in `members`.
void write_json(std::ostream& out, const Cohort& cohort);

}  // namespace nullnet
