# Headers that are made from a list, so that no other place has to repeat it. They are under `generated` in the build.
set(PITLOG_GENERATED ${CMAKE_CURRENT_BINARY_DIR}/generated)

# Each of `names` is put in place of NAME in `pattern`, and with a capital in place of TITLE.
function(pitlog_each variable pattern separator)
  set(items "")
  foreach(name IN LISTS ARGN)
    string(SUBSTRING ${name} 0 1 initial)
    string(SUBSTRING ${name} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    string(REPLACE NAME ${name} item "${pattern}")
    string(REPLACE TITLE ${initial}${rest} item "${item}")
    list(APPEND items "${item}")
  endforeach()
  list(JOIN items "${separator}" joined)
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

function(pitlog_header path includes declarations)
  file(CONFIGURE OUTPUT ${PITLOG_GENERATED}/pitlog/${path} @ONLY CONTENT
       "// Made by cmake/Lists.cmake.\n#pragma once\n\n@includes@\n\nnamespace pitlog {\n\n@declarations@\n\n}  // namespace pitlog\n")
endfunction()

# The folder games/NAME has the class TITLEPosition in board.h, and the struct TITLE in game.h.
function(pitlog_list_games)
  pitlog_each(names NAME ", " ${ARGN})
  pitlog_header(games/list.h "#include <cstdint>" "enum class Game : std::uint8_t { ${names} };")
  pitlog_each(includes [[#include "pitlog/games/NAME/board.h"]] "\n" ${ARGN})
  pitlog_each(boards TITLEPosition ", " ${ARGN})
  pitlog_header(games/boards.h "#include <variant>\n${includes}" "using AnyBoard = std::variant<${boards}>;")
  pitlog_each(includes [[#include "pitlog/games/NAME/game.h"]] "\n" ${ARGN})
  pitlog_each(titles TITLE ", " ${ARGN})
  pitlog_header(games/all.h "${includes}" "using Games = TypeList<${titles}>;")
endfunction()

# The file NAME.cpp in `folder` defines make_NAME_question.
function(pitlog_list_questions folder)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
  list(TRANSFORM names REPLACE "\\.cpp$" "")
  pitlog_each(declared "std::unique_ptr<Question> make_NAME_question()" ";\n" ${names})
  pitlog_each(makers make_NAME_question ", " ${names})
  pitlog_header(queries/list.h "#include <array>\n#include \"pitlog/queries/question.h\""
                "${declared};\nconstexpr std::array kQuestionMakers{${makers}};")
endfunction()
