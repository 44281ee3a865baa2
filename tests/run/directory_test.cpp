// Writing, reading, resuming and merging run directories through the library.
#include "host/run/chunks.hpp"
#include "tests/run/scratch.hpp"

namespace nullnet::testing {
namespace {

using Directory = Scratch;
using Resume = Scratch;
using Shards = Scratch;

struct Stop {};

TEST_F(Directory, ReadsBackExactlyWhatWasDrawn) {
  std::vector<Batch> drawn[2];
  RunOptions run_options = into("run");
  run_options.on_batch = [&](const Batch& batch) { drawn[batch.ensemble].push_back(batch); };
  const Result result = go(run_options);
  EXPECT_EQ(to_json(result), to_json(compare(*question.network, question.models, options)));

  const RunDirectory stored(folder / "run");
  EXPECT_TRUE(stored.complete());
  EXPECT_EQ(stored.labels(1), question.network->labels);
  EXPECT_EQ(stored.outline().network->graph, question.network->graph);
  EXPECT_EQ(to_json(stored.summarise()), to_json(result));
  EXPECT_EQ(text_of(folder / "run/summary.json"), to_json(result));
  EXPECT_TRUE(text_of(folder / "run/samples.csv").starts_with("model,sample,"));
  for (const Batch& batch : drawn[1]) {
    stored.read(1, batch.first, batch.count, true, [&](const Batch& read) {
      EXPECT_EQ(read.values, batch.values);
      EXPECT_EQ(read.edges, batch.edges);
      EXPECT_EQ(read.offsets, batch.offsets);
    });
  }
  std::ostringstream out;
  EXPECT_TRUE(contains(refusal([&] { stored.export_graphs(out, "csv", 0, 60); }), "0 to 59"));
  EXPECT_TRUE(contains(refusal([&] { stored.export_graphs(out, "gml", 0); }), "its index"));
  EXPECT_EQ(out.str(), "");
}

TEST_F(Directory, ChunksEndWhereTheyWouldWhateverTheBatches) {
  // Node ids that need 32 bits, and graphs of 0, 1 and 2 edges in turn.
  constexpr std::uint32_t nodes = 70'000;
  constexpr std::uint64_t samples = store::graphs_per_chunk + 10;
  const auto edges_of = [](std::uint64_t i) {
    return std::vector<Edge>(i % 3, Edge{static_cast<std::uint32_t>(i % nodes), nodes - 1});
  };
  store::Manifest manifest;
  Ensemble shape;
  shape.nodes = nodes;
  const auto write = [&](const std::string& name, std::uint64_t chunk, std::uint64_t first,
                         std::uint64_t end, std::uint64_t step) {
    fs::create_directory(folder / name);
    store::ChunkWriter writer({folder / name, manifest, 0, shape}, chunk, first);
    for (; first < end; first += step) {
      Batch batch{0, first, std::min(step, end - first), {}, {0}, {}};
      for (std::uint64_t i = first; i < first + batch.count; ++i) {
        for (const Edge& edge : edges_of(i)) batch.edges.push_back(edge);
        batch.offsets.push_back(batch.edges.size());
      }
      writer.add(batch);
    }
    return writer.sync();
  };
  EXPECT_EQ(write("a", 0, 0, samples, samples), store::graphs_per_chunk);
  write("b", 0, 0, samples - 3, 1024);
  write("b", 0, 500, store::graphs_per_chunk, 999);  // As after a crash past a checkpoint.
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "b/graphs"), {}), 3);
  write("b", 0, store::graphs_per_chunk, samples, 3);
  EXPECT_TRUE(same_run(folder / "a", folder / "b"));

  manifest.samples = samples;
  manifest.progress = {{samples, 0, 0, store::graphs_per_chunk}};
  store::ChunkReader reader({folder / "b", manifest, 0, shape}, manifest, samples - 20);
  for (std::uint64_t i = samples - 20; i < samples; ++i) {
    std::vector<Edge> edges;
    std::vector<double> weights;
    reader.read(edges, weights);
    EXPECT_EQ(edges, edges_of(i));
  }
}

