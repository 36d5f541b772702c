# The Python package, in the folder `python` of the build: its sources, and the module that they call.
set(Python3_FIND_UNVERSIONED_NAMES FIRST)  # the python3 that the user's shell runs
find_package(Python3 3.11 QUIET COMPONENTS Interpreter Development.Module)
find_path(PITLOG_PYBIND11_INCLUDE pybind11/pybind11.h)
if(NOT Python3_FOUND OR NOT PITLOG_PYBIND11_INCLUDE)
  message(STATUS "The Python package is not built: it needs pybind11, and the headers of Python 3.11 or later.")
  return()
endif()

set(package ${CMAKE_CURRENT_BINARY_DIR}/pitlog)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python3_add_library(pitlog-python MODULE WITH_SOABI ${sources})
pitlog_unity(pitlog-python)
set_target_properties(pitlog-python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package}
                                               CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(pitlog-python SYSTEM PRIVATE ${PITLOG_PYBIND11_INCLUDE})
target_link_libraries(pitlog-python PRIVATE pitlog::core)
target_link_options(pitlog-python PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)

file(GLOB scripts CONFIGURE_DEPENDS pitlog/*.py pitlog/*.pyi pitlog/py.typed)
foreach(script IN LISTS scripts)
  cmake_path(GET script FILENAME name)
  configure_file(${script} ${package}/${name} COPYONLY)
endforeach()
