#include "pitlog/records/formats/pgn_tags.h"

#include <algorithm>

#include "pitlog/records/date.h"
#include "pitlog/records/read_options.h"

namespace pitlog {
namespace {

// A writer that means the character itself writes it as an escape, which is longer.
bool is_unknown(std::string_view name, const Span& value) {
  return value.text.size() == 1 && value.end - value.at == 3 && means_unknown(name, value.text);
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
  if (record.tags.empty()) return;

  const bool lacks_date = record[Field::date].text.find_first_not_of("?.") == std::string_view::npos;
  const auto utc_date = lacks_date ? std::ranges::find(record.tags, "UTCDate", &RawTag::name) : record.tags.end();
  if (utc_date != record.tags.end() && parse_year_month_day(utc_date->value.text))
    record[Field::date] = utc_date->value;

  bool has_fen = false;
  std::erase_if(record.tags, [&](const RawTag& tag) {
    const bool is_start = equals_lower(tag.name, "fen") && record[Field::position].at == kNowhere;
    const bool is_rules = equals_lower(tag.name, "variant") && record[Field::rules].at == kNowhere &&
                          options.takes_for_rules(tag.value.text);
    if (is_start) record[Field::position] = tag.value;
    if (is_rules) record[Field::rules] = tag.value;
    has_fen = has_fen || is_start;
    return is_start || is_rules || is_unknown(tag.name, tag.value);
  });
  if (has_fen) std::erase_if(record.tags, [](const RawTag& tag) { return equals_lower(tag.name, "setup"); });
}

}  // namespace pitlog
