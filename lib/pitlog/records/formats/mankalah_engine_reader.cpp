// Reads what the ManKalah engine prints of a game: the board, each move with the board after it, and the outcome.
//
//   0  --  7  7  7  7  7  7  8     North's store, and its pits from the last
//   7  0  8  8  8  8  8  --  1     South's pits and store
//   Move: North - 5
//
// Its swap changes the players' seats and leaves the board; ours turns the board. So its Player 1 is always our South.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pitlog/records/formats/foreign.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::string_view kMove = "Move: ";

// A side's pits in sowing order and then its store, if `line` is that side's row.
std::optional<Ring> row_in(std::string_view line, Side side) {
  if (line.empty() || !is_digit(line[0])) return std::nullopt;
  std::vector<std::string_view> words = split_words(line);
  if (side == Side::north) std::ranges::reverse(words);
  if (words.size() < 3 || words.size() > Move::kMaxPit + 2 || words[words.size() - 2] != "--") return std::nullopt;
  words.erase(words.end() - 2);
  return parse_ring(fmt::format("{}", fmt::join(words, ",")), ',');
}

class EngineReader final : public SectionReader {
  // A game begins with a board that no move comes before.
  [[nodiscard]] bool starts_game(std::string_view text, std::size_t at) const override {
    const std::optional<Ring> row = row_in(line_at(text, at), Side::north);
    if (!row || row->back() != 0 || std::ranges::count(*row, row->front()) != std::ssize(*row) - 1) return false;
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t\r\n");
    return before == std::string_view::npos || !line_at(text, line_start(text, before)).starts_with(kMove);
  }

  void begin_game(RawRecord& record) override {
    record.notation = Notation::pits;
    north_row_.reset();
    swapped_ = false;
  }

  void read_line(const Span& line, RawRecord& record) override {
    if (const auto south = row_in(line.text, Side::south); south && north_row_ && south->size() == north_row_->size()) {
      Ring ring = *south;
      ring.insert(swapped_ ? ring.begin() : ring.end(), north_row_->begin(), north_row_->end());
      add_board(record, ring, north_row_at_);
      north_row_.reset();
      return;
    }
    north_row_ = row_in(line.text, Side::north);
    north_row_at_ = line.at;
    if (north_row_ && record[Field::rules].text.empty()) {
      record[Field::rules] = {
          record.keep(fmt::format("mankalah:pits={},seeds={}", north_row_->size() - 1, north_row_->front())), line.at};
    }
    if (line.text.starts_with(kMove)) read_move(line, record);
    read_outcome(line, record);
  }

  void end_game(RawRecord& /*record*/) override {}

  void read_move(const Span& line, RawRecord& record) {
    const std::vector<std::string_view> words = split_words(line.text.substr(kMove.size()));
    if (words.size() == 1 && words[0] == "Swap") {
      record.add_ply(Token::swap(), line.at);
      swapped_ = true;
    } else if (words.size() == 3 && (words[0] == "South" || words[0] == "North")) {
      const Side side = (words[0] == "South") != swapped_ ? Side::south : Side::north;
      add_numbered_ply(record, words[2], line.end - words[2].size(), RawPly::claim_for(side));
    } else {
      record.fail(Code::syntax, line.at, say("the engine writes a move as 'Move: South - 3' or 'Move: Swap'"),
                  record.plies.size() + 1);
    }
  }

  static void read_outcome(const Span& line, RawRecord& record) {
    const std::string_view text = line.text;
    if (text.starts_with("WINNER: Player 1")) set_result_from_rewards(record, 1, 0, line.at);
    if (text.starts_with("WINNER: Player 2")) set_result_from_rewards(record, 0, 1, line.at);
    if (text == "DRAW") set_result_from_rewards(record, 0, 0, line.at);
    Span& termination = record[Field::termination];
    if (text.starts_with("Error: Agent ") && text.ends_with(" timed out."))
      termination = {to_string(Termination::time), line.at};
    if (text == "MATCH WAS ABORTED" && termination.text.empty())
      termination = {to_string(Termination::forfeit), line.at};

    // "Player 1 (java -jar Example.jar): 20 moves, 3 milliseconds per move"
    const std::size_t close = text.rfind("): ");
    const bool is_first = text.starts_with("Player 1 (");
    if ((is_first || text.starts_with("Player 2 (")) && close != std::string_view::npos) {
      const std::size_t open = text.find('(');
      record[is_first ? Field::south : Field::north] = {text.substr(open + 1, close - open - 1), line.at};
    }
  }

  std::optional<Ring> north_row_;  // if the line before was one
  Offset north_row_at_ = 0;
  bool swapped_ = false;
};

}  // namespace

bool has_mankalah_engine_move(std::string_view head) {
  return contains(head, " -- ") && (contains(head, "\nMove: South - ") || contains(head, "\nMove: North - "));
}

std::unique_ptr<Reader> make_mankalah_engine_reader() { return std::make_unique<EngineReader>(); }

}  // namespace pitlog
