#include "pitlog/identity/revision.h"

#include "pitlog/solve/grades.h"

#include <algorithm>

namespace pitlog {
namespace {

bool is_player(const std::string& part) { return part == to_string(Field::south) || part == to_string(Field::north); }

void assign(Parts& parts, const std::string& part, const std::string& value) {
  if (value.empty()) {
    parts.erase(part);
  } else {
    parts[part] = value;
  }
}

Parts parts_as_stored(Record game, const Aliases& aliases) {
  aliases.apply(game);
  return parts_of(game);
}

std::vector<Difference> differences(const Parts& stored, const Parts& other) {
  std::vector<Difference> found;
  for (const std::string& part : differing_parts(stored, other)) {
    found.push_back({part, value_of(stored, part), value_of(other, part)});
  }
  return found;
}

// Every value that a part has had, the present one last.
std::vector<std::string> values_of(const Version& version, const std::string& part, const std::string& present,
                                   const Aliases& aliases) {
  std::vector<std::string> values;
  if (const auto changes = version.history.find(part); changes != version.history.end()) {
    for (const OldValue& old : changes->second) {
      values.push_back(is_player(part) ? aliases.stored_name(old.value) : old.value);
    }
  }
  values.push_back(present);
  return values;
}

// Whether a part got its value in `later` by a correction of the value that it has in `earlier`.
bool supersedes(const std::vector<std::string>& later, const std::vector<std::string>& earlier) {
  const auto has_had = [](const std::vector<std::string>& values, const std::string& value) {
    return std::ranges::count(values, value) > 0;
  };
  const bool never_said = earlier.size() == 1 && earlier[0].empty();
  if (never_said) return true;
  if (!has_had(later, earlier.back())) return false;
  if (!has_had(earlier, later.back())) return true;
  // Each has had the other's value, so a correction was taken back. The one that has been through more is the later.
  return later.size() > earlier.size() && std::equal(earlier.begin(), earlier.end(), later.begin());
}

// Where the merged game agrees with theirs, the longer past is kept: a third copy may still have any value in it.
void keep_longer_past(const History& their_history, const Parts& ours, const Parts& theirs, Version& version) {
  const Parts merged = parts_of(version.game);
  for (const auto& [part, changes] : their_history) {
    if (value_of(merged, part) != value_of(theirs, part)) continue;
    std::vector<OldValue>& kept = version.history[part];
    const bool was_taken = value_of(ours, part) != value_of(merged, part);
    if (changes.size() > kept.size() || was_taken) kept = changes;
  }
}

}  // namespace

Parts as_last_read(const Version& stored, const Aliases& aliases) {
  Parts parts = parts_of(stored.game);
  for (const auto& [part, changes] : stored.history) {
    for (auto change = changes.rbegin(); change != changes.rend() && change->by_hand; ++change) {
      assign(parts, part, is_player(part) ? aliases.stored_name(change->value) : change->value);
    }
  }
  return parts;
}

// A three-way merge, with the game as it was last read for its base. If the log had South "Ann" in round 1, South was
// corrected by hand to "Anna", and the log now has "Ann" in round 2, the game becomes "Anna" in round 2.
Revision follow_log(const Version& stored, Record reading, const Say& say, const Aliases& aliases) {
  aliases.apply(reading);
  const bool is_graded_export = has_grades(reading) && !has_grades(stored.game);
  if (is_graded_export) reading = without_grades(std::move(reading));
  const Parts present = parts_of(stored.game);
  const std::optional<Parts> uncorrected =
      stored.history.empty() ? std::nullopt : std::optional(as_last_read(stored, aliases));
  const Parts& before = uncorrected ? *uncorrected : present;
  const Parts said = parts_of(reading);
  const auto is_silent_on = [&](const std::string& part) {
    if (say.silent_parts.contains(part)) return true;
    // A mark such as "?" cannot be told from a grade's, and an export may leave notes out.
    if (is_graded_export && part == kAnnotationsPart && reading.plies == stored.game.plies) return !said.contains(part);
    const bool is_note = part == kCommentsPart || part == kAnnotationsPart;
    return say.is_export && (value_of(said, part) == value_of(present, part) || (is_note && !said.contains(part)));
  };

  Revision revision{stored, {}, {}};
  Parts parts = present;
  const auto take = [&](const std::string& part) {
    const Difference difference{part, value_of(present, part), value_of(said, part)};
    const bool was_corrected = difference.stored != value_of(before, part);
    if (was_corrected && difference.stored != difference.other && !say.is_export)
      revision.conflicts.push_back(difference);
    revision.version.history[part].push_back({difference.stored, /*by_hand=*/say.is_export});
    assign(parts, part, difference.other);
  };
  for (const std::string& part : differing_parts(before, said)) {
    if (!is_silent_on(part)) take(part);
  }
  if (parts == present) return revision;
  std::optional<Record> game = parts == said ? reading : record_of(parts, stored.game);
  if (!game) {
    // A correction does not fit what the log now says, as when it gave a result to moves that have since changed.
    for (const std::string& part : differing_parts(parts, said)) {
      if (is_of_the_play(part)) take(part);
    }
    game = record_of(parts, stored.game);
  }
  revision.version.game = std::move(game).value_or(std::move(reading));
  revision.taken = differences(present, parts == said ? said : parts_as_stored(revision.version.game, aliases));
  return revision;
}

Revision merge_versions(const Version& stored, const Version& other, const Aliases& aliases) {
  const Parts present = parts_of(stored.game);
  Record other_game = other.game;
  aliases.apply(other_game);
  Revision revision{stored, {}, {}};
  std::vector<Difference> newer;
  for (const Difference& difference : differences(present, parts_of(other_game))) {
    const std::vector<std::string> ours = values_of(stored, difference.part, difference.stored, aliases);
    const std::vector<std::string> theirs = values_of(other, difference.part, difference.other, aliases);
    if (supersedes(ours, theirs)) continue;
    if (supersedes(theirs, ours) || is_cut_from(stored.game, other_game)) {
      newer.push_back(difference);
    } else if (!is_cut_from(other_game, stored.game)) {
      revision.conflicts.push_back(difference);
    }
  }

  const auto game_with = [&](const std::vector<Difference>& taken) {
    Parts parts = present;
    for (const Difference& difference : taken) assign(parts, difference.part, difference.other);
    return record_of(parts, stored.game);
  };
  std::optional<Record> game = game_with(newer);
  if (!game) {
    // Each side has changed another part of the play, and together they make no valid game.
    const auto is_play = [](const Difference& difference) { return is_of_the_play(difference.part); };
    std::ranges::copy_if(newer, std::back_inserter(revision.conflicts), is_play);
    std::erase_if(newer, is_play);
    game = game_with(newer);
  }
  revision.version.game = game.value_or(stored.game);
  revision.taken = differences(present, parts_of(revision.version.game));
  keep_longer_past(other.history, present, parts_of(other_game), revision.version);
  return revision;
}

}  // namespace pitlog
