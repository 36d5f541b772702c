// Training data by position: which plies are kept, so that no position comes twice and no board is in two parts of a
// split.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "pitlog/queries/selection.h"
#include "pitlog/support/digest.h"

namespace pitlog {

class PositionChoice {
 public:
  /// For each ply of a game, the digest of the position before it, if that is in the part that is wanted.
  using Offer = std::vector<std::optional<Digest>>;

  PositionChoice(std::optional<Split> split, std::uint64_t seed) : split_(split), seed_(seed) {}

  /// Any thread may call it.
  [[nodiscard]] Offer offer_of(const Record& game) const;
  /// Keeps the plies whose positions no earlier offer had.
  void take(std::int64_t game, const Offer& offer);

  /// For each ply of a game that was taken, whether it is kept.
  [[nodiscard]] std::vector<bool> kept_plies(std::int64_t game, std::size_t plies) const;

 private:
  std::optional<Split> split_;
  std::uint64_t seed_;
  DigestSet seen_;
  std::vector<bool> is_kept_;                                  // of all the games, end to end
  std::unordered_map<std::int64_t, std::size_t> first_plies_;  // in that
};

}  // namespace pitlog
