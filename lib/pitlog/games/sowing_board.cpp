#include "pitlog/games/sowing_board.h"

#include <cassert>
#include <numeric>

#include "pitlog/games/sowing_fen.h"
#include "pitlog/games/sowing_text.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/hash.h"
#include "pitlog/support/messages.h"

namespace pitlog {

SowingBoard::SowingBoard(const RuleSet& rules)
    : rules_(rules), total_(static_cast<std::uint8_t>(2 * rules.pits() * rules.seeds())) {
  assert(2 * rules.pits() * rules.seeds() <= kMaxSeeds);
  for (Row& row : rows_) std::fill_n(row.begin(), rules.pits(), rules.seeds());
}

void SowingBoard::read(std::string_view text) {
  const std::string own_text = ascii_lower(position_of_fen(text).value_or(std::string(text)));
  const std::optional<SowingText> parts = SowingText::read(own_text);
  if (!parts || !parts->has_mover() || !parts->remark.empty()) {
    throw RulesError(say("write a position as South's pits, North's pits, the stores and the side to move: {0}",
                         SowingBoard(rules_).text()));
  }
  int total = 0;
  const auto take_seeds = [&total](std::string_view digits) {
    const std::optional<int> count = parse_count(digits);
    if (!count) throw RulesError(say("'{0}' is not a number of seeds", digits.substr(0, 20)));
    if (*count > kMaxSeeds - total) throw RulesError(say("a position holds at most {0} seeds", kMaxSeeds));
    total += *count;
    return static_cast<std::uint8_t>(*count);
  };
  for (const Side side : {Side::south, Side::north}) {
    const std::size_t row = index_of(side);
    const std::vector<std::string_view>& pits = parts->pits[row];
    if (std::ssize(pits) != rules_.pits()) {
      throw RulesError(
          say("{0}'s row has {1} pits; {2} has {3}", side_name(side), pits.size(), rules_.name(), rules_.pits()));
    }
    for (std::size_t i = 0; i < pits.size(); ++i) {
      const bool is_marked = pits[i] == "x";
      if (is_marked && marked_[row] != 0) throw RulesError(say("{0}'s row has more than one X", side_name(side)));
      if (is_marked) marked_[row] = static_cast<std::uint8_t>(i + 1);
      rows_[row][i] = is_marked ? 0 : take_seeds(pits[i]);
    }
    stores_[row] = take_seeds(parts->stores[row]);
  }
  total_ = static_cast<std::uint8_t>(total);
  mover_ = parts->mover == "n" ? Side::north : Side::south;
  over_ = parts->mover == "-";
}

int SowingBoard::seeds_in_row(Side row) const {
  return std::accumulate(rows_[index_of(row)].begin(), rows_[index_of(row)].end(), 0);
}

Score SowingBoard::score_with_rows() const {
  return {stores_[0] + seeds_in_row(Side::south), stores_[1] + seeds_in_row(Side::north)};
}

Refusal SowingBoard::plain_refusal(Move move) const {
  if (over_) return Refusal::game_over;
  if (move == Move::swap()) return Refusal::no_pie_rule;
  if (move.is_ball() || move == Move::pass()) return Refusal::other_game;
  if (!move.is_sowing() || move.pit() > rules_.pits()) return Refusal::no_such_pit;
  if (move.pit() == marked_pit(mover_)) return Refusal::marked_pit;
  return seeds(mover_, move.pit()) == 0 ? Refusal::empty_pit : Refusal::none;
}

void SowingBoard::stop() {
  over_ = true;
  mover_ = Side::south;
}

void SowingBoard::sweep(Effect& effect) {
  effect.swept = {seeds_in_row(Side::south), seeds_in_row(Side::north)};
  stores_[0] += effect.swept.south;
  stores_[1] += effect.swept.north;
  rows_ = {};
  stop();
}

std::uint64_t SowingBoard::hash() const {
  const std::array<std::uint64_t, 3> words = key();
  return hash_words(hash_words(words[0], words[1]), words[2]);
}

std::string SowingBoard::text() const {
  std::string text;
  for (const Side row : {Side::south, Side::north}) {
    for (int pit = 1; pit <= rules_.pits(); ++pit) {
      text.append(pit == marked_pit(row) ? "X" : std::to_string(seeds(row, pit))).append(",");
    }
    text.back() = row == Side::south ? '/' : ' ';
  }
  return text + to_string(score()) + ' ' + (over_ ? '-' : to_string(mover_)[0]);
}

}  // namespace pitlog
