#include "pitlog/identity/import_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kLogsListed = 20;
constexpr std::size_t kPlacesInSummary = 5;

std::string shown_path(const std::string& name) { return name == "-" ? say("standard input") : printable(name); }

std::string shown_place(Place place) {
  return place.is_row ? say("row {0}", place.number) : say("game {0}", place.number);
}

// " (row 14)", where the changed games are few and all in one log.
std::string places_of_changes(const ImportAccount& account) {
  if (account.logs.size() != 1 || account.logs[0].changed.empty() || account.counts.changed > kPlacesInSummary) {
    return "";
  }
  std::vector<std::string> places;
  for (const ChangedGame& game : account.logs[0].changed) places.push_back(shown_place(game.place));
  return fmt::format(" ({})", fmt::join(places, ", "));
}

std::string import_summary(const ImportAccount& account, const ImportCommand& command) {
  using Outcome = ImportAccount::Outcome;
  const std::string read = count_of(account.counts.read, nouns::kGames);
  if (account.outcome == Outcome::at_fault) {
    return say("Nothing imported: {0} of {1} at fault. Mend them, or pass --skip-invalid to store the rest.",
               with_commas(account.counts.rejected), read);
  }
  std::string text =
      account.outcome == Outcome::rehearsed
          ? say("Dry run, nothing stored. Of {0} for {1}: {2}.", read, command.database, import_tally(account))
          : say("Read {0} into {1}: {2}.", read, command.database, import_tally(account));
  if (account.outcome == Outcome::stopped)
    text += say(" Stopped at the first fault; --skip-invalid goes on past faults.");
  if (account.counts.deleted > 0) text += say(" --restore brings deleted games back.");
  if (command.has_tags && account.counts.duplicates > 0) text += say(" Only new games were tagged.");
  if (command.skipped_files > 0) text += say(" Skipped {0}.", count_of(command.skipped_files, nouns::kOtherFiles));
  return text;
}

std::string describe_change(const Difference& difference) {
  const auto shown = [](const std::string& value) { return value.empty() ? say("nothing") : quote(value); };
  return say("{0} from {1} to {2}", printable(shown_name(difference.part)), shown(difference.stored),
             shown(difference.other));
}

// A line for each changed game, as far as they are listed.
std::string list_games(const LogAccount& log, std::string_view overruling) {
  std::string lines;
  for (const ChangedGame& game : log.changed) {
    std::vector<std::string> changes;
    for (const Difference& difference : game.differences) changes.push_back(describe_change(difference));
    lines +=
        say("  {0} (id {1}) changes {2}\n", shown_place(game.place), game.id, fmt::to_string(fmt::join(changes, "; ")));
    for (const Difference& correction : game.overruled) {
      lines += say("    {0} your correction of {1} to {2}\n", overruling, printable(shown_name(correction.part)),
                   quote(correction.stored));
    }
  }
  if (log.counts.changed > log.changed.size()) {
    lines += say("  and {0} more changed\n", with_commas(log.counts.changed - log.changed.size()));
  }
  return lines;
}

// `database` is null where no command can be given.
std::string note_on_lost_games(const LogAccount& log, const std::string* database) {
  if (log.lost.empty() || log.counts.removed > 0) return "";
  const std::string games = count_of(log.lost.size(), nouns::kGames);
  if (log.counts.rejected > 0) {
    return say("{0}: {1} that it had before cannot be found among its valid ones, and nothing is removed.\n",
               shown_path(log.name), games);
  }
  const std::string lost =
      say("{0} no longer has {1} that it had before. Nothing is removed.", shown_path(log.name), games);
  return lost +
         (database != nullptr ? say(" To delete what it has lost:\n") + command_to_delete(*database, log.lost) : "\n");
}

std::string note_on(const LogAccount& log) {
  const std::string games = list_games(log, say("this overrules"));
  const std::uint64_t valid = log.counts.read - log.counts.rejected;
  if (log.known_as.empty() || log.games_shared == 0) return games.empty() ? "" : shown_path(log.name) + ":\n" + games;
  if (log.games_shared == valid && valid == log.games_known) {
    return say("{0} has the same games as {1}.\n", shown_path(log.name), printable(log.known_as));
  }
  return say("{0} shares {1} with {2}{3}\n{4}", shown_path(log.name), count_of(log.games_shared, nouns::kGames),
             printable(log.known_as), games.empty() ? "." : ":", games);
}

std::string refusal_of(const LogAccount& log, const ImportCommand& command) {
  std::string same_import = "pitlog import " + path_word(command.database);
  for (const std::string& path : command.paths.empty() ? std::vector{log.name} : command.paths)
    same_import += ' ' + path_word(path);
  for (const std::string& word : command.reading_flags) same_import += ' ' + shell_word(word);
  return ask_with_commands(question_about(log), same_import);
}

// The texts that are not empty, or the first few of them.
std::string first_few(const std::vector<std::string>& texts, Plural noun) {
  std::string lines;
  std::size_t count = 0;
  for (const std::string& text : texts) {
    if (text.empty()) continue;
    ++count;
    if (count <= kLogsListed) lines += text;
  }
  if (count > kLogsListed) lines += say("... and {0} like these\n", count_of(count - kLogsListed, noun));
  return lines;
}

}  // namespace

std::string import_tally(const ImportAccount& account) {
  const ImportCounts& counts = account.counts;
  std::string text = say("{0} new", with_commas(counts.imported));
  const auto add = [&](std::uint64_t count, std::string_view words) {
    if (count > 0) text += ", " + say(words, with_commas(count), places_of_changes(account));
  };
  add(counts.changed, message("{0} changed{1}"));
  add(counts.duplicates, message("{0} already there"));
  add(counts.deleted, message("{0} deleted earlier"));
  add(counts.rejected, message("{0} rejected"));
  if (counts.removed > 0) text += say("; {0} removed", with_commas(counts.removed));
  return text;
}

