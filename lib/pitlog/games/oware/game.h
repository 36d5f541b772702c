// Oware, as games/description.h asks for it.
#pragma once

#include "pitlog/games/oware/board.h"
#include "pitlog/games/sowing_game.h"

namespace pitlog {

struct Oware : SowingGame<OwarePosition> {
  static constexpr GameFacts kFacts{
      .game = Game::oware,
      .name = "oware",
      .title = message("Oware"),
      .moves = MoveKind::sowing,
      .values = Values::margin,
      .scored = true,
      .largest_score = Board::kMaxSeeds,
      .repetition = {.visits = 2, .is_binding = true},
      .style = MoveStyle::letter,
  };

  static constexpr std::array kMistakeKinds{kMissedCapture, kAllowedCapture};

  static const Catalogue& catalogue();
  static std::optional<Board> random_position(const RuleSet& rules, Random& random);
  static std::vector<std::string> situations(const Board& before, Move move);
  static int further_visits(const RuleSet& rules) { return Board::ends_at_third_visit(rules) ? 1 : 0; }
  static Outcome outcome_of_repetition(const Board& board) {
    const Score score = Board::cycle_is_swept(board.rules()) ? board.score_with_rows() : board.score();
    return {score.result(), score};
  }
  static std::string describe(const Board& before, Move move);
  static std::string explain(Refusal refusal, const std::string& written);

  // solve/
  static std::unique_ptr<Solver> make_solver(const RuleSet& rules, const SolverLimits& limits);
};

}  // namespace pitlog
