add_executable(bench_kernels kernels.cpp processors.cpp workloads.cpp)
target_link_libraries(bench_kernels PRIVATE nullnet nullnet_options fmt::fmt benchmark::benchmark)

add_executable(bench_job job.cpp processors.cpp)
target_link_libraries(bench_job PRIVATE nullnet nullnet_options fmt::fmt benchmark::benchmark)

add_executable(bench_time time.cpp)
target_compile_definitions(bench_time PRIVATE CXXOPTS_NO_REGEX)
target_link_libraries(bench_time PRIVATE
  nullnet nullnet_options cxxopts::cxxopts nlohmann_json::nlohmann_json)

if(TARGET nullnet_interpreted)
  add_executable(bench_counts counts.cpp)
  target_link_libraries(bench_counts PRIVATE nullnet_interpreted)
endif()
