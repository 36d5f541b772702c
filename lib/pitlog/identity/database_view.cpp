#include "pitlog/identity/database_view.h"

#include <fmt/format.h>

#include "pitlog/identity/import_view.h"
#include "pitlog/records/date.h"
#include "pitlog/store/records.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

using Counts = std::vector<std::pair<std::string, std::int64_t>>;

TableCell source_cell(const std::string& path) { return TableCell::text(path.empty() ? "(no file)" : path); }

Table table_of(const Counts& counts, const std::string& what, const std::string& unit) {
  Table table{{{what, TableColumn::text}, {unit}}, {}};
  for (const auto& [name, count] : counts) table.rows.push_back({source_cell(name), TableCell::count(count)});
  return table;
}

void write_counts(JsonWriter& json, const Counts& counts) {
  for (const auto& [name, count] : counts) json.field(name, count);
}

std::uint64_t count_copies(const std::vector<CopiedGames>& found) {
  std::uint64_t count = 0;
  for (const CopiedGames& games : found) count += games.copies.size();
  return count;
}

}  // namespace

void show_checkup(Page& page, const Checkup& checkup, const std::string& database) {
  if (checkup.faults == 0) {
    page.remark(fmt::format("{} is sound: {} checked.", database, count_of(checkup.games, nouns::kGames)));
    return;
  }
  std::string lines;
  for (const std::string& fault : checkup.first_faults) lines += printable(fault) + '\n';
  page.picture(lines);
  page.remark(count_of(checkup.faults, nouns::kFaults) +
              (checkup.only_derived ? ". No game is harmed, and --rebuild mends this."
                                    : ". Correct or delete the games named, or go back to a backup."));
}

void write_checkup(JsonWriter& json, const Checkup& checkup) {
  json.begin_object();
  json.field("ok", checkup.faults == 0).field("games", checkup.games).array("faults", checkup.first_faults);
  json.end_object();
}

void show_database_info(Page& page, const DatabaseInfo& info, const std::string& database) {
  page.side_table(table_of(info.figures, database, ""));
  page.side_table(table_of(info.rule_sets, "rules", "games"));
  page.side_table(table_of(info.sources, "source", "games"));
}

void write_database_info(JsonWriter& json, const DatabaseInfo& info) {
  json.begin_object();
  write_counts(json, info.figures);
  write_counts(json.key("rule_sets").begin_object(), info.rule_sets);
  json.end_object();
  write_counts(json.key("sources").begin_object(), info.sources);
  json.end_object();
  json.end_object();
}

std::string explain_refusal(const MergeAccount& account, const std::string& database,
                            const std::vector<std::string>& others, bool restores) {
  std::string command = "pitlog db merge " + path_word(database);
  for (const std::string& other : others) command += ' ' + path_word(other);
  if (restores) command += " --restore";
  ImportQuestion all = question_about(account.questions.at(0));
  if (account.questions.size() > 1) {
    all.text +=
        fmt::format("The answer goes for {} like it.\n", count_of(account.questions.size() - 1, nouns::kOtherLogs));
  }
  return "pitlog db: " + ask_with_commands(all, command) + "Nothing is stored.\n";
}

