#include "bench/processors.hpp"

#include <fmt/format.h>

#include "host/support/platform.hpp"
#include "kernels/cuda/device.hpp"

namespace nullnet::bench {
namespace {

bool failed = false;

Processor gpu() { return {"cuda", Backend::cuda, simd_levels().back(), usable_cores()}; }

}  // namespace

std::vector<Processor> tuned_processors() {
  std::vector<Processor> processors;
  for (Simd level : simd_levels()) processors.push_back({name_of(level), Backend::cpu, level, 1});
  processors.push_back({"cores", Backend::cpu, simd_levels().back(), usable_cores()});
  if (cuda_census().devices > 0) processors.push_back(gpu());
  return processors;
}

Processor reference_processor() {
  return {"reference", Backend::reference, simd_levels().back(), 1};
}

std::vector<Processor> launch_shapes() {
  std::vector<Processor> shapes;
  if (cuda_census().devices == 0) return shapes;
  for (const bool shared : {true, false}) {
    for (u32 lanes = 32; lanes <= 512; lanes *= 2) {
      Processor& shape = shapes.emplace_back(gpu());
      shape.name = fmt::format("cuda:lanes={},shared={:d}", lanes, shared);
      shape.tuning = {.lanes = lanes, .use_shared = shared};
    }
  }
  return shapes;
}

void add(const std::string& subject, const Processor& processor,
         const std::function<void(benchmark::State&)>& body) {
  const auto guarded = [body](benchmark::State& state) {
    try {
      body(state);
    } catch (const Error& error) {
      failed = true;
      state.SkipWithError(error.what());
    }
  };
  auto* entry = benchmark::RegisterBenchmark((subject + "/" + processor.name).c_str(), guarded);
  entry->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();
  if (processor.threads > 1 || processor.backend == Backend::cuda) entry->UseRealTime();
}

void count_rate(benchmark::State& state, const char* name, double total) {
  state.counters[name] = benchmark::Counter(total, benchmark::Counter::kIsRate);
}

int run_benchmarks(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  const CudaCensus census = cuda_census();
  benchmark::AddCustomContext(
      "gpu", census.devices > 0 ? open_cuda(0, 1)->name() : "none: " + census.why_none);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return failed ? 1 : 0;
}

}  // namespace nullnet::bench
