#include "pitlog/store/graded.h"

#include <algorithm>
#include <array>
#include <utility>

#include "pitlog/rules/dispatch.h"
#include "pitlog/solve/solver.h"
#include "pitlog/store/records.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr const char* kSelectGrades =
    "SELECT ply, value, loss, better, effort, line, better_line FROM ply_grade WHERE game_id = ?";
constexpr const char* kSelectPlay =
    "SELECT json_array(name, moves, start) FROM game JOIN rule_set ON rule_set.id = rule_set_id WHERE game.id = ?";
constexpr const char* kInsertGrade =
    "INSERT INTO ply_grade VALUES (?, ?, ?, ?, nullif(?, ''), ?, nullif(?, ''), nullif(?, ''))";

std::string words_of(const std::vector<Move>& line) {
  std::string words;
  for (const Move move : line) words += (words.empty() ? "" : " ") + to_string(move);
  return words;
}

// Nothing unless all of it can be played from `position`.
std::optional<std::vector<Move>> legal_line(Position position, std::string_view words) {
  std::vector<Move> line;
  for (const std::string_view word : split_words(words)) {
    const std::optional<Move> move = Move::parse(word);
    if (!move || !position.is_legal(*move)) return std::nullopt;
    line.push_back(*move);
    position.play(*move);
  }
  return line;
}

// `row` is one of kSelectGrades, and is about the move from `before` to `after`. Nothing if it cannot be true.
std::optional<Grade> possible_grade(const Statement& row, const Position& before, const Position& after) {
  const std::int64_t largest = std::max(facts_of(before.rules()).largest_score, 1);
  const std::int64_t value = row.integer(1);
  const std::int64_t loss = row.integer(2);
  const std::int64_t effort = row.integer(4);
  if (value < -largest || value > largest || loss < 0 || loss > largest - value) return std::nullopt;
  const auto better = legal_line(before, row.text(3));
  if (!better || better->size() > 1 || effort < 0 || effort > INT16_MAX) return std::nullopt;
  const auto line = legal_line(after, row.text(5));
  const auto better_line = legal_line(better->empty() ? before : after_move(before, better->front()), row.text(6));
  if (!line || !better_line) return std::nullopt;
  return Grade{.value = static_cast<int>(value),
               .loss = static_cast<int>(loss),
               .better = better->empty() ? Move() : better->front(),
               .effort = static_cast<int>(effort),
               .line = *line,
               .better_line = *better_line};
}

// More plies with a grade are better, then more that are proved, then estimates that took longer.
std::array<std::int64_t, 3> quality_of_grades(const Connection& sql, std::int64_t id) {
  Statement row = sql.query("SELECT count(*), sum(effort = 0), max(effort) FROM ply_grade WHERE game_id = ?", id);
  row.step();
  return {row.integer(0), row.integer(1), row.integer(2)};
}

}  // namespace

GradedGames::GradedGames(const Connection& sql)
    : sql_(sql), solved_(sql), graded_(sql, "SELECT 1 FROM graded WHERE game_id = ?"), rows_(sql, kSelectGrades) {}

Grades GradedGames::grades_of(std::int64_t id, const Record& game) {
  const bool is_graded = graded_.with(id).step();
  graded_.reset();
  return is_graded ? Grades(game, solved_.finder(), stored_grades(id, game)) : Grades();
}

bool GradedGames::has_stored(std::int64_t id, const Record& game, const Grades& grades) {
  return stored_grades(id, game) == grades.plies;
}

std::optional<std::size_t> GradedGames::first_disputed_ply(std::int64_t id, const Record& game) {
  const PlyGrades stored = stored_grades(id, game);
  const Grades derived(game, solved_.finder(), {});
  for (std::size_t ply = 1; ply < stored.size(); ++ply) {
    const Grade* grade = derived.grade(ply);
    if (grade == nullptr || !stored[ply] || !stored[ply]->is_proved()) continue;
    if (grade->value != stored[ply]->value || grade->loss != stored[ply]->loss) return ply;
  }
  return std::nullopt;
}

