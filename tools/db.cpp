// pitlog db: look after a database.
#include <filesystem>
#include <utility>
#include <vector>

#include "common/options.h"
#include "pitlog/identity/changes_view.h"
#include "pitlog/identity/correction.h"
#include "pitlog/identity/database_view.h"
#include "pitlog/identity/import_view.h"
#include "pitlog/play/forget.h"
#include "pitlog/render/reporter.h"
#include "pitlog/store/change_log.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/names.h"
#include "pitlog/store/upkeep.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/terminal.h"
#include "pitlog/support/unicode.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

struct Arguments {
  std::string path;
  std::string copy_path;
  std::vector<std::string> other_paths;
  std::string old_name;
  std::string new_name;
  std::string game_id;
  std::vector<std::string> tags;
  std::string command_line;
  Filter filter;
  Intent intent;
  std::int64_t limit = 20;
  bool rebuild = false;
  bool replace = false;
  bool confirmed = false;
  Presenter presenter;

  Command& add(Command& tool, std::string name, const std::string& summary, std::string example) {
    Command& command = tool.command(std::move(name), summary, {std::move(example)});
    command.argument("DB", "The database", path);
    presenter.add_option(command, {"text", "json"});
    return command;
  }

  // For a command whose answer is one count.
  int answer(Output& out, const std::string& words, std::string_view key, std::uint64_t count) const {
    presenter.present_one(out, words, key, count);
    return kDone;
  }
};

void add_check(Command& tool, Arguments& given) {
  Command& command =
      given.add(tool, "check", "Verify the file, replay every game and compare the index", "pitlog db check club.db");
  command.flag("--rebuild", "First restore the index, the views and the triggers", given.rebuild);
  command.action = [&](Output& out) {
    if (given.rebuild) {
      Database database = Database::open_to_repair(given.path);
      rebuild_derived(database);
    }
    const Checkup checkup = check_database(given.path);
    given.presenter.present(
        out, [&](Page& page) { show_checkup(page, checkup, given.path); },
        [&](JsonWriter& json) { write_checkup(json, checkup); });
    return checkup.faults == 0 ? kDone : kRecordsAtFault;
  };
}

void add_info(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "info", "What a database holds", "pitlog db info club.db");
  command.action = [&](Output& out) {
    const DatabaseInfo info = describe_database(given.path);
    given.presenter.present(
        out, [&](Page& page) { show_database_info(page, info, given.path); },
        [&](JsonWriter& json) { write_database_info(json, info); });
    return kDone;
  };
}

void add_backup(Command& tool, Arguments& given) {
  Command& command =
      given.add(tool, "backup", "Copy a database, even while it is in use", "pitlog db backup club.db club-2026.db");
  command.argument("COPY", "The new file", given.copy_path);
  command.flag("--replace", "Overwrite a file of that name", given.replace);
  command.action = [&](Output& out) {
    std::error_code ignored;
    if (std::filesystem::equivalent(given.path, given.copy_path, ignored)) {
      throw Error("the copy must be another file than the database");
    }
    if (!given.replace && std::filesystem::exists(given.copy_path, ignored)) {
      throw Error(given.copy_path + " exists; pass --replace to overwrite it");
    }
    const Database database = Database::open_as_it_is(given.path);
    back_up(database.sql(), given.copy_path);
    const auto games =
        static_cast<std::uint64_t>(database.format() == 0 ? 0 : *database.sql().number("SELECT count(*) FROM game"));
    return given.answer(out, fmt::format("Copied {} to {}.", count_of(games, nouns::kGames), given.copy_path), "games",
                        games);
  };
}

void add_merge(Command& tool, Arguments& given) {
  Command& command =
      given.add(tool, "merge", "Take the games, corrections and grades of other databases. Safe to repeat",
                "pitlog db merge club.db laptop.db");
  command.arguments("OTHER", "The databases to take games from", given.other_paths);
  add_meaning_flag(command, Meaning::keep_both, "Whatever pitlog would ask about is another game", given.intent);
  add_meaning_flag(command, Meaning::update, "It is the same game, as the other database has it", given.intent);
  command.flag("--restore", "Bring back the games that were deleted here, and that the others have",
               given.intent.restore);
  command.action = [&](Output& out) {
    std::vector<Database> others;
    for (const std::string& path : given.other_paths) {
      std::error_code ignored;
      if (std::filesystem::equivalent(given.path, path, ignored)) throw Error(path + " cannot be merged into itself");
      others.push_back(Database::open_to_read(path));
    }
    Database database = Database::open_or_create(given.path);
    Change change(database, given.command_line);
    MergeAccount account;
    for (const Database& other : others) merge_into(change, other.sql(), given.intent, account);
    if (!account.questions.empty()) {
      tell(explain_refusal(account, given.path, given.other_paths, given.intent.restore));
      return kCouldNotRun;
    }
    index::update(database.sql());
    change.commit(account.counts.as_change());
    given.presenter.present(
        out, [&](Page& page) { show_merge(page, account, given.path); },
        [&](JsonWriter& json) { write_merge(json, account); });
    return kDone;
  };
}

