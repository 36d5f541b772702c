#include "pitlog/records/check/texts.h"

#include <algorithm>
#include <cstring>

#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// Line ends are LF in a record, however the file was saved.
void append_text(std::string& target, std::string_view text) {
  for (std::size_t cr = text.find('\r'); cr != std::string_view::npos; cr = text.find('\r')) {
    target.append(text.substr(0, cr)).append("\n");
    text.remove_prefix(cr + (text.substr(cr).starts_with("\r\n") ? 2 : 1));
  }
  target.append(text);
}

void copy_unusual_name(std::string& target, std::string_view text) {
  target.clear();
  text = trim_unicode(text);
  if (std::all_of(text.begin(), text.end(), [](char c) { return static_cast<signed char>(c) >= ' '; })) {
    target.append(text);
  } else {
    append_text(target, normal_name(text));
  }
}

// Most names are short words of ASCII, as long as the one before. They are copied four bytes at a time, and the last
// four may overlap those before.
[[gnu::always_inline]] inline void copy_name(std::string& target, std::string_view text) {
  if (text.size() != target.size() || (text.size() < 4 && !text.empty())) {
    copy_unusual_name(target, text);
    return;
  }
  // A byte beyond ASCII has its top bit set. A space or a control character gets it when '!' is taken away.
  constexpr std::uint32_t kFirstVisible = 0x21212121;
  constexpr std::uint32_t kTopBits = 0x80808080;
  std::uint32_t unusual = 0;
  for (std::size_t done = 0; done < text.size(); done += 4) {
    const std::size_t at = std::min(done, text.size() - 4);
    std::uint32_t four = 0;
    std::memcpy(&four, &text[at], sizeof four);
    std::memcpy(&target[at], &four, sizeof four);
    unusual |= four | (four - kFirstVisible);
  }
  if ((unusual & kTopBits) != 0) copy_unusual_name(target, text);
}

// Readers take the lasting id for one more tag.
bool is_id(const RawTag& tag) { return tag.name == kLastingIdKey || tag.name == kLastingIdTag; }

}  // namespace

bool is_faulty_id(const RawTag& tag) {
  if (!is_id(tag)) return false;
  const std::string_view text = trim_unicode(tag.value.text);
  return !text.empty() && !parse_lasting_id(text);
}

void copy_tags(RawRecord& raw, Record& record) {
  copy_name(record.event, raw[Field::event].text);
  copy_name(record.round, raw[Field::round].text);
  copy_name(record.south, raw[Field::south].text);
  copy_name(record.north, raw[Field::north].text);
  copy_name(record.termination, raw[Field::termination].text);
  record.pitlog_id = 0;
  record.tags.resize(raw.tags.size());
  auto copy = record.tags.begin();
  for (const RawTag& tag : raw.tags) {
    if (is_id(tag)) {
      record.pitlog_id = parse_lasting_id(trim_unicode(tag.value.text)).value_or(0);
      if (record.pitlog_id == 0 && is_faulty_id(tag)) {
        raw.fail(Code::syntax, tag.value.at,
                 say("{0} is not an id that pitlog gave; leave it empty for a new game", quote(tag.value.text)));
      }
      continue;
    }
    copy->name.clear();
    copy->value.clear();
    append_text(copy->name, tag.name);
    append_text(copy->value, tag.value.text);
    ++copy;
  }
  record.tags.erase(copy, record.tags.end());
}

void copy_notes(RawRecord& raw, Record& record) {
  record.notes.clear();
  for (const RawNote& note : raw.notes) {
    const std::string_view text = trim(note.text);
    if (note.ply > std::max(raw.ply_count(), raw.has_only_boards() ? raw.boards.size() : 0)) {
      raw.fail(Code::syntax, raw.begin,
               say("there is a comment on ply {0}, but the game has {1}", note.ply,
                   count_of(raw.ply_count(), nouns::kPlies)));
    } else if (!text.empty()) {
      Note& kept = record.note_at(static_cast<int>(std::min(note.ply, record.plies.size())));
      std::string& target = note.is_annotation ? kept.annotation : kept.comment;
      if (!target.empty()) target += ' ';
      append_text(target, text);
    }
  }
}

void add_tag_once(Record& record, std::string_view name, std::string_view value) {
  if (std::none_of(record.tags.begin(), record.tags.end(), [&](const Tag& tag) { return tag.name == name; })) {
    Tag& added = record.tags.emplace_back(Tag{std::string(name), {}});
    append_text(added.value, value);
  }
}

}  // namespace pitlog
