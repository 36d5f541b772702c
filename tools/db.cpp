// pitlog db: look after a database.
#include <vector>

#include "common/options.h"
#include "pitlog/base/progress.h"
#include "pitlog/base/unicode.h"
#include "pitlog/jobs/edit.h"
#include "pitlog/render/reporter.h"
#include "pitlog/store/names.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

struct Arguments {
  std::string path;
  std::string first;
  std::string second;
  std::vector<std::string> more;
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
  Command tool{"db", "Look after a database", {"pitlog db rename-player club.db Anya Аня"}};
  Arguments given;
  add_rename_player(tool, given);
  add_set(tool, given);
  return run(tool, argc, argv);
}
