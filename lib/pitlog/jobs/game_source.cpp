#include "pitlog/jobs/game_source.h"

#include "pitlog/base/counts.h"
#include "pitlog/base/progress.h"
#include "pitlog/base/unicode.h"
#include "pitlog/records/formats/movetext.h"
#include "pitlog/records/locator.h"
#include "pitlog/records/position_spec.h"
#include "pitlog/render/reporter.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/records.h"
#include "pitlog/text/messages.h"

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

// A tag from a flag is in no text. It gets an offset that no text reaches, counted back from the last one, so that a
// finding there can be traced to its flag.
Offset offset_of_tag(Offset index) { return kNowhere - 1 - index; }
std::size_t tag_at_offset(Offset offset) { return kNowhere - 1 - offset; }

// Whoever types a score beside the moves wants it checked. If the moves stop short of it, some are missing.
bool reaches_its_score(const Record& record, RawRecord& raw) {
  if (record.plies.empty() || !record.score) return true;
  const std::optional<Score> stores = record.position_after(record.plies.size()).score();
  if (!stores || stores == record.score) return true;
  raw.forget_findings();
  raw.fail(Code::score_mismatch, raw[Field::score].at,
           say("the moves stop at {0}, short of the score {1}; add the rest, or leave --score out", to_string(*stores),
               to_string(*record.score)));
  return false;
}

}  // namespace

std::optional<Database> load_logs(const std::vector<std::string>& paths, SettingsFinder& settings, bool skip_invalid,
                                  const Report& report) {
  const Inputs inputs = find_inputs(paths, settings);
  Database database = Database::scratch();
  if (!inputs.skipped.empty()) notify(tell_skipped(inputs.skipped));
  ImportOptions options;
  options.intent.meaning = Meaning::add;
  options.skip_invalid = skip_invalid;
  options.is_scratch = true;
  if (import_logs(database, inputs, options, report).outcome != ImportAccount::Outcome::stored) return std::nullopt;
  return database;
}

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
    throw Error(say("{0} has {1}, so there is no game {2}", path, count_of(summary.games, "game"), wanted));
  }
  return found;
}

std::optional<Record> game_from_moves(const std::string& moves, const std::vector<Tag>& tags, ReadOptions options,
                                      const Report& report) {
  RawRecord raw;
  for (Offset i = 0; i < tags.size(); ++i) {
    raw.set_tag(tags[i].name, {tags[i].value, offset_of_tag(i)});
    if (find_invalid_utf8(tags[i].value) != std::string_view::npos) {
      raw.fail(Code::encoding, offset_of_tag(i), say("this is not UTF-8"));
    }
  }
  if (find_invalid_utf8(moves) < moves.size())
    raw.fail(Code::encoding, find_invalid_utf8(moves), say("this is not UTF-8"));
  read_moves(moves, 0, raw);
  raw.read_absences();
  if (!options.rules) options.rules = PositionSpec{"", moves}.usual_rules();
  options.detect_rules = false;
  raw.notation = options.notation.value_or(Notation::pits);
  FileContext context(options, [](const auto& /*visit*/) {});
  Record record;
  const bool valid = Checker(context, options.check).check(raw, record) && reaches_its_score(record, raw);
  Locator locator;
  locator.enter(moves);
  for (Finding& finding : raw.findings) {
    Diagnostic& diagnostic = finding.diagnostic;
    const std::size_t tag = tag_at_offset(finding.at);
    diagnostic.path = tag < tags.size() ? "--" + tags[tag].name : "--moves";
    diagnostic.game = 1;
    if (diagnostic.path == "--moves") locator.locate(finding.at, diagnostic);
    report(diagnostic);
  }
  return valid ? std::optional(std::move(record)) : std::nullopt;
}

}  // namespace pitlog
