#include "pitlog/games/toy/board.h"

#include <numeric>
#include <utility>

#include "pitlog/games/catalogue.h"
#include "pitlog/games/toy/game.h"
#include "pitlog/support/ascii.h"

namespace pitlog {

const Catalogue& Toy::catalogue() {
  static const Catalogue catalogue{
      .presets = {{"toy", Game::toy, "", "an example for the tests"}},
      .options = {number_option("pits", "pits a side", 3, 1, ToyPosition::kMaxPits),
                  number_option("seeds", "seeds in each pit at the start", 2, 1, 5)},
      .default_preset = "toy",
      .bases = {"toy"},
      .common_variants = {},
  };
  return catalogue;
}

ToyPosition::ToyPosition(const RuleSet& rules) : rules_(rules) {
  for (auto& row : rows_) std::fill_n(row.begin(), rules.pits(), rules.seeds());
}

ToyPosition ToyPosition::parse(const RuleSet& rules, std::string_view text) {
  ToyPosition board(rules);
  const std::string advice = "write a position like " + board.text();
  const auto count_in = [&](std::string_view digits) {
    const std::optional<int> count = digits == "X" ? 0 : parse_count(digits);
    if (!count || *count > kMaxSeeds) throw RulesError(advice);
    return *count;
  };
  const std::optional<SowingText> parts = SowingText::read(text);
  if (!parts) throw RulesError(advice);
  for (const std::size_t row : {0, 1}) {
    if (std::ssize(parts->pits.at(row)) != rules.pits()) throw RulesError(advice);
    for (int pit = 1; pit <= rules.pits(); ++pit) {
      const std::string_view content = parts->pits.at(row).at(pit - 1);
      board.rows_.at(row).at(pit - 1) = count_in(content);
      if (content == "X") board.marked_in_row_.at(row) = pit;
    }
    board.stores_.at(row) = count_in(parts->stores.at(row));
  }
  board.mover_ = parts->mover == "n" ? Side::north : Side::south;
  board.over_ = parts->mover == "-";
  if (board.total_seeds() > kMaxSeeds || board.text() != text) throw RulesError(advice);
  return board;
}

int ToyPosition::seeds_in_row(Side side) const {
  const auto& row = rows_.at(index_of(side));
  return std::accumulate(row.begin(), row.end(), 0);
}

Score ToyPosition::score_with_rows() const {
  return {stores_[0] + seeds_in_row(Side::south), stores_[1] + seeds_in_row(Side::north)};
}

Refusal ToyPosition::refusal(Move move) const {
  if (over_) return Refusal::game_over;
  if (move == Move::swap()) return Refusal::no_pie_rule;
  if (!move.is_sowing() || move.pit() > rules_.pits()) return Refusal::no_such_pit;
  return seeds({mover_, move.pit()}) == 0 ? Refusal::empty_pit : Refusal::none;
}

MoveList ToyPosition::legal_moves() const {
  MoveList moves;
  for (int pit = 1; pit <= rules_.pits(); ++pit) {
    if (is_legal(Move::sow(pit))) moves.push_back(Move::sow(pit));
  }
  return moves;
}

SowingPath ToyPosition::path_of(Move move) const {
  std::vector<Pit> lap{{mover_, move.pit()}};
  for (int hand = seeds(lap.front()); hand > 0; --hand) {
    const auto [row, number] = lap.back();
    lap.push_back(number < rules_.pits() ? Pit{row, number + 1} : Pit{opponent(row), 1});
  }
  return {lap};
}

Effect ToyPosition::play(Move move) {
  const std::vector<Pit> lap = path_of(move).front();
  Effect effect;
  effect.sown = std::exchange(seeds_in(lap.front()), 0);
  for (const Pit pit : std::span(lap).subspan(1)) {
    ++(is_marked(pit) ? stores_.at(index_of(opponent(pit.row))) : seeds_in(pit));
  }
  const Pit last = lap.back();
  if (last.row != mover_ && seeds(last) == 4) {
    effect.captured = std::exchange(seeds_in(last), 0);
    effect.capture_row = last.row;
    effect.capture_pit = last.number;
    stores_.at(index_of(mover_)) += effect.captured;
    int& marked = marked_in_row_.at(index_of(last.row));
    if (marked == 0) marked = last.number;
  }
  mover_ = opponent(mover_);
  over_ = meets_end();
  if (!over_) return effect;
  effect.swept = {seeds_in_row(Side::south), seeds_in_row(Side::north)};
  stores_ = {score_with_rows().south, score_with_rows().north};
  rows_ = {};
  mover_ = Side::south;
  return effect;
}

std::string ToyPosition::text() const {
  std::string text;
  for (const Side side : {Side::south, Side::north}) {
    for (int pit = 1; pit <= rules_.pits(); ++pit) {
      text += (is_marked({side, pit}) ? "X" : std::to_string(seeds({side, pit}))) + ',';
    }
    text.back() = side == Side::south ? '/' : ' ';
  }
  return text + to_string(score()) + ' ' + (over_ ? '-' : to_string(mover_)[0]);
}

}  // namespace pitlog
