// What the boards of Toguz Kumalak and Oware share: two rows, and two stores that no sowing passes through.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pitlog/games/rule_set.h"

namespace pitlog {

class SowingBoard {
 public:
  static constexpr int kMaxSeeds = UINT8_MAX;

  [[nodiscard]] const RuleSet& rules() const { return rules_; }
  [[nodiscard]] Side mover() const { return mover_; }
  [[nodiscard]] bool over() const { return over_; }
  [[nodiscard]] Result result() const { return over_ ? score().result() : Result::unfinished; }
  [[nodiscard]] Score score() const { return {stores_[0], stores_[1]}; }
  /// `pit` counts from 1, in sowing order.
  [[nodiscard]] int seeds(Side row, int pit) const { return rows_[index_of(row)][pit - 1]; }
  [[nodiscard]] int seeds_in_row(Side row) const;
  [[nodiscard]] int total_seeds() const { return total_; }
  /// The stores, if each side took its own row.
  [[nodiscard]] Score score_with_rows() const;
  /// The pit of this row that the other side has made its own, or 0.
  [[nodiscard]] int marked_pit(Side row) const { return marked_[index_of(row)]; }

  /// False only if no sequence of moves leads from here to `target`.
  [[nodiscard]] bool may_reach(const SowingBoard& target) const {
    return stores_[0] <= target.stores_[0] && stores_[1] <= target.stores_[1];
  }
  /// Equal only for equal positions of one rule set that are not over. The top byte of the second word is 0.
  [[nodiscard]] std::array<std::uint64_t, 3> key() const;
  [[nodiscard]] std::uint64_t hash() const;
  /// A marked pit is X.
  [[nodiscard]] std::string text() const;

  friend bool operator==(const SowingBoard&, const SowingBoard&) = default;

 protected:
  using Row = std::array<std::uint8_t, 16>;  // pit 1 first, and zeros after the last

  /// The usual start.
  explicit SowingBoard(const RuleSet& rules);
  /// Takes what `text` writes, or a FEN of PlayStrategy or of OGN. Throws RulesError.
  void read(std::string_view text);

  /// What is wrong with `move` in any game of this kind.
  [[nodiscard]] Refusal plain_refusal(Move move) const;
  [[nodiscard]] bool has_majority() const { return 2 * std::max(stores_[0], stores_[1]) > total_; }
  /// Ends the game with the seeds where they are.
  void stop();
  /// Ends it after each side has taken its own row.
  void sweep(Effect& effect);

  std::array<Row, 2> rows_{};
  RuleSet rules_;
  std::array<std::uint8_t, 2> stores_{};
  std::array<std::uint8_t, 2> marked_{};
  std::uint8_t total_;
  Side mover_ = Side::south;  // South once the game is over, so that equal texts are equal positions
  bool over_ = false;
};

// No board has more than nine pits a side, so the second word of a row has room for the rest.
inline std::array<std::uint64_t, 3> SowingBoard::key() const {
  const auto words = std::bit_cast<std::array<std::uint64_t, 4>>(rows_);
  const auto rest_of = [&](std::size_t row) { return words[2 * row + 1] | stores_[row] << 8U | marked_[row] << 16U; };
  const std::uint64_t rest = rest_of(0) | rest_of(1) << 24U | index_of(mover_) << 48U;
  return {words[0], rest, words[2]};
}

}  // namespace pitlog
