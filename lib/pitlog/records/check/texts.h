// Copies what a record says in words into a Record, with one spelling for names and for line ends.
#pragma once

#include <string_view>

#include "pitlog/records/raw_record.h"
#include "pitlog/records/record.h"

namespace pitlog {

void copy_tags(RawRecord& raw, Record& record);
/// After the plies. Fails `raw` for a note on a ply that it does not have.
void copy_notes(RawRecord& raw, Record& record);
/// Unless the record has a tag of that name.
void add_tag_once(Record& record, std::string_view name, std::string_view value);

/// Whether `copy_tags` would refuse it.
bool is_faulty_id(const RawTag& tag);

}  // namespace pitlog
