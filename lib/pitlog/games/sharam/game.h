// Po Sharam, as games/description.h asks for it.
#pragma once

#include "pitlog/games/description.h"
#include "pitlog/games/sharam/board.h"

namespace pitlog {

struct Sharam : GameDefaults<SharamPosition> {
  static constexpr GameFacts kFacts{
      .game = Game::sharam,
      .name = "sharam",
      .title = message("Po Sharam"),
      .moves = MoveKind::ball,
      .values = Values::outcome,
      .repetition = {.visits = 3},
  };

  static constexpr auto kBallsJumped = [](const Effect& effect) { return effect.hops; };
  static constexpr std::array kMistakeKinds{
      MistakeKind{message("missed-jump"), kBallsJumped},
      MistakeKind{message("allowed-jump"), kBallsJumped, /*is_opponents_gain=*/true}};

  static const Catalogue& catalogue();
  static bool can_occur(const Board& board);
  static std::optional<Board> random_position(const RuleSet& rules, Random& random);
  static std::vector<std::string> situations(const Board& before, Move move);
  static int columns(const RuleSet& rules) { return 2 * rules.balls(); }
  static std::optional<Side> owner(const Board& board, Side row, int column) {
    return board.ball_at({column, static_cast<int>(row)});
  }
  static int content(const Board& board, Side row, int column) {
    const std::optional<Side> ball = owner(board, row, column);
    return ball ? 1 + static_cast<int>(*ball) : 0;
  }
  static std::string turned_text(std::string_view text);
  static std::string advice(const Board& board);

  // records/
  static std::vector<std::string> list_differences(const Board& logged, const Board& ours);

  // solve/
  static std::unique_ptr<Solver> make_solver(const RuleSet& rules, const SolverLimits& limits);
  static std::optional<int> moves_to_finish(const Board& board, Side side);
  static int lead(const Board& board, Side side);
  static int worth(const Board& board, Side side);
};

}  // namespace pitlog
