// Whatever happens to a stored file, a reader gives the right answer or names that file.
#include <nlohmann/json.hpp>
#include <random>

#include "host/run/sealed.hpp"
#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

void overwrite(const fs::path& path, const std::string& text) {
  std::ofstream(path, std::ios::binary) << text;
}

void replace_in(const fs::path& path, const std::string& old_text, const std::string& new_text) {
  std::string text = text_of(path);
  overwrite(path, text.replace(text.find(old_text), old_text.size(), new_text));
}

std::string exported(const fs::path& path, std::size_t ensemble, std::optional<std::uint64_t> i) {
  std::ostringstream out;
  RunDirectory(path).export_graphs(out, "csv", ensemble, i);
  return out.str();
}

using Damage = Scratch;

TEST_F(Damage, ToAnyFileIsNamedByMergeAndResume) {
  options.samples = 8;
  options.sweeps = 2;
  go(into("run"));
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder / "run")) {
    if (entry.is_regular_file() && entry.file_size() > 0) files.push_back(entry);
  }
  std::sort(files.begin(), files.end());
  ASSERT_EQ(files.size(), 12U);
  std::mt19937 random(1);
  for (const fs::path& file : files) {
    const std::string intact = text_of(file);
    std::vector<std::string> versions{intact.substr(0, intact.size() - 9), intact + "7,7,7,7\n",
                                      std::string(intact.size(), '\0')};
    for (int flip = 0; flip < 5; ++flip) {
      versions.emplace_back(intact)[flip == 0 ? 3 : random() % intact.size()] ^= 1 << random() % 5;
    }
    for (const std::string& version : versions) {
      overwrite(file, version);
      EXPECT_TRUE(
          contains(refusal([&] { merge({folder / "run"}, into("merged")); }), file.filename()));
      fs::remove_all(folder / "merged");
      if (&version != &versions.back()) continue;
      EXPECT_TRUE(contains(refusal([&] { go(into("run", true)); }), file.filename()));
      EXPECT_EQ(text_of(file), version);
    }
    overwrite(file, intact);
  }
  fs::remove(folder / "run/summary.json");
  go(into("run", true));
  merge({folder / "run"}, into("merged"));
  EXPECT_TRUE(same_run(folder / "run", folder / "merged"));
}

TEST_F(Damage, ToOneGraphLeavesTheOthersReadable) {
  go(into("run"));
  const std::string last = exported(folder / "run", 0, 59);
  std::fstream(folder / "run/graphs/0-000000000000.edges.npy").seekp(4096).write("\1\0\2\0", 4);
  EXPECT_TRUE(contains(refusal([&] { exported(folder / "run", 0, {}); }), "sample 24"));
  EXPECT_EQ(exported(folder / "run", 0, 59), last);
}

TEST_F(Damage, IncludesFilesFromAnotherRun) {
  go(into("run"));
  options.seed = 8;
  go(into("other"));
  for (const char* name : {"graphs", "outline.json"}) {
    fs::copy(folder / "other" / name, folder / "run" / name,
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    EXPECT_TRUE(contains(refusal([&] { exported(folder / "run", 0, 3); }), name));
  }
}

TEST_F(Damage, IsNotMistakenForACrashWhileAFileIsReplaced) {
  store::Manifest manifest;
  const auto stored = [&] {
    return store::read_sealed(folder, store::read_manifest(folder), "sums");
  };
  store::stage(folder, manifest, "sums", "first");
  store::commit(folder, manifest);
  store::stage(folder, manifest, "sums", "second");
  EXPECT_EQ(stored(), "first");
  overwrite(folder / "run.json", store::manifest_text(manifest));
  EXPECT_EQ(stored(), "second");
  store::recover(folder, manifest);
  EXPECT_EQ(text_of(folder / "sums"), "second");
  store::stage(folder, manifest, "sums", "third");
  store::recover(folder, store::read_manifest(folder));
  store::commit(folder, store::read_manifest(folder));
  EXPECT_EQ(stored(), "second");
}

class Format1 : public Scratch {
 protected:
  Format1() {
    fs::copy(original, old, fs::copy_options::recursive);
    overwrite(old / ".lock", "");
    fs::copy(old, folder / "untouched", fs::copy_options::recursive);
    question = {RunDirectory(old).outline().network, {"degree", "er"}, true};
    options = {};
    options.samples = 4;
    options.stats = {"triangles", "clustering"};
  }

  const fs::path original = NULLNET_SOURCE_DIR "/tests/run/format-1";
  const fs::path old = folder / "old";
};

TEST_F(Format1, LoadsExportsAndMerges) {
  merge({old}, into("merged"));
  const auto summary = nlohmann::json::parse(text_of(old / "summary.json"));
  for (const fs::path& path : {old, folder / "merged"}) {
    const Result result = RunDirectory(path).summarise();
    ASSERT_EQ(result.ensembles.size(), 2U);
    for (std::size_t e = 0; e < 2; ++e) {
      for (std::size_t c = 0; c < result.columns.size(); ++c) {
        const auto& recorded = summary["ensembles"][e]["stats"][result.columns[c].name];
        EXPECT_DOUBLE_EQ(result.ensembles[e].stats[c].mean, recorded["mean"].get<double>());
        EXPECT_DOUBLE_EQ(result.ensembles[e].stats[c].p_upper, recorded["p_upper"].get<double>());
      }
    }
    EXPECT_EQ(exported(path, 0, {}), text_of(NULLNET_SOURCE_DIR "/tests/run/format-1.csv"));
    EXPECT_EQ(text_of(path / "samples.csv"), text_of(original / "samples.csv"));
  }
  EXPECT_EQ(store::read_manifest(folder / "merged").settings.streams, 1);
}

TEST_F(Format1, ReportsWhenResumedAndIsNeverContinued) {
  EXPECT_EQ(to_json(go(into("old", true))), to_json(RunDirectory(old).summarise()));
  options.seed = 2;
  EXPECT_TRUE(contains(refusal([&] { go(into("old", true)); }), "seed is 2, not 1"));
  options.seed = 1;
  options.samples = 9;
  EXPECT_TRUE(contains(refusal([&] { go(into("old", true)); }), "another release"));
  EXPECT_TRUE(same_run(old, folder / "untouched"));
  options.samples = 4;
  replace_in(old / "run.json", "\"complete\": true", "\"complete\": false");
  EXPECT_TRUE(contains(refusal([&] { go(into("old", true)); }), "another release"));
}

TEST_F(Format1, IsRefusedWhereDamageCanBeTold) {
  const fs::path edges = old / "graphs/0-000000000000.edges.npy";
  const std::string intact = text_of(edges);
  for (const std::string& first_edge : {std::string(4, '\0'), intact.substr(132, 4)}) {
    overwrite(edges, std::string(intact).replace(128, 4, first_edge));
    EXPECT_TRUE(contains(refusal([&] { exported(old, 0, 0); }), edges));
  }
  overwrite(edges, intact);
  replace_in(old / "outline.json", "\"triangles\": ", "\"triangles\": 1");
  EXPECT_TRUE(contains(refusal([&] { merge({old}, into("merged")); }), "outline.json"));
}

}  // namespace
}  // namespace nullnet::testing
