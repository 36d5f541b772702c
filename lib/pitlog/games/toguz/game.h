// Toguz Kumalak, as games/description.h asks for it.
#pragma once

#include "pitlog/games/sowing_game.h"
#include "pitlog/games/toguz/board.h"

namespace pitlog {

struct Toguz : SowingGame<ToguzPosition> {
  static constexpr GameFacts kFacts{
      .game = Game::toguz,
      .name = "toguz",
      .title = message("Toguz Kumalak"),
      .moves = MoveKind::sowing,
      .values = Values::margin,
      .scored = true,
      .largest_score = Board::kMaxSeeds,
      // With no tuzdyk to fall into, a few seeds can go round for ever.
      .repetition = {.visits = 3},
      .style = MoveStyle::landing,
      .has_stores_between_rows = true,
  };

  static constexpr auto kTuzdyksMade = [](const Effect& effect) { return effect.marks_pit ? 1 : 0; };
  static constexpr std::array kMistakeKinds{
      MistakeKind{message("missed-tuzdyk"), kTuzdyksMade},
      MistakeKind{message("allowed-tuzdyk"), kTuzdyksMade, /*is_opponents_gain=*/true}, kMissedCapture,
      kAllowedCapture};

  static const Catalogue& catalogue();
  static std::optional<Board> random_position(const RuleSet& rules, Random& random);
  static std::vector<std::string> situations(const Board& before, Move move);
  static std::string describe(const Board& before, Move move);
  static std::string explain(Refusal refusal, const std::string& written);

  // records/
  static bool fits_in_lanes(const RuleSet& rules);
  static void replay_in_lanes(const RuleSet& rules, Notation notation, std::span<SkimmedMoves* const> games);

  // solve/
  static std::unique_ptr<Solver> make_solver(const RuleSet& rules, const SolverLimits& limits);
};

}  // namespace pitlog
