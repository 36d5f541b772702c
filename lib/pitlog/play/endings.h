// The ways in which a game that is being played comes to its end.
#pragma once

#include <string>

#include "pitlog/play/player.h"
#include "pitlog/records/match_tags.h"
#include "pitlog/rules/boards.h"
#include "pitlog/rules/terminations.h"

namespace pitlog {

/// Sets the result and the score from `position`, which is the game's last: unfinished, unless it is over.
template <Playable P>
void settle(Record& game, const P& position) {
  game.played_out = position.over();
  game.result = position.result();
  game.score = position.over() ? score_of(position) : std::nullopt;
}

inline void stop_early(Record& game, Result result, Termination termination) {
  game.result = result;
  game.termination = to_string(termination);
}

inline void stop_at_repetition(Record& game, const Outcome& outcome) {
  stop_early(game, outcome.result, Termination::repetition);
  game.score = outcome.score;
}

inline void forfeit(Record& game, Side loser, const Forfeit& why) {
  stop_early(game, win_for(opponent(loser)), why.termination);
  game.tags.push_back({std::string(match_tags::kReason), std::string(title_of(loser)) + ' ' + why.reason});
  if (!why.error_output.empty()) game.tags.push_back({std::string(match_tags::kErrorOutput), why.error_output});
}

}  // namespace pitlog
