# The checker is not linked with pitlog, and cannot include its headers.
add_library(pitlog_checker STATIC endgames.cpp walk.cpp)
pitlog_unity(pitlog_checker)
find_package(Threads REQUIRED)
target_link_libraries(pitlog_checker PRIVATE Threads::Threads)
target_include_directories(pitlog_checker PUBLIC ${PROJECT_SOURCE_DIR})

add_library(pitlog_witness STATIC solver_witness.cpp)
target_link_libraries(pitlog_witness PUBLIC pitlog_checker PRIVATE pitlog::solve)

add_executable(pitlog-proof main.cpp)
set_target_properties(pitlog-proof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pitlog-proof PRIVATE pitlog_witness)
