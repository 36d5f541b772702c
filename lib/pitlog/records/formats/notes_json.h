// Comments, annotations and tags as JSON objects, which is how JSON Lines, CSV cells and databases hold them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/raw_record.h"
#include "pitlog/records/record.h"

namespace pitlog {

/// An object keyed by ply, of the comments or of the annotations. Empty if there are none.
std::string notes_to_json(const std::vector<Note>& notes, bool annotations);
/// Empty if there are none.
std::string tags_to_json(const std::vector<Tag>& tags);

/// The members of an object whose values are all strings, or nothing if `json` is not one.
std::optional<std::vector<Tag>> tags_from_json(std::string_view json);

/// Adds what notes_to_json wrote to `record`. False, with nothing added, if `json` is something else.
bool read_notes(const Span& json, bool annotations, RawRecord& record);

}  // namespace pitlog
