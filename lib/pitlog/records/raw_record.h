// A record as a reader found it: views into the text, with offsets, and nothing yet judged.
#pragma once

#include <array>
#include <cstdint>
#include <forward_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <unordered_set>
#include "pitlog/records/codes.h"
#include "pitlog/records/limits.h"
#include "pitlog/records/notation.h"
#include "pitlog/records/skimmed_moves.h"
#include "pitlog/support/ascii.h"

namespace pitlog {

/// Bytes from the start of the piece of text that the record was read from.
using Offset = std::uint32_t;
constexpr Offset kNowhere = UINT32_MAX;

/// A value with its escapes undone, and where it is written, quotes and all.
struct Span {
  std::string_view text;
  Offset at = kNowhere;
  Offset end = kNowhere;
};

/// The tags that have a meaning.
enum class Field : std::uint8_t { rules, position, event, round, date, south, north, result, score, termination };
constexpr std::array<std::string_view, 10> kFieldNames{"Rules", "Position", "Event",  "Round", "Date",
                                                       "South", "North",    "Result", "Score", "Termination"};
constexpr std::string_view to_string(Field field) { return kFieldNames[static_cast<std::size_t>(field)]; }
/// In any case. White and Black are South and North.
[[gnu::always_inline]] inline std::optional<Field> field_named(std::string_view name) {
  if (is_word(name, "rules")) return Field::rules;
  if (is_word(name, "date")) return Field::date;
  if (is_word(name, "south") || is_word(name, "white")) return Field::south;
  if (is_word(name, "north") || is_word(name, "black")) return Field::north;
  if (is_word(name, "result")) return Field::result;
  if (is_word(name, "score")) return Field::score;
  if (is_word(name, "event")) return Field::event;
  if (is_word(name, "round")) return Field::round;
  if (is_word(name, "position")) return Field::position;
  if (is_word(name, "termination")) return Field::termination;
  return std::nullopt;
}

struct RawPly {
  // What the record claims about who plays this ply.
  static constexpr std::uint8_t kSouth = 1;
  static constexpr std::uint8_t kNorth = 2;
  static constexpr std::uint8_t kSameSide = 4;
  // What it claims of the move, in a remark after it.
  static constexpr std::uint8_t kMarks = 8;   ///< 25X
  static constexpr std::uint8_t kStore = 16;  ///< 76(10): the mover's store then has `seeds`
  static constexpr std::uint8_t kTakes = 32;  ///< E+2: it captures `seeds`
  static constexpr std::uint8_t kRemarks = kMarks | kStore | kTakes;
  static constexpr std::uint8_t claim_for(Side side) { return side == Side::south ? kSouth : kNorth; }

  Offset at = 0;
  Token token;
  std::uint8_t claims = 0;
  std::uint8_t seeds = 0;

  /// With its remarks.
  [[nodiscard]] std::string text() const;
};

struct RawTurn {
  Offset at = 0;
  std::uint32_t ply = 0;  ///< the index of the ply that follows
  std::uint32_t number = 0;
};

struct RawTag {
  std::string_view name;
  Span value;
  bool is_literal = false;  ///< the log says that it is a mere tag, whatever its name
};

struct RawNote {
  std::size_t ply;
  std::string_view text;
  bool is_annotation;
};

struct RawBoard {
  std::size_t ply;  ///< the board is after this many plies
  Span position;
};

/// A diagnostic whose line and column are not worked out yet.
struct Finding {
  Offset at;
  Diagnostic diagnostic;
};

/// Meant to be reused: `reset` keeps the memory.
class RawRecord {
 public:
  Offset begin = 0;
  Offset end = 0;
  Offset tag_slot = kNowhere;  ///< where one more tag could be written
  std::vector<RawTag> tags;
  std::vector<RawPly> plies;
  std::vector<RawTurn> turns;
  std::vector<RawNote> notes;
  std::vector<RawBoard> boards;
  Span marker;                       ///< the result that follows the moves
  std::optional<Notation> notation;  ///< if the format implies one
  bool loose_boards = false;         ///< the boards show seeds only, and the last may be unswept
  bool has_remarks = false;          ///< some ply has
  bool turned = false;               ///< North began, and the sides have been exchanged
  std::vector<Finding> findings;
  /// The reader may give the moves as `skimmed`, instead of as `plies` and `turns`. `reset` leaves this as it is.
  bool may_skim = false;
  SkimmedMoves skimmed;

