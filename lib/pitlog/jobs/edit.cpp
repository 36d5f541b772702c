#include "pitlog/jobs/edit.h"

#include <fmt/core.h>

#include <algorithm>

#include "pitlog/base/unicode.h"
#include "pitlog/store/game_writer.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/names.h"
#include "pitlog/store/records.h"

namespace pitlog {

bool set_tags(Database& database, std::int64_t id, const std::vector<Tag>& tags, const Report& report) {
  for (const Tag& tag : tags) {
    if (find_invalid_utf8(tag.name + '=' + tag.value) != std::string_view::npos)
      throw Error(quote(tag.value) + " is not UTF-8");
  }
  Database::Transaction transaction(database);
  const Connection& sql = database.sql();
  const auto record = load_edited(sql, id, report, [&](RawRecord& raw, bool played_out) {
    const auto sets = [&](Field field) {
      return std::any_of(tags.begin(), tags.end(), [field](const Tag& tag) { return field_named(tag.name) == field; });
    };
    // What the old rules worked out is for the new ones to work out.
    if (played_out && (sets(Field::rules) || sets(Field::position))) raw[Field::result] = raw[Field::score] = {};
    for (const Tag& tag : tags) {
      std::erase_if(raw.tags, [&](const RawTag& old) { return old.name == tag.name; });
      if (const auto field = field_named(tag.name)) raw[*field] = {};
      if (!tag.value.empty()) raw.set_tag(tag.name, {tag.value});
    }
  });
  if (!record) return false;
  GameWriter(sql).replace(id, *record);
  drop_unused_names(sql);
  index::update(sql);
  transaction.commit();
  return true;
}

}  // namespace pitlog
