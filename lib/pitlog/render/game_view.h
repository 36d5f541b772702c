// One game, ply by ply, for people and as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/render/page.h"
#include "pitlog/render/style.h"
#include "pitlog/solve/grades.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/output.h"

namespace pitlog {

class GameView {
 public:
  explicit GameView(Record record, Grades grades = {});

  [[nodiscard]] const Record& record() const { return record_; }
  [[nodiscard]] std::size_t plies() const { return record_.plies.size(); }
  /// Ply 0 is the start.
  [[nodiscard]] const Position& position(std::size_t ply) const { return positions_[ply]; }

  /// "Ann (South) against Bob (North)".
  [[nodiscard]] std::string players() const;
  /// What the ply did, with its annotation.
  [[nodiscard]] std::string story(std::size_t ply) const;
  [[nodiscard]] const Grades& grades() const { return grades_; }
  [[nodiscard]] std::string comment(std::size_t ply) const;
  /// "South wins, 27-21 (1-0)".
  [[nodiscard]] std::string ending() const;

  /// Whole lines: the players, the rules and the other tags.
  [[nodiscard]] std::string heading(const Style& style) const;
  /// Whole lines: the story, the comment and the board.
  [[nodiscard]] std::string frame(std::size_t ply, const Style& style) const;

  /// With `only`, the list of plies has just that one.
  void write_json(JsonWriter& json, std::optional<std::size_t> only) const;

 private:
  [[nodiscard]] const Note* note(std::size_t ply) const;

  Record record_;
  Grades grades_;
  std::vector<Position> positions_;
};

/// The heading, each ply's frame and the result. With `only`, just that frame and its position as text.
void print_game(const GameView& game, std::optional<std::size_t> only, const Style& style, Output& out);

void show_saved_game(Page& page, const GameView& game, std::int64_t id, const Style& style);
/// An id of 0 means that nothing was stored.
void write_saved_game(JsonWriter& json, std::int64_t id);

}  // namespace pitlog
