#include "pitlog/store/game_events.h"

#include <algorithm>

namespace pitlog {
namespace {

// A peak in one word, so that keeping the greatest takes no branch. Of equal sizes, the earlier ply is the greater.
class RunningPeak {
 public:
  void take(std::int64_t size, std::size_t ply) {
    word_ = std::max(word_, size * kPlies + (kPlies - 1 - to_signed(ply)));
  }
  [[nodiscard]] Peak peak() const {
    return {static_cast<int>(word_ / kPlies), static_cast<int>(kPlies - 1 - word_ % kPlies)};
  }

 private:
  static constexpr std::int64_t kPlies = std::int64_t{1} << 32;
  static std::int64_t to_signed(std::size_t ply) { return static_cast<std::int64_t>(ply); }

  std::int64_t word_ = kPlies - 1;  // nothing, at the start
};

// What South's lead is multiplied by to give how far the winner is behind.
int sign_of_deficit(Result result) {
  if (result == Result::south_wins) return -1;
  return result == Result::north_wins ? 1 : 0;
}

template <Playable P>
std::optional<int> first_ply_from(P position, const Shape& shape, std::span<const Move> moves) {
  if (!shape.fits(position.rules())) return std::nullopt;
  for (std::size_t ply = 0;; ++ply) {
    if (shape.matches(position)) return static_cast<int>(ply);
    if (ply == moves.size() || !position.is_legal(moves[ply])) return std::nullopt;
    position.play(moves[ply]);
  }
}

template <Playable P>
Peaks happenings_from(Sides sides, P position, std::span<const Move> moves, Result result) {
  const int sign = sign_of_deficit(result);
  const bool has_won = sides.at(index_of(sign < 0 ? Side::south : Side::north));
  const auto deficit = [&] { return has_won ? sign * score_of(position).value_or(Score{}).lead(Side::south) : 0; };
  RunningPeak capture;
  RunningPeak longest;
  RunningPeak comeback;
  comeback.take(deficit(), 0);
  std::size_t chain = 0;
  for (std::size_t ply = 1; ply <= moves.size(); ++ply) {
    const bool is_own = sides.at(index_of(position.mover()));
    const Effect effect = position.play(moves[ply - 1]);
    comeback.take(deficit(), ply);
    if (!is_own) continue;
    capture.take(effect.captured, ply);
    ++chain;
    longest.take(static_cast<std::int64_t>(chain), ply + 1 - chain);
    if (!effect.extra_move) chain = 0;
  }
  return {capture.peak(), longest.peak(), comeback.peak(), moves.size()};
}

}  // namespace

Peaks peaks_of(Sides sides, const FastestBoard& start, std::span<const Move> moves, Result result) {
  return std::visit([&](const auto& board) { return happenings_from(sides, board, moves, result); }, start);
}

Events& Events::operator+=(const Events& other) {
  for (const auto count : kCounts) this->*count += other.*count;
  for (const auto& [plies, turns] : other.chains) chains[plies] += turns;
  return *this;
}

template <Playable P>
Peaks Replayer::replay_from(P position, std::span<const Move> moves, Result result) {
  if (turns_.size() <= moves.size()) turns_.resize(moves.size() + 1);
  const std::int64_t sign = sign_of_deficit(result);
  const auto deficit = [&] { return sign * score_of(position).value_or(Score{}).lead(Side::south); };
  RunningPeak capture;
  RunningPeak longest;
  RunningPeak comeback;
  comeback.take(deficit(), 0);
  std::size_t chain = 0;
  for (std::size_t ply = 1; ply <= moves.size(); ++ply) {
    const Move move = moves[ply - 1];
    if (!position.is_legal(move)) [[unlikely]] {
      return {.capture = {}, .chain = {}, .comeback = {}, .legal_plies = ply - 1};
    }
    const Effect effect = position.play(move);
    events_.captures += static_cast<std::uint64_t>(effect.captured > 0);
    events_.seeds_captured += static_cast<std::uint64_t>(effect.captured);
    events_.extra_moves += static_cast<std::uint64_t>(effect.extra_move);
    events_.jumps += static_cast<std::uint64_t>(effect.hops > 0);
    if (!move.is_sowing() && !move.is_ball()) {
      std::uint64_t& counter = move == Move::swap() ? events_.swaps : events_.passes;
      ++counter;
    }
    capture.take(effect.captured, ply);
    comeback.take(deficit(), ply);
    ++chain;
    longest.take(static_cast<std::int64_t>(chain), ply + 1 - chain);
    // Extra moves cannot be predicted, so this has no branch. `goes_on` is all ones if the turn goes on: then turns_[0]
    // takes the count and the chain stays. Otherwise it is 0: turns_[chain] takes the count and the chain starts again.
    const std::size_t goes_on =
        -(static_cast<std::size_t>(effect.extra_move) & static_cast<std::size_t>(ply < moves.size()));
    ++turns_[chain & ~goes_on];
    chain &= goes_on;
  }
  return {capture.peak(), longest.peak(), comeback.peak(), moves.size()};
}

Peaks Replayer::replay(const FastestBoard& start, std::span<const Move> moves, Result result) {
  return std::visit([&](const auto& board) { return replay_from(board, moves, result); }, start);
}

Events Replayer::events() const {
  Events events = events_;
  for (std::size_t plies = 2; plies < turns_.size(); ++plies) {
    if (turns_[plies] != 0) events.chains[static_cast<int>(plies)] = turns_[plies];
  }
  return events;
}

std::optional<int> first_ply_with(const Shape& shape, const FastestBoard& start, std::span<const Move> moves) {
  return std::visit([&](const auto& board) { return first_ply_from(board, shape, moves); }, start);
}

}  // namespace pitlog
