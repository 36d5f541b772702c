// A toy sowing game, which only the tests build. It has what Kalah lacks: stores that are not sown, a marked pit, and
// an ending that depends on the history.
//
// A last seed that makes four in a pit of the other side takes them. The first pit that a side empties so is marked as
// its own, and whatever falls there goes to its store. The game ends when the side to move has no seeds, or a position
// comes up again. Each side then takes its row.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pitlog/games/rule_set.h"

namespace pitlog {

class ToyPosition {
 public:
  static constexpr int kMaxPits = 4;
  static constexpr int kMaxSeeds = 40;

  explicit ToyPosition(const RuleSet& rules);
  /// Reads what `text` writes, which has X for a marked pit. Throws RulesError.
  static ToyPosition parse(const RuleSet& rules, std::string_view text);

  [[nodiscard]] const RuleSet& rules() const { return rules_; }
  [[nodiscard]] Side mover() const { return mover_; }
  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] Result result() const { return over_ ? score().result() : Result::unfinished; }
  [[nodiscard]] Score score() const { return {stores_[0], stores_[1]}; }
  [[nodiscard]] Score score_with_rows() const;
  [[nodiscard]] int seeds(Pit pit) const { return rows_.at(index_of(pit.row)).at(pit.number - 1); }
  [[nodiscard]] bool is_marked(Pit pit) const { return marked_in_row_.at(index_of(pit.row)) == pit.number; }
  [[nodiscard]] int total_seeds() const { return score_with_rows().south + score_with_rows().north; }
  [[nodiscard]] bool meets_end() const { return seeds_in_row(mover_) == 0; }

  [[nodiscard]] Refusal refusal(Move move) const;
  [[nodiscard]] bool is_legal(Move move) const { return refusal(move) == Refusal::none; }
  [[nodiscard]] MoveList legal_moves() const;
  [[nodiscard]] SowingPath path_of(Move move) const;
  Effect play(Move move);

  [[nodiscard]] bool may_reach(const ToyPosition& target) const { return !over_ || *this == target; }
  [[nodiscard]] std::uint64_t hash() const { return std::hash<std::string>()(text()); }
  [[nodiscard]] std::string text() const;

  friend bool operator==(const ToyPosition&, const ToyPosition&) = default;

 private:
  int& seeds_in(Pit pit) { return rows_.at(index_of(pit.row)).at(pit.number - 1); }
  [[nodiscard]] int seeds_in_row(Side side) const;

  RuleSet rules_;
  std::array<std::array<int, kMaxPits>, 2> rows_{};
  std::array<int, 2> stores_{};
  std::array<int, 2> marked_in_row_{};  // a pit, which belongs to the other side, or 0
  Side mover_ = Side::south;
  bool over_ = false;
};

}  // namespace pitlog
