# nvcc compresses the PTX that it embeds.
find_library(LZ4_LIBRARY lz4)
find_library(ZSTD_LIBRARY zstd)
if(NOT LZ4_LIBRARY OR NOT ZSTD_LIBRARY)
  message(STATUS "nullnet: CUDA is tested only on a GPU, because liblz4 or libzstd is missing")
  return()
endif()

# The library's own objects, linked once more with the interpreter in place of the CUDA runtime.
# With this folder of the build first in LD_LIBRARY_PATH, any of the programs loads that copy.
add_library(nullnet_interpreted SHARED
  accesses.cpp arithmetic.cpp block.cpp collectives.cpp decoder.cpp fatbin.cpp instructions.cpp
  layout.cpp machine.cpp memory.cpp module.cpp registration.cpp runtime.cpp tokens.cpp warp.cpp
  $<TARGET_OBJECTS:nullnet> $<TARGET_OBJECTS:nullnet_kernels>)
get_target_property(libraries nullnet LINK_LIBRARIES)
list(REMOVE_ITEM libraries nullnet_kernels)
get_target_property(soversion nullnet SOVERSION)
set_target_properties(nullnet_interpreted PROPERTIES OUTPUT_NAME nullnet SOVERSION ${soversion}
  CUDA_RUNTIME_LIBRARY None LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/ptx)
target_link_libraries(nullnet_interpreted PUBLIC ${libraries} PRIVATE ${LZ4_LIBRARY} ${ZSTD_LIBRARY})
target_include_directories(nullnet_interpreted SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_options(nullnet_interpreted PRIVATE LINKER:--no-undefined)
# The 32 lanes of an instruction are a loop for the widest vectors that this machine has.
target_compile_options(nullnet_interpreted PRIVATE -O2 -ftree-vectorize -march=native)

add_executable(ptx_coverage coverage.cpp)
target_link_libraries(ptx_coverage PRIVATE nullnet_interpreted)

add_executable(test_ptx faults.cu faults_test.cpp jobs_test.cpp tiers_test.cpp)
set_target_properties(test_ptx PROPERTIES CUDA_RUNTIME_LIBRARY None)
target_link_libraries(test_ptx PRIVATE nullnet_interpreted GTest::gmock GTest::gtest_main)
target_compile_options(test_ptx PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)
add_dependencies(test_ptx nullnet_cli)
target_compile_definitions(test_ptx PRIVATE NULLNET_PROGRAM="$<TARGET_FILE:nullnet_cli>"
  NULLNET_INTERPRETED="${PROJECT_BINARY_DIR}/ptx" NULLNET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gtest_discover_tests(test_ptx DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

# The engine's tests for a GPU run a second time, on the interpreter and under a random schedule.
add_dependencies(test_engine nullnet_interpreted)
gtest_discover_tests(test_engine TEST_FILTER *Cuda* TEST_PREFIX Interpreted.
  DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES ENVIRONMENT NULLNET_PTX_SEED=1 TIMEOUT 600
             ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/ptx)
