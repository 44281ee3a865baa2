// Weights reach custom statistics, stored graphs and exports.
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "nullnet/nullnet.hpp"

namespace nullnet {
namespace {

namespace fs = std::filesystem;

class StoredWeights : public testing::Test {
 protected:
  StoredWeights() {
    fs::create_directories(folder);
    options.seed = 1;
    options.samples = 6;
    options.stats = {"none"};
    options.backend = Backend::cpu;
    options.custom = {
        {.name = "first", .function = {}, .weighted = [](auto&, auto& w) { return w.at(0); }}};
    files.directory = folder / "run";
    files.graphs = true;
  }
  ~StoredWeights() override { fs::remove_all(folder); }

  const fs::path folder =
      fs::temp_directory_path() / ("nullnet-weights-" + std::to_string(getpid()));
  const Question question{
      make_network({Kind::undirected, 6, 0, {{0, 1}, {0, 2}, {1, 3}, {2, 4}, {3, 5}, {4, 5}}},
                   {"a", "b", "c", "d", "e", "f"}, {1e-12, 0.1, 1.0 / 3, 2, 7.5, 1e12}),
      {"degree"},
      true};
  Options options;
  RunOptions files;
};

TEST_F(StoredWeights, AreThoseThatWereDrawnEvenAfterResuming) {
  EXPECT_EQ(double{run(question, options, files).observed[0]}, 1e-12);
  options.samples = 10;
  files.resume = true;
  run(question, options, files);
  std::vector<double> drawn;
  Study(question, options).draw(0, 0, 10, true, [&](const Batch& batch) {
    drawn.insert(drawn.end(), batch.weights.begin(), batch.weights.end());
  });
  ASSERT_EQ(drawn.size(), 60);
  RunDirectory(files.directory).read(0, 0, 10, true, [&](const Batch& batch) {
    EXPECT_EQ(batch.weights, drawn);
    for (std::size_t i = 0; i < 10; ++i) EXPECT_EQ(double{batch.values[0].at(i)}, drawn[6 * i]);
  });
}

TEST_F(StoredWeights, AreChecked) {
  run(question, options, files);
  std::fstream(files.directory / "graphs/0-000000000000.weights.npy").seekp(128 + 8 * 13).put('x');
  const RunDirectory stored(files.directory);
  const auto read = [&](int sample) { stored.read_graphs(0, sample, 1, [](auto, auto&) {}); };
  read(1);
  EXPECT_THAT([&] { read(2); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("weights.npy")));
}

TEST_F(StoredWeights, ComeBackFromEveryExport) {
  run(question, options, files);
  const RunDirectory stored(files.directory);
  const auto by_labels = [](const Network& network) {
    std::map<std::pair<std::string, std::string>, double> weights;
    for (std::size_t e = 0; const auto [u, v] : network.graph.edges)
      weights[std::minmax(network.labels[u], network.labels[v])] = network.weights.at(e++);
    return weights;
  };
  Network expected;
  stored.read_graphs(0, 3, 1, [&](auto, const Graph& graph, const std::vector<double>& weights) {
    expected = make_network(graph, stored.labels(0), weights);
  });
  for (const std::string& format : output_formats()) {
    const fs::path path = folder / ("graph." + (format == "spreadsheet" ? "csv" : format));
    std::ostringstream text;
    stored.export_graphs(text, format, 0, 3);
    std::ofstream(path) << text.str();
    EXPECT_EQ(by_labels(read_network(path)), by_labels(expected)) << format;
  }
}

}  // namespace
}  // namespace nullnet