  void reset(std::size_t at);
  /// A copy of all that a referee looks at, which needs no piece of text.
  [[nodiscard]] RawRecord detached() const;
  [[nodiscard]] std::size_t ply_count() const { return plies.size() + skimmed.size; }
  [[nodiscard]] bool has_only_boards() const { return ply_count() == 0 && !boards.empty(); }
  /// Whether it has moves, boards, a result or a score.
  [[nodiscard]] bool tells_of_a_game() const;
  /// Whether it has a round and both players.
  [[nodiscard]] bool names_a_pairing() const;
  /// There must be one.
  [[nodiscard]] Offset place_of_first_ply() const { return skimmed.size != 0 ? skimmed.first_at : plies[0].at; }

  Span& operator[](Field field) { return fields_[static_cast<std::size_t>(field)]; }
  const Span& operator[](Field field) const { return fields_[static_cast<std::size_t>(field)]; }
  // These pass spans member by member. Read whole just after it is made, a span would stall the processor.
  [[gnu::always_inline]] void set(Field field, const Span& value) {
    Span& kept = (*this)[field];
    if (!kept.text.empty()) {
      set_again(field, value.text, value.at);
      return;
    }
    kept.text = {value.text.data(), value.text.size()};
    kept.at = value.at;
    kept.end = value.end;
  }
  [[gnu::always_inline]] void set_tag(std::string_view name, const Span& value) {
    if (const auto field = field_named(name)) {
      set(*field, value);
    } else {
      add_other_tag(name, value.text, value.at, value.end);
    }
  }
  [[nodiscard]] bool has_tag(std::string_view name) const;
  /// Reads a player such as BYE as nobody, and a result such as +/- as that result by forfeit.
  void read_absences();

  [[gnu::always_inline]] void add_ply(Token token, std::size_t at, std::uint8_t claims = 0) {
    if (plies.size() == limits::kPlies) [[unlikely]] {
      fail_on_plies(at);
    } else {
      RawPly& ply = plies.emplace_back();
      ply.at = static_cast<Offset>(at);
      ply.token = token;
      ply.claims = claims;
    }
  }
  /// With the remarks of `written`.
  [[gnu::always_inline]] void add_ply(const RawPly& written, std::size_t at, std::uint8_t claims = 0) {
    add_ply(written.token, at, written.claims | claims);
    plies.back().seeds = written.seeds;
    has_remarks = has_remarks || written.claims != 0;
  }
  /// The board after `ply` plies.
  void add_board(std::size_t ply, const Span& position);
  void add_note(std::size_t ply, std::string_view text, bool is_annotation, std::size_t at);

  /// Keeps text that is not in the source as long as this record.
  std::string_view keep(std::string text) { return kept_.emplace_front(std::move(text)); }

  /// The record cannot be read. Only the first such fault is kept.
  void fail(Code code, std::size_t at, std::string message, std::size_t ply = 0);
  void warn(Code code, std::size_t at, std::string message);
  [[nodiscard]] bool failed() const { return failed_; }
  /// Forgets the faults found so far, for one that explains them.
  void forget_findings();

 private:
  bool may_have_tag(std::string_view name);
  void add_other_tag(std::string_view name, std::string_view text, Offset at, Offset its_end);
  void set_again(Field field, std::string_view text, Offset at);
  void warn_of_duplicate(std::string_view name, const Span& first, const Span& second);
  void fail_on_plies(std::size_t at);

  std::array<Span, kFieldNames.size()> fields_;
  std::forward_list<std::string> kept_;
  std::unordered_multiset<std::string_view> tag_names_;  // only while there are many tags
  bool failed_ = false;
};

}  // namespace pitlog
