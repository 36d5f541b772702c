add_executable(pitlog-fuzzer fuzzer.cpp target.cpp ../support/reading.cpp)
target_include_directories(pitlog-fuzzer PRIVATE ..)
target_link_libraries(pitlog-fuzzer PRIVATE pitlog::records)
target_link_options(pitlog-fuzzer PRIVATE -fsanitize=fuzzer)
