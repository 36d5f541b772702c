// The plies by which a player is judged: those with a grade and a choice of moves, past a match's opening.
#pragma once

#include "pitlog/records/match_tags.h"
#include "pitlog/solve/grades.h"

namespace pitlog {

struct GradedChoice {
  std::size_t ply;
  const Position& before;
  Move played;
  const Grade& grade;
};

template <class Visit>
void for_each_graded_choice(const Record& game, const Grades& grades, Visit visit) {
  const std::size_t imposed = match_tags::imposed_plies(game.tags);
  Position position = game.start();
  for (std::size_t ply = 1; ply < grades.plies.size(); ++ply) {
    const Move played = game.plies[ply - 1].move;
    const Grade* grade = grades.grade(ply);
    if (ply > imposed && grade != nullptr && position.legal_moves().size() > 1) {
      visit(GradedChoice{ply, position, played, *grade});
    }
    position.play(played);
  }
}

}  // namespace pitlog
