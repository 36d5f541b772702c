#include "parcels.h"

#include <algorithm>
#include <limits>

#include "pitlog/records/formats/writers.h"
#include "pitlog/records/match_tags.h"
#include "pitlog/rules/boards.h"

namespace pitlog::python {
namespace {

constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();

float points_of(Side side, Result result) {
  if (result == Result::unfinished) return kUnknown;
  if (result == Result::draw) return 0.5F;
  return result == win_for(side) ? 1.0F : 0.0F;
}

float final_margin_of(Side side, const Record& game) {
  return game.score && game.result != Result::unfinished ? static_cast<float>(game.score->lead(side)) : kUnknown;
}

template <Playable B>
void append_plies_of(const Record& game, std::int64_t number, B board, PlyRun& run) {
  const int columns = GameOf<B>::columns(game.rules);
  const std::size_t imposed = match_tags::imposed_plies(game.tags);
  std::size_t cell = run.boards.size();
  run.boards.resize(cell + game.plies.size() * 2 * (columns + 1));
  for (std::size_t index = 0; index < game.plies.size(); ++index) {
    for (const Side row : {Side::south, Side::north}) {
      for (int column = 0; column < columns; ++column) {
        run.boards[cell++] = static_cast<std::int16_t>(GameOf<B>::content(board, row, column));
      }
      run.boards[cell++] = static_cast<std::int16_t>(score_of(board).value_or(Score{}).of(row));
    }
    const auto [move, side] = game.plies[index];
    const Effect effect = board.play(move);
    run.facts.push_back({.game = number,
                         .ply = static_cast<std::int32_t>(index + 1),
                         .points = points_of(side, game.result),
                         .final_margin = final_margin_of(side, game),
                         .move = static_cast<std::int16_t>(move.code()),
                         .captured = static_cast<std::int16_t>(effect.captured),
                         .side = static_cast<std::int8_t>(side),
                         .extra_move = effect.extra_move,
                         .imposed = index < imposed});
  }
}

}  // namespace

void PlyRun::add(const Record& game, std::int64_t number) {
  with_fastest(game.start(), [&](const auto& start) { append_plies_of(game, number, start, *this); });
}

void Parcel::add_game(const Record& game, std::int64_t number) {
  numbers.push_back(number);
  write_jsonl(games, game);
}

void Parcel::add_plies(const Record& game, std::int64_t number) {
  if (game.plies.empty()) return;
  const auto known = std::ranges::find(runs, game.rules, &PlyRun::rules);
  PlyRun& run = known != runs.end() ? *known : runs.emplace_back(PlyRun{game.rules});
  run.add(game, number);
}

void Parcel::renumber(std::int64_t offset) {
  if (table) table->child(0).increase(offset);
  for (NumberedOutline& each : outlines) each.number += offset;
  for (std::int64_t& number : numbers) number += offset;
  for (PlyRun& run : runs) {
    for (PlyFacts& ply : run.facts) ply.game += offset;
  }
}

}  // namespace pitlog::python