PlyGrades GradedGames::stored_grades(std::int64_t id, const Record& game) {
  PlyGrades grades(game.plies.size() + 1);
  const std::vector<Position> positions = positions_of(game);
  for (rows_.with(id); rows_.step();) {
    const auto ply = static_cast<std::size_t>(rows_.integer(0));
    const bool is_in_game = ply >= 1 && ply < grades.size();
    if (is_in_game) grades[ply] = possible_grade(rows_, positions[ply - 1], positions[ply]);
    if (is_in_game && grades[ply]) continue;
    rows_.reset();
    sql_.fail_on_damage(say("the stored grade of game {0}, ply {1}, is impossible", id, ply));
  }
  return grades;
}

void GradedGames::keep(std::int64_t id, const Record& game, const Grades& grades) const {
  const std::optional<Record> now = load_record(sql_, id);
  if (!now || now->rules != game.rules || positions_of(*now) != positions_of(game)) return;
  sql_.run("INSERT OR IGNORE INTO graded VALUES (?)", id);
  sql_.run("DELETE FROM ply_grade WHERE game_id = ?", id);
  Statement insert(sql_, kInsertGrade);
  for (std::size_t ply = 1; ply < grades.plies.size(); ++ply) {
    const Grade* grade = grades.grade(ply);
    if (grade == nullptr) continue;
    const std::string better = grade->better == Move() ? "" : to_string(grade->better);
    const std::string line = words_of(grade->line);
    const std::string better_line = words_of(grade->better_line);
    insert.with(id, ply, grade->value, grade->loss, better, grade->effort, line, better_line).run();
  }
}

bool take_grades(const Connection& sql, std::int64_t id, const Connection& other, std::int64_t their_id) {
  if (!other.number("SELECT 1 FROM graded WHERE game_id = ?", their_id)) return false;
  Statement theirs = other.query(kSelectPlay, their_id);
  Statement ours = sql.query(kSelectPlay, id);
  if (!theirs.step() || !ours.step() || theirs.text(0) != ours.text(0)) return false;
  const bool had_none = !sql.number("SELECT 1 FROM graded WHERE game_id = ?", id);
  if (had_none) sql.run("INSERT INTO graded VALUES (?)", id);
  if (quality_of_grades(sql, id) >= quality_of_grades(other, their_id)) return had_none;
  sql.run("DELETE FROM ply_grade WHERE game_id = ?", id);
  Statement insert(sql, kInsertGrade);
  for (Statement row = other.query(kSelectGrades, their_id); row.step();) {
    insert.with(id, row.integer(0), row.integer(1), row.integer(2), row.text(3), row.integer(4), row.text(5),
                row.text(6));
    insert.run();
  }
  return had_none;
}

Filter only_graded(const Connection& sql, Filter filter) {
  std::vector<std::int64_t> ids = sql.numbers("SELECT game_id FROM graded");
  if (filter.ids) std::erase_if(ids, [&](std::int64_t id) { return !filter.ids->contains(id); });
  filter.ids = IdRanges::of(ids);
  return filter;
}

Peak greatest_proved_loss(Sides sides, const Record& game, const Grades& grades) {
  Peak peak;
  for (std::size_t ply = 1; ply < grades.plies.size(); ++ply) {
    const Grade* grade = grades.grade(ply);
    if (!sides.at(index_of(game.plies[ply - 1].side))) continue;
    if (grade != nullptr && grade->is_proved() && grade->loss > peak.size) peak = {grade->loss, static_cast<int>(ply)};
  }
  return peak;
}

IdRanges games_with_loss(const Connection& sql, int least, const Subject& subject) {
  GradedGames graded(sql);
  std::vector<std::int64_t> ids;
  for_each_record(sql, only_graded(sql, {}), [&](const Record& game, std::int64_t id) {
    if (greatest_proved_loss(subject.sides_in(game), game, graded.grades_of(id, game)).size >= least) ids.push_back(id);
    return true;
  });
  return IdRanges::of(ids);
}

}  // namespace pitlog
