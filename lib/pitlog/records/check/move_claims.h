// What the notations of Toguz Kumalak and Oware say of a move beside its pit, against what the move does.
#pragma once

#include <string>

#include "pitlog/records/raw_record.h"
#include "pitlog/rules/boards.h"

namespace pitlog {

enum class FalseClaim : std::uint8_t { none, landing, mark, no_mark, store, seeds_taken };

class MoveClaims {
 public:
  MoveClaims(const RawRecord& record, Notation notation)
      : notation_(notation),
        marks_tuzdyks_(record.has_remarks),
        last_ply_(record.plies.empty() ? nullptr : &record.plies.back()) {}

  /// `mover` has played `ply`, which had `effect` and led to `after`.
  template <Playable B>
  [[gnu::always_inline]] FalseClaim judge(const RawPly& ply, Side mover, const Effect& effect, const B& after) const {
    if constexpr (GameOf<B>::kFacts.style == MoveStyle::pit) {
      return FalseClaim::none;
    } else {
      const bool has_landing =
          GameOf<B>::kFacts.style == MoveStyle::landing && notation_ == Notation::pits && ply.token.has_landing();
      if (has_landing && ply.token.code() % 10 != effect.capture_pit) return FalseClaim::landing;
      if (ply.token.is_cells() && ply.token.ball().to() != last_cell(effect, after.rules())) return FalseClaim::landing;
      const bool is_marked = (ply.claims & RawPly::kMarks) != 0;
      if (is_marked && !effect.marks_pit) return FalseClaim::mark;
      if (effect.marks_pit && !is_marked && has_landing && marks_tuzdyks_) return FalseClaim::no_mark;
      const int store = after.score().of(mover) - effect.swept.of(mover);
      if ((ply.claims & RawPly::kTakes) == 0) {
        // `seeds` is 0 if nothing is claimed, which spares a branch that no processor could predict.
        return ply.seeds == store * static_cast<int>((ply.claims & RawPly::kStore) != 0) ? FalseClaim::none
                                                                                         : FalseClaim::store;
      }
      // At the last move, OGN counts the mover's own row in.
      const int with_row = effect.captured + after.score_with_rows().of(mover) - store;
      const bool is_last = &ply == last_ply_;
      return ply.seeds == effect.captured || (is_last && ply.seeds == with_row) ? FalseClaim::none
                                                                                : FalseClaim::seeds_taken;
    }
  }

  /// `ply` is a legal move in `before`, with a false claim.
  [[nodiscard]] std::string explain(const RawPly& ply, const Position& before) const;

 private:
  static Cell last_cell(const Effect& effect, const RuleSet& rules) {
    return cell_of({effect.capture_row, effect.capture_pit}, rules.pits());
  }

  Notation notation_;
  bool marks_tuzdyks_;  // a record with any remark must mark every tuzdyk
  const RawPly* last_ply_;
};

/// A legal move, as a record that has the token `like` would write it.
std::string write_like(Token like, Notation notation, const Position& before, Move move);

}  // namespace pitlog
