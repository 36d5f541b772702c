// Oware, by the Abapa rules and their usual variations.
#pragma once

#include "pitlog/games/sowing_board.h"

namespace pitlog {

class OwarePosition : public SowingBoard {
 public:
  static constexpr int kMaxPits = 8;

  /// The usual start.
  explicit OwarePosition(const RuleSet& rules);
  /// Reads any position that this board can show, finished ones included. Throws RulesError.
  static OwarePosition parse(const RuleSet& rules, std::string_view text);

  // The options that follow `pits` and `seeds`. A grand slam is a move that would take all the opponent's seeds.
  enum class Slam : std::uint8_t { takes_none, forbidden, takes };
  static Slam slam(const RuleSet& rules) { return static_cast<Slam>(rules.value(2)); }
  static bool majority_wins(const RuleSet& rules) { return rules.value(3) == 0; }
  static bool ends_at_third_visit(const RuleSet& rules) { return rules.value(4) == 1; }
  static bool cycle_is_swept(const RuleSet& rules) { return rules.value(5) == 0; }

  /// Whether the rules end the game here, whatever the position's text claimed. It knows nothing of repetitions.
  [[nodiscard]] bool meets_end() const { return legal_pits_ == 0 || (majority_wins(rules_) && has_majority()); }

  [[nodiscard]] Refusal refusal(Move move) const;
  [[nodiscard]] bool is_legal(Move move) const { return move.is_sowing() && (legal_pits_ >> move.pit() & 1) != 0; }
  [[nodiscard]] MoveList legal_moves() const;
  /// These three need a move whose pit has seeds, and the first a legal one.
  Effect play(Move move);
  [[nodiscard]] SowingPath path_of(Move move) const;
  [[nodiscard]] bool is_grand_slam(Move move) const;

 private:
  struct Sowing {
    Pit last;
    int first_taken;  // of the opponent's pits that the rules of capture name, up to the last; or 0
    int seeds_taken;
  };

  Sowing sow(int pit);
  [[nodiscard]] bool feeds(int pit) const { return pit + seeds(mover_, pit) > rules_.pits(); }
  void find_legal_pits();

  std::uint16_t legal_pits_ = 0;  // bit p for pit p
};

}  // namespace pitlog