std::string path_word(const std::string& path) {
  // One that begins with a dash would be taken for a flag.
  return shell_word(path.starts_with('-') && path != "-" ? "./" + path : path);
}

std::string command_to_delete(const std::string& database, std::span<const std::int64_t> games) {
  const IdRanges numbers = IdRanges::of(games);
  std::vector<std::string> ranges;
  for (const auto [first, last] : numbers.ranges()) {
    ranges.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return fmt::format("  pitlog db delete {} --game {} --yes\n", path_word(database), fmt::join(ranges, ","));
}

std::string ask_with_commands(const ImportQuestion& question, const std::string& command) {
  std::string text = question.text;
  for (const auto& [words, meaning] : question.offers)
    text += fmt::format("{}:\n  {} --{}\n", words, command, to_string(meaning));
  return text;
}

ImportQuestion question_about(const LogAccount& log) {
  const std::string name = shown_path(log.name);
  const std::string earlier = log.known_as.empty() ? say("what was imported from it") : printable(log.known_as);
  ImportQuestion question;
  if (log.doubt == Doubt::unclear) {
    question.text = say("{0} may be a new version of {1}, or another log: they share {2}, of {3} and {4}.\n", name,
                        earlier, count_of(log.games_shared, nouns::kGames),
                        with_commas(log.counts.read - log.counts.rejected), with_commas(log.games_known));
    question.offers = {{say("If it is another log, keep the games of both"), Meaning::keep_both},
                       {say("If it is a new version"), Meaning::update}};
  } else {
    question.text = say("{0} seems to edit stored games:\n", name);
    question.offers = {{say("If those are other games, keep both"), Meaning::keep_both},
                       {say("If they are edits, change the stored games"), Meaning::update}};
  }
  question.text += list_games(log, say("this would overrule"));
  if (log.counts.changed > 0 && log.counts.imported > 0)
    question.text += say("  {0} new\n", count_of(log.counts.imported, nouns::kGames));
  return question;
}

std::string import_notes(const ImportAccount& account, const ImportCommand* command) {
  // What was changed is always told. Mere copies may be thousands.
  std::string changes;
  std::vector<std::string> copies;
  std::vector<std::string> losses;
  for (const LogAccount& log : account.logs) {
    if (log.changed.empty()) {
      copies.push_back(note_on(log));
    } else {
      changes += note_on(log);
    }
    losses.push_back(note_on_lost_games(log, command != nullptr ? &command->database : nullptr));
  }
  return first_few(copies, nouns::kOtherFiles) + changes + first_few(losses, nouns::kOtherFiles);
}

std::string tell_of_lost_games(const ImportAccount& account, const std::string& database) {
  std::vector<std::string> losses;
  losses.reserve(account.logs.size());
  for (const LogAccount& log : account.logs) losses.push_back(note_on_lost_games(log, &database));
  return first_few(losses, nouns::kOtherFiles);
}

void show_import(Page& page, const ImportAccount& account, const ImportCommand& command) {
  page.remark(import_summary(account, command));
}

void write_import(JsonWriter& json, const ImportCounts& counts) {
  json.begin_object();
  json.field("read", counts.read).field("imported", counts.imported);
  json.field("duplicates", counts.duplicates).field("rejected", counts.rejected);
  json.field("changed", counts.changed).field("removed", counts.removed).field("deleted", counts.deleted);
  json.end_object();
}

std::string explain_refusal(const ImportAccount& account, const ImportCommand& command) {
  std::vector<std::string> refusals;
  refusals.reserve(account.logs.size());
  for (const LogAccount& log : account.logs) refusals.push_back("pitlog import: " + refusal_of(log, command));
  const std::uint64_t stored = account.counts.read - account.counts.rejected;
  return first_few(refusals, nouns::kOtherFiles) +
         (stored == 0 ? say("Nothing is stored.\n")
                      : say("The stream is stopped here, after its first {0}: {1}.\n", count_of(stored, nouns::kGames),
                            import_tally({.counts = account.counts, .logs = {}, .namesakes = {}})));
}

std::string warn_of_namesakes(const std::vector<Namesake>& namesakes, const std::string& database) {
  std::vector<std::string> warnings;
  warnings.reserve(namesakes.size());
  for (const Namesake& namesake : namesakes) {
    const bool looks_like_flag = namesake.name.starts_with('-') || namesake.known.starts_with('-');
    warnings.push_back(
        say("warning: the new player {0} differs from {1} only in case, ё or spacing. If they are one person:\n  "
            "pitlog db rename-player {2}{3} {4} {5}\n",
            quote(namesake.name), quote(namesake.known), path_word(database), looks_like_flag ? " --" : "",
            shell_word(namesake.name), shell_word(namesake.known)));
  }
  return first_few(warnings, nouns::kOtherNames);
}

std::string warn_of_absent_owners(const Inputs& inputs) {
  std::vector<std::string> warnings;
  for (const InputFile& file : inputs.files) {
    const ReadOptions& options = file.settings->read;
    if (!options.owner || options.owner->is_found) continue;
    warnings.push_back(say("warning: no valid game of {0} has a name given to --name-by-folder, so nobody became {1}\n",
                           quote(file.path), quote(options.owner->name)));
  }
  return first_few(warnings, nouns::kOtherFiles);
}

}  // namespace pitlog
