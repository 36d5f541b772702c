#include "pitlog/analysis/opponent.h"

#include <algorithm>

#include "pitlog/store/names.h"
#include "pitlog/store/position_search.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

template <class Item, class Key>
void keep_greatest(std::vector<Item>& items, std::size_t most, Key key) {
  std::ranges::stable_sort(items, std::greater<>(), key);
  if (items.size() > most) items.erase(items.begin() + static_cast<std::ptrdiff_t>(most), items.end());
}

void find_reply(WeakSpot& spot, PositionSearch& search, Judge& judge) {
  Position position = after_move(spot.position, spot.row.move);
  spot.answer = judge.best_play(position);
  for (const Move move : spot.answer.moves) {
    if (position.mover() != spot.position.mover()) {
      spot.reply = {position, move, search.find({position})[0].by_move[move].games()};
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
  std::vector<WeakSpot>& spots = repertoire.weak_spots;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const Position& position = tree[i].position;
    for (const OpeningRow& row : tree[i].rows) {
      if (!row.next || tree[*row.next].rows.empty()) repertoire.lines.push_back(ways[i].followed_by(row));
      if (position.mover() != repertoire.side || position.legal_moves().size() == 1) continue;
      spots.push_back({ways[i].moves, position, row, tree[i].total.games()});
    }
  }
  keep_greatest(repertoire.lines, options.top, [](const OpeningLine& line) { return line.tally.games(); });
  keep_greatest(spots, options.top, [](const WeakSpot& spot) { return spot.row.tally.games(); });

  repertoire.graded_moves = spots.size();
  for (WeakSpot& spot : spots) {
    throw_if_interrupted();
    spot.grade = judge.grade(spot.position, spot.row.move);
    if (spot.grade.loss > 0) find_reply(spot, search, judge);
  }
  std::erase_if(spots, [](const WeakSpot& spot) { return spot.grade.loss == 0; });
  keep_greatest(spots, options.top, [](const WeakSpot& spot) { return spot.row.tally.games() * spot.grade.loss; });
}

}  // namespace

std::vector<Repertoire> prepare_for(const Connection& sql, const Filter& filter, const OpponentOptions& options,
                                    Judge& judge) {
  if (!filter.subject()) throw Error(say("name the opponent with --player, --south or --north"));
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
