# Installed copies come first; what is missing is fetched at a pinned version.
include(FetchContent)

macro(nullnet_require package repository tag)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    message(STATUS "nullnet: ${package} is not installed; fetching ${tag}")
    FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git
                         GIT_TAG ${tag} GIT_SHALLOW ON)
    FetchContent_MakeAvailable(${package})
    FetchContent_GetProperties(${package} BINARY_DIR fetched)
    set_property(DIRECTORY ${fetched} PROPERTY EXCLUDE_FROM_ALL ON)
  endif()
endmacro()

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
nullnet_require(fmt fmtlib/fmt 10.2.1)
nullnet_require(nlohmann_json nlohmann/json v3.11.3)
nullnet_require(pugixml zeux/pugixml v1.14)
nullnet_require(cxxopts jarro2783/cxxopts v3.2.1)

# Distributions ship matio without a CMake package. A fetched one has no HDF5, and so does not read
# MATLAB's version 7.3.
find_path(MATIO_INCLUDE_DIR matio.h)
find_library(MATIO_LIBRARY matio)
if(MATIO_INCLUDE_DIR AND MATIO_LIBRARY)
  add_library(nullnet_matio UNKNOWN IMPORTED)
  set_target_properties(nullnet_matio PROPERTIES
    IMPORTED_LOCATION ${MATIO_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${MATIO_INCLUDE_DIR})
  set(NULLNET_MATIO nullnet_matio)
else()
  foreach(feature SHARED MAT73 WITH_HDF5 BUILD_TESTING)
    set(MATIO_${feature} OFF CACHE BOOL "")
  endforeach()
  nullnet_require(matio tbeu/matio v1.5.28)
  set(NULLNET_MATIO matio)
endif()

find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
if(NOT RANDOM123_INCLUDE_DIR)
  FetchContent_Declare(random123 GIT_REPOSITORY https://github.com/DEShawResearch/random123.git
                       GIT_TAG v1.14.0 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(random123)
  set(RANDOM123_INCLUDE_DIR ${random123_SOURCE_DIR}/include CACHE PATH "" FORCE)
endif()

if(NULLNET_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
endif()
if(NULLNET_TESTS)
  set(INSTALL_GTEST OFF)
  nullnet_require(GTest google/googletest v1.14.0)
endif()
if(NULLNET_BENCHMARKS)
  set(BENCHMARK_ENABLE_TESTING OFF)
  nullnet_require(benchmark google/benchmark v1.8.3)
endif()
