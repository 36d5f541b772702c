#include "pitlog/records/stated_ratings.h"

#include "pitlog/records/formats/notes_json.h"
#include "pitlog/support/ascii.h"

namespace pitlog {

// It is asked of every game that is stored, so the text is searched and not parsed. A quote inside a string has a
// backslash before it, so only a name can match.
StatedRatings StatedRatings::in(std::string_view json) {
  constexpr std::string_view kEndOfName = R"(Elo":")";
  constexpr int kHighest = 9999;
  StatedRatings ratings;
  for (std::size_t at = json.find(kEndOfName); at != npos; at = json.find(kEndOfName, at + 1)) {
    const std::string_view before = json.substr(0, at);
    const std::string_view side = before.substr(before.rfind('"') + 1);
    const std::string_view value = json.substr(at + kEndOfName.size());
    const int rating = parse_count(value.substr(0, value.find_first_of("\"."))).value_or(0);
    if (rating > kHighest) continue;
    if (side == "White" || side == "South" || side == "P1") ratings.south = rating;
    if (side == "Black" || side == "North" || side == "P2") ratings.north = rating;
  }
  return ratings;
}

StatedRatings StatedRatings::of(const Record& game) { return in(tags_to_json(game.tags)); }

}  // namespace pitlog
