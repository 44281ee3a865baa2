// Whole jobs of the program on two interpreted devices print and store the bytes that a CPU does.
#include <fmt/core.h>

#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

struct Job {
  const char* name;
  const char* arguments;
};

void PrintTo(const Job& job, std::ostream* out) { *out << job.name; }

/// The interpreter's settings: each tier of memory, and two schedules.
constexpr const char* machines[] = {"NULLNET_PTX_SEED=2", "NULLNET_PTX_SHARED=1024"};

class InterpretedJobs : public Scratch, public ::testing::WithParamInterface<Job> {
 protected:
  /// Returns what the program prints, having stored its files in `name`.
  std::string output(const std::string& name, const char* machine, const char* backend) const {
    const std::string line = fmt::format(
        "cd '{}' && LD_LIBRARY_PATH='{}':$LD_LIBRARY_PATH NULLNET_PTX_DEVICES=2 {} '{}' {} "
        "--seed 3 --threads 1 --format csv --backend {} --out '{}' --graphs >'{}' 2>'{}'",
        NULLNET_SOURCE_DIR, NULLNET_INTERPRETED, machine, NULLNET_PROGRAM, GetParam().arguments,
        backend, (folder / name).string(), (folder / "out").string(), (folder / "err").string());
    EXPECT_EQ(std::system(line.c_str()), 0) << text_of(folder / "err");
    return text_of(folder / "out");
  }

  /// Of the stored files, all but the JSON, which names the hardware.
  std::map<fs::path, std::string> stored(const std::string& name) const {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder / name)) {
      if (entry.is_regular_file() && entry.path().extension() != ".json")
        files[entry.path().lexically_relative(folder / name)] = text_of(entry.path());
    }
    return files;
  }
};

TEST_P(InterpretedJobs, GiveTheCpusBytes) {
  const std::string expected = output("cpu", "", "cpu");
  ASSERT_TRUE(stored("cpu").contains("samples.csv"));
  for (const char* machine : machines) {
    EXPECT_EQ(output(machine, machine, "cuda"), expected) << machine;
    EXPECT_TRUE(contains(text_of(folder / machine / "outline.json"), "devices 0,1"));
    EXPECT_TRUE(stored(machine) == stored("cpu")) << machine;
  }
}

INSTANTIATE_TEST_SUITE_P(
    , InterpretedJobs,
    ::testing::Values(
        Job{"defaults", "sample pa:n=200,m=3 --samples 12"},
        Job{"comparison", "compare examples/karate.txt --samples 12"},
        Job{"two_nulls",
            "compare examples/karate.txt --null connected --null er --stats motif4,small_world "
            "--samples 4"},
        Job{"directed",
            "sample er:n=30,edges=90,directed=1+mutual --stats triads,betweenness --samples "
            "4"},
        Job{"more_samples_than_blocks",
            "sample sf:n=16,gamma=2.5,m=2 --stats triangles --samples 400 --sweeps 1"}),
    [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace nullnet::testing
