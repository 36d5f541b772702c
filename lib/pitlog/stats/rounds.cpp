#include "pitlog/stats/rounds.h"

#include "pitlog/records/match_tags.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/store/records.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/error.h"

namespace pitlog {

std::optional<double> RoundGame::points_of(Side side) const {
  if (result == Result::unfinished && !is_no_show) return std::nullopt;
  if (result == Result::draw) return 0.5;
  return result == win_for(side) ? 1 : 0;
}

std::vector<RoundGame> load_rounds(const Connection& sql, const Filter& filter) {
  constexpr std::size_t kMostGames = 100'000;
  std::vector<RoundGame> games;
  for_each_record(sql, filter, [&](const Record& game, std::int64_t id) {
    if (games.size() == kMostGames)
      throw Error(say("a tournament may have at most {0} games", with_commas(kMostGames)));
    if (match_tags::has_earlier_version(game)) return true;
    const int round = parse_count(game.round.substr(0, game.round.find_first_not_of("0123456789"))).value_or(0);
    const bool is_unplayed = game.plies.empty() && is_no_show(game.termination);
    const std::string system(match_tags::value_of(game.tags, kSystemTag));
    games.push_back({id, round, {game.south, game.north}, game.result, is_unplayed, game.rules, system});
    return true;
  });
  return games;
}

}  // namespace pitlog
