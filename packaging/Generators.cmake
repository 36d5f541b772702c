# CPack reads this once for each kind of package. The tarball has the tools and the libraries that they load.
if(CPACK_GENERATOR STREQUAL "TGZ")
  set(CPACK_INSTALL_CMAKE_PROJECTS ${CPACK_PITLOG_BUILD} pitlog tools / ${CPACK_PITLOG_BUILD} pitlog bundle /)
endif()
