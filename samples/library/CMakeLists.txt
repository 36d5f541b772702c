# Two programs on pitlog's libraries. They use an installed pitlog, or with -DPITLOG_URL=... one from git.
cmake_minimum_required(VERSION 3.25)
project(pitlog_examples LANGUAGES CXX)

if(PITLOG_URL)
  include(FetchContent)
  FetchContent_Declare(pitlog GIT_REPOSITORY ${PITLOG_URL} GIT_TAG main)
  FetchContent_MakeAvailable(pitlog)
elseif(NOT TARGET pitlog::rules)
  find_package(pitlog 1.0 REQUIRED)
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(first-moves first_moves.cpp)
target_link_libraries(first-moves PRIVATE pitlog::rules)

if(TARGET pitlog::records)
  add_executable(longest-game longest_game.cpp)
  target_link_libraries(longest-game PRIVATE pitlog::records)
endif()
