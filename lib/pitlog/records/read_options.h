// What a user may say about how to read a file.
#pragma once

#include <optional>
#include <string>

#include "pitlog/records/check/checker.h"
#include "pitlog/records/formats/format.h"

namespace pitlog {

struct ReadOptions {
  std::optional<RuleSet> rules;  ///< for records that name none
  bool detect_rules = false;     ///< work those out from the file
  std::optional<Notation> notation;
  std::optional<Format> format;
  std::string encoding;
  std::optional<DateOrder> date_order;
  ColumnNames columns;
  CheckOptions check;
  bool skim = true;                                 ///< changes only the speed
  int threads = 0;                                  ///< 0 for all cores
  std::size_t piece_size = std::size_t{256} << 10;  ///< fits a core's second-level cache

  /// Takes a rule set, or "auto". Throws RulesError.
  void set_rules(std::string_view text) {
    detect_rules = text == "auto";
    rules = detect_rules ? std::nullopt : std::optional(RuleSet::parse(text));
  }
};

}  // namespace pitlog
