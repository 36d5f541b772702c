#include "pitlog/records/raw_record.h"

#include <fmt/core.h>

#include <algorithm>

#include "pitlog/base/unicode.h"
#include "pitlog/rules/text.h"

namespace pitlog {

std::optional<Field> field_named(std::string_view name) {
  const auto is = [name](std::string_view lower, Field field) {
    return equals_lower(name, lower) ? std::optional(field) : std::nullopt;
  };
  if (name.size() < 4) return std::nullopt;
  switch (ascii_lower(name[0])) {
    case 'b':
      return is("black", Field::north);
    case 'd':
      return is("date", Field::date);
    case 'e':
      return is("event", Field::event);
    case 'n':
      return is("north", Field::north);
    case 'p':
      return is("position", Field::position);
    case 'r':
      if (name.size() == 6) return is("result", Field::result);
      return ascii_lower(name[1]) == 'u' ? is("rules", Field::rules) : is("round", Field::round);
    case 's':
      return ascii_lower(name[1]) == 'o' ? is("south", Field::south) : is("score", Field::score);
    case 't':
      return is("termination", Field::termination);
    case 'w':
      return is("white", Field::south);
    default:
      return std::nullopt;
  }
}

void RawRecord::reset(std::size_t at) {
  begin = end = static_cast<Offset>(at);
  tag_slot = kNowhere;
  fields_.fill({});
  tags.clear();
  plies.clear();
  turns.clear();
  notes.clear();
  boards.clear();
  marker = {};
  notation.reset();
  loose_boards = false;
  kept_.clear();
  forget_findings();
}

void RawRecord::forget_findings() {
  findings.clear();
  failed_ = false;
}

void RawRecord::repeat(Field field, const Span& value) {
  if (!value.text.empty()) warn_of_twin(to_string(field), (*this)[field], value);
}

void RawRecord::warn_of_twin(std::string_view name, const Span& first, const Span& second) {
  warn(Code::duplicate_tag, second.at,
       fmt::format("{} is given twice; {} is kept and {} is not", quote(name), quote(first.text), quote(second.text)));
}

void RawRecord::set_tag(std::string_view name, const Span& value) {
  if (const auto field = field_named(name)) return set(*field, value);
  if (failed_) return;
  for (const RawTag& tag : tags) {
    if (tag.name == name) return warn_of_twin(name, tag.value, value);
  }
  if (tags.size() == limits::kTags) {
    return fail(Code::limit, value.at, fmt::format("a record may have at most {} tags", limits::kTags));
  }
  tags.push_back({name, value});
}

bool RawRecord::has_tag(std::string_view name) const {
  if (const auto field = field_named(name)) return (*this)[*field].at != kNowhere;
  return std::any_of(tags.begin(), tags.end(), [name](const RawTag& tag) { return tag.name == name; });
}

void RawRecord::add_note(std::size_t ply, std::string_view text, bool is_annotation, std::size_t at) {
  if (notes.size() < 4 * limits::kPlies) return notes.push_back({ply, text, is_annotation});
  if (!failed_) fail(Code::limit, at, fmt::format("a record may have at most {} comments", 4 * limits::kPlies));
}

void RawRecord::fail_on_plies(std::size_t at) {
  if (!failed_) fail(Code::limit, at, fmt::format("a record may have at most {} plies", limits::kPlies));
}

void RawRecord::fail(Code code, std::size_t at, std::string message, std::size_t ply) {
  if (failed_) return;
  failed_ = true;
  findings.push_back({static_cast<Offset>(at), make_diagnostic(code, std::move(message), ply)});
}

void RawRecord::warn(Code code, std::size_t at, std::string message) {
  if (findings.size() == limits::kTags) {
    fail(Code::limit, at, fmt::format("a record may repeat its tags at most {} times", limits::kTags));
  }
  if (!failed_) findings.push_back({static_cast<Offset>(at), make_diagnostic(code, std::move(message))});
}

}  // namespace pitlog
