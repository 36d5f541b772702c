#include "pitlog/identity/correction.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "pitlog/records/io.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/store/game_writer.h"
#include "pitlog/store/history.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/records.h"
#include "pitlog/store/supply.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/editor.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// The part of the game that a setting names. If the game has a tag of that name, it means the tag, even where a column
// of that name would be something else, as with Winner or Variant. Moves are the exception: they mean a tag only when
// the setting is to remove it. Any other tag's name matches the game's tags exactly if it can, or else in any case.
std::string part_meant(const Tag& setting, const RawRecord& raw) {
  std::string part = part_named(setting.name);
  const bool has_tag = std::ranges::count(raw.tags, setting.name, &RawTag::name) > 0;
  if (has_tag && (part != kMovesPart || setting.value.empty())) return part_for_tag(setting.name);
  const bool names_a_tag = shown_name(part) != part;
  if (!names_a_tag) return part;
  if (std::ranges::count(raw.tags, shown_name(part), &RawTag::name) > 0) return part;
  const std::string wanted = fold_case(shown_name(part));
  for (const RawTag& tag : raw.tags) {
    if (fold_case(tag.name) == wanted) return part_for_tag(tag.name);
  }
  return part;
}

void apply_settings(const std::vector<Tag>& settings, RawRecord& raw, bool played_out) {
  std::vector<std::string> parts;
  parts.reserve(settings.size());
  for (const Tag& setting : settings) {
    parts.push_back(part_meant(setting, raw));
    if (std::ranges::count(parts, parts.back()) > 1) throw Error(quote(shown_name(parts.back())) + " is set twice");
  }
  // What followed from the old moves is for the new ones to give.
  const auto changes_play = [](const std::string& part) {
    return part == kMovesPart || part == to_string(Field::rules) || part == to_string(Field::position);
  };
  const std::string_view termination = raw[Field::termination].text;
  const bool ended_by_rule = follows_from_moves(termination);
  if (std::ranges::any_of(parts, changes_play) && (played_out || ended_by_rule)) {
    raw[Field::result] = {};
    raw[Field::score] = {};
    if (ended_by_rule) raw[Field::termination] = {};
  }
  for (std::size_t i = 0; i < settings.size(); ++i) set_part(raw, parts[i], settings[i].value);
  raw.read_absences();
}

// Nothing if the game was spoiled by hand.
std::optional<Record> load_if_valid(const Connection& sql, std::int64_t id) {
  return load_edited(
      sql, id, [](const Diagnostic& /*fault*/) {}, [](RawRecord& /*raw*/, bool /*played_out*/) {});
}

Correction store_correction(Change& change, std::int64_t id, const std::optional<Record>& before,
                            const Record& corrected) {
  const Connection& sql = change.sql();
  const NewPlayers new_players(sql);
  // The row may be at fault in what its record does not show, such as a score, so it is always written.
  GameWriter(change).replace(id, corrected);
  const Record after = load_record(sql, id).value();
  if (before && before != after) note_correction(sql, id, *before, after);
  drop_unused_names(sql);
  Correction correction{.valid = true, .changed = before != after, .namesakes = new_players.namesakes()};
  index::update(sql);
  change.commit({.changed = 1});
  return correction;
}

// Nothing if the file has faults.
std::optional<Record> read_one_game(const std::string& path, const Report& report) {
  ReadOptions options;
  options.format = Format::pgn;
  options.notation = Notation::pits;
  std::optional<Record> game;
  const auto keep = [&](Record& record, std::uint64_t /*number*/) {
    game = std::move(record);
    return true;
  };
  const LogSummary summary = Log(path, options).for_each(keep, report);
  if (summary.valid < summary.games) return std::nullopt;
  if (summary.games == 0) {
    throw Error("the file has no game in it now, and nothing is changed; `pitlog db delete` deletes one");
  }
  if (summary.games > 1) {
    throw Error(
        fmt::format("the file has {} in it now, and nothing is changed", count_of(summary.games, nouns::kGames)));
  }
  return game;
}

}  // namespace

void note_correction(const Connection& sql, std::int64_t id, const Record& before, const Record& after) {
  Histories(sql).note_correction(id, parts_of(before), parts_of(after));
  Fingerprinter fingerprinter;
  note_readings(sql, {{fingerprinter.fingerprint(before), fingerprinter.fingerprint(after)}, {id, id}});
}

Correction set_parts(Database& database, const std::string& command, std::int64_t id, const std::vector<Tag>& settings,
                     const Report& report) {
  for (const Tag& setting : settings) {
    if (find_invalid_utf8(setting.value) != std::string_view::npos) throw Error(quote(setting.value) + " is not UTF-8");
  }
  Change change(database, command);
  const Connection& sql = database.sql();
  const std::optional<Record> before = load_if_valid(sql, id);
  const std::optional<Record> corrected =
      load_edited(sql, id, report, [&](RawRecord& raw, bool played_out) { apply_settings(settings, raw, played_out); });
  if (!corrected) return {};
  return store_correction(change, id, before, *corrected);
}

Correction edit_game(Database& database, const std::string& command, std::int64_t id, const Report& report) {
  const Connection& sql = database.sql();
  const std::optional<Record> before = load_if_valid(sql, id);
  if (!before) {
    throw Error(fmt::format(
        "game {} is not valid as it is stored; `pitlog db check` says why, and `pitlog db set` mends it", id));
  }
  Draft draft(fmt::format("game-{}.pgn", id), to_pgn(*before));
  draft.open_in_editor();
  try {
    const std::optional<Record> corrected = read_one_game(draft.path(), report);
    if (!corrected) return {.valid = false, .draft = draft.keep()};
    if (corrected == before) return {.valid = true, .changed = false};
    Change change(database, command);
    if (load_record(sql, id) != before) {
      throw Error(fmt::format("game {} was changed by another program meanwhile", id));
    }
    return store_correction(change, id, before, *corrected);
  } catch (const Error& error) {
    throw Error(fmt::format("{}. Your text is kept in {}", error.what(), draft.keep()));
  }
}

}  // namespace pitlog
