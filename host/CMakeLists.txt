# One shared library, so that a program that uses nullnet needs none of its dependencies.
# In a wheel it is static, because pip decides where the module and the program end up.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     cohort/*.cpp engine/*.cpp io/*.cpp reference/*.cpp plan/*.cpp result/*.cpp report/*.cpp run/*.cpp
     support/*.cpp)
if(SKBUILD)
  add_library(nullnet STATIC ${sources})
else()
  add_library(nullnet SHARED ${sources})
endif()
target_precompile_headers(nullnet PRIVATE ${NULLNET_COMMON_HEADERS})
add_library(nullnet::nullnet ALIAS nullnet)
target_compile_features(nullnet PUBLIC cxx_std_20)
target_compile_definitions(nullnet PRIVATE NULLNET_VERSION="${PROJECT_VERSION}")
target_include_directories(nullnet PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(nullnet PRIVATE
  nullnet_kernels nullnet_options fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
  ${NULLNET_MATIO})