TEST_F(Directory, ChecksGraphsThatAreWrittenInSeveralBlocks) {
  question = {{}, {"er:n=2000,edges=50000"}, false};
  options.samples = 5;
  options.stats = {"edges"};
  go(into("run"));
  std::size_t edges = 0;
  RunDirectory(folder / "run").read_graphs(0, 0, 5, [&](std::uint64_t, const Graph& graph) {
    edges += graph.edges.size();
  });
  EXPECT_EQ(edges, 250'000U);
}

TEST_F(Directory, GivesLabelsOnlyToTheNodesThatHaveThem) {
  const std::string file = folder / "net.txt";
  std::ofstream(file) << "a b\nb c\nc d\n";
  question = {{}, {file + "+degree", "pa:n=4,m=1"}, false};
  go(into("run"));
  EXPECT_EQ(RunDirectory(folder / "run").labels(0), (std::vector<std::string>{"a", "b", "c", "d"}));
  EXPECT_TRUE(RunDirectory(folder / "run").labels(1).empty());
  options.samples = 70;
  EXPECT_EQ(go(into("run", true)).ensembles[0].samples, 70U);
  std::ofstream(file, std::ios::app) << "d a\n";
  EXPECT_TRUE(contains(refusal([&] { go(into("run", true)); }), "net.txt crc32"));
}

TEST_F(Directory, KeepsTheLabelsOfEachFileThatAModelStartsFrom) {
  const std::string one = folder / "one.txt";
  const std::string two = folder / "two.txt";
  std::ofstream(one) << "a b\nb c\nc d\n";
  std::ofstream(two) << "7 8\n8 9\n9 10\n";
  for (const std::string& first : {one + "+degree", std::string("pa:n=4,m=1")}) {
    fs::remove_all(folder / "run");
    question = {{}, {first, two + "+degree"}, false};
    go(into("run"));
    EXPECT_EQ(RunDirectory(folder / "run").labels(1),
              (std::vector<std::string>{"7", "8", "9", "10"}));
  }
  std::ofstream(one) << "7 8\n8 9\n9 10\n10 7\n";
  question = {{}, {one + "+degree", two + "+degree"}, false};
  go(into("alike"));
  EXPECT_EQ(RunDirectory(folder / "alike").labels(1), read_network(two).labels);
}

TEST_F(Directory, IsNeverOverwritten) {
  go(into("run"));
  EXPECT_TRUE(contains(refusal([&] { go(into("run")); }), "RunOptions::resume"));
  fs::create_directory(folder / "mine");
  std::ofstream(folder / "mine/samples.csv") << "precious";
  for (const bool resume : {false, true}) {
    EXPECT_TRUE(contains(refusal([&] { go(into("mine", resume)); }), "not empty"));
  }
  EXPECT_EQ(text_of(folder / "mine/samples.csv"), "precious");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "mine"), {}), 1);
}

TEST_F(Directory, IsNotLeftBehindByABadRequest) {
  options.stats = {"no_such_statistic"};
  EXPECT_THROW(go(into("run")), InputError);
  EXPECT_FALSE(fs::exists(folder / "run"));
}

TEST_F(Directory, HasOneWriterAtATime) {
  std::string message;
  RunOptions first = into("run");
  first.on_batch = [&](const Batch&) { message = refusal([&] { go(into("run", true)); }); };
  go(first);
  EXPECT_TRUE(contains(message, "in use"));
}

TEST_F(Resume, StartsFinishesAndExtendsToTheSameFiles) {
  go(into("whole"));
  options.samples = 25;
  options.threads = 1;
  RunOptions interrupted = into("parts", true);
  interrupted.on_batch = [](const Batch&) { throw Stop(); };
  EXPECT_THROW(go(interrupted), Stop);
  EXPECT_FALSE(RunDirectory(folder / "parts").complete());
  EXPECT_GT(RunDirectory(folder / "parts").samples(0), 0U);

  options.seed.reset();
  options.threads = 3;
  EXPECT_EQ(go(into("parts", true)).ensembles[1].samples, 25U);
  options.samples = 60;
  go(into("parts", true));
  EXPECT_TRUE(same_run(folder / "whole", folder / "parts"));

  options.samples = 1000;
  RunOptions again = into("parts", true);
  again.samples_as_recorded = true;
  EXPECT_EQ(go(again).ensembles[0].samples, 60U);
  EXPECT_TRUE(same_run(folder / "whole", folder / "parts"));
}

