add_executable(pitlog-plain plain.cpp)
set_target_properties(pitlog-plain PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
