#include "pitlog/stats/stored_match.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <unordered_map>

#include <fmt/ranges.h>
#include <set>
#include "pitlog/records/match_tags.h"
#include "pitlog/store/names.h"
#include "pitlog/store/records.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// Gives the two games of a pair one number.
class PairFinder {
 public:
  std::uint64_t pair_of(const Record& game, const Seats& seats) {
    const Digest seed = Digest::of(match_tags::value_of(game.tags, match_tags::kSeed));
    const Digest opening = digest_of_line(game, match_tags::imposed_plies(game.tags)).then(seed);
    Waiting& waiting = by_opening_[opening];
    if (waiting.pairs.empty() || waiting.seats == seats) {
      waiting.seats = seats;
      waiting.pairs.push_back(++last_pair_);
      return last_pair_;
    }
    const std::uint64_t pair = waiting.pairs.front();
    waiting.pairs.pop_front();
    if (waiting.pairs.empty()) by_opening_.erase(opening);
    return pair;
  }

 private:
  // The games of one opening that lack their other game. They all have the same seats, or they would have been paired.
  struct Waiting {
    Seats seats{};
    std::list<std::uint64_t> pairs;
  };

  std::unordered_map<Digest, Waiting, DigestHash> by_opening_;
  std::uint64_t last_pair_ = 0;
};

Seats seats_in(const Record& game, std::int64_t id, const std::vector<std::string>& names) {
  if (game.south.empty() || game.north.empty() || game.south == game.north) {
    throw Error(say("the test needs two players with names that differ, which game {0} does not have", id));
  }
  if (game.south == names[0] && game.north == names[1]) return {0, 1};
  if (game.south == names[1] && game.north == names[0]) return {1, 0};
  throw Error(say("the test is for two players, but game {0} is {1} against {2}; choose with --player and --opponent",
                  id, quote(game.south), quote(game.north)));
}

// As the flags that would select them.
std::string conditions_of(const Record& game) {
  std::string conditions = "--rules " + game.rules.name();
  for (const std::string_view tag : {match_tags::kTimeControl, match_tags::kMoveTime}) {
    const std::string_view value = match_tags::value_of(game.tags, tag);
    if (!value.empty()) conditions += " --tag " + shell_word(fmt::format("{}={}", tag, value));
  }
  // The clocks go with the players, who change sides.
  std::set<std::string_view> own_clocks;
  for (const std::string_view tag : match_tags::kTimeControlOfSide)
    own_clocks.insert(match_tags::value_of(game.tags, tag));
  if (own_clocks.size() > 1) conditions += fmt::format(" ({})", fmt::join(own_clocks, " : "));
  return conditions;
}

}  // namespace

MatchScore score_stored_match(const Connection& sql, const Filter& filter, const Sprt& test, bool pools) {
  std::string conditions;
  std::vector<std::string> names;
  std::optional<MatchScore> score;
  PairFinder pairs;
  for_each_record(sql, filter, [&](const Record& game, std::int64_t id) {
    if (!score) {
      const bool is_north_first = filter.player && player_name(sql, *filter.player) == game.north;
      names = is_north_first ? std::vector{game.north, game.south} : std::vector{game.south, game.north};
      score.emplace(names, test);
      conditions = conditions_of(game);
    }
    if (!pools && conditions_of(game) != conditions) {
      throw Error(
          say("the games differ in their rules or clocks: the first has `{0}`, and game {1} has `{2}`. Select one "
              "kind, or pass --pool",
              conditions, id, conditions_of(game)));
    }
    const Seats seats = seats_in(game, id, names);
    const bool is_finished = game.result != Result::unfinished;
    score->add(seats, MatchGame(game), is_finished ? std::optional(pairs.pair_of(game, seats)) : std::nullopt);
    return true;
  });
  if (!score) throw Error(say("there is no game to test"));
  return std::move(*score);
}

}  // namespace pitlog
