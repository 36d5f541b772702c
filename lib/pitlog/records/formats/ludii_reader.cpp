// Reads Ludii's trials of Kalah.
//
// With n pits, site 0 is North's store, 1 to n are South's pits, n + 1 to 2n are North's pits from its pit n down,
// and 2n + 1 is South's store. Each move lists the seeds that it carried, which gives a board to check.
#include <fmt/format.h>

#include <memory>
#include <optional>
#include <vector>

#include "pitlog/records/formats/foreign.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr int kMostSeedsInPit = 24;

// The number after `key`, as in "mover=2,".
std::optional<int> number_after(std::string_view text, std::string_view key) {
  const std::size_t at = text.find(key);
  if (at == std::string_view::npos) return std::nullopt;
  text.remove_prefix(at + key.size());
  return parse_count(text.substr(0, text.find_first_not_of("0123456789")));
}

class LudiiReader final : public SectionReader {
  [[nodiscard]] bool starts_game(std::string_view text, std::size_t at) const override {
    return line_at(text, at).starts_with("game=");
  }

  void begin_game(RawRecord& record) override {
    record.notation = Notation::pits;
    sites_.assign(1, 0);
    seeds_ = 0;
    started_ = false;
  }

  void read_line(const Span& line, RawRecord& record) override {
    const std::string_view text = line.text;
    if (text.starts_with("game=") && !text.ends_with("Kalah.lud")) {
      record.fail(Code::bad_rules, line.at,
                  say("this is a trial of {0}; pitlog reads Kalah.lud", quote(text.substr(text.rfind('/') + 1))));
    } else if (text.starts_with("Move=")) {
      if (number_after(text, "mover=") == 0) {
        fill_pit(line, record);
      } else {
        read_move(line, record);
      }
    } else if (text.starts_with("winner=")) {
      const auto winner = number_after(text, "=");
      if (winner) set_result_from_rewards(record, winner == 1 ? 1 : 0, winner == 2 ? 1 : 0, line.at);
    } else if (text == "endtype=MoveLimit" || text == "endtype=TurnLimit") {
      record[Field::termination] = {to_string(Termination::adjudication), line.at};
    }
  }

  void end_game(RawRecord& record) override {
    if (seeds_ == 0) {
      record.fail(Code::syntax, record.begin, say("this trial does not set the board up"));
      return;
    }
    record[Field::rules] = {record.keep(fmt::format("kalah:pits={},seeds={},end=mover", pits(), seeds_)), record.begin};
  }

  [[nodiscard]] int pits() const { return static_cast<int>(sites_.size() - 1) / 2; }

  void fill_pit(const Span& line, RawRecord& record) {
    const int count = number_after(line.text, "count=").value_or(0);
    if (started_ || number_after(line.text, ",to=") != sites_.size() || (seeds_ != 0 && count != seeds_) ||
        count > kMostSeedsInPit) {
      record.fail(Code::bad_position, line.at, say("the set-up must fill each pit in turn with the same few seeds"));
      return;
    }
    seeds_ = count;
    sites_.push_back(count);
  }

  void read_move(const Span& line, RawRecord& record) {
    if (!started_) sites_.push_back(0);  // South's store
    started_ = true;
    if (contains(line.text, "[Pass:")) return;
    const auto mover = number_after(line.text, "mover=");
    const auto from = number_after(line.text, ",from=");
    const int pit = mover == 1 ? from.value_or(0) : 2 * pits() + 1 - from.value_or(0);
    if (mover.value_or(3) > 2 || !from || pit < 1 || pit > pits() || !carry_seeds(line.text)) {
      record.fail(Code::syntax, line.at, say("this is not a sowing from one of the mover's pits"),
                  record.plies.size() + 1);
      return;
    }
    add_numbered_ply(record, std::to_string(pit), line.at, mover == 1 ? RawPly::kSouth : RawPly::kNorth);
    if (!contains(line.text, "[Move:typeFrom")) return;
    Ring ring(sites_.begin() + 1, sites_.begin() + 1 + pits());
    ring.push_back(sites_.back());
    ring.insert(ring.end(), sites_.rbegin() + 1, sites_.rbegin() + 1 + pits());
    ring.push_back(sites_.front());
    add_board(record, ring, line.at);
  }

  bool carry_seeds(std::string_view move) {
    for (const std::string_view action : split(move, '[')) {
      if (!action.starts_with("Move:typeFrom")) continue;
      const std::size_t from = number_after(action, ",from=").value_or(sites_.size());
      const std::size_t to = number_after(action, ",to=").value_or(sites_.size());
      if (from >= sites_.size() || to >= sites_.size()) return false;
      const int count = std::min(number_after(action, ",count=").value_or(1), sites_[from]);
      sites_[from] -= count;
      sites_[to] += count;
    }
    return true;
  }

  std::vector<int> sites_;
  int seeds_ = 0;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Reader> make_ludii_reader() { return std::make_unique<LudiiReader>(); }

}  // namespace pitlog
