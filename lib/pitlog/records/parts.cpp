#include "pitlog/records/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "pitlog/games/rule_set_map.h"
#include "pitlog/records/date.h"
#include "pitlog/records/file_context.h"
#include "pitlog/records/formats/csv_header.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/records/formats/notes_json.h"
#include "pitlog/records/formats/writers.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::string_view kTagPrefix = "tag:";

void set_other_tag(RawRecord& raw, std::string_view name, std::string_view value) {
  const auto old = std::find_if(raw.tags.begin(), raw.tags.end(), [&](const RawTag& tag) { return tag.name == name; });
  if (old == raw.tags.end()) {
    if (!value.empty()) raw.set_tag(raw.keep(std::string(name)), {value});
  } else if (value.empty()) {
    raw.tags.erase(old);
  } else {
    old->value = {value};
  }
}

void set_notes(RawRecord& raw, bool annotations, std::string_view json) {
  std::erase_if(raw.notes, [&](const RawNote& note) { return note.is_annotation == annotations; });
  if (json.empty() || read_notes({json}, annotations, raw)) return;
  raw.fail(Code::syntax, 0,
           fmt::format(R"(write {} by ply, as in {{"3": "!"}})", annotations ? "annotations" : "comments"));
}

}  // namespace

std::string part_for_tag(std::string_view tag) { return std::string(kTagPrefix).append(tag); }

std::string part_named(std::string_view name) {
  if (find_invalid_utf8(name) != std::string_view::npos) throw Error(say("{0} is not UTF-8", quote(name)));
  const Column column = column_named(trim_unicode(name));
  if (column.role == Role::field) return std::string(to_string(column.field));
  if (column.role == Role::moves) return kMovesPart;
  // "Comment" is a common tag, so only the plural means the comments on the plies.
  if (column.role == Role::comments &&
      (fold_case(column.tag) == "comments" || fold_case(column.tag) == "комментарии")) {
    return kCommentsPart;
  }
  if (column.role == Role::annotations) return kAnnotationsPart;
  if (column.tag.empty()) throw Error(say("a tag needs a name before its '='"));
  if (const auto field = field_named(column.tag)) return std::string(to_string(*field));
  return part_for_tag(column.tag);
}

bool is_of_the_play(std::string_view part) {
  const std::optional<Field> field = field_named(part);
  if (!field) return !part.starts_with(kTagPrefix);
  return *field == Field::rules || *field == Field::position || *field == Field::result || *field == Field::score ||
         *field == Field::termination;
}

std::string_view shown_name(std::string_view part) {
  return part.starts_with(kTagPrefix) ? part.substr(kTagPrefix.size()) : part;
}

Parts parts_of(const Record& record) {
  Parts parts;
  const auto add = [&](std::string_view part, std::string_view value) {
    if (!value.empty()) parts.emplace(part, value);
  };
  thread_local RuleSetMap<std::string> names;
  add(to_string(Field::rules), names.find_or_make(record.rules, [&] { return record.rules.lasting_name(); }));
  if (record.set_up) add(to_string(Field::position), record.set_up->text());
  add(to_string(Field::event), record.event);
  add(to_string(Field::round), record.round);
  add(to_string(Field::date), to_string(record.date));
  add(to_string(Field::south), record.south);
  add(to_string(Field::north), record.north);
  add(to_string(Field::result), to_string(record.result));
  if (record.score) add(to_string(Field::score), to_string(*record.score));
  add(to_string(Field::termination), record.termination);
  std::string moves;
  append_plies(moves, record, Notation::pits);
  add(kMovesPart, moves);
  add(kCommentsPart, notes_to_json(record.notes, false));
  add(kAnnotationsPart, notes_to_json(record.notes, true));
  for (const Tag& tag : record.tags) add(part_for_tag(tag.name), tag.value);
  return parts;
}

std::string value_of(const Parts& parts, const std::string& part) {
  const auto found = parts.find(part);
  return found == parts.end() ? "" : found->second;
}

std::vector<std::string> differing_parts(const Parts& a, const Parts& b) {
  std::vector<std::string> differing;
  auto in_a = a.begin();
  auto in_b = b.begin();
  while (in_a != a.end() || in_b != b.end()) {
    const std::string& part =
        in_b == b.end() || (in_a != a.end() && in_a->first < in_b->first) ? in_a->first : in_b->first;
    const auto take_value = [&](Parts::const_iterator& entry, const Parts& parts) {
      return entry != parts.end() && entry->first == part ? std::string_view((entry++)->second) : std::string_view();
    };
    if (take_value(in_a, a) != take_value(in_b, b)) differing.push_back(part);
  }
  return differing;
}

bool is_cut_from(const Record& cut, const Record& whole) {
  if (cut.played_out) return false;
  Parts said = parts_of(cut);
  // These the checker fills in where the text says nothing.
  if (cut.result == Result::unfinished) said.erase(std::string(to_string(Field::result)));
  if (follows_from_moves(cut.termination)) {
    said.erase(std::string(to_string(Field::termination)));
  }
  const Parts all = parts_of(whole);
  return std::all_of(said.begin(), said.end(), [&](const auto& entry) {
    const auto& [part, start] = entry;
    const std::string value = value_of(all, part);
    if (part == kMovesPart) return value.starts_with(start);
    // JSON grows before its closing brace.
    if (part == kCommentsPart || part == kAnnotationsPart) return value.starts_with(start.substr(0, start.size() - 1));
    return value == start;
  });
}

void set_part(RawRecord& raw, std::string_view part, std::string value) {
  const std::string_view text = raw.keep(std::move(value));
  if (part.starts_with(kTagPrefix)) {
    set_other_tag(raw, shown_name(part), text);
  } else if (part == kMovesPart) {
    raw.plies.clear();
    raw.turns.clear();
    read_moves(text, 0, raw);
  } else if (part == kCommentsPart || part == kAnnotationsPart) {
    set_notes(raw, part == kAnnotationsPart, text);
  } else {
    const std::optional<Field> field = field_named(part);
    assert(field);
    raw[*field] = {text};
  }
}

std::optional<Record> record_of(const Parts& parts, const Record& like) {
  RawRecord raw;
  raw.notation = Notation::pits;
  for (const Tag& tag : like.tags) set_other_tag(raw, tag.name, raw.keep(value_of(parts, part_for_tag(tag.name))));
  for (const auto& [part, value] : parts) set_part(raw, part, value);
  const ReadOptions options;
  FileContext context(options, [](const auto& /*visit*/) {});
  Record record;
  if (!Checker(context, {.hints = false, .keep_reports = true}).check(raw, record)) return std::nullopt;
  return record;
}

}  // namespace pitlog
