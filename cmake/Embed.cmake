# Makes the bytes of a file available to a target as `std::string_view pitlog::embedded::NAME()`, aligned to 64. The file
# may be one that the build makes. The assembler reads it, and its digest is in the source, so that a change to it is a
# change to what is compiled.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(pitlog_embed target name path)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
    add_custom_command(OUTPUT ${source} DEPENDS ${path} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} COMMENT "Embedding ${name}" VERBATIM
                       COMMAND ${CMAKE_COMMAND} -Dname=${name} -Dpath=${path} -Dsource=${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    target_sources(${target} PRIVATE ${source})
  endfunction()
  return()
endif()

file(SHA1 ${path} digest)
file(SIZE ${path} size)
string(CONFIGURE [=[
#include <string_view>
asm(R"(.pushsection .rodata
.balign 64
pitlog_@name@_@digest@: .incbin "@path@"
.popsection)");
extern "C" [[gnu::visibility("hidden")]] const char pitlog_@name@_@digest@[];
namespace pitlog::embedded {
std::string_view @name@() { return {pitlog_@name@_@digest@, @size@}; }
}
]=] text @ONLY)
file(WRITE ${source} "${text}")
