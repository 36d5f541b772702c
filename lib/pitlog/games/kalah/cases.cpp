// The situations of Kalah that `rules cases` looks for.
#include <string>
#include <vector>

#include "pitlog/games/kalah/game.h"
#include "pitlog/support/random.h"

namespace pitlog {
namespace {

using Situations = std::vector<std::string>;

// Where the last seed of a sowing falls, in words. Empty if the sowing ends the game, which hides the pits.
std::string landing_of(const KalahPosition& before, Move move) {
  const int pits = before.rules().pits();
  const int seeds = before.seeds(before.mover(), move.pit());
  const int last = (move.pit() + seeds - 1) % (2 * pits + 1) + 1;  // the mover's store is pits + 1
  if (last == pits + 1) {
    return seeds > pits ? "the last seed reaches the store on a second lap" : "the last seed falls in the store";
  }
  if (seeds == 2 * pits + 1) return "a full lap ends in the emptied pit";
  if (seeds > 2 * pits + 1) return "the sowing goes on past the emptied pit";
  // With no capture, no relay and the latest end, the seeds stay where they fell.
  const RuleSet still = before.rules().with("capture", "none").with("sowing", "single").with("end", "mover");
  KalahPosition sown = KalahPosition::parse(still, before.text());
  sown.play(move);
  if (sown.over()) return "";
  const Side side = last <= pits ? before.mover() : opponent(before.mover());
  const int pit = last <= pits ? last : last - pits - 1;
  const std::string row = last <= pits ? "the mover's" : "the opponent's";
  if (sown.seeds(side, pit) > 1) {
    return last < move.pit() ? "the sowing passes the opponent's store"
                             : "the last seed falls in a full pit of " + row + " row";
  }
  return "the last seed falls in an empty pit of " + row + " row that faces " +
         (sown.seeds(opponent(side), sown.facing_pit(pit)) > 0 ? "seeds" : "an empty pit");
}

// Where a relay ends. Empty if the move is one sowing.
std::string end_of_relay(const KalahPosition& before, Move move) {
  KalahPosition after = before;
  const Effect effect = after.play(move);
  KalahPosition single = KalahPosition::parse(before.rules().with("sowing", "single"), before.text());
  single.play(move);
  if (single.text() == after.text()) return "";
  if (effect.extra_move) return "a relay ends in the store";
  return effect.captured > 0 ? "a relay ends with a capture" : "a relay ends and the turn passes";
}

// `left` is the seeds in each row after the move. At least one row is empty.
std::string emptied_row_of(Score left, Side mover, const std::string& landing) {
  if (left == Score{}) return "both rows become empty";
  if (left.of(mover) != 0) return "the opponent's row is empty after the move";
  if (landing.find("store") == std::string::npos) return "the mover's row becomes empty";
  return "the mover's row becomes empty with a seed for the store";
}

}  // namespace

// Many pits are left empty and a few are heaped, so that captures, endings and laps all come up.
std::optional<Kalah::Board> Kalah::random_position(const RuleSet& rules, Random& random) {
  const std::size_t sparseness = 1 + random.below(2 * static_cast<std::size_t>(rules.pits()));
  std::string text;
  for (int i = 1; i <= 2 * rules.pits(); ++i) {
    const std::size_t most = random.below(8) == 0 ? 3 * rules.pits() + 3 : rules.pits() + 1;
    text += std::to_string(random.below(sparseness) < 2 ? random.below(most + 1) : 0);
    const char after_row = i == rules.pits() ? '/' : ' ';
    text += i % rules.pits() == 0 ? after_row : ',';
  }
  text += to_string(Score{static_cast<int>(random.below(8)), static_cast<int>(random.below(8))});
  text += random.below(2) == 0 ? " s" : " n";
  if (rules.pie() != Pie::off && random.below(8) == 0) text += " pie";
  const KalahPosition position = KalahPosition::parse(rules, text);
  return position.meets_end() ? std::nullopt : std::optional(position);
}

Situations Kalah::situations(const Board& before, Move move) {
  KalahPosition after = before;
  after.play(move);
  if (move == Move::swap()) return {"swap"};
  const std::string landing = landing_of(before, move);
  if (before.swap_ahead()) {
    const bool in_store = landing == "the last seed falls in the store";
    if (after.over()) return {};
    if (in_store) return {"the last seed falls in the store while the swap is ahead"};
    return {"a sowing while the swap is ahead"};
  }
  // Under these rules any empty row ends the game, and the sweep tells what was left in each.
  KalahPosition probe =
      KalahPosition::parse(before.rules().with("end", "either").with("leftover", "owner"), before.text());
  const Score left = probe.play(move).swept;
  if (!probe.over()) return {landing, end_of_relay(before, move)};
  Situations found{emptied_row_of(left, before.mover(), landing)};
  if (after.over()) found.push_back("the game ends " + std::string(to_string(after.result())));
  return found;
}

}  // namespace pitlog
