#include "pitlog/records/ply_values.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "pitlog/records/formats/lists.h"
#include "pitlog/records/spelling.h"
#include "pitlog/support/ascii.h"

namespace pitlog {

std::vector<CommentCommand> commands_of(const Record& game) {
  constexpr std::string_view kOpening = "[%";
  std::vector<CommentCommand> commands;
  for (const Note& note : game.notes) {
    std::string_view rest = note.comment;
    for (std::size_t end = rest.find(']'); end != std::string_view::npos; end = rest.find(']')) {
      const std::string_view before = rest.substr(0, end);
      rest.remove_prefix(end + 1);
      const std::size_t opening = before.rfind(kOpening);
      if (opening == std::string_view::npos) continue;
      const std::string_view inside = before.substr(opening + kOpening.size());
      const std::string_view key(inside.begin(), std::ranges::find_if(inside, is_space));
      const std::string_view value = trim(inside.substr(key.size()));
      if (key.empty() || value.empty()) continue;
      commands.push_back({note.ply, key, value});
    }
  }
  return commands;
}

std::optional<std::vector<std::string_view>> items_by_ply(std::string_view tag_value, std::size_t plies) {
  if (!tag_value.starts_with('[')) return std::nullopt;
  const auto items = list_items({tag_value});
  if (!items || items->size() != plies || plies == 0) return std::nullopt;
  std::vector<std::string_view> values;
  for (const Span& item : *items) values.push_back(is_missing_value(item.text) ? "" : bare_value(item.text));
  return values;
}

std::vector<std::optional<double>> numbers_by_ply(const Record& game, std::initializer_list<std::string_view> names) {
  std::vector<std::optional<double>> numbers(game.plies.size() + 1);
  const auto take = [&](std::size_t ply, std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    if (ply == 0 || numbers[ply] || !is_decimal(text)) return;
    std::from_chars(text.begin(), text.end(), numbers[ply].emplace());
  };
  const std::vector<CommentCommand> commands = commands_of(game);
  for (const std::string_view name : names) {
    for (const CommentCommand& command : commands) {
      if (equals_lower(command.key, name)) take(command.ply, command.value);
    }
    for (const Tag& tag : game.tags) {
      const auto items = equals_lower(tag.name, name) ? items_by_ply(tag.value, game.plies.size()) : std::nullopt;
      for (std::size_t i = 0; items && i < items->size(); ++i) take(i + 1, (*items)[i]);
    }
  }
  return numbers;
}

bool is_decimal(std::string_view text) {
  double number = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
  if (failure != std::errc() || end != text.end() || !std::isfinite(number)) return false;
  const std::string_view digits = text.substr(text[0] == '-' ? 1 : 0);
  if (!std::ranges::all_of(digits, is_digit)) return true;
  return digits.size() <= std::numeric_limits<double>::digits10 && (digits[0] != '0' || digits.size() == 1);
}

}  // namespace pitlog
