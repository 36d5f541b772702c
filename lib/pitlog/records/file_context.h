// Settles what a file leaves unsaid by looking through all of it: its rules, its notation, the order of its boards, and
// that of day and month.
#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "pitlog/records/conventions.h"
#include "pitlog/records/read_options.h"

namespace pitlog {

/// Each question is looked into when a record first raises it, and only as far as it must be.
/// For an ordinary file that is one game.
class FileContext final : public Context {
 public:
  FileContext(const ReadOptions& options, Scan scan) : options_(options), scan_(std::move(scan)) {}

  const Settled<RuleSet>& rules() override;
  const Settled<Notation>& notation() override;
  const BoardOrder& board_order() override;
  std::optional<DateOrder> given_date_order() override { return options_.date_order; }
  const Settled<DateOrder>& date_order() override;

  /// The rules that `--rules auto` chose, if a record needed them. Not while threads are reading.
  [[nodiscard]] std::optional<RuleSet> detected_rules() const {
    return options_.detect_rules ? rules_.value : std::nullopt;
  }

 private:
  std::optional<RuleSet> rules_that_moves_name();
  Settled<RuleSet> detect_rules();
  Detection detect_under(const Conventions& conventions);
  Settled<Notation> guess_notation();
  BoardOrder find_board_order();
  Settled<DateOrder> find_date_order();

  const ReadOptions& options_;
  Scan scan_;
  std::once_flag rules_asked_;
  std::once_flag notation_asked_;
  std::once_flag board_order_asked_;
  std::once_flag date_order_asked_;
  Settled<RuleSet> rules_;
  Settled<Notation> notation_;
  BoardOrder board_order_;
  Notation detected_notation_ = Notation::pits;  // that under which `--rules auto` found the rules
  Settled<DateOrder> date_order_;
};

}  // namespace pitlog
