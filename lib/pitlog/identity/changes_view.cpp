#include "pitlog/identity/changes_view.h"

#include <fmt/format.h>
#include <algorithm>

#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// "2026-03-14 18:30".
std::string shown_time(const LoggedChange& change) {
  constexpr std::string_view kShape = "2026-03-14T18:30";
  std::string time = printable(change.time.substr(0, kShape.size()));
  std::ranges::replace(time, 'T', ' ');
  return time;
}

void write_fields(JsonWriter& json, const LoggedChange& change) {
  json.field("time", change.time).field("command", change.command);
  json.field("added", change.counts.added)
      .field("changed", change.counts.changed)
      .field("removed", change.counts.removed);
}

// What taking it back does to the games, as in "removes 3 games and brings back 1 game".
std::string effect_of_undoing(const ChangeCounts& counts) {
  std::vector<std::string> effects;
  if (counts.added > 0) effects.push_back("removes " + count_of(counts.added, nouns::kGames));
  if (counts.changed > 0) effects.push_back("changes " + count_of(counts.changed, nouns::kGames) + " back");
  if (counts.removed > 0) effects.push_back("brings back " + count_of(counts.removed, nouns::kGames));
  return effects.empty() ? "leaves the games as they are" : list_in_words(effects, "and");
}

}  // namespace

void show_changes(Page& page, const std::vector<LoggedChange>& changes, std::uint64_t total) {
  if (changes.empty()) {
    page.remark("No change is logged.");
    return;
  }
  Table table{{{"when (UTC)", TableColumn::text}, {"added"}, {"changed"}, {"removed"}, {"command", TableColumn::text}},
              {}};
  for (const LoggedChange& change : changes) {
    table.rows.push_back({TableCell::text(shown_time(change)), TableCell::count(change.counts.added),
                          TableCell::count(change.counts.changed), TableCell::count(change.counts.removed),
                          TableCell::text(change.command)});
  }
  page.main_table(table);
  if (total > changes.size())
    page.remark(fmt::format("And {}; --limit 0 lists all.", count_of(total - changes.size(), nouns::kEarlierChanges)));
}

void write_changes(JsonWriter& json, const std::vector<LoggedChange>& changes, std::uint64_t total) {
  json.begin_object().field("total", total).key("changes").begin_array();
  for (const LoggedChange& change : changes) {
    write_fields(json.begin_object(), change);
    json.end_object();
  }
  json.end_array().end_object();
}

void show_undoing(Page& page, const LoggedChange& change, bool is_done) {
  const std::string effect = effect_of_undoing(change.counts);
  if (is_done) {
    page.remark(fmt::format("Took back `{}`, which {}.", change.command, effect));
    return;
  }
  page.remark(fmt::format("The latest change, at {} UTC, is `{}`.", shown_time(change), change.command));
  page.remark(fmt::format("Taking it back {}, and cannot itself be undone; pass --yes to do it.", effect));
}

void write_undoing(JsonWriter& json, const LoggedChange& change, bool is_done) {
  write_fields(json.begin_object().field("undone", is_done), change);
  json.end_object();
}

void show_forgetting(Page& page, const Past& past, bool is_done) {
  const std::string what = fmt::format("{}, the old values of {} and {}", count_of(past.changes, nouns::kChanges),
                                       count_of(past.corrected_games, nouns::kCorrectedGames),
                                       count_of(past.former_names, nouns::kFormerNames));
  if (is_done) {
    page.remark(fmt::format("Forgot {}. Backups, exports and logs are as they were.", what));
    return;
  }
  page.remark(
      fmt::format("This would erase {}. Nothing before now could then be undone, and imports would no longer "
                  "follow the former names; pass --yes to do it.",
                  what));
}

void write_forgetting(JsonWriter& json, const Past& past, bool is_done) {
  json.begin_object().field("forgotten", is_done).field("changes", past.changes);
  json.field("corrected_games", past.corrected_games).field("former_names", past.former_names).end_object();
}

}  // namespace pitlog
