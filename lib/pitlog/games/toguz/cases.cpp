// The situations of Toguz Kumalak that `rules cases` looks for.
#include "pitlog/games/toguz/game.h"

namespace pitlog {
namespace {

std::string why_no_tuzdyk(const ToguzPosition& before, int pit) {
  if (!ToguzPosition::has_tuzdyks(before.rules())) return "three are not taken";
  if (before.marked_pit(opponent(before.mover())) != 0) return "three make no second tuzdyk";
  return pit == before.rules().pits() ? "three make no tuzdyk of the last otau"
                                      : "three make no tuzdyk of the number of the opponent's";
}

std::string last_kumalak(const ToguzPosition& before, const Effect& effect, const ToguzPosition& after) {
  if (effect.marks_pit) return "three make a tuzdyk";
  if (effect.captured > 0) return "an even otau is taken";
  const bool is_at_home = effect.capture_row == before.mover();
  if (effect.capture_pit == before.marked_pit(effect.capture_row)) {
    return is_at_home ? "the last kumalak falls into the opponent's tuzdyk"
                      : "the last kumalak falls into the mover's tuzdyk";
  }
  const int count = after.seeds(effect.capture_row, effect.capture_pit);
  if (is_at_home) return count % 2 == 0 ? "an even otau of the mover's own is not taken" : "";
  return count == 3 ? why_no_tuzdyk(before, effect.capture_pit) : "an odd otau is not taken";
}

}  // namespace

std::optional<Toguz::Board> Toguz::random_position(const RuleSet& rules, Random& random) {
  const Board board = Board::parse(rules, random_sowing_text(rules, Board::has_tuzdyks(rules), random));
  return board.meets_end() ? std::nullopt : std::optional(board);
}

std::vector<std::string> Toguz::situations(const Board& before, Move move) {
  Board after = before;
  const Effect effect = after.play(move);
  if (after.over()) {
    const bool is_swept = after.score() == after.score_with_rows();
    return {(is_swept ? "the side to move has no kumalaks: " : "a kazan has more than half: ") +
            std::string(to_string(after.result()))};
  }
  return {last_kumalak(before, effect, after), effect.sown == 1 ? "a lone kumalak moves on" : "",
          effect.sown > 2 * before.rules().pits() ? "the sowing makes a lap" : ""};
}

}  // namespace pitlog
