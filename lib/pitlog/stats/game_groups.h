// What `--by` parts games by: their month, their event, their opening, or any tag.
#pragma once

#include <string>

#include "pitlog/records/record.h"

namespace pitlog {

class GameGroups {
 public:
  explicit GameGroups(std::string key = "month") : key_(std::move(key)) {}

  /// As it was given.
  [[nodiscard]] const std::string& key() const { return key_; }
  /// For people.
  [[nodiscard]] std::string heading() const;
  [[nodiscard]] bool are_months() const { return key_ == "month"; }
  [[nodiscard]] bool are_openings() const { return key_ == "opening"; }
  /// Events and the values of a tag are taken for versions, in the order in which they were first stored.
  [[nodiscard]] bool are_versions() const { return !are_months() && !are_openings(); }

  /// Empty if the game has none. An opening is the position in which the players began to choose.
  std::string label_of(const Record& game);
  /// Throws Error if `label_of` was asked about games, and none had the event or the tag.
  void refuse_if_none_had_it() const;

 private:
  [[nodiscard]] std::string find_label(const Record& game) const;

  std::string key_;
  bool has_seen_game_ = false;
  bool has_seen_label_ = false;
};

}  // namespace pitlog