void add_delete(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "delete", "Delete the games that pass a filter",
                               "pitlog db delete club.db --source old.pgn --yes");
  add_filters(command, given.filter);
  command.flag("--yes", "Do it. Without this, only say how many games would go", given.confirmed);
  command.action = [&](Output& out) {
    if (given.filter == Filter()) throw Error("say which games, with a filter such as --source, --player or --game");
    if (given.filter.distinct) {
      throw Error("--distinct would delete the first of each set of equal games and keep the repeats");
    }
    Database database = Database::open_to_write(given.path);
    Change change(database, given.command_line);
    const std::vector<std::int64_t> games = games_that_pass(database.sql(), given.filter);
    const std::string count = count_of(games.size(), nouns::kGames);
    if (!given.confirmed) throw Error(fmt::format("this would delete {}; pass --yes to do it", count));
    delete_games(change, games);
    index::update(database.sql());
    change.commit({.removed = games.size()});
    return given.answer(out, fmt::format("Deleted {}.", count), "deleted", games.size());
  };
}

void add_rename_player(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "rename-player", "Rename a player, or merge two. Later imports follow",
                               "pitlog db rename-player club.db Anya Аня");
  command.argument("OLD", "The spelling to give up", given.old_name);
  command.argument("NEW", "The spelling to keep", given.new_name);
  command.flag("--yes", "Join two players even if they have met", given.confirmed);
  command.action = [&](Output& out) {
    Database database = Database::open_to_write(given.path);
    Change change(database, given.command_line);
    const std::vector<std::int64_t> meetings = games_between(database.sql(), given.old_name, given.new_name);
    if (!meetings.empty() && !given.confirmed) {
      tell(explain_meetings(database.sql(), given.old_name, given.new_name, meetings));
      return kCouldNotRun;
    }
    const std::uint64_t games = rename_player(change, given.old_name, given.new_name);
    index::update(database.sql());
    change.commit({.changed = games});
    const std::string words =
        fmt::format("{} is now {}, in {}.", given.old_name, given.new_name, count_of(games, nouns::kGames));
    return given.answer(out, words, "games", games);
  };
}

void add_dedupe(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "dedupe", "Remove games that are stored twice. A filter selects among the copies",
                               "pitlog db dedupe club.db --yes");
  add_filters(command, given.filter);
  command.flag("--yes", "Do it. Without this, only show the copies by source", given.confirmed);
  command.action = [&](Output& out) {
    if (given.filter.distinct) throw Error("--distinct leaves out the very games that dedupe looks for");
    std::vector<CopiedGames> found;
    if (given.confirmed) {
      Database database = Database::open_to_write(given.path);
      Change change(database, given.command_line);
      found = find_copies(database.sql(), given.filter);
      const std::uint64_t removed = remove_copies(change, found);
      index::update(database.sql());
      change.commit({.removed = removed});
    } else {
      found = find_copies(Database::open_to_read(given.path).sql(), given.filter);
    }
    given.presenter.present(
        out, [&](Page& page) { show_copies(page, found, given.confirmed); },
        [&](JsonWriter& json) { write_copies(json, found, given.confirmed); });
    return given.confirmed || found.empty() ? kDone : kCouldNotRun;
  };
}

int present_correction(Output& out, const Arguments& given, std::int64_t id, const Correction& correction) {
  if (!correction.draft.empty()) {
    tell(fmt::format("Nothing is changed. Your text is kept in {}\n", printable(correction.draft)));
  }
  if (!correction.valid) return kRecordsAtFault;
  tell(warn_of_namesakes(correction.namesakes, given.path));
  if (!correction.changed) return given.answer(out, fmt::format("Game {} is unchanged.", id), "games", 0);
  return given.answer(out, fmt::format("Game {} is corrected.", id), "games", 1);
}

