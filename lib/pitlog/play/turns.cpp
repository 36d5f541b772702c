#include "pitlog/play/turns.h"

#include <algorithm>
#include <iterator>

#include "pitlog/play/computer.h"
#include "pitlog/play/endings.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/rules/repetition.h"

namespace pitlog {

bool is_person(const Plan& plan, Side side) { return plan.players[index_of(side)].kind == PlayerSpec::Kind::person; }

void add_ply(Record& game, const Choice& choice) {
  Position position = game.position_after(game.plies.size());
  game.plies.push_back({choice.move, position.mover()});
  if (!choice.comment.empty()) game.note_at(static_cast<int>(game.plies.size())).comment = choice.comment;
  position.play(choice.move);
  with_fastest(position, [&](const auto& fast) { settle(game, fast); });
  if (!facts_of(game.rules).repetition.is_binding) return;
  if (const auto outcome = outcome_by_repetition(game.start(), game.plies)) stop_at_repetition(game, *outcome);
}

bool has_ply_by_person(const Record& game, const Plan& plan) {
  return std::ranges::any_of(game.plies, [&](Ply ply) { return is_person(plan, ply.side); });
}

bool take_back(Record& game, const Plan& plan) {
  const auto own =
      std::find_if(game.plies.rbegin(), game.plies.rend(), [&](Ply ply) { return is_person(plan, ply.side); });
  if (own == game.plies.rend()) return false;
  game.plies.erase(std::next(own).base(), game.plies.end());
  std::erase_if(game.notes, [&](const Note& note) { return static_cast<std::size_t>(note.ply) > game.plies.size(); });
  return true;
}

void resign(Record& game, Side loser) { stop_early(game, win_for(opponent(loser)), Termination::resign); }

void abandon(Record& game) { game.termination = kAbandoned; }

bool has_ended(const Record& game) { return game.result != Result::unfinished || !game.termination.empty(); }

void take_back_ending(Record& game, const Plan& plan) {
  const bool is_at_repetition =
      facts_of(game.rules).repetition.is_binding && outcome_by_repetition(game.start(), game.plies);
  if (game.played_out || is_at_repetition) take_back(game, plan);
  game.termination.clear();
  with_fastest(game.position_after(game.plies.size()), [&](const auto& fast) { settle(game, fast); });
}

bool offer_draw(Record& game, const Plan& plan) {
  const Position position = game.position_after(game.plies.size());
  const Side other = opponent(position.mover());
  if (const auto outcome = outcome_by_repetition(game.start(), game.plies)) {
    stop_at_repetition(game, *outcome);
  } else if (is_person(plan, other) || !seems_ahead(position, other)) {
    stop_early(game, Result::draw, Termination::agreement);
  }
  return game.result != Result::unfinished;
}

std::string advice_on(const Position& position) {
  return with_board(position, [&]<class B>(const B& board) { return GameOf<B>::advice(board); });
}

std::string hint_in_words(const Position& position, const Choice& choice) {
  const std::string story = describe_move(position, choice.move);
  return choice.comment.empty() ? say("Hint: {0}. No move is better.", story)
                                : say("Hint: {0}. That is a guess.", story);
}

}  // namespace pitlog
