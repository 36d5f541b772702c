#include "pitlog/solve/grades.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "pitlog/rules/dispatch.h"
#include "pitlog/solve/solver.h"
#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

std::optional<Grade> proved_grade(const Position& before, const Position& after, const FindSolved& find) {
  const std::optional<Solved> solved = find(before);
  const std::optional<int> value = known_value(after, before.mover(), find);
  if (!solved || !value) return std::nullopt;
  const int loss = solved->value - *value;
  return Grade{.value = *value, .loss = loss, .better = loss == 0 ? Move() : solved->best};
}

// Estimates have commands of their own, so that a program that reads [%loss] finds only what is proved.
std::string commands_for(const Grade* grade) {
  if (grade == nullptr) return "[%ungraded]";
  if (grade->is_proved() && grade->loss <= 0) return "";
  const std::string_view prefix = grade->is_proved() ? "" : "estimated_";
  std::string text = fmt::format("[%{}loss {}{}]", prefix, grade->is_proved() ? "" : "~", grade->loss);
  if (grade->better != Move()) text += fmt::format(" [%{}best {}]", prefix, to_string(grade->better));
  return text;
}

// Where the commands of `commands_for` begin in a comment that came from an annotated export, or npos.
std::size_t grade_in(std::string_view comment) {
  constexpr std::array<std::string_view, 3> kCommands{"[%loss ", "[%estimated_loss ", "[%ungraded]"};
  std::size_t first = npos;
  for (const std::string_view command : kCommands) first = std::min(first, comment.find(command));
  return first;
}

}  // namespace

std::optional<int> known_value(const Position& position, Side side, const FindSolved& find) {
  if (position.over()) {
    if (facts_of(position.rules()).values == Values::margin) return position.score()->lead(side);
    if (position.result() == Result::draw) return 0;
    return position.result() == win_for(side) ? 1 : -1;
  }
  const auto solved = find(position);
  return solved ? std::optional(side == position.mover() ? solved->value : -solved->value) : std::nullopt;
}

std::vector<Position> positions_of(const Record& game) {
  std::vector<Position> line{game.start()};
  for (const Ply ply : game.plies) line.push_back(after_move(line.back(), ply.move));
  return line;
}

Grades::Grades(const Record& game, const FindSolved& find, const PlyGrades& earlier) : plies(game.plies.size() + 1) {
  const std::vector<Position> line = positions_of(game);
  for (std::size_t ply = 1; ply < line.size(); ++ply) {
    const Grade* kept = ply < earlier.size() && earlier[ply] ? &*earlier[ply] : nullptr;
    std::optional<Grade>& grade = plies[ply];
    grade = proved_grade(line[ply - 1], line[ply], find);
    if (!grade && kept != nullptr && !kept->is_proved()) grade = *kept;
    if (grade && kept != nullptr && kept->effort == grade->effort && kept->better == grade->better) {
      grade->line = kept->line;
      grade->better_line = kept->better_line;
    }
  }
}

bool Grades::is_complete() const {
  return !plies.empty() &&
         std::all_of(plies.begin() + 1, plies.end(), [](const auto& each) { return each.has_value(); });
}

int Grades::effort() const {
  int greatest = 0;
  for (const auto& each : plies) greatest = std::max(greatest, each ? each->effort : 0);
  return greatest;
}

std::optional<std::size_t> losing_ply(const Record& game, const Grades& grades) {
  if (game.result != win_for(Side::south) && game.result != win_for(Side::north)) return std::nullopt;
  const Side loser = game.result == win_for(Side::south) ? Side::north : Side::south;
  for (std::size_t ply = game.plies.size(); ply > 0; --ply) {
    const Grade* grade = grades.grade(ply);
    if (grade == nullptr) return std::nullopt;
    const bool is_losers = game.plies[ply - 1].side == loser;
    const int losers_value = is_losers ? grade->value : -grade->value;
    if (losers_value >= 0) return std::nullopt;
    if (is_losers && grade->value_before() >= 0) return ply;
  }
  return std::nullopt;
}

bool is_command_of_grades(std::string_view key) {
  return key == "loss" || key == "best" || key == "estimated_loss" || key == "estimated_best";
}

bool has_grades(const Record& game) {
  return std::ranges::any_of(game.notes, [](const Note& note) { return grade_in(note.comment) != npos; });
}

Record without_grades(Record game) {
  for (Note& note : game.notes) {
    const std::size_t begin = grade_in(note.comment);
    if (begin == npos) continue;
    std::size_t end = note.comment.find(']', begin);
    const std::string_view next = end == npos ? "" : std::string_view(note.comment).substr(end + 1);
    if (next.starts_with(" [%best ") || next.starts_with(" [%estimated_best ")) end = note.comment.find(']', end + 1);
    const std::size_t from = begin > 0 && note.comment[begin - 1] == ' ' ? begin - 1 : begin;
    note.comment.erase(from, end == npos ? npos : end + 1 - from);
    note.comment = std::string(trim(note.comment));
    if (note.annotation == "?" || note.annotation == "??" || note.annotation == "?!") note.annotation.clear();
  }
  std::erase_if(game.notes, [](const Note& note) { return note.comment.empty() && note.annotation.empty(); });
  return game;
}

void annotate(Record& game, const Grades& grades) {
  for (std::size_t ply = 1; ply < grades.plies.size(); ++ply) {
    const Grade* grade = grades.grade(ply);
    const std::string commands = commands_for(grade);
    if (commands.empty()) continue;
    Note& note = game.note_at(static_cast<int>(ply));
    if (grade_in(note.comment) != npos) continue;
    note.comment += (note.comment.empty() ? "" : " ") + commands;
    if (grade == nullptr || grade->loss <= 0 || !note.annotation.empty()) continue;
    if (grade->is_proved()) {
      note.annotation = grade->is_decisive() ? "??" : "?";
    } else {
      note.annotation = "?!";
    }
  }
}

}  // namespace pitlog
