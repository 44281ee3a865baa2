// Times the library on one request, for compare.py, and prints JSON: the seconds for set-up (with
// the pilot), the seconds for each sample after it, and the first sample's values. With
// `--model degree --sweeps 0` every sample is the graph itself, which times its statistics.
#include <algorithm>
#include <chrono>
#include <ctime>
#include <cxxopts.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include "nullnet/read.hpp"
#include "nullnet/study.hpp"

namespace {

using namespace nullnet;

/// On one thread CPU time, which other programs disturb least; otherwise wall time.
class Stopwatch {
 public:
  explicit Stopwatch(const Options& options)
      : cpu_(options.threads == 1 && options.backend != Backend::cuda) {}

  double seconds() const { return now() - began_; }

 private:
  double now() const {
    if (cpu_) return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
  }

  bool cpu_;
  double began_ = now();
};

cxxopts::Options arguments() {
  using cxxopts::value;
  cxxopts::Options parser("bench_time", "Times set-up and sampling apart.");
  auto add = parser.add_options();
  add("graph", "a network file", value<std::string>());
  add("directed", "read it as directed");
  add("model", "the model", value<std::string>()->default_value("degree"));
  add("stats", "statistics", value<std::vector<std::string>>()->default_value("none"));
  add("sweeps", "attempts per edge (default: the pilot's choice)", value<std::uint32_t>());
  add("samples", "samples in a timed draw (default: as time allows)", value<std::uint64_t>());
  add("seconds", "about how long to time for", value<double>()->default_value("0.5"));
  add("threads", "CPU threads", value<unsigned>()->default_value("1"));
  add("cuda", "use the GPU");
  add("graphs", "deliver the graphs as well as their values");
  add("observe", "give the network's own values too");
  add("help", "print this");
  return parser;
}

nlohmann::json time_request(const cxxopts::ParseResult& given) {
  Question question{std::nullopt, {given["model"].as<std::string>()}, given.count("observe") > 0};
  if (given.count("graph") > 0) {
    ReadOptions how;
    if (given.count("directed") > 0) how.kind = Kind::directed;
    question.network = read_network(given["graph"].as<std::string>(), how);
  }
  Options options;
  options.seed = 1;
  options.stats = given["stats"].as<std::vector<std::string>>();
  options.threads = given["threads"].as<unsigned>();
  options.backend = given.count("cuda") > 0 ? Backend::cuda : Backend::cpu;
  if (given.count("sweeps") > 0) options.sweeps = given["sweeps"].as<std::uint32_t>();

  const Stopwatch setting_up(options);
  Study study(std::move(question), options);
  const double setup = setting_up.seconds();

  std::vector<Value> first;
  const ColumnList& columns = study.outline().columns;
  const auto draw = [&](std::uint64_t count) {
    const Stopwatch drawing(options);
    study.draw(0, 0, count, given.count("graphs") > 0, [&](const Batch& batch) {
      while (first.size() < columns.size())
        first.push_back(columns.value(batch.values, 0, first.size()));
    });
    return drawing.seconds();
  };

  // Draws grow to a fair length; then the best of a few counts, as far as time allows.
  const double budget = given["seconds"].as<double>();
  const bool fixed = given.count("samples") > 0;
  std::uint64_t count = fixed ? given["samples"].as<std::uint64_t>() : options.threads;
  count = std::max<std::uint64_t>(count, 1);
  double best = draw(count);
  while (!fixed && best < budget / 8) {
    count *= best < budget / 32 ? 4 : 2;
    best = draw(count);
  }
  for (double spent = best; spent < budget || (spent == best && best < 3 * budget);) {
    const double seconds = draw(count);
    spent += seconds;
    best = std::min(best, seconds);
  }

  nlohmann::json values = nlohmann::json::object();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    values[columns[i].name] = static_cast<double>(first[i]);
  }
  nlohmann::json observed = nlohmann::json::object();
  for (std::size_t i = 0; i < study.outline().observed.size(); ++i) {
    observed[columns[i].name] = static_cast<double>(study.outline().observed[i]);
  }
  const std::vector<Mixing>& mixing = study.outline().ensembles[0].mixing;
  return {{"backend", study.outline().backend_note},
          {"setup_seconds", setup},
          {"sample_seconds", best / static_cast<double>(count)},
          {"samples", count},
          {"sweeps", mixing.empty() ? 0 : mixing.back().sweeps},
          {"values", values},
          {"observed", observed}};
}

}  // namespace

int main(int argc, char** argv) {
  try {
    cxxopts::Options parser = arguments();
    const cxxopts::ParseResult given = parser.parse(argc, argv);
    std::cout << (given.count("help") > 0 ? parser.help() : time_request(given).dump()) << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
