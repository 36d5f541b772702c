add_executable(pitlog-plain plain.cpp)
add_executable(pitlog-plain-toguz plain_toguz.cpp)
set_target_properties(pitlog-plain pitlog-plain-toguz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
