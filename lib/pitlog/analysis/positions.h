// Questions about positions: one, or a list of which each is answered as it comes.
#pragma once

#include <string>

#include "pitlog/records/position_spec.h"
#include "pitlog/solve/solver.h"
#include "pitlog/support/options.h"
#include "pitlog/support/output.h"

namespace pitlog {

/// "30", "0.5" or "2m". Throws Error.
Solver::Seconds parse_time(const std::string& text);
/// "512M" or "4G". Throws Error.
std::uint64_t parse_memory(const std::string& text);

/// That of `pitlog analyze position`, and of its route.
struct PositionQuestion {
  std::optional<RuleSet> rules;
  PositionSpec spec;
  Solver::Seconds time = std::chrono::minutes(1);
  bool value_only = false;

  void add_options(Options& options);
  [[nodiscard]] Position position() const { return spec.resolve(rules.value_or(spec.usual_rules())); }
};

struct PositionsOptions {
  RuleSet rules;  ///< of the lines that name none
  SolverLimits limits;
  Solver::Seconds time;  ///< for each position
  bool value_only = false;
};

/// A line of `path` is a position, which a rule set's name may precede. Each gets a line of JSON, with its analysis or
/// with what is wrong with it. Blank lines and those that begin with # get none. Returns how many were wrong.
std::uint64_t analyse_positions(const std::string& path, const PositionsOptions& options, Output& out);

}  // namespace pitlog
