add_executable(pitlog-fuzzer fuzzer.cpp layout_targets.cpp target.cpp ../support/reading.cpp)
target_include_directories(pitlog-fuzzer PRIVATE ..)
target_link_libraries(pitlog-fuzzer PRIVATE pitlog::core PkgConfig::pitlog_layouts)
target_link_options(pitlog-fuzzer PRIVATE -fsanitize=fuzzer)
