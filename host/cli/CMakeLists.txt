add_executable(nullnet_cli
  arguments.cpp commands.cpp launcher.cpp main.cpp request.cpp studies.cpp terminal.cpp tools.cpp)
set_target_properties(nullnet_cli PROPERTIES OUTPUT_NAME nullnet)
# Without regular expressions cxxopts compiles, and the program starts, several times faster.
target_compile_definitions(nullnet_cli PRIVATE CXXOPTS_NO_REGEX)
target_link_libraries(nullnet_cli PRIVATE nullnet nullnet_options fmt::fmt cxxopts::cxxopts)

if(NULLNET_MPI)
  target_sources(nullnet_cli PRIVATE mpi.cpp)
  # The C interface alone: the C++ one is obsolete, and one more library to load.
  target_compile_definitions(nullnet_cli PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(nullnet_cli PRIVATE MPI::MPI_C)
else()
  target_sources(nullnet_cli PRIVATE no_mpi.cpp)
endif()
