add_executable(pitlog-train kalah_play.cpp learner.cpp sowing_play.cpp train.cpp)
set_target_properties(pitlog-train PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pitlog-train PRIVATE pitlog::solve)
# So that sums and square roots go into vectors.
target_compile_options(pitlog-train PRIVATE -ffast-math)
pitlog_unity(pitlog-train)
