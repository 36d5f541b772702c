// Kalah, as games/description.h asks for it.
#pragma once

#include "pitlog/games/description.h"
#include "pitlog/games/kalah/board.h"
#include "pitlog/games/kalah/packed_board.h"

namespace pitlog {

struct Kalah : GameDefaults<KalahPosition> {
  using FastBoards = TypeList<PackedKalah>;

  static constexpr GameFacts kFacts{
      .game = Game::kalah,
      .name = "kalah",
      .title = message("Kalah"),
      .moves = MoveKind::sowing,
      .values = Values::margin,
      .scored = true,
      .largest_score = Board::kMaxSeeds,
  };

  static constexpr std::array kMistakeKinds{
      MistakeKind{message("missed-extra-move"), [](const Effect& effect) { return effect.extra_move ? 1 : 0; }},
      kMissedCapture, kAllowedCapture};

  static const Catalogue& catalogue();
  static bool can_occur(const Board& board);
  static std::optional<Board> random_position(const RuleSet& rules, Random& random);
  static std::vector<std::string> situations(const Board& before, Move move);
  static Result decided(const Board& board);
  static bool stores_every_seed(const RuleSet& rules);
  static int columns(const RuleSet& rules) { return rules.pits(); }
  static int content(const Board& board, Side row, int column) { return board.seeds(row, column + 1); }
  static int content(const PackedKalah& board, Side row, int column) {
    return static_cast<int>(board.row(row) >> 8 * column & 0xFF);
  }
  static SowingPath path_of(const Board& board, Move move) { return board.path_of(move); }

  // records/
  static bool fits_in_lanes(const RuleSet& rules);
  static void replay_in_lanes(const RuleSet& rules, Notation notation, std::span<SkimmedMoves* const> games);
  static std::vector<std::string> list_differences(const Board& logged, const Board& ours);
  static bool agrees_loosely(const Board& logged, const Board& before, Move move, const Board& after);
  static std::vector<std::string> name_bugs(const Board& logged, const Board& before, Move move, bool loose);
  static std::vector<FittingBug> bugs_that_fit(const Board& start, const RawRecord& record, const Claims& claims,
                                               Notation notation);

  // solve/
  static std::unique_ptr<Solver> make_solver(const RuleSet& rules, const SolverLimits& limits);
  static RecallValue cached_values(const RuleSet& rules);
};

}  // namespace pitlog
