#include "pitlog/queries/game_source.h"

#include "pitlog/inputs/inputs.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/records.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

GameView load_stored(const std::string& path, std::optional<std::int64_t> number, const std::optional<RuleSet>& rules) {
  const Database database = Database::open_to_read(path);
  Filter filter;
  filter.rules = rules;
  if (number) filter.ids = IdRanges::of_ranges({{*number, *number}});
  std::optional<GameView> found;
  for_each_record(database.sql(), filter, [&](Record& record, std::int64_t id) {
    found.emplace(record, GradedGames(database.sql()).grades_of(id, record));
    return false;
  });
  if (found) return std::move(*found);
  const auto last = database.sql().number("SELECT max(id) FROM game");
  if (!last || !number) throw Error(say("{0} has no games", path));
  throw Error(say("{0} has no game {1}{2}; its last is {3}, and `pitlog stats games` lists them", path, *number,
                  rules ? say(" of {0}", rules->name()) : "", *last));
}

}  // namespace

std::optional<GameView> load_game(const std::string& path, std::optional<std::int64_t> number, SettingsFinder& settings,
                                  const Report& report) {
  if (is_sqlite_file(path)) return load_stored(path, number, settings.from_flags().read.rules);
  const auto wanted = static_cast<std::uint64_t>(number.value_or(1));
  Log log(path, settings.for_path(path).read);
  std::optional<GameView> found;
  const Report report_if_wanted = [&](const Diagnostic& diagnostic) {
    if (diagnostic.game == wanted || diagnostic.game == 0 || diagnostic.code == info_of(Code::notation_guessed).name) {
      report(diagnostic);
    }
  };
  const LogSummary summary = log.for_each(
      [&](Record& record, std::uint64_t game) {
        if (game == wanted) found.emplace(std::move(record));
        return game < wanted;
      },
      with_advice(log, report_if_wanted, report_if_wanted));
  tell_detected_rules(log);
  if (summary.readable && summary.games < wanted) {
    throw Error(say("{0} has {1}, so there is no game {2}", path, count_of(summary.games, nouns::kGames), wanted));
  }
  return found;
}

}  // namespace pitlog
