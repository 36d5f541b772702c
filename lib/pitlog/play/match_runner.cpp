#include "pitlog/play/match_runner.h"

#include <array>

#include "pitlog/play/endings.h"
#include "pitlog/rules/repetition.h"
#include "pitlog/rules/terminations.h"

namespace pitlog {
namespace {

struct Seat {
  Player* player;
  bool is_random;  // then its move is drawn here, on the fast board: such games are made by the million
  bool follows_moves;
};

template <Playable P>
void play_out(P position, const std::array<Seat, 2>& seats, std::size_t max_plies, Random& random, Record& game) {
  PositionHistory<P> history = play_with_history(position, game.plies);
  while (!position.over()) {
    if (const std::optional<Outcome> outcome = history.outcome()) {
      stop_at_repetition(game, *outcome);
      return;
    }
    if (game.plies.size() >= max_plies) {
      stop_early(game, score_of(position).value_or(Score{}).result(), Termination::adjudication);
      return;
    }
    Ply ply{Move(), position.mover()};
    const Seat& seat = seats[index_of(ply.side)];
    if (seat.is_random) {
      ply.move = random.pick(position.legal_moves());
    } else {
      try {
        Choice choice = seat.player->choose(game, widen(position), random);
        ply.move = choice.move;
        if (!choice.comment.empty()) {
          game.note_at(static_cast<int>(game.plies.size()) + 1).comment = std::move(choice.comment);
        }
      } catch (const Forfeit& why) {
        forfeit(game, ply.side, why);
        return;
      }
    }
    game.plies.push_back(ply);
    position.play(ply.move);
    history.add(position);
    for (const Seat& each : seats) {
      if (each.follows_moves) each.player->observe(ply, widen(position));
    }
  }
  settle(game, position);
}

}  // namespace

Player& MatchRunner::player(std::size_t index) {
  std::unique_ptr<Player>& made = players_[index];
  Clocks* const clocks = clocks_ ? &*clocks_ : nullptr;
  if (!made)
    made = make_player(plan_.players[index],
                       {plan_.move_time, plan_.start_time, &log_, clocks, plan_.time_control_of(index)});
  return *made;
}

void MatchRunner::play(std::uint64_t index, Record& game) {
  plan_.set_up(index, game);
  const auto [south, north] = plan_.seats(index);
  if (plan_.has_clocks()) clocks_ = Clocks(*plan_.time_control_of(south), *plan_.time_control_of(north));
  std::array<Seat, 2> seats{};
  for (const Side side : {Side::south, Side::north}) {
    const std::size_t who = plan_.seats(index).at(index_of(side));
    Player& seated = player(who);
    const bool is_random = plan_.players[who].kind == PlayerSpec::Kind::random;
    seats.at(index_of(side)) = {&seated, is_random, seated.follows_moves()};
    seated.begin(game, side);
  }
  Random random(plan_.seed, index);
  with_fastest(game.start(), [&](const auto& start) { play_out(start, seats, plan_.max_plies, random, game); });
  for (const Seat& seat : seats) seat.player->end();
}

}  // namespace pitlog
