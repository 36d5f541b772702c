#include "pitlog/records/formats/pgn_tags.h"

#include <algorithm>

#include "pitlog/records/date.h"
#include "pitlog/records/read_options.h"
#include "pitlog/records/spelling.h"

namespace pitlog {
namespace {

// A writer that means the character itself writes it as an escape, which is longer.
bool is_unknown(std::string_view name, const Span& value) {
  return value.text.size() == 1 && value.end - value.at == 3 && means_unknown(name, value.text);
}

// PlayStrategy's names for the sides.
void take_numbered_players(RawRecord& record) {
  std::erase_if(record.tags, [&](const RawTag& tag) {
    if (tag.name != "P1" && tag.name != "P2") return false;
    Span& player = record[tag.name == "P1" ? Field::south : Field::north];
    if (player.at != kNowhere) return false;
    player = tag.value;
    return true;
  });
}

// OGN's result is the score.
void take_result_for_score(RawRecord& record) {
  Span& result = record[Field::result];
  if (record[Field::score].at != kNowhere || parse_result_figures(result.text) || parse_forfeit(result.text)) return;
  if (const std::optional<Score> score = parse_score(result.text)) {
    record[Field::score] = result;
    result.text = to_string(score->result());
  }
}

}  // namespace

bool means_unknown(std::string_view name, std::string_view value) {
  if (value == "-") return field_named(name) == Field::round;
  return value == "?" && (field_named(name) || name == "Site");
}

void apply_standard_tags(RawRecord& record, const ReadOptions& options) {
  for (const Field field : {Field::event, Field::round, Field::south, Field::north, Field::termination}) {
    if (is_unknown(to_string(field), record[field])) record[field].text = {};
  }
  if (options.rules && facts_of(*options.rules).style == MoveStyle::letter) take_result_for_score(record);
  if (record.tags.empty()) return;

  const bool lacks_date = record[Field::date].text.find_first_not_of("?.") == std::string_view::npos;
  const auto utc_date = lacks_date ? std::ranges::find(record.tags, "UTCDate", &RawTag::name) : record.tags.end();
  if (utc_date != record.tags.end() && parse_year_month_day(utc_date->value.text))
    record[Field::date] = utc_date->value;

  bool has_fen = false;
  bool has_variant = false;
  std::erase_if(record.tags, [&](const RawTag& tag) {
    const bool is_start = equals_lower(tag.name, "fen") && record[Field::position].at == kNowhere;
    const bool is_variant = equals_lower(tag.name, "variant") && record[Field::rules].at == kNowhere;
    const bool is_rules = is_variant && options.takes_for_rules(tag.value.text);
    has_variant = has_variant || is_variant;
    if (is_start) record[Field::position] = tag.value;
    if (is_rules) record[Field::rules] = tag.value;
    has_fen = has_fen || is_start;
    return is_start || is_rules || is_unknown(tag.name, tag.value);
  });
  if (has_fen) std::erase_if(record.tags, [](const RawTag& tag) { return equals_lower(tag.name, "setup"); });
  if (!has_variant) return;
  take_numbered_players(record);
  take_result_for_score(record);
}

void forget_turns_of_north_first(RawRecord& record) {
  if (record.plies.empty() || record[Field::position].text.empty()) return;
  const RawPly& first = record.plies[0];
  const bool is_small_letter = first.token.is_letter() && first.token.text()[0] >= 'a';
  if (!is_small_letter || (first.claims & RawPly::kSouth) == 0) return;
  for (RawPly& ply : record.plies) ply.claims &= RawPly::kRemarks;
  record.turns.clear();
}

}  // namespace pitlog
