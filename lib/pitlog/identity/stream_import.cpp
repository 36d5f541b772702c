#include "pitlog/identity/stream_import.h"

#include <algorithm>
#include <chrono>

#include "pitlog/identity/log_file.h"
#include "pitlog/identity/stream.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/support/interrupt.h"

namespace pitlog {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kCommitEvery{800};  // a live input pauses four times a second
constexpr std::size_t kMostGamesWaiting = 50'000;

bool is_fault(const Finding& finding) { return finding.diagnostic.severity == Severity::error; }

// How many of a piece's valid games come before its first invalid one.
std::size_t games_before_fault(std::size_t count, const Delivery& delivery) {
  for (const Finding& finding : delivery.findings) {
    if (!is_fault(finding)) continue;
    const std::uint64_t game = finding.diagnostic.game;  // counted from 1, or 0 for a fault of no game
    count = std::min<std::size_t>(count, game == 0 ? 0 : game - 1);
  }
  return count;
}

// The account of a stream's batches so far, and of one more.
void add_batch(LogAccount& whole, LogAccount batch) {
  whole.name = batch.name;
  whole.counts += batch.counts;
  if (whole.known_as.empty()) whole.known_as = batch.known_as;
  if (whole.known_as == batch.known_as) {
    whole.games_known = std::max(whole.games_known, batch.games_known);
    whole.games_shared += batch.games_shared;
  }
  std::ranges::move(batch.changed, std::back_inserter(whole.changed));
  whole.lost = std::move(batch.lost);
}

}  // namespace

void import_stream(Database& database, const InputFile& file, const ImportOptions& options, const Report& report,
                   ImportAccount& account) {
  refuse_database(file);
  GameStream stream(file.path, options.intent);
  LogAccount stored;
  std::uint64_t rejected = 0;
  Clock::time_point next_commit = Clock::now() + kCommitEvery;
  bool is_committing = false;
  const auto commit = [&](bool is_last) {
    is_committing = true;
    Change change(database, options.command);
    const NewPlayers new_players(database.sql());
    LogAccount batch = stream.store(change, is_last);
    if (batch.doubt != Doubt::none) {
      account.outcome = ImportAccount::Outcome::refused;
      account.logs = {std::move(batch)};
      return;
    }
    const std::vector<Namesake> namesakes = new_players.namesakes();
    index::update(database.sql(), 1);
    change.commit(batch.counts.as_change());
    add_batch(stored, std::move(batch));
    account.logs = {stored};
    account.logs[0].counts.read += rejected;
    account.logs[0].counts.rejected = rejected;
    account.counts = account.logs[0].counts;
    account.namesakes.insert(account.namesakes.end(), namesakes.begin(), namesakes.end());
    next_commit = Clock::now() + kCommitEvery;
    is_committing = false;
  };

  std::uint64_t valid = 0;
  const auto take = [&](std::span<IncomingRecord> records, const Delivery& delivery, const std::optional<Tail>& tail) {
    const bool stops = !options.skip_invalid && std::ranges::any_of(delivery.findings, is_fault);
    rejected = delivery.games_before - valid + (stops ? 1 : 0);
    valid += records.size();
    stream.add(stops ? records.first(games_before_fault(records.size(), delivery)) : records,
               stops ? std::nullopt : tail);
    if (stream.waiting() > 0 && (Clock::now() >= next_commit || stream.waiting() >= kMostGamesWaiting)) commit(false);
    return !stops && account.outcome != ImportAccount::Outcome::refused;
  };

  Log log(file.path, file.settings->read);
  log.input().follow_live();
  bool failed = false;
  try {
    const LogSummary summary = read_records(log, take, import_report(file, options, report, failed));
    if (!failed) rejected = summary.games - summary.valid;
  } catch (const Error&) {
    // The games that were read before the pipe broke or Ctrl-C came are stored too.
    const FinishingUp finishing;
    if (!is_committing && stream.waiting() > 0) commit(true);
    throw;
  }
  tell_detected_rules(log);
  if (account.outcome != ImportAccount::Outcome::refused) commit(true);
  if (failed && account.outcome != ImportAccount::Outcome::refused) account.outcome = ImportAccount::Outcome::stopped;
}

}  // namespace pitlog
