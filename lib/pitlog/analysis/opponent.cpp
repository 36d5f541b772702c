#include "pitlog/analysis/opponent.h"

#include <algorithm>

#include "pitlog/store/names.h"
#include "pitlog/store/position_search.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

void find_reply(UsualMove& theirs, PositionSearch& search, Judge& judge) {
  Position position = after_move(theirs.position, theirs.row.move);
  theirs.answer = judge.best_play(position);
  for (const Move move : theirs.answer.moves) {
    if (position.mover() != theirs.position.mover()) {
      theirs.reply = {position, move, search.find({position})[0].by_move[move].games()};
      return;
    }
    position.play(move);
  }
}

void fill_repertoire(Repertoire& repertoire, PositionSearch& search, const OpponentOptions& options, Judge& judge) {
  constexpr std::uint64_t kOneIn = 20;
  const std::uint64_t usual = std::max<std::uint64_t>(2, (repertoire.games + kOneIn - 1) / kOneIn);
  const std::vector<OpeningNode> tree =
      explore(search, Position(repertoire.rules), {.depth = options.depth, .min_games = usual, .with_imposed = false});
  const std::vector<OpeningLine> ways = ways_to_nodes(tree);
  std::vector<UsualMove>& moves = repertoire.moves;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const Position& position = tree[i].position;
    if (position.mover() != repertoire.side || position.legal_moves().size() == 1) continue;
    for (const OpeningRow& row : tree[i].rows) moves.push_back({ways[i].moves, position, row, tree[i].total.games()});
  }
  std::ranges::stable_sort(moves, std::greater<>(), [](const UsualMove& move) { return move.row.tally.games(); });
  if (moves.size() > options.top) moves.erase(moves.begin() + static_cast<std::ptrdiff_t>(options.top), moves.end());

  for (UsualMove& move : moves) {
    throw_if_interrupted();
    move.grade = judge.grade(move.position, move.row.move);
    find_reply(move, search, judge);
  }
}

}  // namespace

const UsualMove* Repertoire::weakest() const {
  const auto cost = [](const UsualMove& move) { return move.row.tally.games() * move.grade.loss; };
  const auto found = std::ranges::max_element(moves, {}, cost);
  return found == moves.end() || found->grade.loss == 0 ? nullptr : &*found;
}

std::vector<Repertoire> prepare_for(const Connection& sql, const Filter& filter, const OpponentOptions& options,
                                    Judge& judge) {
  if (!filter.subject()) throw Error(say("name the opponent with just one of --player, --south and --north"));
  const std::string player = player_name(sql, *filter.subject());
  std::vector<Repertoire> repertoires;
  for (const Side side : {Side::south, Side::north}) {
    Filter seated = filter;
    std::optional<std::string>& seat = side == Side::south ? seated.south : seated.north;
    if (seat && player_name(sql, *seat) != player) continue;
    seat = player;
    PositionSearch search(sql, seated);
    for (const RuleSet& rules : search.rule_sets()) {
      const std::uint64_t games = search.find({Position(rules)})[0].games();
      if (games == 0) continue;
      repertoires.push_back({player, rules, side, games});
      fill_repertoire(repertoires.back(), search, options, judge);
    }
  }
  return repertoires;
}

}  // namespace pitlog
