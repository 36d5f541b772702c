// The player whom a filter is about. What it asks of a ply, such as a capture or a mistake, it asks of that player's.
#pragma once

#include <string>

#include "pitlog/store/filter.h"
#include "pitlog/store/game_events.h"
#include "pitlog/store/sqlite.h"

namespace pitlog {

class Subject {
 public:
  /// Throws Error if the database lacks the name.
  Subject(const Connection& sql, const Filter& filter);

  /// Both, if the filter is about nobody.
  [[nodiscard]] Sides sides_in(const Record& game) const { return sides(game.south == name_, game.north == name_); }
  [[nodiscard]] Sides sides_in(std::int64_t south, std::int64_t north) const {
    return sides(south == id_, north == id_);
  }

 private:
  [[nodiscard]] Sides sides(bool is_south, bool is_north) const {
    return id_ == 0 ? kBothSides : Sides{is_south, is_north};
  }

  std::int64_t id_ = 0;
  std::string name_;
};

}  // namespace pitlog
