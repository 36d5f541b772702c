// Games that North began. Turned round, they have South begin, as every stored game does.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "pitlog/games/rule_set.h"
#include "pitlog/records/check/judgement.h"
#include "pitlog/records/raw_record.h"

namespace pitlog {

/// Who begins the games of a log.
enum class First : std::uint8_t { south, north, either };
constexpr std::array<std::string_view, 3> kFirstNames{"south", "north", "auto"};

constexpr std::string_view to_string(First first) { return kFirstNames[static_cast<std::size_t>(first)]; }
/// Throws Error.
First parse_first(std::string_view name);

/// Exchanges the sides in the moves, the boards, the names, the result and the score. Boards must be spelled out.
void turn_round(RawRecord& record, Claims& claims, const RuleSet& rules, Notation notation);

/// Tells who began one game, under one rule set after another.
class Orientation {
 public:
  Orientation(const RawRecord& record, const Claims& claims, Notation notation, First first)
      : record_(record), claims_(claims), notation_(notation), first_(first) {}

  /// Returns whether North began. `record` and `claims` then give the game turned round.
  bool settle(const RuleSet& rules);

  [[nodiscard]] const RawRecord& record() const { return north_began_ ? turned_ : record_; }
  [[nodiscard]] const Claims& claims() const { return north_began_ ? turned_claims_ : claims_; }

 private:
  void turn_for(const RuleSet& rules);
  bool reads_better_turned(const RuleSet& rules);

  const RawRecord& record_;
  const Claims& claims_;
  Notation notation_;
  First first_;
  bool north_began_ = false;
  RawRecord turned_;
  Claims turned_claims_;
  std::optional<RuleSet> turned_for_;
};

}  // namespace pitlog
