#include "pitlog/identity/import.h"

#include <algorithm>
#include <list>
#include <utility>

#include "pitlog/identity/intake.h"
#include "pitlog/identity/log_file.h"
#include "pitlog/identity/lost_games.h"
#include "pitlog/render/reporter.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/lasting_ids.h"
#include "pitlog/store/signatures.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {
namespace {

// What a log means is known only at its end. Most large logs are new, and reading them twice would be slow, so their
// games are stored on trial as they come, and taken back if the guess was wrong.
class TrialImport {
 public:
  TrialImport(Change& change, Source& source, std::optional<int> index_threads) : sql_(change.sql()), source_(source) {
    sql_.execute("SAVEPOINT trial");
    save_source(sql_, source_);
    writer_.emplace(change);
    first_game_ = writer_->next_number();
    if (index_threads) writer_->index_while_appending(*index_threads);
  }

  [[nodiscard]] std::int64_t first_game() const { return first_game_; }
  /// Under which the log is not compared with itself.
  [[nodiscard]] Bearings bearings() const { return {.end_of_sources = source_.id, .last_game = first_game_ - 1}; }

  void append(const Rows& rows) { writer_->append(rows, source_.id); }

  void keep(const std::function<void()>& meanwhile) {
    writer_->finish_index(meanwhile);
    writer_.reset();
    sql_.execute("RELEASE trial");
  }

  void take_back() {
    writer_.reset();
    sql_.execute("ROLLBACK TO trial; RELEASE trial");
    source_.id = kNoSource;
  }

 private:
  const Connection& sql_;
  Source& source_;
  std::optional<GameWriter> writer_;
  std::int64_t first_game_;
};

class Import {
 public:
  Import(Change& change, const ImportOptions& options, int threads)
      : change_(change),
        options_(options),
        index_threads_(options.is_scratch ? std::nullopt : std::optional(threads)),
        intake_(change, options.intent, {.is_scratch = options.is_scratch, .index_threads = index_threads_}),
        lost_(change, options.intent.meaning == Meaning::replace) {}

  // From the first fault on, files are only read, to list their faults.
  void take(const InputFile& file, const Report& report) {
    LogFile log(file.path, file.settings->read, file.upload);
    std::optional<TrialImport> trial;
    const auto try_rows = [&](const Rows& rows) {
      if (failed_) return;
      if (log.outlines.size() == rows.size() && looks_new(log)) trial.emplace(change_, log.source, index_threads_);
      if (trial) trial->append(rows);
    };
    const Report file_report = with_advice(log.log(), import_report(file, options_, report, failed_));
    const LogSummary summary = log.read(change_.sql(), intake_.aliases(), options_.intent, try_rows, file_report);
    tell_detected_rules(log.log());
    read_.read += summary.games;
    read_.rejected += summary.games - summary.valid;
    if (failed_) return;

    ImportPlan plan = intake_.plan(log, trial ? trial->bearings() : Bearings());
    LogAccount& account = logs_.emplace_back();
    if (trial && plan.is_all_new() && !log.seal) {
      trial->keep([&] { account = intake_.adopt(log, plan, trial->first_game()); });
    } else {
      if (trial) trial->take_back();
      account = intake_.carry_out(log, plan);
    }
    account.counts.read = summary.games;
    account.counts.rejected = summary.games - summary.valid;
    const bool may_have_lost =
        plan.previous && (plan.previous->id != log.source.id || options_.intent.meaning == Meaning::replace);
    if (may_have_lost && summary.readable && account.doubt == Doubt::none)
      lost_.add(*plan.previous, IdSet::of(plan.games), account);
  }

  ImportAccount finish() {
    using Outcome = ImportAccount::Outcome;
    if (failed_) return {Outcome::at_fault, read_, {}, {}};
    const auto is_settled = [](const LogAccount& log) { return log.doubt == Doubt::none; };
    ImportAccount account;
    if (std::ranges::all_of(logs_, is_settled)) {
      lost_.settle();
      for (const LogAccount& log : logs_) account.counts += log.counts;
    } else {
      account.outcome = Outcome::refused;
      logs_.remove_if(is_settled);
    }
    std::ranges::move(logs_, std::back_inserter(account.logs));
    return account;
  }

 private:
  // By its first records.
  [[nodiscard]] bool looks_new(const LogFile& log) const {
    constexpr std::size_t kRecordsLookedAt = 3;
    if (options_.intent.meaning == Meaning::unique) return false;
    if (options_.intent.meaning == Meaning::add) return true;
    const Connection& sql = change_.sql();
    if (options_.intent.meaning == Meaning::update && sql.number("SELECT 1 FROM source")) return false;
    const auto start = std::span(log.outlines.records).first(std::min(kRecordsLookedAt, log.outlines.size()));
    return !sql.number("SELECT 1 FROM source WHERE path = ?", log.source.path) &&
           find_leads(sql, start, false).empty() &&
           (log.outlines.id(0) == 0 || !LastingIds(sql).game_with(log.outlines.id(0)));
  }

  Change& change_;
  const ImportOptions& options_;
  std::optional<int> index_threads_;
  Intake intake_;
  LostGames lost_;
  std::list<LogAccount> logs_;
  ImportCounts read_;
  bool failed_ = false;
};

// Finding the unused names reads every game, which a small change to a large database must not cost.
bool is_worth_tidying(const Connection& sql, const ImportCounts& counts) {
  constexpr std::uint64_t kGamesAlwaysRead = 5'000;
  constexpr std::uint64_t kGamesReadForEachTouched = 20;
  const std::uint64_t touched = counts.changed + counts.removed;
  const auto games = static_cast<std::uint64_t>(sql.number("SELECT max(id) FROM game").value_or(0));
  return touched > 0 && games <= kGamesAlwaysRead + kGamesReadForEachTouched * touched;
}

}  // namespace

void refuse_database(const InputFile& file) {
  if (file.is_database) throw Error(say("{0} is a database; `pitlog db merge` joins databases", file.path));
}

Report import_report(const InputFile& file, const ImportOptions& options, const Report& report, bool& failed) {
  return [&](const Diagnostic& diagnostic) {
    const bool is_error = diagnostic.severity == Severity::error;
    if (is_error && !options.skip_invalid) failed = true;
    if (is_error || std::ranges::count(file.settings->ignored_codes, diagnostic.code) == 0) report(diagnostic);
  };
}

ImportAccount import_logs(Database& database, const Inputs& inputs, const ImportOptions& options,
                          const Report& report) {
  for (const InputFile& file : inputs.files) refuse_database(file);
  const int threads = inputs.files.empty() ? 0 : inputs.files[0].settings->read.threads;
  Change change(database, options.command);
  const Connection& sql = database.sql();
  const NewPlayers new_players(sql);
  Import import(change, options, threads);
  for (const InputFile& file : inputs.files) import.take(file, report);
  ImportAccount account = import.finish();
  if (account.outcome != ImportAccount::Outcome::stored) return account;

  if (is_worth_tidying(sql, account.counts)) drop_unused_names(sql);
  account.namesakes = new_players.namesakes();
  if (options.dry_run) {
    account.outcome = ImportAccount::Outcome::rehearsed;
    return account;
  }
  if (!options.is_scratch) index::update(sql, threads);
  change.commit(account.counts.as_change());
  return account;
}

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

}  // namespace pitlog
