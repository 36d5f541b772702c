#include "pitlog/stats/accuracy.h"

#include <algorithm>
#include <cmath>

#include "pitlog/solve/race.h"
#include "pitlog/stats/estimates.h"

namespace pitlog {
namespace {

// The part of the game that is still to come, from 1 at the usual start down to 0.
double share_to_come(const Position& position) {
  const RuleSet& rules = position.rules();
  const Side mover = position.mover();
  if (const auto way = moves_to_finish(position, mover)) {
    return static_cast<double>(*way) / *moves_to_finish(Position(rules), mover);
  }
  return with_board(position, [&]<class B>(const B& board) {
    if constexpr (GameOf<B>::kFacts.scored) {
      const int in_play = board.total_seeds() - board.score().south - board.score().north;
      return static_cast<double>(in_play) / B(rules).total_seeds();
    } else {
      return 1.0;
    }
  });
}

std::size_t phase_of(const Position& position) {
  const double share = share_to_come(position);
  if (share > 2.0 / 3) return 0;
  return share > 1.0 / 3 ? 1 : 2;
}

}  // namespace

void MeanLoss::Sums::add(const GradedChoice& choice) {
  loss.add(moves_wasted(choice.before, choice.played).value_or(choice.grade.loss));
  if (choice.grade.is_proved()) ++proved_plies;
}

void MeanLoss::add_game(const Sums& game) {
  add(game.loss);
  proved_plies_ += game.proved_plies;
}

std::optional<double> MeanLoss::proved_share() const {
  if (count() == 0) return std::nullopt;
  return static_cast<double>(proved_plies_) / static_cast<double>(count());
}

void Accuracy::add_game(const Record& game, const Grades& grades, std::array<bool, 2> sides) {
  MeanLoss::Sums whole;
  std::array<MeanLoss::Sums, kPhaseNames.size()> phases;
  for_each_graded_choice(game, grades, [&](const GradedChoice& choice) {
    if (!sides.at(index_of(choice.before.mover()))) return;
    whole.add(choice);
    phases.at(phase_of(choice.before)).add(choice);
  });
  overall.add_game(whole);
  for (std::size_t phase = 0; phase < phases.size(); ++phase) by_phase.at(phase).add_game(phases.at(phase));
}

}  // namespace pitlog
