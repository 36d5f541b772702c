#include "pitlog/records/formats/foreign.h"

#include "pitlog/records/formats/lines.h"
#include "pitlog/records/number_boards.h"
#include "pitlog/support/messages.h"

namespace pitlog {

std::size_t SectionReader::cut(std::string_view text) {
  std::size_t last = 0;
  bool first = true;
  for (std::size_t at = 0; line_end(text, at) < text.size(); at = next_line(text, at)) {
    if (!starts_game(text, at)) continue;
    if (!first) last = at;
    first = false;
  }
  return last;
}

bool SectionReader::next(RawRecord& record) {
  while (at_ < text_.size() && !starts_game(text_, at_)) at_ = next_line(text_, at_);
  if (at_ == text_.size()) return false;
  record.reset(at_);
  record.loose_boards = true;
  begin_game(record);
  do {
    const std::string_view line = line_at(text_, at_);
    const auto at = static_cast<Offset>(line.data() - text_.data());
    if (!line.empty() && !record.failed()) read_line({line, at, static_cast<Offset>(at + line.size())}, record);
    at_ = next_line(text_, at_);
  } while (at_ < text_.size() && !starts_game(text_, at_));
  record.end = static_cast<Offset>(at_);
  end_game(record);
  return true;
}

std::optional<Ring> parse_ring(std::string_view text, char separator) {
  Ring ring;
  for (const std::string_view part : split(text, separator)) {
    const auto seeds = parse_count(trim(part));
    if (!seeds || *seeds > KalahPosition::kMaxSeeds) return std::nullopt;
    ring.push_back(*seeds);
  }
  return ring;
}

void add_board(RawRecord& record, const Ring& ring, std::size_t at) {
  if (record.failed()) return;
  record.add_board(record.plies.size(), {record.keep(BoardOrder().spell(ring) + " s"), static_cast<Offset>(at)});
}

void add_numbered_ply(RawRecord& record, std::string_view number, std::size_t at, std::uint8_t claims) {
  const auto value = parse_count(number);
  if (value && *value <= Token::kMaxNumber) {
    record.add_ply(Token::number(*value), at, claims);
    return;
  }
  record.fail(Code::syntax, at, say("{0} is not the number of a pit", quote(number)), record.plies.size() + 1);
}

void set_result_from_rewards(RawRecord& record, double south, double north, std::size_t at) {
  Result result = Result::draw;
  if (south > north) result = Result::south_wins;
  if (south < north) result = Result::north_wins;
  record[Field::result] = {to_string(result), static_cast<Offset>(at)};
}

}  // namespace pitlog
