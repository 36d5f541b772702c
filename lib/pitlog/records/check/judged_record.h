// One record under one rule set and notation, with its verdict, and that verdict in words.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "pitlog/records/check/referee.h"
#include "pitlog/support/messages.h"

namespace pitlog {

struct JudgedRecord {
  const RawRecord& record;
  const Claims& claims;
  const Referee& referee;
  Notation notation;
  const std::vector<Ply>& played;
  const Verdict& verdict;

  [[nodiscard]] const RuleSet& rules() const { return referee.start().rules(); }
};

/// A referee for `record` under `rules`, unless its start position does not suit them.
std::optional<Referee> referee_for(const RawRecord& record, const RuleSet& rules);

/// The diagnostic for the verdict's fault.
Finding explain_fault(const JudgedRecord& judged);

/// Where the record states its result.
Offset place_of_result(const RawRecord& record);

/// Turn numbers that are not the number of their turn, each with the right one.
std::vector<std::pair<RawTurn, std::uint32_t>> misnumbered_turns(const RawRecord& record,
                                                                 const std::vector<Ply>& played);

}  // namespace pitlog
