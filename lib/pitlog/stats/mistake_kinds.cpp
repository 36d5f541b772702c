#include "pitlog/stats/mistake_kinds.h"

#include <algorithm>
#include <span>

#include <set>
#include "pitlog/games/dispatch.h"

namespace pitlog {
namespace {

std::span<const MistakeKind> own_kinds(Game game) {
  return with_game(game, []<class G>(G) { return std::span<const MistakeKind>(G::kMistakeKinds); });
}

// What the move gains at once, or else minus the most that the opponent can gain with the next ply.
int merit_of(const MistakeKind& kind, const Position& position, Move move) {
  Position after = position;
  const Effect effect = after.play(move);
  if (!kind.is_opponents_gain) return kind.gain(effect);
  if (after.mover() == position.mover()) return 0;
  int threat = 0;
  for (const Move reply : after.legal_moves()) threat = std::max(threat, kind.gain(Position(after).play(reply)));
  return -threat;
}

}  // namespace

std::vector<std::string_view> mistake_kinds(Game game) {
  std::vector<std::string_view> names;
  for (const MistakeKind& kind : own_kinds(game)) names.push_back(kind.name);
  names.push_back(message("other"));
  return names;
}

std::vector<std::string> mistake_kinds_of_all_games() {
  std::set<std::string> names;
  for (const GameFacts& facts : kAllFacts) {
    for (const std::string_view kind : mistake_kinds(facts.game)) names.emplace(kind);
  }
  return {names.begin(), names.end()};
}

bool gives_chance(const Position& position, std::size_t kind) {
  const std::span<const MistakeKind> kinds = own_kinds(position.rules().game());
  if (kind == kinds.size()) return true;
  const MoveList moves = position.legal_moves();
  const int first = merit_of(kinds[kind], position, moves[0]);
  return std::any_of(moves.begin() + 1, moves.end(),
                     [&](Move move) { return merit_of(kinds[kind], position, move) != first; });
}

double risk_at_random(const Position& position, Move best, std::size_t kind) {
  const MoveList moves = position.legal_moves();
  const auto is_of_kind = [&](Move move) { return move != best && kind_of_mistake(position, move, best) == kind; };
  return static_cast<double>(std::ranges::count_if(moves, is_of_kind)) / static_cast<double>(moves.size());
}

std::size_t kind_of_mistake(const Position& position, Move played, Move better) {
  const std::span<const MistakeKind> kinds = own_kinds(position.rules().game());
  const auto fits = [&](const MistakeKind& kind) {
    return better != Move() && merit_of(kind, position, better) > merit_of(kind, position, played);
  };
  return static_cast<std::size_t>(std::ranges::find_if(kinds, fits) - kinds.begin());
}

}  // namespace pitlog
