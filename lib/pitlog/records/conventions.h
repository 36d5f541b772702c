// How a log numbers its pits, orders its boards and chooses who begins. The rules are a checksum for these: under the
// wrong ones, hardly any game is legal.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/records/check/detector.h"
#include "pitlog/records/number_boards.h"

namespace pitlog {

/// Visits a log's records from the first, until the visitor returns false.
using Scan = std::function<void(const std::function<bool(RawRecord&)>&)>;

struct Conventions {
  Notation notation = Notation::pits;
  BoardOrder board_order;
  First first = First::south;

  friend bool operator==(const Conventions&, const Conventions&) = default;
};

/// Shows a record that has been read to `detector`. False if its claims or its boards cannot be read.
bool add_to_detector(RuleDetector& detector, RawRecord& record, const Conventions& conventions,
                     const std::string& source, std::uint64_t game);

/// The first games that have moves or boards, and could be read.
std::vector<RawRecord> take_sample(const Scan& scan);

/// Whether it has too few plies for an ending to be more than chance, among so many rule sets and conventions.
bool is_too_short(const std::vector<RawRecord>& sample);

/// What is known beforehand. The rest is looked for.
struct Premises {
  std::optional<RuleSet> rules;  ///< for records that name none
  std::optional<Notation> notation;
  std::optional<BoardOrder> board_order;
  std::optional<First> first;
  bool any_size = false;  ///< try boards of every size, not just the usual ones
};

/// Conventions under which every game of a sample is valid.
struct ConventionFit {
  Conventions conventions;
  Detection detection;        ///< of the games that name no rules
  std::uint64_t endings = 0;  ///< the games that the rules end where their moves do
  Digest games;               ///< equal for fits that give the same moves by the same players
  /// How unlikely it is that the sample fits by luck, in bits: 10 is one chance in a thousand.
  double evidence = 0;
  /// Rules that fit as well if South begins every game, and give other winners.
  std::optional<RuleSet> rival{};

  /// How many options its rules differ in from the nearest preset.
  [[nodiscard]] std::size_t departures() const;
};

/// Those that account for the most endings, the plainest first. Of those that give the same games, only the first.
std::vector<ConventionFit> best_fits(const std::vector<RawRecord>& sample, const Premises& premises);

}  // namespace pitlog
