#include "pitlog/records/formats/notes_json.h"

#include <simdjson.h>

#include <algorithm>

#include "pitlog/records/formats/movetext.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {
namespace {

// It lasts until this thread's next call.
std::optional<simdjson::dom::object> object_in(std::string_view json) {
  thread_local simdjson::dom::parser parser;
  simdjson::dom::object object;
  if (json.empty() || parser.parse(json.data(), json.size()).get(object) != simdjson::SUCCESS) return std::nullopt;
  return object;
}

}  // namespace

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
  const std::optional<simdjson::dom::object> object = object_in(json);
  if (!object) return std::nullopt;
  std::vector<Tag> tags;
  for (const auto member : *object) {
    std::string_view value;
    if (member.value.get(value) != simdjson::SUCCESS) return std::nullopt;
    tags.push_back({std::string(member.key), std::string(value)});
  }
  return tags;
}

bool read_notes(const Span& json, bool annotations, RawRecord& record) {
  const std::optional<simdjson::dom::object> object = object_in(json.text);
  if (!object) return false;
  std::string texts;  // end to end, since there may be one for every ply
  for (const auto member : *object) {
    std::string_view text;
    if (member.value.get(text) != simdjson::SUCCESS || !parse_count(member.key)) return false;
    if (annotations && !is_annotation(text)) return false;
    texts += text;
  }
  std::string_view rest = record.keep(std::move(texts));
  for (const auto member : *object) {
    const std::size_t size = member.value.get_string_length().value();
    record.add_note(*parse_count(member.key), rest.substr(0, size), annotations, json.at);
    rest.remove_prefix(size);
  }
  return true;
}

}  // namespace pitlog
