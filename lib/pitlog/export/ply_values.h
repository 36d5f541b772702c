// The two ways in which a log gives each ply a value of its own, such as the time that it took.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/solve/grades.h"

namespace pitlog {

/// A game on its way out of a database.
struct ExportedGame {
  std::int64_t id;
  const Record& record;
  const Grades& grades;  ///< the comments of `record` may have these too
};

/// `[%key value]` in a comment.
struct CommentCommand {
  int ply;
  std::string_view key;
  std::string_view value;
};

/// In order. Those that only repeat the game's grades are left out.
std::vector<CommentCommand> commands_of(const ExportedGame& game);

/// The items of a tag that is a list of `plies` of them. One that is missing is empty.
std::optional<std::vector<std::string_view>> items_by_ply(std::string_view tag_value, std::size_t plies);

/// Whether a double can stand for `text`. It cannot for a code with leading zeros, or a hash of many digits.
bool is_decimal(std::string_view text);

}  // namespace pitlog
