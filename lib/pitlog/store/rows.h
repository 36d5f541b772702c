// Games made ready for the table, so that the one thread that writes has only to bind them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/record.h"

namespace pitlog {

class Rows {
 public:
  /// The text columns. Those from `event` on are empty in most logs of millions of games.
  enum Text { south, north, moves, event, round, termination, start, tags, comments, annotations, kTexts };

  struct Row {
    RuleSet rules;
    int date;
    Result result;
    bool played_out;
    std::optional<Score> score;
    std::array<std::uint32_t, kTexts + 1> bounds;  ///< where each text starts, and where the last ends

    /// Whether all the texts from `event` on are empty.
    [[nodiscard]] bool is_narrow() const { return bounds[event] == bounds[kTexts]; }
  };

  void add(const Record& record);
  void clear();

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  const Row& operator[](std::size_t index) const { return rows_[index]; }
  [[nodiscard]] std::string_view text(const Row& row, Text column) const {
    return {texts_.data() + row.bounds[column], row.bounds[column + 1] - row.bounds[column]};
  }

 private:
  std::vector<Row> rows_;
  std::string texts_;
};

}  // namespace pitlog