TEST_F(Resume, NamesWhatDiffers) {
  go(into("run"));
  const auto refused = [&](const std::function<void(Question&, Options&, RunOptions&)>& change) {
    Question other_question = question;
    Options other_options = options;
    RunOptions run_options = into("run", true);
    change(other_question, other_options, run_options);
    return refusal([&] { run(other_question, other_options, run_options); });
  };
  EXPECT_TRUE(contains(refused([](auto&, auto& o, auto&) { o.seed = 8; }), "seed is 8, not 7"));
  EXPECT_TRUE(contains(refused([](auto&, auto& o, auto&) { o.sweeps = 3; }), "sweeps are 3"));
  EXPECT_TRUE(contains(refused([](auto&, auto& o, auto&) { o.samples = 9; }), "samples is 9"));
  EXPECT_TRUE(contains(refused([](auto&, auto& o, auto&) { o.stats = {}; }), "Options::stats"));
  EXPECT_TRUE(
      contains(refused([](auto&, auto&, auto& r) { r.graphs = false; }), "RunOptions::graphs"));
  EXPECT_TRUE(contains(refused([](auto&, auto&, auto& r) { r.shard = {1, 2}; }), "shard is 1/2"));
  EXPECT_TRUE(contains(refused([](auto& q, auto&, auto&) { q.models.pop_back(); }), "models"));
  EXPECT_TRUE(
      contains(refused([](auto& q, auto&, auto&) { q.network->labels[9] = "?"; }), "input"));
  EXPECT_TRUE(contains(refused([](auto& q, auto&, auto&) { q.network->graph.edges[0].target = 5; }),
                       "input"));

  const store::Manifest recorded = store::read_manifest(folder / "run");
  const auto with = [&](const std::string& manifest) {
    std::ofstream(folder / "run/run.json") << manifest;
    return refusal([&] { go(into("run", true)); });
  };
  options.samples = 70;
  store::Manifest other = recorded;
  other.settings.chain_sweeps[0][0] = 999;
  EXPECT_TRUE(contains(with(store::manifest_text(other)), "pilot's sweeps"));
  other.settings.streams = 999;
  EXPECT_TRUE(contains(with(store::manifest_text(other)), "999 of the random streams"));
  EXPECT_TRUE(contains(with(R"({"format_version": 999})"), "format version 999"));
}

TEST_F(Resume, LowersATargetThatWasTooLarge) {
  options.sweeps = 2;
  go(into("large"));
  options.samples = 1'000'000'000;
  RunOptions interrupted = into("large", true);
  std::uint64_t drawn = 0;
  interrupted.on_progress = [&](std::uint64_t done, std::uint64_t) {
    if ((drawn = done - 60) > 100) throw Stop();
  };
  EXPECT_THROW(go(interrupted), Stop);
  for (const std::uint64_t samples : {std::uint64_t{1}, std::uint64_t{60}, drawn - 7, drawn}) {
    options.samples = samples;
    for (const char* name : {"whole", "lowered"}) fs::remove_all(folder / name);
    fs::copy(folder / "large", folder / "lowered", fs::copy_options::recursive);
    EXPECT_EQ(to_json(go(into("lowered", true))), to_json(go(into("whole"))));
    EXPECT_TRUE(same_run(folder / "whole", folder / "lowered")) << samples;
  }
}

TEST_F(Shards, MergeIntoTheSingleRun) {
  const Result whole = go(into("whole"));
  std::vector<fs::path> shards;
  for (const std::uint32_t k : {3, 0, 6, 1, 5, 2, 4}) {
    RunOptions run_options = into(std::to_string(k));
    run_options.shard = {k, 7};
    go(run_options);
    shards.push_back(run_options.directory);
  }
  RunOptions interrupted = into("merged");
  interrupted.on_progress = [](std::uint64_t done, std::uint64_t) {
    if (done > 70) throw Stop();
  };
  EXPECT_THROW(merge(shards, interrupted), Stop);
  EXPECT_EQ(to_json(merge(shards, into("merged", true))), to_json(whole));
  EXPECT_TRUE(same_run(folder / "whole", folder / "merged"));
}

TEST_F(Shards, ThatDoNotAddUpAreNamed) {
  const auto shard = [&](const std::string& name, std::uint32_t k, bool finish = true) {
    RunOptions run_options = into(name);
    run_options.shard = {k, 7};
    if (!finish) run_options.on_batch = [](const Batch&) { throw Error("stopped"); };
    go(run_options);
  };
  shard("a", 0);
  shard("b", 0);
  EXPECT_THROW(shard("c", 2, false), Error);
  options.seed = 8;
  shard("d", 3);
  const std::string message = refusal([&] {
    merge({folder / "a", folder / "b", folder / "c", folder / "d", folder / "e"}, into("merged"));
  });
  for (const char* part : {"0/7 is repeated", "is unfinished", "seed is 8, not 7",
                           "missing: shard 1/7, 4/7 to 6/7", "does not exist"}) {
    EXPECT_TRUE(contains(message, part));
  }
  EXPECT_FALSE(fs::exists(folder / "merged"));
  options.seed.reset();
  EXPECT_TRUE(contains(refusal([&] { shard("f", 1); }), "Options::seed"));
}

}  // namespace
}  // namespace nullnet::testing