void show_merge(Page& page, const MergeAccount& account, const std::string& database) {
  const ImportCounts& counts = account.counts;
  std::string lines;
  for (const Renaming& renaming : account.renamings) {
    lines += fmt::format("{} is now {}.\n", quote(renaming.from), quote(renaming.to));
  }
  for (const auto& [from, to] : account.refused_joinings) {
    lines +=
        fmt::format("{} and {} are one player there, but have met here, and are not joined.\n", quote(from), quote(to));
  }
  if (!account.deleted_there.empty()) {
    lines += fmt::format("The other database has deleted {} that this one keeps. To delete here too:\n",
                         count_of(account.deleted_there.size(), nouns::kGames));
    lines += command_to_delete(database, account.deleted_there);
  }
  for (const auto& [game, difference, other] : account.conflicts) {
    lines += fmt::format("conflict: game {} keeps {} {}; {} has {}\n", game, printable(shown_name(difference.part)),
                         quote(difference.stored), printable(other), quote(difference.other));
  }
  if (!lines.empty()) page.picture(lines);

  std::string text =
      fmt::format("Read {}: {} added", count_of(counts.read, nouns::kGames), with_commas(counts.imported));
  if (counts.changed > 0) text += fmt::format(", {} corrected", with_commas(counts.changed));
  text += fmt::format(", {} already there", with_commas(counts.duplicates));
  if (counts.deleted > 0) text += fmt::format(", {} deleted earlier", with_commas(counts.deleted));
  text += '.';
  if (counts.deleted > 0) text += " --restore brings deleted games back.";
  if (account.graded > 0) text += fmt::format(" Took the grades of {}.", count_of(account.graded, nouns::kGames));
  if (!account.conflicts.empty()) {
    text += fmt::format(" {}; `pitlog db set` settles one.", count_of(account.conflicts.size(), nouns::kConflicts));
  }
  page.remark(text);
}

void write_merge(JsonWriter& json, const MergeAccount& account) {
  json.begin_object();
  json.field("read", account.counts.read)
      .field("imported", account.counts.imported)
      .field("duplicates", account.counts.duplicates);
  json.field("changed", account.counts.changed).field("deleted", account.counts.deleted);
  json.array("deleted_in_other", account.deleted_there);
  json.key("conflicts").begin_array();
  for (const auto& [game, difference, other] : account.conflicts) {
    json.begin_object().field("game", game).field("part", shown_name(difference.part));
    json.field("kept", difference.stored).field("other", difference.other).end_object();
  }
  json.end_array().end_object();
}

std::string explain_meetings(const Connection& sql, const std::string& one, const std::string& other,
                             std::span<const std::int64_t> games) {
  constexpr std::size_t kGamesListed = 20;
  std::string text = fmt::format("pitlog db: {} and {} have played each other, so they may be two people:\n",
                                 quote(one), quote(other));
  for_each_record(sql, only_games(games.first(std::min(kGamesListed, games.size()))),
                  [&](const Record& game, std::int64_t id) {
                    const std::string date = to_string(game.date);
                    text += fmt::format("  game {}: {} against {}, {}{}\n", id, quote(game.south), quote(game.north),
                                        date.empty() ? "" : date + ", ", to_string(game.result));
                    return true;
                  });
  if (games.size() > kGamesListed) text += fmt::format("  and {} more\n", with_commas(games.size() - kGamesListed));
  return text + "Nothing is changed. Correct those games with `pitlog db set`, or pass --yes to join the two anyway.\n";
}

void show_copies(Page& page, const std::vector<CopiedGames>& found, bool removed) {
  if (found.empty()) {
    page.remark("No game is stored twice.");
    return;
  }
  Table table{
      {{"source", TableColumn::text}, {"copies"}, {"of games from", TableColumn::text}, {"such as", TableColumn::text}},
      {}};
  for (const CopiedGames& games : found) {
    const Copy& first = games.copies[0];
    const std::string example = fmt::format("{} of {}", first.id, first.original);
    table.rows.push_back({source_cell(games.source), TableCell::count(games.copies.size()),
                          source_cell(games.original_source), TableCell::text(example)});
  }
  page.side_table(table);
  const std::string copies = count_of(count_copies(found), nouns::kCopies);
  page.remark(removed ? fmt::format("Removed {}.", copies)
                      : fmt::format("This would remove {}; pass --yes to do it.", copies));
}

void write_copies(JsonWriter& json, const std::vector<CopiedGames>& found, bool removed) {
  json.begin_object();
  json.field("copies", count_copies(found)).field("deleted", removed ? count_copies(found) : 0);
  json.key("sources").begin_array();
  for (const CopiedGames& games : found) {
    json.begin_object().field("source", games.source).field("copies", games.copies.size());
    json.field("original", games.original_source).end_object();
  }
  json.end_array().end_object();
}

}  // namespace pitlog
