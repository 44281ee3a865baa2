# The extension module. <build>/python holds the whole package, and can go on PYTHONPATH.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/nullnet)
nanobind_add_module(nullnet_python NB_STATIC NB_SUPPRESS_WARNINGS
                    cohorts.cpp core.cpp networks.cpp results.cpp)
set_target_properties(nullnet_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_libraries(nullnet_python PRIVATE nullnet nullnet_options)

file(MAKE_DIRECTORY ${package})
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/nullnet
     nullnet/*.py nullnet/*.pyi nullnet/*.typed)
foreach(entry IN LISTS entries ITEMS figures)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/nullnet/${entry} ${package}/${entry} SYMBOLIC)
endforeach()

# pip makes this command from pyproject.toml; a build tree gets its own, beside the program.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/nullnet-plot CONTENT "#!${Python_EXECUTABLE}
import sys
sys.path.insert(0, '${PROJECT_BINARY_DIR}/python')
from nullnet._plot_command import main
sys.exit(main())
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE)
