#include "pitlog/stats/game_groups.h"

#include <fmt/format.h>

#include <algorithm>

#include "pitlog/records/match_tags.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {

std::string GameGroups::heading() const {
  if (are_months()) return say("month");
  return are_openings() ? say("opening") : key_;
}

std::string GameGroups::label_of(const Record& game) {
  std::string label = find_label(game);
  has_seen_game_ = true;
  has_seen_label_ = has_seen_label_ || !label.empty();
  return label;
}

std::string GameGroups::find_label(const Record& game) const {
  if (are_months()) {
    return game.date.year == 0 || game.date.month == 0 ? ""
                                                       : fmt::format("{:04}-{:02}", game.date.year, game.date.month);
  }
  if (are_openings())
    return game.position_after(std::min(match_tags::imposed_plies(game.tags), game.plies.size())).text();
  const std::string wanted = fold_case(key_);
  if (wanted == "event") return game.event;
  const auto tag = std::ranges::find(game.tags, wanted, [](const Tag& each) { return fold_case(each.name); });
  return tag == game.tags.end() ? "" : tag->value;
}

void GameGroups::refuse_if_none_had_it() const {
  if (!has_seen_game_ || has_seen_label_ || !are_versions()) return;
  throw Error(say("none of these games has {0}; --by takes month, event, opening or a tag's name", quote(key_)));
}

}  // namespace pitlog
