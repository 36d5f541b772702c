// pitlog db: look after a database.
#include <filesystem>
#include <utility>
#include <vector>

#include "common/options.h"
#include "pitlog/base/progress.h"
#include "pitlog/base/unicode.h"
#include "pitlog/jobs/edit.h"
#include "pitlog/render/reporter.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/names.h"
#include "pitlog/store/upkeep.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

struct Arguments {
  std::string path;
  std::string first;
  std::string second;
  std::vector<std::string> more;
  Filter filter;
  bool confirmed = false;
  Presenter presenter;

  Command& add(Command& tool, std::string name, std::string summary, std::string example) {
    Command& command = tool.command(std::move(name), std::move(summary), {std::move(example)});
    command.argument("DB", "The database", path);
    presenter.add_option(command, {"text", "json"});
    return command;
  }

  // For a command whose answer is one count.
  int answer(Output& out, const std::string& words, std::string_view key, std::uint64_t count) const {
    presenter.present(
        out, [&](Page& page) { page.remark(words); },
        [&](JsonWriter& json) { json.begin_object().field(key, count).end_object(); });
    return kDone;
  }
};

void add_check(Command& tool, Arguments& given) {
  Command& command =
      given.add(tool, "check", "Verify the file, replay every game and compare the index", "pitlog db check club.db");
  command.flag("--rebuild", "First restore the index, the views and the triggers", given.confirmed);
  command.action = [&](Output& out) {
    if (given.confirmed) {
      Database database = Database::open_to_write(given.path);
      rebuild_derived(database);
    }
    const Checkup checkup = check_database(given.path);
    given.presenter.present(
        out,
        [&](Page& page) {
          std::string lines;
          for (const std::string& fault : checkup.first_faults) lines += printable(fault) + '\n';
          if (checkup.faults == 0)
            return page.remark(fmt::format("{} is sound: {} checked.", given.path, count_of(checkup.games, "game")));
          page.picture(lines);
          page.remark(count_of(checkup.faults, "fault") +
                      (checkup.only_derived ? ". No game is harmed, and --rebuild mends this."
                                            : ". Correct or delete the games named, or go back to a backup."));
        },
        [&](JsonWriter& json) {
          json.begin_object()
              .field("ok", checkup.faults == 0)
              .field("games", checkup.games)
              .array("faults", checkup.first_faults)
              .end_object();
        });
    return checkup.faults == 0 ? kDone : kRecordsAtFault;
  };
}

void add_info(Command& tool, Arguments& given) {
  given.add(tool, "info", "What a database holds", "pitlog db info club.db").action = [&](Output& out) {
    const DatabaseInfo info = describe_database(Database::open_to_read(given.path).sql());
    given.presenter.present(
        out,
        [&](Page& page) {
          for (const auto& [title, list] :
               {std::pair{"", &info.figures}, {"rules", &info.rule_sets}, {"source", &info.sources}}) {
            Table table{{{*title == 0 ? given.path : title, TableColumn::text}, {*title == 0 ? "" : "games"}}, {}};
            for (const auto& [name, count] : *list)
              table.rows.push_back({TableCell::text(name.empty() ? "(no file)" : name), TableCell::count(count)});
            page.side_table(table);
          }
        },
        [&](JsonWriter& json) {
          json.begin_object();
          for (const auto& [name, count] : info.figures) json.field(name, count);
          for (const auto& [key, list] : {std::pair{"rule_sets", &info.rule_sets}, {"sources", &info.sources}}) {
            json.key(key).begin_object();
            for (const auto& [name, count] : *list) json.field(name, count);
            json.end_object();
          }
          json.end_object();
        });
    return kDone;
  };
}

void add_backup(Command& tool, Arguments& given) {
  Command& command =
      given.add(tool, "backup", "Copy a database, even while it is in use", "pitlog db backup club.db club-2026.db");
  command.argument("COPY", "The new file", given.first);
  command.flag("--replace", "Overwrite a file of that name", given.confirmed);
  command.action = [&](Output& out) {
    std::error_code ignored;
    if (std::filesystem::equivalent(given.path, given.first, ignored))
      throw Error("the copy must be another file than the database");
    if (!given.confirmed && std::filesystem::exists(given.first, ignored))
      throw Error(given.first + " exists; pass --replace to overwrite it");
    const Database database = Database::open_to_read(given.path);
    back_up(database.sql(), given.first);
    const auto games = static_cast<std::uint64_t>(*database.sql().number("SELECT count(*) FROM game"));
    return given.answer(out, fmt::format("Copied {} to {}.", count_of(games, "game"), given.first), "games", games);
  };
}

