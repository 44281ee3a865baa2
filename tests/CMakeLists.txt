set(NULLNET_NETWORKS "" CACHE PATH "A folder of real networks; tests that read it skip without it")

# The tests spend their time in the library, and take longer to optimise than to run.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O1>)

# One test program for each folder.
function(nullnet_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE nullnet nullnet_options GTest::gmock
                          GTest::gtest_main fmt::fmt nlohmann_json::nlohmann_json ${ARGN})
    target_precompile_headers(test_${folder} PRIVATE <gmock/gmock.h> ${NULLNET_COMMON_HEADERS})
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES ENVIRONMENT NULLNET_NETWORKS=${NULLNET_NETWORKS} TIMEOUT 600)
  endif()
endfunction()

include(GoogleTest)
nullnet_test_folder(io ZLIB::ZLIB)
nullnet_test_folder(report)
nullnet_test_folder(run)
add_dependencies(test_run nullnet_cli)
target_compile_definitions(test_run PRIVATE NULLNET_PROGRAM="$<TARGET_FILE:nullnet_cli>"
  NULLNET_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  $<$<BOOL:${NULLNET_MPI}>:NULLNET_MPIRUN="${MPIEXEC_EXECUTABLE}">)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(nullnet_test_support STATIC ${support})
target_link_libraries(nullnet_test_support PUBLIC nullnet nullnet_options)
nullnet_test_folder(engine nullnet_test_support)
nullnet_test_folder(models nullnet_test_support)
if(NULLNET_HAS_CUDA)
  add_subdirectory(ptx)
endif()
