#include "pitlog/games/sharam/game.h"
#include "pitlog/support/ascii.h"

#include <algorithm>

namespace pitlog {

// Half a turn of the board reverses its two rows as one text.
std::string Sharam::turned_text(std::string_view text) {
  constexpr std::string_view kPairs = "snSN";
  std::string turned(trim(text));
  std::reverse(turned.begin(), std::ranges::find(turned, ' '));
  for (char& letter : turned) {
    if (const std::size_t at = kPairs.find(letter); at != std::string_view::npos) letter = kPairs[at ^ 1];
  }
  return turned;
}

// Of the rule that ends a blocked race.
std::string Sharam::advice(const Board& board) {
  for (const Side side : {Side::south, Side::north}) {
    if (!board.has_met(side, Goal::filled)) continue;
    return say("Only a ball left at home stops {0} from winning. Under the rules {1} that would be a win.",
               side_name(side), board.rules().with("goal", "filled").name());
  }
  return "";
}

}  // namespace pitlog
