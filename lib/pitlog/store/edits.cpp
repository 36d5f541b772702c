#include "pitlog/store/edits.h"

#include "pitlog/records/check/judgement.h"
#include "pitlog/store/index/coverage.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

template <Playable P>
void check_from(P position, const GameScan& game) {
  const MoveLetters moves = game.moves();
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    const Move move = moves.move(ply);
    if (moves.side(ply) != position.mover() || !position.is_legal(move)) [[unlikely]] {
      game.fail(say("ply {0} is not legal", ply + 1));
    }
    position.play(move);
  }
  // Why a game stopped early was judged when it was stored, and no count depends on it.
  const Claims claims{game.result(), game.score(), /*has_reason=*/true};
  const Judgement judgement = judge_claims(claims, Finish::at(position));
  if (position.over() != game.played_out() || judgement.result != claims.result) {
    game.fail(say("its result is not what the moves give"));
  }
  if (judgement.score != claims.score) game.fail(say("its score is not what the moves give"));
}

}  // namespace

void check_outcome(GameScan& game) {
  std::visit([&](const auto& start) { check_from(start, game); }, game.fastest_start());
}

void check_for_edits(const Connection& sql) {
  load_rule_sets(sql);  // for the check of their names
  if (const auto id =
          sql.number("SELECT rule_set_id FROM index_part WHERE rule_set_id NOT IN (SELECT id FROM rule_set)")) {
    sql.fail_on_damage(say("games name rule set {0}, which is not there", *id));
  }
  if (sql.number("SELECT 1 FROM index_segment WHERE games - 1 > last_game_id - first_game_id")) {
    sql.fail_on_damage(say("the position index does not match the games"));
  }
  Filter unindexed;
  unindexed.ids = index::unindexed_games(sql);
  for (GameScan game(sql, unindexed, GameScan::kMoves | GameScan::kScore); game.next();) check_outcome(game);
}

}  // namespace pitlog
