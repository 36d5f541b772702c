// Finds the rule sets that fit a whole log, by trying every one and dropping those that a game contradicts.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "pitlog/records/check/judged_record.h"
#include "pitlog/records/check/turning.h"
#include "pitlog/support/digest.h"

namespace pitlog {

struct Detection {
  struct Exclusion {
    RuleSet rules;
    std::string source;
    std::uint64_t game;
    std::uint64_t ply;  ///< 0 if it is the game's ending that excludes them
    std::string reason;
  };

  std::uint64_t games = 0;
  std::uint64_t endings = 0;        ///< the games whose ending the fitting rule sets account for
  std::vector<RuleSet> fitting;     ///< those with the fewest options first
  bool agree = false;               ///< all of them give the same positions and results
  std::vector<Exclusion> excluded;  ///< the presets, and the neighbours of the best rule set
  /// The options whose values differ among the fitting rule sets, with those values.
  std::vector<std::pair<std::string, std::vector<std::string>>> undecided;

  /// Whether the rules end some game, and leave no doubt about any.
  [[nodiscard]] bool is_settled() const { return agree && endings > 0; }
};

/// Those of all games, on boards of every size.
std::vector<RuleSet> every_rule_set();

/// A rule set fits if every game is valid under it, and no other rule set accounts for more games' endings.
/// The second test matters: on a fuller board nearly any moves are legal, but the game does not end where they do.
class RuleDetector {
 public:
  explicit RuleDetector(const std::vector<RuleSet>& candidates);
  /// Boards must be spelled out.
  void add(const RawRecord& record, const Claims& claims, Notation notation, First first, const std::string& source,
           std::uint64_t game);
  [[nodiscard]] bool has_candidates() const { return !alive_.empty(); }
  [[nodiscard]] Detection conclude() const;

 private:
  static constexpr std::size_t kNoEvidence = SIZE_MAX;

  struct Candidate {
    RuleSet rules;
    std::uint64_t endings = 0;           // games whose ending these rules account for
    Digest outcomes;                     // of every game's last position and result
    std::size_t evidence = kNoEvidence;  // the first game that is invalid, or else whose ending others account for
    bool invalid = false;
  };
  // A game that speaks against some candidate, kept so that `explain` can judge it again.
  struct Evidence {
    RawRecord record;
    Claims claims;
    Notation notation;
    First first;
    std::string source;
    std::uint64_t game;
  };

  [[nodiscard]] Detection::Exclusion explain(const Candidate& candidate) const;

  std::vector<Candidate> candidates_;
  std::vector<std::size_t> alive_;  // the candidates under which no game is invalid
  std::vector<std::unique_ptr<Evidence>> evidence_;
  std::uint64_t games_ = 0;
};

}  // namespace pitlog
