#include "pitlog/stats/game_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "pitlog/store/batch_scan.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/position_search.h"
#include "pitlog/store/records.h"
#include "pitlog/store/scan.h"

namespace pitlog {
namespace {

// In sorted order, a game's continuations come right after it.
std::map<std::int64_t, Twin> twins_among(std::vector<std::pair<std::string, std::int64_t>> games) {
  std::sort(games.begin(), games.end());
  std::map<std::int64_t, Twin> twins;
  std::vector<std::size_t> beginnings;  // earlier games that this one begins with, the longest last
  for (std::size_t i = 0; i < games.size(); ++i) {
    const auto& [moves, id] = games[i];
    while (!beginnings.empty() && !moves.starts_with(games[beginnings.back()].first)) beginnings.pop_back();
    const bool same = !beginnings.empty() && games[beginnings.back()].first == moves;
    if (!beginnings.empty()) {
      const std::int64_t other = games[beginnings.back()].second;
      twins.emplace(id, Twin{other, same ? Twin::same : Twin::longer});
      twins.emplace(other, Twin{id, same ? Twin::same : Twin::prefix});
    }
    if (!same) beginnings.push_back(i);
  }
  return twins;
}

std::vector<std::int64_t> games_that_reach(const Connection& sql, const Filter& filter,
                                           const std::vector<Position>& positions) {
  const GameScan check_of_names(sql, filter, 0);
  std::vector<std::int64_t> ids;
  PositionSearch search(sql, filter);
  for (const Position& position : positions) {
    const std::vector<Visits> visits = search.find({position}, true);
    ids.insert(ids.end(), visits[0].ids.begin(), visits[0].ids.end());
  }
  sort_ids(ids);
  return ids;
}

void keep_twins(const Connection& sql, FoundGames& found) {
  std::vector<std::pair<std::string, std::int64_t>> games;
  for (GameScan game(sql, only_games(found.ids), GameScan::kMoves); game.next();) {
    if (game.letters().empty()) continue;
    games.emplace_back(fmt::format("{} {}:{}", game.rule_set_id(), game.set_up(), game.letters()), game.id());
  }
  found = {{}, twins_among(std::move(games))};
  for (const auto& [id, twin] : found.twins) found.ids.push_back(id);
}

GameColumn column_to_sort_by(GameOrder order) {
  constexpr std::array kColumnsOfOrders{GameColumn::id,      GameColumn::date,    GameColumn::plies,
                                        GameColumn::outcome, GameColumn::rating,  GameColumn::capture,
                                        GameColumn::chain,   GameColumn::comeback};
  return kColumnsOfOrders.at(static_cast<std::size_t>(order));
}

std::vector<Move> moves_in(const Record& game) {
  std::vector<Move> moves(game.plies.size());
  std::ranges::transform(game.plies, moves.begin(), &Ply::move);
  return moves;
}

// Calls `take` with the id and the key of each game that passes the filter and has a key.
template <class Take>
void for_each_sort_key(const Connection& sql, const GameSearch& search, Take take) {
  const Subject subject(sql, search.filter);
  if (search.order == GameOrder::loss) {
    GradedGames graded(sql);
    for_each_record(sql, only_graded(sql, search.filter), [&](const Record& game, std::int64_t id) {
      take(id, greatest_proved_loss(subject.sides_in(game), game, graded.grades_of(id, game)).size);
      return true;
    });
    return;
  }
  if (search.order >= GameOrder::capture && search.filter.subject()) {
    for_each_record(sql, search.filter, [&](const Record& game, std::int64_t id) {
      const Peaks own = peaks_of(subject.sides_in(game), fastest(game.start()), moves_in(game), game.result);
      const Peak other = search.order == GameOrder::chain ? own.chain : own.comeback;
      take(id, (search.order == GameOrder::capture ? own.capture : other).size);
      return true;
    });
    return;
  }
  const GameColumn column = column_to_sort_by(search.order);
  const auto take_batch = [&](const ColumnBatch& batch) {
    for (std::size_t game = 0; game < batch.size; ++game) {
      const std::int64_t id = batch.columns[GameColumn::id][game];
      if (column == GameColumn::rating && batch.columns[column][game] == 0) continue;
      if (column != GameColumn::outcome) {
        take(id, batch.columns[column][game]);
      } else if (const auto margin = batch.outcome(game).margin()) {
        take(id, std::abs(*margin));
      }
    }
    return true;
  };
  scan_batches(sql, search.filter, {{GameColumn::id, column}}, {.deliver = take_batch});
}

// The keys are few, so each gets a list of its games. Those with no key come last.
void sort_games(const Connection& sql, const GameSearch& search, std::vector<std::int64_t>& ids) {
  const IdRanges found = IdRanges::of(ids);
  std::map<std::int64_t, std::vector<std::int64_t>> by_key;
  for_each_sort_key(sql, search, [&](std::int64_t id, std::int64_t key) {
    if (found.contains(id)) by_key[search.reversed ? key : -key].push_back(id);
  });
  std::vector<std::int64_t> sorted;
  sorted.reserve(ids.size());
  for (auto& [key, games] : by_key) {
    sort_ids(games);
    if (search.order == GameOrder::date && !search.reversed) std::ranges::reverse(games);
    const std::vector<std::int64_t> done = std::move(games);
    sorted.insert(sorted.end(), done.begin(), done.end());
  }
  if (sorted.size() < ids.size()) {
    std::vector<std::int64_t> with_key = sorted;
    sort_ids(with_key);
    std::ranges::set_difference(ids, with_key, std::back_inserter(sorted));
  }
  ids = std::move(sorted);
}

std::optional<int> first_ply_at(const std::vector<Position>& targets, const Record& game) {
  const std::vector<Position> positions = positions_of(game);
  const auto found = std::ranges::find_first_of(positions, targets);
  return found == positions.end() ? std::nullopt : std::optional(static_cast<int>(found - positions.begin()));
}

}  // namespace

FoundGames find_games(const Connection& sql, const GameSearch& search) {
  FoundGames found;
  found.ids =
      search.positions ? games_that_reach(sql, search.filter, *search.positions) : ids_of_games(sql, search.filter);
  if (search.twins) keep_twins(sql, found);
  if (search.order != GameOrder::id) {
    sort_games(sql, search, found.ids);
  } else if (search.reversed) {
    std::ranges::reverse(found.ids);
  }
  return found;
}

Highlights highlights_of(const GameSearch& search, Sides sides, const Record& game, const Grades& grades) {
  const Filter& filter = search.filter;
  const FastestBoard start = fastest(game.start());
  const std::vector<Move> moves = moves_in(game);
  const Peaks peaks = peaks_of(sides, start, moves, game.result);
  Highlights found;
  if (filter.shape) found.ply = first_ply_with(*filter.shape, start, moves);
  const auto if_asked = [&](const std::optional<int>& least, GameOrder order, Peak peak) -> std::optional<Peak> {
    if (!least && search.order != order) return std::nullopt;
    if (found.ply || peak.size == 0) return peak;
    found.ply = peak.ply;
    const Side winner = game.result == Result::south_wins ? Side::south : Side::north;
    found.by = order == GameOrder::comeback ? winner : game.plies[peak.ply - 1].side;
    return peak;
  };
  found.capture = if_asked(filter.min_capture, GameOrder::capture, peaks.capture);
  found.chain = if_asked(filter.min_chain, GameOrder::chain, peaks.chain);
  found.comeback = if_asked(filter.min_comeback, GameOrder::comeback, peaks.comeback);
  if (!grades.plies.empty())
    found.loss = if_asked(filter.min_loss, GameOrder::loss, greatest_proved_loss(sides, game, grades));
  if (!found.ply && search.positions) found.ply = first_ply_at(*search.positions, game);
  return found;
}

}  // namespace pitlog
