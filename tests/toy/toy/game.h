// The toy game, as games/description.h asks for it.
#pragma once

#include "pitlog/games/description.h"
#include "pitlog/games/toy/board.h"

namespace pitlog {

struct Toy : GameDefaults<ToyPosition> {
  static constexpr GameFacts kFacts{
      .game = Game::toy,
      .name = "toy",
      .title = "Toy",
      .moves = MoveKind::sowing,
      .values = Values::margin,
      .scored = true,
      .largest_score = Board::kMaxSeeds,
      .repetition = {.visits = 2, .is_binding = true},
  };

  static const Catalogue& catalogue();
  static bool can_occur(const Board& board) { return board.over() || !board.meets_end(); }
  // Its rules have no corners, so `rules cases` gives the start alone.
  static std::optional<Board> random_position(const RuleSet& /*rules*/, Random& /*random*/) { return std::nullopt; }
  static std::vector<std::string> situations(const Board& /*before*/, Move /*move*/) { return {}; }
  static int columns(const RuleSet& rules) { return rules.pits(); }
  static int content(const Board& board, Side row, int column) { return board.seeds({row, column + 1}); }
  static std::optional<Side> owner(const Board& board, Side row, int column) {
    return board.is_marked({row, column + 1}) ? std::optional(opponent(row)) : std::nullopt;
  }
  static SowingPath path_of(const Board& board, Move move) { return board.path_of(move); }
  static Outcome outcome_of_repetition(const Board& board) {
    return {board.score_with_rows().result(), board.score_with_rows()};
  }

  // records/
  static std::vector<std::string> list_differences(const Board& logged, const Board& /*ours*/) {
    return {"it is " + logged.text()};
  }

  // solve/
  static std::unique_ptr<Solver> make_solver(const RuleSet& rules, const SolverLimits& limits);
};

}  // namespace pitlog