void add_merge(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "merge", "Add the games of other databases that this one lacks. Safe to repeat",
                               "pitlog db merge club.db laptop.db");
  command.arguments("OTHER", "The databases to take games from", given.more);
  command.action = [&](Output& out) {
    std::vector<Database> others;
    for (const std::string& path : given.more) {
      std::error_code ignored;
      if (std::filesystem::equivalent(given.path, path, ignored)) throw Error(path + " cannot be merged into itself");
      others.push_back(Database::open_to_read(path));
    }
    Database database = Database::open_or_create(given.path);
    Database::Transaction transaction(database);
    std::uint64_t read = 0;
    std::uint64_t added = 0;
    for (const Database& other : others) {
      const auto counts = merge_into(database.sql(), other.sql());
      read += counts.first;
      added += counts.second;
    }
    index::update(database.sql());
    transaction.commit();
    given.presenter.present(
        out,
        [&](Page& page) {
          page.remark(fmt::format("Read {}: {} added, {} already there.", count_of(read, "game"), with_commas(added),
                                  with_commas(read - added)));
        },
        [&](JsonWriter& json) {
          json.begin_object()
              .field("read", read)
              .field("imported", added)
              .field("duplicates", read - added)
              .end_object();
        });
    return kDone;
  };
}

void add_delete(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "delete", "Delete the games that pass a filter",
                               "pitlog db delete club.db --source old.pgn --yes");
  add_rules_option(command, "Games of this rule set", given.filter.rules);
  add_filters(command, given.filter);
  command.flag("--yes", "Do it. Without this, only say how many games would go", given.confirmed);
  command.action = [&](Output& out) {
    if (given.filter == Filter()) throw Error("say which games, with a filter such as --source, --player or --game");
    if (given.filter.distinct)
      throw Error("--distinct would delete the first of each set of equal games and keep the repeats");
    Database database = Database::open_to_write(given.path);
    Database::Transaction transaction(database);
    const std::uint64_t games = delete_games(database.sql(), given.filter);
    if (!given.confirmed)
      throw Error(fmt::format("this would delete {}; pass --yes to do it", count_of(games, "game")));
    index::update(database.sql());
    transaction.commit();
    return given.answer(out, fmt::format("Deleted {}.", count_of(games, "game")), "deleted", games);
  };
}

void add_rename_player(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "rename-player", "Rename a player, or merge two. Later imports follow",
                               "pitlog db rename-player club.db Anya Аня");
  command.argument("OLD", "The spelling to give up", given.first);
  command.argument("NEW", "The spelling to keep", given.second);
  command.action = [&](Output& out) {
    Database database = Database::open_to_write(given.path);
    Database::Transaction transaction(database);
    const std::uint64_t games = rename_player(database.sql(), given.first, given.second);
    transaction.commit();
    return given.answer(out, fmt::format("{} is now {}, in {}.", given.first, given.second, count_of(games, "game")),
                        "games", games);
  };
}

void add_set(Command& tool, Arguments& given) {
  Command& command = given.add(tool, "set", "Correct a game's tags. An empty value removes one",
                               "pitlog db set club.db 12 South=Ann Date=2026-03-14");
  command.argument("GAME", "The game's id", given.first);
  command.arguments("TAG", "NAME=VALUE", given.more);
  command.action = [&](Output& out) {
    std::vector<Tag> tags;
    tags.reserve(given.more.size());
    for (const std::string& text : given.more) tags.push_back(parse_tag(text));
    const std::int64_t id = Command::parse_number(given.first, 1, INT64_MAX);
    Database database = Database::open_to_write(given.path);
    if (!set_tags(database, id, tags, tell_diagnostic)) return kRecordsAtFault;
    return given.answer(out, fmt::format("Game {} is corrected.", id), "games", 1);
  };
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"db", "Look after a database", {"pitlog db check club.db", "pitlog db backup club.db copy.db"}};
  Arguments given;
  for (const auto add : {add_check, add_info, add_backup, add_merge, add_delete, add_rename_player, add_set})
    add(tool, given);
  return run(tool, argc, argv);
}
