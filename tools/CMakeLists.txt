find_package(CLI11 REQUIRED)

file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(pitlog_tools STATIC ${common_sources})
pitlog_unity(pitlog_tools)
pitlog_optimise(pitlog_tools 1)
target_include_directories(pitlog_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pitlog_tools PUBLIC pitlog::core PRIVATE CLI11::CLI11)

find_program(PITLOG_MSGFMT msgfmt REQUIRED)
add_custom_command(OUTPUT ru.mo DEPENDS ${PROJECT_SOURCE_DIR}/po/ru.po VERBATIM
                   COMMAND ${PITLOG_MSGFMT} --check --no-hash --output-file=ru.mo ${PROJECT_SOURCE_DIR}/po/ru.po)
pitlog_embed(pitlog_tools russian_catalogue ${CMAKE_CURRENT_BINARY_DIR}/ru.mo)

add_executable(pitlog pitlog.cpp)
target_compile_definitions(pitlog PRIVATE PITLOG_VERSION="${PROJECT_VERSION}")
target_link_options(pitlog PRIVATE LINKER:--as-needed)

add_custom_target(commands DEPENDS pitlog)
foreach(name IN LISTS PITLOG_TOOL_NAMES ITEMS help)
  add_executable(pitlog-${name} ${name}.cpp)
  target_link_libraries(pitlog-${name} PRIVATE pitlog_tools)
  target_link_options(pitlog-${name} PRIVATE LINKER:--as-needed)
  pitlog_optimise(pitlog-${name} 1)
  add_dependencies(commands pitlog-${name})
endforeach()
target_link_libraries(pitlog-export PRIVATE pitlog::parquet)
target_link_libraries(pitlog-serve PRIVATE pitlog::serve)
