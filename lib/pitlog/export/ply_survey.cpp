#include "pitlog/export/ply_survey.h"

#include <fmt/format.h>

#include <algorithm>

#include "pitlog/records/raw_record.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/support/error.h"

namespace pitlog {

PlySurvey::Name& PlySurvey::Names::find_or_add(std::string_view name) {
  if (const auto known = places_.find(name); known != places_.end()) return names_[known->second];
  if (names_.size() == limits::kTags) {
    throw Error(fmt::format(
        "the games have more than {} kinds of tag or of [%command], too many for a table; use jsonl", limits::kTags));
  }
  places_.emplace(name, names_.size());
  return names_.emplace_back(Name{std::string(name)});
}

void PlySurvey::Names::merge(const Names& later) {
  for (const Name& theirs : later) {
    Name& ours = find_or_add(theirs.name);
    ours.games += theirs.games;
    ours.lists += theirs.lists;
    ours.has_only_decimals &= theirs.has_only_decimals;
  }
}

void PlySurvey::add(const ExportedGame& game) {
  const Record& record = game.record;
  widest_row =
      std::max(widest_row, with_game(record.rules.game(), [&]<class G>(G) { return G::columns(record.rules); }));
  for (std::size_t i = 0; i < has_field.size(); ++i)
    has_field[i] = has_field[i] || !kOptionalFields[i].of(record).empty();
  has_comments |= std::ranges::any_of(record.notes, [](const Note& note) { return !note.comment.empty(); });
  for (const Tag& tag : record.tags) {
    Name& name = tags.find_or_add(tag.name);
    const auto items = items_by_ply(tag.value, record.plies.size());
    const auto fits = [](std::string_view item) { return item.empty() || is_decimal(item); };
    ++name.games;
    name.lists += items ? 1 : 0;
    // A game with no moves has an empty list, which is no reason to make text of the others' numbers.
    if (!record.plies.empty() || tag.value != "[]")
      name.has_only_decimals &= items && std::ranges::all_of(*items, fits);
  }
  for (const CommentCommand& command : commands_of(game)) {
    keys.find_or_add(command.key).has_only_decimals &= is_decimal(command.value);
  }
}

void PlySurvey::merge(const PlySurvey& later) {
  widest_row = std::max(widest_row, later.widest_row);
  for (std::size_t i = 0; i < has_field.size(); ++i) has_field[i] |= later.has_field[i];
  has_comments |= later.has_comments;
  tags.merge(later.tags);
  keys.merge(later.keys);
}

}  // namespace pitlog