void add_set(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "set", "Correct a game's tags, moves or comments. An empty value removes one",
                               "pitlog db set club.db 12 South=Ann Date=2026-03-14");
  command.argument("GAME", "The game's id", given.game_id);
  command.arguments("TAG", "NAME=VALUE", given.tags);
  command.action = [&](Output& out) {
    std::vector<Tag> settings;
    settings.reserve(given.tags.size());
    for (const std::string& text : given.tags) settings.push_back(parse_tag(text));
    const std::int64_t id = parse_number(given.game_id, 1, INT64_MAX);
    Database database = Database::open_to_write(given.path);
    return present_correction(out, given, id, set_parts(database, given.command_line, id, settings, tell_diagnostic));
  };
}

void add_edit(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "edit", "Correct a game in $EDITOR", "pitlog db edit club.db 12");
  command.argument("GAME", "The game's id", given.game_id);
  command.action = [&](Output& out) {
    const std::int64_t id = parse_number(given.game_id, 1, INT64_MAX);
    Database database = Database::open_to_write(given.path);
    return present_correction(out, given, id, edit_game(database, given.command_line, id, tell_diagnostic));
  };
}

void add_log(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "log", "List the changes, the latest first", "pitlog db log club.db");
  command.number("--limit", "Only so many (default: 20), or 0 for all", 0, INT32_MAX, given.limit);
  command.action = [&](Output& out) {
    const Database database = Database::open_to_read(given.path);
    const std::vector<LoggedChange> changes =
        latest_changes(database.sql(), given.limit == 0 ? INT64_MAX : given.limit);
    const std::uint64_t total = describe_past(database.sql()).changes;
    given.presenter.present(
        out, [&](Page& page) { show_changes(page, changes, total); },
        [&](JsonWriter& json) { write_changes(json, changes, total); });
    return kDone;
  };
}

void add_undo(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "undo", "Take back the latest change. Repeat it to go further back",
                               "pitlog db undo club.db --yes");
  command.flag("--yes", "Do it. Without this, only say what would be taken back", given.confirmed);
  command.action = [&](Output& out) {
    std::optional<LoggedChange> change;
    if (given.confirmed) {
      Database database = Database::open_to_write(given.path);
      change = undo_latest_change(database);
    } else if (const auto latest = latest_changes(Database::open_to_read(given.path).sql(), 1); !latest.empty()) {
      change = latest[0];
    }
    if (!change) throw Error(given.path + " has no change to take back");
    given.presenter.present(
        out, [&](Page& page) { show_undoing(page, *change, given.confirmed); },
        [&](JsonWriter& json) { write_undoing(json, *change, given.confirmed); });
    return given.confirmed ? kDone : kCouldNotRun;
  };
}

void add_forget(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "forget", "Erase the history for good: deleted games, old values and former names",
                               "pitlog db forget club.db --yes");
  command.flag("--yes", "Do it. Without this, only say what would be erased", given.confirmed);
  command.action = [&](Output& out) {
    Database database = given.confirmed ? Database::open_to_write(given.path) : Database::open_to_read(given.path);
    const Past past = given.confirmed ? forget(database) : describe_past(database.sql());
    given.presenter.present(
        out, [&](Page& page) { show_forgetting(page, past, given.confirmed); },
        [&](JsonWriter& json) { write_forgetting(json, past, given.confirmed); });
    return given.confirmed ? kDone : kCouldNotRun;
  };
}

void add_upgrade(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "upgrade", "Bring the file to the present format, as any change does",
                               "pitlog db upgrade club.db");
  command.action = [&](Output& out) {
    Database database = Database::open_to_write(given.path);
    Database::Transaction(database).commit();
    return given.answer(out, fmt::format("{} is in format {}.", given.path, kDatabaseFormat), "format",
                        kDatabaseFormat);
  };
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"db", message("Look after a database"), {"pitlog db check club.db", "pitlog db backup club.db copy.db"}};
  Arguments given;
  given.command_line = command_line(tool, argc, argv);
  for (const auto add : {add_check, add_info, add_backup, add_merge, add_delete, add_dedupe, add_rename_player, add_set,
                         add_edit, add_log, add_undo, add_forget, add_upgrade}) {
    add(tool, given);
  }
  return run(tool, argc, argv);
}
