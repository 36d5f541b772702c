#include "pitlog/identity/intent.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "pitlog/records/date.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::array<std::string_view, 6> kMeaningNames{"", "keep-both", "update", "replace", "add", "unique"};

}  // namespace

std::string_view to_string(Meaning meaning) { return kMeaningNames.at(static_cast<std::size_t>(meaning)); }

Meaning parse_meaning(std::string_view name) {
  const auto* found = std::ranges::find(kMeaningNames, name);
  if (found == kMeaningNames.end()) throw Error(say("meaning is keep-both, update, replace, add or unique"));
  return static_cast<Meaning>(found - kMeaningNames.begin());
}

Leaning Intent::leaning() const {
  if (meaning == Meaning::none) return Leaning::none;
  return meaning == Meaning::update || meaning == Meaning::replace ? Leaning::same_log : Leaning::other_log;
}

// The parts are those that check_import_tags lets through.
void Intent::set_tags(Record& game) const {
  for (const auto& [part, value] : tags) {
    const std::optional<Field> field = field_named(part);
    if (!field) {
      const std::string_view name = shown_name(part);
      std::erase_if(game.tags, [&](const Tag& tag) { return tag.name == name; });
      game.tags.push_back({std::string(name), value});
    } else if (*field == Field::date) {
      game.date = parse_date(value).date.value_or(Date());
    } else if (*field == Field::event) {
      game.event = value;
    } else if (*field == Field::round) {
      game.round = value;
    } else if (*field == Field::south) {
      game.south = value;
    } else {
      assert(*field == Field::north);
      game.north = value;
    }
  }
  if (!tags.empty() && game.tags.size() > limits::kTags) {
    throw Error(say("--tag would give a game more than {0} tags", limits::kTags));
  }
}

Parts check_import_tags(const std::vector<Tag>& tags) {
  Parts parts;
  for (const Tag& tag : tags) {
    const auto refuse = [&](std::string_view why) { throw Error(fmt::format("--tag {}: {}", quote(tag.name), why)); };
    const std::string part = part_named(tag.name);
    const std::optional<Field> field = field_named(part);
    const std::string value = field ? normal_name(tag.value) : tag.value;
    if (is_of_the_play(part)) refuse(say("that belongs to the play itself, which only the log can give"));
    if (tag.name == kLastingIdKey || tag.name == kLastingIdTag) refuse(say("only pitlog gives ids"));
    if (value.empty()) refuse(say("it has no value"));
    if (find_invalid_utf8(value) != std::string_view::npos) refuse(say("its value is not UTF-8"));
    if (field == Field::date && !parse_date(value).date) refuse(say("write the date as 2026-03-14"));
    parts[part] = value;
  }
  return parts;
}

}  // namespace pitlog
