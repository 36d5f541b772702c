// What a user may say about how to read a file.
#pragma once

#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "pitlog/games/rule_names.h"
#include "pitlog/records/check/checker.h"
#include "pitlog/records/conventions.h"
#include "pitlog/records/formats/format.h"
#include "pitlog/records/sheet.h"
#include "pitlog/records/spelling.h"

namespace pitlog {

class Input;

/// Readers that need libraries which pitlog::records does not link. The tools set them in inputs/settings.cpp.
struct ExtraReaders {
  Sheet (*read_sheet)(std::string_view workbook, const ReadOptions& options) = nullptr;
  std::unique_ptr<Reader> (*make_prose_reader)(const ReadOptions& options) = nullptr;
  std::unique_ptr<Input> (*read_parquet)(Input& parquet) = nullptr;
};

/// Whose a log is.
struct Owner {
  std::string name;
  std::atomic<bool> is_found = false;  ///< set by the reading of a game with one of `own_names`
};

struct ReadOptions {
  std::optional<RuleSet> rules;  ///< for records that name none
  bool detect_rules = false;     ///< work those out from the file
  std::optional<Notation> notation;
  std::optional<Format> format;
  std::string encoding;
  std::optional<DateOrder> date_order;
  ColumnNames columns;
  std::map<std::string, std::string> patterns;  ///< from a role to its regular expression
  ResultWords results;
  std::optional<BoardOrder> board_order;
  std::string sheet;
  /// What the log calls its own player, case folded; and who that is.
  std::vector<std::string> own_names;
  std::shared_ptr<Owner> owner;
  ExtraReaders extra;
  CheckOptions check;
  bool skim = true;                                 ///< changes only the speed
  int threads = 0;                                  ///< 0 for all cores
  std::size_t piece_size = std::size_t{256} << 10;  ///< fits a core's second-level cache

  /// Those that are given, and otherwise the usual ones.
  [[nodiscard]] Conventions conventions() const {
    return {notation.value_or(Notation::pits), board_order.value_or(BoardOrder()), check.first};
  }

  /// Whether `text`, under a name such as "game" or "variant" that may mean other things, is to be taken for the rules.
  /// The bare name of a game says less than rules of that game which the user gives.
  [[nodiscard]] bool takes_for_rules(std::string_view text) const {
    if (text.empty() || is_digit(text[0]) || !names_a_preset(text)) return false;
    const auto is_named = [&](const GameFacts& facts) {
      const bool is_given = detect_rules || (rules && rules->game() == facts.game);
      return is_given && (equals_lower(text, facts.name) || standard_spelling(text) == std::string(facts.name) + ':');
    };
    return std::ranges::none_of(kAllFacts, is_named);
  }

  /// Takes a rule set, or "auto". Throws RulesError.
  void set_rules(std::string_view text) {
    detect_rules = text == "auto";
    rules = detect_rules ? std::nullopt : std::optional(RuleSet::parse(text));
  }
};

}  // namespace pitlog
