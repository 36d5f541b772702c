# An install script. It copies the shared libraries that `programs` load, but for the C library's, with their licences.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|pthread|rt)\\.so")
foreach(library IN LISTS libraries)
  file(INSTALL ${library} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/pitlog FOLLOW_SYMLINK_CHAIN)
  file(REAL_PATH ${library} real)
  string(REGEX MATCH "[^/]+/[^/]+$" name ${real})  # with its folder, which tells one architecture from another
  execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(package AND EXISTS /usr/share/doc/${package}/copyright)
    file(INSTALL /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_PREFIX}/share/doc/${package})
  else()
    message(WARNING "No licence was found for ${library}. Add it before you give the tarball to anyone.")
  endif()
endforeach()
