find_package(Catch2 REQUIRED)
# The system's own interpreter is the one that sees the packages that tools/install-packages brings.
find_program(PITLOG_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(pitlog-tests ${sources} fuzz/layout_targets.cpp fuzz/target.cpp)
pitlog_unity(pitlog-tests tests)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
set_target_properties(pitlog-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(pitlog-tests PRIVATE .)
target_compile_options(pitlog-tests PRIVATE -O1)
target_compile_definitions(pitlog-tests PRIVATE PITLOG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(pitlog-tests PRIVATE pitlog::core pitlog_witness PkgConfig::pitlog_readers Catch2::Catch2)

# Compiled, though not linked, in every build, so that the linter sees it.
add_library(pitlog-fuzzer-entry OBJECT fuzz/fuzzer.cpp)
target_include_directories(pitlog-fuzzer-entry PRIVATE .)

# Tables from an earlier run would hide a fault in making them.
add_test(NAME forget-tables COMMAND ${CMAKE_COMMAND} -E rm -rf ${CMAKE_CURRENT_BINARY_DIR}/cache)
set_tests_properties(forget-tables PROPERTIES FIXTURES_SETUP no_tables)
# Catch2 3 does so unasked, and refuses the flag.
if(Catch2_VERSION VERSION_LESS 3)
  set(fail_on_no_tests --warn NoTests)
endif()
# Under TSan these files take minutes, so only their cases with "threads" in the name are run.
set(partly_threaded_tests "store_test|test_(import|record)\\.py")

file(GLOB units CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(unit IN LISTS units)
  cmake_path(GET unit STEM name)
  set(cases "[#${name}]")
  if(PITLOG_SANITIZE STREQUAL thread AND unit MATCHES "${partly_threaded_tests}")
    string(PREPEND cases "*threads*")
  endif()
  add_test(NAME ${unit} COMMAND pitlog-tests --filenames-as-tags ${fail_on_no_tests} ${cases})
  set_tests_properties(${unit} PROPERTIES ENVIRONMENT "PITLOG_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache" FIXTURES_REQUIRED no_tables)
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(script IN LISTS scripts)
  set(cases ${script})
  if(PITLOG_SANITIZE STREQUAL thread AND script MATCHES "${partly_threaded_tests}")
    list(APPEND cases -k threads)
  endif()
  add_test(NAME ${script} COMMAND ${PITLOG_PYTHON} -B -m unittest ${cases} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${script} PROPERTIES TIMEOUT 1800 SKIP_REGULAR_EXPRESSION "SKIPPED:"
                       ENVIRONMENT "PITLOG_BUILD=${PROJECT_BINARY_DIR};PITLOG_SANITIZE=${PITLOG_SANITIZE};PITLOG_PARQUET=$<BOOL:${PITLOG_PARQUET}>")
endforeach()

find_program(PITLOG_NODE node REQUIRED)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} browser/*.test.mjs)
foreach(page IN LISTS pages)
  add_test(NAME ${page} COMMAND ${PITLOG_NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/${page})
  set_tests_properties(${page} PROPERTIES ENVIRONMENT "PITLOG_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

# It is loaded before a sanitizer's runtime, so it cannot use one.
add_library(pitlog-faults SHARED faults/shim.cpp)
target_compile_options(pitlog-faults PRIVATE -fno-sanitize=all)
target_link_options(pitlog-faults PRIVATE -fno-sanitize=all)

# `tests/run --quick` runs the tests labelled quick: all but those that match this.
set(slow_tests "^(browser|faults|package|serve|solve|toy)/|test_(answer_keys|bots|detection|docs|filters|histories|manuals|mankalah|matches|parquet|progress|record|streams|values)")
# `tests/run --threads` runs a choice of those that put several threads to work, for TSan.
set(threaded_tests "${partly_threaded_tests}|^plumbing/.*cpp|(formats|search)_test|test_(answers|changes|positions|progress|sharing|stats|streams)")
# Under a sanitizer these take longest, and `.ci/run` has no time for them.
set(unsanitized_tests "solver_test|^(browser|keys)/|test_(answer_keys|detection|docs|filters|histories|matches|rule_facts|same_questions|storing)")
get_property(all_tests DIRECTORY PROPERTY TESTS)
foreach(name IN LISTS all_tests)
  if(name MATCHES "${slow_tests}")
    set_tests_properties(${name} PROPERTIES LABELS slow)
  else()
    set_tests_properties(${name} PROPERTIES LABELS quick)
  endif()
  if(PITLOG_SANITIZE AND name MATCHES "${unsanitized_tests}")
    set_tests_properties(${name} PROPERTIES DISABLED ON)
  endif()
  # Before Python 3.12, unittest passes when -k matches no case.
  if(name MATCHES "${partly_threaded_tests}")
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Ran 0 tests")
  endif()
  if(name MATCHES "${threaded_tests}")
    set_property(TEST ${name} APPEND PROPERTY LABELS threads)
  endif()
endforeach()
