#include "pitlog/analysis/puzzles.h"

#include <algorithm>
#include <array>

#include "pitlog/analysis/shuffle.h"
#include "pitlog/play/computer.h"
#include "pitlog/solve/lines.h"
#include "pitlog/stats/graded_choices.h"
#include "pitlog/stats/mistake_kinds.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/records.h"
#include "pitlog/store/subject.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// A ply at which the mover is proved to have had a won position, and a choice.
struct Candidate {
  std::int64_t game;
  std::size_t ply;
  Position position;
  Move played;
  int value;
  std::string_view kind;
};

std::vector<Candidate> candidates_for(const Connection& sql, const Filter& filter, const PuzzleOptions& options) {
  GradedGames stored(sql);
  if (stored.solved().empty()) throw Error(say("no game is graded yet; run `pitlog analyze games` first"));
  const Subject subject(sql, filter);
  std::vector<Candidate> candidates;
  for_each_record(sql, only_graded(sql, filter), [&](const Record& game, std::int64_t id) {
    for_each_graded_choice(game, stored.grades_of(id, game), [&](const GradedChoice& choice) {
      const Grade& grade = choice.grade;
      if (!subject.sides_in(game).at(index_of(choice.before.mover())) || !grade.is_proved() ||
          grade.value_before() <= 0)
        return;
      const std::string_view kind =
          grade.is_decisive() ? name_of_mistake(choice.before, choice.played, grade.better) : "";
      if ((options.missed_only && kind.empty()) || (!options.kind.empty() && kind != options.kind)) return;
      candidates.push_back({id, choice.ply, choice.before, choice.played, grade.value_before(), kind});
    });
    return true;
  });
  if (options.is_sample) shuffle_by_seed(candidates, options.seed);
  return candidates;
}

// 1, and 1 more for each of the computer's lower levels that misses the solution.
int difficulty_of(const Position& position, Move solution) {
  constexpr std::array<std::string_view, kHardestPuzzle - 1> kLevels{"greedy", "search:1", "search:2", "search:3"};
  Record no_history;
  no_history.rules = position.rules();
  Random random(1);
  int difficulty = 1;
  for (const std::string_view level : kLevels) {
    const auto player = make_computer(PlayerSpec::parse(std::string(level)));
    if (player->choose(no_history, position, random).move != solution) ++difficulty;
  }
  return difficulty;
}

}  // namespace

void PuzzleOptions::add_options(Options& options) {
  options.flag("--missed", "Only those where the player missed it", missed_only);
  options.choice("--kind", "Only those that were missed by this kind of mistake", mistake_kinds_of_all_games(), kind);
  options.option(
      "--difficulty", "N|FROM-TO", "Only those of this difficulty, from 1 to 5", [this](const std::string& text) {
        const std::size_t dash = text.find('-', 1);
        easiest = static_cast<int>(parse_number(text.substr(0, dash), 1, kHardestPuzzle));
        hardest =
            dash == npos ? easiest : static_cast<int>(parse_number(text.substr(dash + 1), easiest, kHardestPuzzle));
      });
  options.number("--limit", "List at most this many (default: 20)", 1, INT64_MAX, limit);
  options.option("--sample", "N", "So many at random, and not the first", [this](const std::string& digits) {
    limit = parse_number(digits, 1, INT32_MAX);
    is_sample = true;
  });
  options.number("--seed", "Chooses the sample", 0, INT64_MAX, seed);
}

std::optional<Move> only_winning_move(Judge& judge, const Position& position) {
  std::optional<Move> winner;
  for (const Move move : position.legal_moves()) {
    const std::optional<bool> wins = judge.wins(after_move(position, move), position.mover());
    if (!wins.has_value()) return std::nullopt;
    if (!*wins) continue;
    if (winner) return std::nullopt;
    winner = move;
  }
  return winner;
}

std::vector<Puzzle> find_puzzles(const Connection& sql, const Filter& filter, const PuzzleOptions& options,
                                 Judge& judge) {
  std::vector<Puzzle> puzzles;
  PositionMap<bool> tried;
  std::multimap<std::int64_t, std::size_t> taken_plies;  // by game
  for (const Candidate& each : candidates_for(sql, filter, options)) {
    if (puzzles.size() == options.limit) break;
    throw_if_interrupted();
    // One answer's line would give the other away.
    const auto is_near = [&](const auto& taken) {
      return std::max(taken.second, each.ply) - std::min(taken.second, each.ply) <= kPliesOfShortLine;
    };
    const auto [first, end] = taken_plies.equal_range(each.game);
    if (std::any_of(first, end, is_near) || !tried.emplace(each.position, true).second) continue;

    const std::optional<Move> solution = only_winning_move(judge, each.position);
    if (!solution) continue;
    const int difficulty = difficulty_of(each.position, *solution);
    if (difficulty < options.easiest || difficulty > options.hardest) continue;
    BestPlay line = judge.best_play(after_move(each.position, *solution));
    if (!line.is_proved) line.moves.clear();
    line.moves.insert(line.moves.begin(), *solution);
    puzzles.push_back({each.game, load_record(sql, each.game).value(), each.ply, each.position, *solution, each.played,
                       each.value, difficulty, std::move(line.moves), each.kind});
    taken_plies.emplace(each.game, each.ply);
  }
  return puzzles;
}

}  // namespace pitlog
