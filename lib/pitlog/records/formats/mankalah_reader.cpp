// Reads logs of the ManKalah protocol: what one bot, or both, heard and said. A message is a line's last word,
// so timestamps and arrows before it do no harm.
//
// The protocol's swap changes the players' seats and leaves the board; ours turns the board.
#include <fmt/format.h>

#include <memory>
#include <numeric>

#include "pitlog/records/formats/foreign.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr int kMostLinesBetweenStarts = 20;

std::string_view message_in(std::string_view line) {
  while (line.ends_with('"') || line.ends_with('\'')) line.remove_suffix(1);
  return line.substr(line.find_last_of(" \t:<>]\"'") + 1);
}

class MankalahReader final : public SectionReader {
  // A log of both bots has two STARTs with no move between them.
  [[nodiscard]] bool starts_game(std::string_view text, std::size_t at) const override {
    const std::string_view start = message_in(line_at(text, at));
    if (!start.starts_with("START;")) return false;
    for (int lines = 0; at > 0 && lines < kMostLinesBetweenStarts; ++lines) {
      at = line_start(text, at - 1);
      const std::string_view earlier = message_in(line_at(text, at));
      if (earlier.starts_with("START;")) return earlier == start;
      if (earlier == "END" || earlier.starts_with("CHANGE;")) break;
    }
    return true;
  }

  void begin_game(RawRecord& record) override {
    record.notation = Notation::pits;
    record[Field::rules] = {"mankalah", record.begin};
    state_.clear();
    last_change_ = {};
    hears_south_ = false;
    swapped_ = false;
    ended_ = false;
  }

  void read_line(const Span& line, RawRecord& record) override {
    const std::string_view message = message_in(line.text);
    const std::size_t at = line.end - (line.text.data() + line.text.size() - message.data());
    if (message == "START;South") hears_south_ = true;
    if (message == "END") ended_ = true;
    if (message == "SWAP") swap(record, at);
    if (message.starts_with("CHANGE;")) read_change(message, at, record);
  }

  void end_game(RawRecord& /*record*/) override {}

  void swap(RawRecord& record, std::size_t at) {
    if (!swapped_) record.add_ply(Token::swap(), at);
    swapped_ = true;
  }

  void read_change(std::string_view message, std::size_t at, RawRecord& record) {
    const auto parts = split(message, ';');
    const auto state = parts.size() == 4 ? parse_ring(parts[2], ',') : std::nullopt;
    if (!state || state->size() < 4 || state->size() % 2 != 0 || state->size() > 2 * Move::kMaxPit + 2) {
      record.fail(Code::syntax, at, say("write CHANGE;move;state;turn, the state being each side's pits and store"));
      return;
    }
    // Both bots are told of each move.
    const std::string_view change = message.substr(0, message.rfind(';'));
    if (change == last_change_) return;
    last_change_ = change;
    if (ended_) {
      record.fail(Code::syntax, at, say("this move comes after END, with no START before it"));
      return;
    }
    if (state_.empty()) set_rules(*state, record);
    if (parts[1] == "SWAP") {
      swap(record, at);
    } else {
      if (swapped_unheard(parts[1], parts[3], record)) swap(record, at);
      add_numbered_ply(record, parts[1], at + (parts[1].data() - message.data()));
    }
    state_ = *state;
    Ring ring = state_;  // the protocol's North comes first, and after a swap that row is our South's
    if (!swapped_) std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(ring.size() / 2), ring.end());
    add_board(record, ring, at + (parts[2].data() - message.data()));
  }

  static void set_rules(const Ring& state, RawRecord& record) {
    const int pits = static_cast<int>(state.size()) / 2 - 1;
    const int total = std::accumulate(state.begin(), state.end(), 0);
    record[Field::rules].text =
        record.keep(fmt::format("mankalah:pits={},seeds={}", pits, (total + pits) / (2 * pits)));
  }

  // A bot is not told of its own swap. But the second sowing is the protocol's North's either way, so whose turn
  // comes after it shows who made it.
  [[nodiscard]] bool swapped_unheard(std::string_view move, std::string_view turn, const RawRecord& record) const {
    const std::size_t pit = parse_count(move).value_or(0);
    const std::size_t pits = state_.size() / 2 - 1;
    if (hears_south_ || state_.empty() || record.plies.size() != 1 || pit < 1 || pit > pits || turn == "END") {
      return false;
    }
    const std::size_t lap = 2 * pits + 1;  // the pits and the mover's store
    const bool extra_move = (pit + state_[pit - 1]) % lap == (pits + 1) % lap;
    return extra_move != (turn == "YOU");
  }

  Ring state_;
  std::string_view last_change_;
  bool hears_south_ = false;
  bool swapped_ = false;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Reader> make_mankalah_reader() { return std::make_unique<MankalahReader>(); }

}  // namespace pitlog
