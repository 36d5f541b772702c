# What `cmake --install` and CPack put where. The components are `library`, `tools`, and for the tarball `bundle`.
include(CMakePackageConfigHelpers)

# The two headers of docs/library.md, and those that they include. Each is installed under its path from lib/.
file(GLOB boards RELATIVE ${PROJECT_SOURCE_DIR}/lib/pitlog ${PROJECT_SOURCE_DIR}/lib/pitlog/games/*/board.h)
set(headers_of_rules rules/position.h games/rule_set.h games/types.h games/sowing_board.h ${boards})
set(headers_of_records records/io.h records/diagnostic.h records/record.h records/lasting_id.h)
install(FILES ${PROJECT_BINARY_DIR}/lib/generated/pitlog/games/list.h ${PROJECT_BINARY_DIR}/lib/generated/pitlog/games/boards.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pitlog/games COMPONENT library)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pitlog)
foreach(name rules records)
  if(TARGET pitlog_${name})
    install(TARGETS pitlog_${name} EXPORT pitlog-${name} COMPONENT library)
    install(EXPORT pitlog-${name} NAMESPACE pitlog:: DESTINATION ${config_folder} COMPONENT library)
    foreach(header IN LISTS headers_of_${name})
      cmake_path(GET header PARENT_PATH folder)
      install(FILES ../lib/pitlog/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pitlog/${folder} COMPONENT library)
    endforeach()
  endif()
endforeach()
write_basic_package_version_file(pitlog-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES pitlog-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/pitlog-config-version.cmake
              ${PROJECT_SOURCE_DIR}/cmake/RecordsDependencies.cmake
        DESTINATION ${config_folder} COMPONENT library)

if(NOT TARGET pitlog)
  return()
endif()

list(TRANSFORM PITLOG_TOOL_NAMES PREPEND pitlog- OUTPUT_VARIABLE tools)
list(APPEND tools pitlog-help)
set(share ${PROJECT_BINARY_DIR}/share)
add_custom_command(
  OUTPUT ${share}/man/man1/pitlog.1
  COMMAND ${CMAKE_COMMAND} "-DTOOLS=${PITLOG_TOOL_NAMES}" -DPROJECT_VERSION=${PROJECT_VERSION}
          -DBIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} -DOUT=${share} -P ${CMAKE_CURRENT_SOURCE_DIR}/Describe.cmake
  DEPENDS ${tools} Describe.cmake pitlog.1 completions.bash completions.zsh completions.fish
  COMMENT "Making the manual pages and the completions"
  VERBATIM)
add_custom_target(pitlog-manuals ALL DEPENDS ${share}/man/man1/pitlog.1)
add_dependencies(commands pitlog-manuals)

# The tarball has its libraries there. Elsewhere that folder does not exist.
set_target_properties(pitlog ${tools} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/pitlog")
# The HTTP library needs others that the tool does not. Only the older kind of path is searched for those too.
target_link_options(pitlog-serve PRIVATE LINKER:--disable-new-dtags)
install(TARGETS pitlog ${tools} COMPONENT tools)
install(DIRECTORY ${share}/man/ TYPE MAN COMPONENT tools)
install(DIRECTORY ${share}/bash-completion ${share}/fish TYPE DATA COMPONENT tools)
# zsh looks in the first folder under Debian's /usr, and in the second under /usr/local and on other systems.
foreach(folder vendor-completions site-functions)
  install(DIRECTORY ${share}/zsh/vendor-completions/ DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} COMPONENT tools)
endforeach()
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE TYPE DOC COMPONENT tools)
install(DIRECTORY ../docs ../samples ../schemas TYPE DOC USE_SOURCE_PERMISSIONS COMPONENT tools)
list(TRANSFORM tools REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE programs)
install(CODE "set(programs [[${programs}]])" COMPONENT bundle EXCLUDE_FROM_ALL)
install(SCRIPT Bundle.cmake COMPONENT bundle EXCLUDE_FROM_ALL)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/Generators.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The pitlog project")
set(CPACK_PACKAGE_DESCRIPTION "Command-line tools that record, import, check, replay and analyse game logs
kept in SQLite, and C++ libraries for the rules and the records.")
# tools/with-pitlog looks for the tarball under this name.
set(CPACK_PACKAGE_FILE_NAME pitlog-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "sqlite3, pkg-config, libbz2-dev, libfmt-dev, liblzma-dev, libsimdjson-dev, libuchardet-dev, libutf8proc-dev, libxxhash-dev, libzstd-dev, zlib1g-dev")
set(CPACK_PITLOG_BUILD ${PROJECT_BINARY_DIR})
include(CPack)
