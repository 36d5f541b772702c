#include "pitlog/store/row_search.h"

#include <algorithm>
#include <bit>

namespace pitlog {

RowSearch::RowSearch(const Connection& sql, const std::vector<Position>& targets, bool want_ids,
                     std::vector<Visits>& answers)
    : sql_(sql),
      targets_(targets),
      want_ids_(want_ids),
      answers_(answers),
      last_visitor_(targets.size()),
      may_be_target_(std::bit_ceil(64 * targets.size())) {
  for (std::size_t i = 0; i < targets.size(); ++i) {
    targets_by_hash_.emplace(targets[i].hash(), i);
    may_be_target_[slot_of(targets[i].hash())] = 1;
    if (const auto score = targets[i].score()) most_stored_ = std::max(most_stored_, score->south + score->north);
  }
}

void RowSearch::run(GameScan& game) {
  with_fastest(Position(targets_[0].rules()), [&](const auto& start) {
    while (game.next()) {
      ++visitor_;
      if (game.is_result_only()) continue;
      if (game.set_up().empty()) {
        follow(start, game, SIZE_MAX);
      } else {
        with_fastest(game.start(), [&](const auto& own) { follow(own, game, SIZE_MAX); });
      }
    }
  });
}

void RowSearch::run_through_imposed_plies(GameScan& game) {
  while (game.next()) {
    ++visitor_;
    std::visit([&](const auto& start) { follow(start, game, game.imposed_plies()); }, game.fastest_start());
  }
}

template <Playable P>
void RowSearch::follow(P position, const GameScan& game, std::size_t positions) {
  const MoveLetters moves = game.moves();
  for (std::size_t ply = 0; ply < positions; ++ply) {
    const Move move = ply < moves.size() ? moves.move(ply) : Move();
    if (ply < moves.size() && !position.is_legal(move)) [[unlikely]] {
      fail_on_stored_move(sql_, game.id(), ply);
    }
    if (may_be_target_[slot_of(position.hash())] != 0) visit(position, move, game);
    if (ply == moves.size()) return;
    position.play(move);
    // Seeds never leave the stores.
    if (const auto score = score_of(position); score && score->south + score->north > most_stored_) return;
  }
}

template <Playable P>
void RowSearch::visit(const P& position, Move move, const GameScan& game) {
  for (auto [each, end] = targets_by_hash_.equal_range(position.hash()); each != end; ++each) {
    const std::size_t index = each->second;
    if (last_visitor_[index] == visitor_ || narrow<P>(targets_[index]) != position) continue;
    last_visitor_[index] = visitor_;
    Tally& tally = answers_[index].by_move[move];
    tally.add(game.result(), game.margin());
    tally.add_rating(game.rating());
    if (want_ids_) answers_[index].ids.push_back(game.id());
  }
}

}  // namespace pitlog
