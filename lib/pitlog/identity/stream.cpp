#include "pitlog/identity/stream.h"

#include <iterator>
#include <utility>

#include "pitlog/identity/lost_games.h"

namespace pitlog {

GameStream::GameStream(std::string name, Intent intent) : intent_(std::move(intent)) {
  log_.source.path = source_path(name);
  log_.name = std::move(name);
}

void GameStream::add(std::span<IncomingRecord> records, const std::optional<Tail>& tail) {
  if (records.empty()) return;
  std::ranges::move(records, std::back_inserter(log_.records));
  log_.source.tail = tail;
}

// Between two commits, its source may have been taken back, or another import may have gone on with it.
void GameStream::find_own_source(const Connection& sql) {
  Source& source = log_.source;
  const std::optional<Source> stored = SourceReader(sql).find(source.id);
  if (stored && stored->games == source.games) return;
  source.id = kNoSource;
  source.games = 0;
}

LogAccount GameStream::store(Change& change, bool is_last_call) {
  Intake intake(change, intent_, {.has_random_ids = true});
  if (!first_own_change_) first_own_change_ = change.sql().number("SELECT max(id) FROM change").value_or(0) + 1;
  find_own_source(change.sql());
  log_.outline(intake.aliases());
  repeats_.add(std::span(log_.outlines.records).subspan(counted_));
  log_.source.repeats = repeats_.repeats();
  bearings_.is_open = !is_last_call;
  ImportPlan plan = intake.plan(log_, bearings_);
  const std::size_t decided = plan.decided;
  if (decided < log_.outlines.size()) {
    log_.outlines.keep_first(decided);
    bearings_.is_open = false;
    plan = intake.plan(log_, bearings_);
  }
  if (bearings_.records_before == 0) previous_ = plan.previous;
  // A stream that is in step with a known log keeps a list of its own, since it may leave that log later.
  if (!is_last_call && decided > 0 && log_.source.id == kNoSource && !plan.begun_by)
    save_source(change.sql(), log_.source);
  LogAccount account = intake.carry_out(log_, plan);
  if (account.doubt != Doubt::none) return account;

  change.go_on_with(log_.source.id, *first_own_change_);
  note_batch(plan);
  log_.records.erase(log_.records.begin(), log_.records.begin() + static_cast<std::ptrdiff_t>(decided));
  counted_ = log_.records.size();
  if (is_last_call && previous_ && previous_->id != log_.source.id) {
    LostGames lost(change, /*replaces=*/false);
    lost.add(*previous_, bearings_.taken, account);
    lost.settle();
  }
  return account;
}

void GameStream::note_batch(const ImportPlan& plan) {
  if (plan.games.empty()) return;
  for (const std::int64_t game : plan.games) bearings_.taken.insert(game);
  bearings_.records_before += plan.games.size();
  bearings_.following = plan.following;
  for (const Relative& version : plan.versions) {
    if (!version.source.repeats && !log_.source.repeats) bearings_.versions.insert(version.source.id);
  }
}

}  // namespace pitlog
