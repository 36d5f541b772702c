// A game on its way out of a database.
#pragma once

#include "pitlog/records/ply_values.h"
#include "pitlog/solve/grades.h"

namespace pitlog {

struct ExportedGame {
  std::int64_t id;
  const Record& record;
  const Grades& grades;                              ///< the comments of `record` may have these too
  std::optional<std::vector<bool>> kept_plies = {};  ///< if only some are wanted
};

/// In order. Those that only repeat the game's grades are left out.
inline std::vector<CommentCommand> commands_of(const ExportedGame& game) {
  std::vector<CommentCommand> commands = commands_of(game.record);
  if (game.grades.plies.empty()) return commands;
  std::erase_if(commands, [](const CommentCommand& command) { return is_command_of_grades(command.key); });
  return commands;
}

}  // namespace pitlog
