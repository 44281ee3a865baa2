cmake_minimum_required(VERSION 3.22)
project(nullnet VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A GPU-accelerated sampler of random network ensembles")

option(NULLNET_CUDA "Build the CUDA back end if nvcc is found" ON)
option(NULLNET_AVX "On x86-64, also build the AVX2 and AVX-512 kernels" ON)
option(NULLNET_MPI "Let the program share a run among MPI ranks" OFF)
option(NULLNET_PYTHON "Build the Python module, into <build>/python" OFF)
option(NULLNET_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NULLNET_BENCHMARKS "Build the benchmarks" OFF)
option(NULLNET_WERROR "Fail on compiler warnings, and on register spills in hot kernels" OFF)
set(NULLNET_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/cuda.cmake)
include(cmake/dependencies.cmake)

# What all of the project's own code is compiled with. Contraction is off because a fused
# multiply-add rounds differently, and results must not depend on the processor.
add_library(nullnet_options INTERFACE)
target_include_directories(nullnet_options INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
target_include_directories(nullnet_options SYSTEM INTERFACE ${RANDOM123_INCLUDE_DIR})
target_compile_options(nullnet_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-ffp-contract=off;-fno-semantic-interposition>"
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${NULLNET_WERROR}>>:-Werror>")
# GCC 12 reports overlapping copies in std::string concatenation where there are none.
target_compile_options(nullnet_options INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)
target_link_libraries(nullnet_options INTERFACE Threads::Threads)
if(NULLNET_SANITIZE)
  target_compile_options(nullnet_options INTERFACE
    -fsanitize=${NULLNET_SANITIZE} -fno-sanitize-recover=all -g1)
  target_link_options(nullnet_options INTERFACE -fsanitize=${NULLNET_SANITIZE})
endif()

# Reading these is a third of the host's compile time, so they are precompiled. That would defeat a
# compiler cache and clang-tidy, so a build with a launcher goes without.
set(NULLNET_COMMON_HEADERS <algorithm> <chrono> <cmath> <filesystem> <fstream> <functional> <map>
    <memory> <optional> <string> <variant> <vector> <fmt/format.h>)
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

add_subdirectory(kernels)
add_subdirectory(host)
add_subdirectory(host/cli)
if(NULLNET_PYTHON)
  add_subdirectory(host/python)
endif()
include(cmake/install.cmake)
if(NULLNET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NULLNET_BENCHMARKS)
  add_subdirectory(bench)
endif()
