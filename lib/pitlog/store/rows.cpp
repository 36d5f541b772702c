#include "pitlog/store/rows.h"

#include <cassert>

#include "pitlog/records/date.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/store/move_letters.h"

namespace pitlog {

void Rows::add(const Record& record) {
  Row& row =
      rows_.emplace_back(Row{record.rules, to_number(record.date), record.result, record.played_out, record.score, {}});
  std::size_t column = 0;
  const auto put = [&](std::string_view text) {
    row.bounds[column] = static_cast<std::uint32_t>(texts_.size());
    ++column;
    if (!text.empty()) texts_ += text;
  };
  put(record.south);
  put(record.north);
  put({});  // the moves, whose letters are written in place
  append_letters(texts_, record.plies, facts_of(record.rules).moves);
  put(record.event);
  put(record.round);
  put(record.termination);
  put(record.set_up ? record.set_up->text() : std::string());
  put(record.tags.empty() ? std::string() : tags_to_json(record.tags));
  for (const bool marks : {false, true}) put(record.notes.empty() ? std::string() : notes_to_json(record.notes, marks));
  assert(column == kTexts);
  row.bounds[kTexts] = static_cast<std::uint32_t>(texts_.size());
}

void Rows::clear() {
  rows_.clear();
  texts_.clear();
}

}  // namespace pitlog
