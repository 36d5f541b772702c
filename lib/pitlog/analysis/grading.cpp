#include "pitlog/analysis/grading.h"

#include <algorithm>
#include <utility>

#include "pitlog/analysis/fresh_proofs.h"
#include "pitlog/solve/current_solver.h"
#include "pitlog/solve/grader.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/records.h"
#include "pitlog/store/scan.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/random.h"

namespace pitlog {
namespace {

// Pairs of a rule set's id and a game's, in order. A sample is the same for the same seed, so that it too can be
// resumed.
std::vector<std::pair<std::int64_t, std::int64_t>> choose_games(const Connection& sql, const Filter& filter,
                                                                const GradingOptions& options) {
  std::vector<std::pair<std::int64_t, std::int64_t>> games;
  GameScan game(sql, filter, 0);
  while (game.next()) games.emplace_back(game.rule_set_id(), game.id());
  if (options.sample && *options.sample < games.size()) {
    Random random(options.seed);
    for (std::size_t i = 0; i < *options.sample; ++i) std::swap(games[i], games[i + random.below(games.size() - i)]);
    games.resize(*options.sample);
  }
  std::sort(games.begin(), games.end());
  return games;
}

void count_grades(const Grades& grades, GradingCounts& counts) {
  for (const auto& grade : grades.plies) {
    if (!grade) continue;
    PlyCounts& kind = grade->is_proved() ? counts.proved : counts.estimated;
    ++kind.plies;
    if (grade->loss > 0) ++kind.mistakes;
    if (grade->is_decisive()) ++kind.decisive;
  }
}

class Grading {
 public:
  Grading(Database& database, const Filter& filter, const GradingOptions& options)
      : database_(database), options_(options), stored_(database.sql()), solver_(options.limits) {
    for (const auto& [rules, id] : choose_games(database.sql(), filter, options)) ids_.push_back(id);
  }

  // Estimates are improved only by a run that finds nothing new to grade, so that a few new games are quickly done.
  GradingCounts run() {
    for_each_game(say("grading"), [&](std::int64_t id, const Record& game, const Grades& grades) {
      if (grades.is_complete() && !options_.again) return;
      grade(id, game, grades);
      ++counts_.graded;
    });
    if (counts_.graded == 0) {
      for_each_game(say("improving"), [&](std::int64_t id, const Record& game, const Grades& grades) {
        const bool can_improve = grades.effort() > 0 && grades.effort() < kGreatestEffort;
        if (!can_improve) return;
        grade(id, game, grades);
        ++counts_.improved;
      });
    }
    for_each_game(say("counting"), [&](std::int64_t id, const Record& game, const Grades& grades) {
      // What was proved for a later game may have settled a ply of this one.
      const bool is_stale = !grades.plies.empty() && !stored_.has_stored(id, game, grades);
      if (is_stale) in_transaction([&] { stored_.keep(id, game, grades); });
      count_grades(grades, counts_);
      ++counts_.games;
      if (grades.effort() > 0 && grades.effort() < kGreatestEffort) ++counts_.improvable;
      if (ids_.size() == 1) counts_.only_game.emplace(game, grades);
    });
    return counts_;
  }

 private:
  template <class Visit>
  void for_each_game(const std::string& label, Visit visit) {
    Progress progress(label, say("games"));
    std::uint64_t done = 0;
    for (const std::int64_t id : ids_) {
      throw_if_interrupted();
      const std::optional<Record> game = load_record(database_.sql(), id);
      if (game) visit(id, *game, stored_.grades_of(id, *game));  // unless it was deleted meanwhile
      ++done;
      progress.update(done, static_cast<double>(done) / static_cast<double>(ids_.size()));
    }
  }

  template <class Change>
  void in_transaction(Change change) {
    const FinishingUp finishing;
    Database::Transaction transaction(database_);
    change();
    transaction.commit();
  }

  // Stores what it proves, even if it is interrupted. That is kept in memory meanwhile, so that the write lock is not
  // held while solving.
  void grade(std::int64_t id, const Record& game, const Grades& earlier) {
    FreshProofs fresh(stored_.solved().finder());
    const auto store_proofs = [&] {
      for (const auto& [position, solved] : fresh.all()) stored_.solved().keep(position, solved);
    };
    const GradingTime time{std::clamp(2 * earlier.effort(), 1, kGreatestEffort), options_.time};
    Grades grades;
    try {
      grades = grade_game(solver_.of(game.rules), game, time, fresh.find, fresh.keep);
    } catch (const Interrupted&) {
      in_transaction(store_proofs);
      throw;
    }
    in_transaction([&] {
      store_proofs();
      stored_.keep(id, game, grades);
    });
  }

  // Each run doubles it.
  static constexpr int kGreatestEffort = 64;

  Database& database_;
  const GradingOptions& options_;
  GradedGames stored_;
  CurrentSolver solver_;
  std::vector<std::int64_t> ids_;
  GradingCounts counts_;
};

}  // namespace

GradingCounts grade_games(Database& database, const Filter& filter, const GradingOptions& options) {
  return Grading(database, filter, options).run();
}

}  // namespace pitlog
