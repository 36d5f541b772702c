// The situations of Oware that `rules cases` looks for.
#include "pitlog/games/oware/game.h"

namespace pitlog {

std::optional<Oware::Board> Oware::random_position(const RuleSet& rules, Random& random) {
  const Board board = Board::parse(rules, random_sowing_text(rules, /*may_mark=*/false, random));
  return board.meets_end() ? std::nullopt : std::optional(board);
}

std::vector<std::string> Oware::situations(const Board& before, Move move) {
  Board after = before;
  const Effect effect = after.play(move);
  if (before.is_grand_slam(move)) return {"a grand slam"};
  if (after.over()) {
    const bool is_swept = after.score() == after.score_with_rows();
    return {(is_swept ? "the side to move cannot feed the other: " : "a store has more than half: ") +
            std::string(to_string(after.result()))};
  }
  std::vector<std::string> found;
  if (before.seeds_in_row(opponent(before.mover())) == 0) found.emplace_back("the opponent must be fed");
  if (effect.sown >= 2 * before.rules().pits()) found.emplace_back("a lap passes over the emptied house");
  if (effect.captured > 0) found.emplace_back(effect.captured > 3 ? "several houses are taken" : "one house is taken");
  const int count = after.seeds(effect.capture_row, effect.capture_pit);
  if (count == 2 || count == 3) found.emplace_back("a house of the mover's own is not taken");
  return found;
}

}  // namespace pitlog
