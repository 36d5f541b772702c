// The two ways in which a log gives each ply a value of its own, such as the time that it took.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/record.h"

namespace pitlog {

/// `[%key value]` in a comment.
struct CommentCommand {
  int ply;
  std::string_view key;
  std::string_view value;
};

/// In order.
std::vector<CommentCommand> commands_of(const Record& game);

/// The items of a tag that is a list of `plies` of them. One that is missing is empty.
std::optional<std::vector<std::string_view>> items_by_ply(std::string_view tag_value, std::size_t plies);

/// For each ply from 1, the number that the first of `names` gives it, as a command or as a list. They are in lower
/// case.
std::vector<std::optional<double>> numbers_by_ply(const Record& game, std::initializer_list<std::string_view> names);

/// Whether a double can stand for `text`. It cannot for a code with leading zeros, or a hash of many digits.
bool is_decimal(std::string_view text);

}  // namespace pitlog
