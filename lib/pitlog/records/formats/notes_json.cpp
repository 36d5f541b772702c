#include "pitlog/records/formats/notes_json.h"

#include <simdjson.h>

#include <algorithm>

#include "pitlog/records/formats/movetext.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

std::string notes_to_json(const std::vector<Note>& notes, bool annotations) {
  std::vector<Tag> members;
  for (const Note& note : notes) {
    const std::string& text = annotations ? note.annotation : note.comment;
    if (!text.empty()) members.push_back({std::to_string(note.ply), text});
  }
  return tags_to_json(members);
}

std::string tags_to_json(const std::vector<Tag>& tags) {
  std::string json;
  if (tags.empty()) return json;
  JsonWriter writer(json);
  writer.begin_object();
  for (const Tag& tag : tags) writer.field(tag.name, tag.value);
  writer.end_object();
  return json;
}

std::optional<std::vector<Tag>> tags_from_json(std::string_view json) {
  thread_local simdjson::dom::parser parser;
  simdjson::dom::object object;
  if (json.empty() || parser.parse(json.data(), json.size()).get(object) != simdjson::SUCCESS) return std::nullopt;
  std::vector<Tag> tags;
  for (const auto member : object) {
    std::string_view value;
    if (member.value.get(value) != simdjson::SUCCESS) return std::nullopt;
    tags.push_back({std::string(member.key), std::string(value)});
  }
  return tags;
}

bool read_notes(const Span& json, bool annotations, RawRecord& record) {
  auto members = tags_from_json(json.text);
  const auto is_note = [&](const Tag& member) {
    return parse_count(member.name) && (!annotations || is_annotation(member.value));
  };
  if (!members || !std::all_of(members->begin(), members->end(), is_note)) return false;
  for (Tag& member : *members) {
    record.add_note(*parse_count(member.name), record.keep(std::move(member.value)), annotations, json.at);
  }
  return true;
}

}  // namespace pitlog
