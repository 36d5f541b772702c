#include "pitlog/identity/intake.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "pitlog/identity/edits.h"
#include "pitlog/identity/paired_games.h"
#include "pitlog/identity/reviser.h"
#include "pitlog/store/lasting_ids.h"
#include "pitlog/store/records.h"
#include "pitlog/support/hash.h"

namespace pitlog {
namespace {

constexpr std::size_t kRowsAtOnce = 1024;

LogAccount begin_account(const IncomingLog& log, const ImportPlan& plan) {
  LogAccount account;
  account.name = log.name;
  account.counts.read = log.outlines.size();
  const auto closeness = [](const Relative& each) { return std::pair(each.is_at_path, each.shared); };
  const auto closest = std::ranges::max_element(plan.versions, {}, closeness);
  if (closest == plan.versions.end()) return account;
  const Relative& relative = plan.doubt ? *plan.doubt : *closest;
  if (!relative.is_at_path) account.known_as = relative.source.name();
  account.games_known = relative.source.games;
  account.games_shared = relative.shared;
  return account;
}

// For a log that is new whatever it resembles: no record keeps an id that a game or an earlier record has.
void drop_used_ids(const Connection& sql, std::vector<LastingId>& ids) {
  LastingIds stored(sql);
  IdSet seen;
  for (LastingId& id : ids) {
    if (id != 0 && (!seen.insert(id) || stored.game_with(id))) id = 0;
  }
}

}  // namespace

bool ImportPlan::is_all_new() const {
  return repeated_ids.empty() && std::ranges::count(games, kNoGame) == std::ssize(games);
}

Intake::Intake(Change& change, Intent intent, Options options)
    : change_(change), sql_(change.sql()), intent_(std::move(intent)), options_(options), aliases_(sql_) {}

ImportPlan Intake::plan(IncomingLog& log, const Bearings& bearings) const {
  ImportPlan plan;
  if (intent_.meaning == Meaning::add) {
    drop_used_ids(sql_, log.outlines.ids);
    log.seal.reset();
    plan.games.resize(log.outlines.size());
    plan.is_known.resize(log.outlines.size());
    plan.decided = log.outlines.size();
    return plan;
  }
  static_cast<Matches&>(plan) = match_log(sql_, log, bearings, intent_.leaning());
  if (plan.decided < log.outlines.size()) return plan;
  match_pairings(sql_, aliases_, log, bearings, plan);
  plan.silent_parts = find_edits(sql_, aliases_, log, bearings, intent_.leaning(), plan);
  // What --tag has set is in the stored games and not in their logs.
  for (const Relative& version : plan.versions) log.source.tagged.merge(std::set(version.source.tagged));
  if (plan.begun_by) log.source.tagged.merge(std::set(plan.begun_by->tagged));
  plan.silent_parts.merge(std::set(log.source.tagged));
  return plan;
}

LogAccount Intake::carry_out(IncomingLog& log, ImportPlan& plan) {
  assert(plan.decided == log.outlines.size());
  LogAccount account = begin_account(log, plan);
  ImportCounts& counts = account.counts;
  revise(log, plan, account);
  if (plan.doubt) account.doubt = Doubt::unclear;
  if (account.doubt != Doubt::none) {
    counts.imported = static_cast<std::uint64_t>(std::ranges::count(plan.games, kNoGame)) - plan.repeated_ids.size();
    return account;
  }

  const std::size_t records_before = log.source.games;
  choose_source(log, plan, counts.changed > 0);
  const std::size_t first_position = log.source.games - records_before;
  const std::int64_t first_game = next_game_number(sql_);
  restore(log, plan, counts);
  append(log, plan, counts);
  counts.duplicates = counts.read - counts.imported - counts.changed - counts.deleted;
  give_lasting_ids(log, plan, first_game);
  if (log.source.id != kNoSource) remember(log, plan, first_position);
  return account;
}

LogAccount Intake::adopt(IncomingLog& log, ImportPlan& plan, std::int64_t first_game) {
  assert(plan.is_all_new() && !log.seal);
  LogAccount account = begin_account(log, plan);
  account.counts.imported = account.counts.read;
  std::iota(plan.games.begin(), plan.games.end(), first_game);
  give_lasting_ids(log, plan, first_game);
  remember(log, plan, 0);
  return account;
}

void Intake::revise(IncomingLog& log, ImportPlan& plan, LogAccount& account) {
  if (plan.pairs.empty()) return;
  for (const std::size_t position : revise_games(change_, aliases_, log, plan, intent_.leaning(), account)) {
    plan.games[position] = kNoGame;
    plan.is_known[position] = false;
    if (position < log.outlines.ids.size()) log.outlines.ids[position] = 0;
  }
  games_for_unique_.reset();
}

// A log that has only grown goes on as the same source, unless it is a copy beside the original. A log that brings
// nothing is remembered only if its path is worth knowing. A stream has its source after its first batch.
void Intake::choose_source(IncomingLog& log, const ImportPlan& plan, bool has_changed) const {
  Source& source = log.source;
  for (const auto& [part, value] : intent_.tags) source.tagged.insert(part);
  if (source.id != kNoSource || plan.games.empty()) return;
  const bool is_all_known = !has_changed && std::ranges::count(plan.is_known, false) == 0;
  if (is_all_known && !intent_.restore && (options_.is_second_hand || !source.path)) return;
  const std::optional<Source>& start = plan.begun_by;
  const bool is_same_file = start && plan.previous && plan.previous->id == start->id;
  const bool is_moved = start && !plan.previous && start->recorded == source.recorded &&
                        (!start->path || (source.path && start->has_moved()));
  if (is_same_file || is_moved) {
    source.id = start->id;
    // Its last record is written again if it was cut off.
    source.games = start->games - (plan.is_known[start->games - 1] ? 0 : 1);
  } else if (options_.is_second_hand && plan.previous && plan.previous->id < options_.first_own_source) {
    source.path.reset();
  }
  save_source(sql_, source);
}

void Intake::restore(IncomingLog& log, const ImportPlan& plan, ImportCounts& counts) {
  IdSet stored = stored_among(sql_, plan.games);
  // A row that --replace found gone, and that is now back in its file, was not deleted by anyone.
  Statement was_withdrawn(sql_, "SELECT 1 FROM withdrawn WHERE game_id = ? AND path = ?");
  std::vector<std::size_t> coming_back;
  for (std::size_t i = 0; i < plan.games.size(); ++i) {
    if (plan.games[i] == kNoGame || stored.contains(plan.games[i])) continue;
    ++counts.deleted;
    const bool is_put_back = !options_.is_second_hand && was_withdrawn.with(plan.games[i], log.source.path).step();
    if (intent_.restore || is_put_back) coming_back.push_back(i);
  }
  was_withdrawn.reset();
  if (coming_back.empty()) return;
  GameWriter writer(change_);
  Statement forget_withdrawal(sql_, "DELETE FROM withdrawn WHERE game_id = ?");
  log.visit(coming_back, [&](IncomingRecord& each) {
    const std::int64_t game = plan.games[each.position];
    --counts.deleted;
    if (!stored.insert(game)) return;
    intent_.set_tags(each.record);
    writer.restore(game, each.record, log.source.id);
    forget_withdrawal.with(game).run();
    ++counts.imported;
  });
  games_for_unique_.reset();
}

// For --unique. If there is none, the game is about to be stored under `number`.
std::optional<std::int64_t> Intake::equal_game(Record game, std::int64_t number) {
  if (!games_for_unique_) {
    games_for_unique_.emplace();
    for_each_record(sql_, {}, [&](const Record& stored, std::int64_t its_number) {
      games_for_unique_->try_emplace(fingerprint_in(fingerprinter_.of_game(stored)), its_number);
      return true;
    });
  }
  aliases_.apply(game);
  const auto [found, is_new] = games_for_unique_->try_emplace(fingerprint_in(fingerprinter_.of_game(game)), number);
  return is_new ? std::nullopt : std::optional(found->second);
}

void Intake::append(IncomingLog& log, ImportPlan& plan, ImportCounts& counts) {
  std::vector<bool> is_repeat(plan.games.size());
  for (const auto& [position, first] : plan.repeated_ids) is_repeat[position] = true;
  // A sealed record was imported once, so if it is no stored game it was deleted.
  const std::size_t sealed = log.seal && !intent_.restore ? log.seal->records : 0;
  std::vector<std::size_t> positions;
  for (std::size_t i = sealed; i < plan.games.size(); ++i) {
    if (plan.games[i] == kNoGame && !is_repeat[i]) positions.push_back(i);
  }
  GameWriter writer(change_);
  if (options_.index_threads && !positions.empty()) writer.index_while_appending(*options_.index_threads);
  Rows rows;
  const auto flush = [&] {
    if (rows.size() > 0) writer.append(rows, log.source.id);
    counts.imported += rows.size();
    rows.clear();
  };
  log.visit(positions, [&](IncomingRecord& each) {
    intent_.set_tags(each.record);
    const std::int64_t number = writer.next_number() + static_cast<std::int64_t>(rows.size());
    const auto equal = intent_.meaning == Meaning::unique ? equal_game(each.record, number) : std::nullopt;
    plan.games[each.position] = equal.value_or(number);
    if (!equal) rows.add(each.record);
    if (rows.size() == kRowsAtOnce) flush();
  });
  flush();
  writer.finish_index();
  for (std::size_t i = 0; i < plan.games.size(); ++i) {
    if (plan.games[i] != kNoGame || is_repeat[i]) continue;
    plan.games[i] = writer.append_deleted();
    ++counts.deleted;
  }
  for (const auto& [position, first] : plan.repeated_ids) plan.games[position] = plan.games[first];
}

// A new game keeps the id that its record has. The rest get ids from their log, so that the same import gives the same
// export anywhere. A stored game becomes known by its record's id too.
void Intake::give_lasting_ids(const IncomingLog& log, const ImportPlan& plan, std::int64_t first_game) const {
  std::vector<LastingId> ids(static_cast<std::size_t>(next_game_number(sql_) - first_game));
  std::vector<std::size_t> with_other_ids;
  Digest seed{static_cast<std::uint64_t>(first_game), 0};
  for (std::size_t i = 0; i < plan.games.size(); ++i) {
    const bool is_new = plan.games[i] >= first_game;
    seed.low = hash_words(seed.low, static_cast<std::uint64_t>(log.outlines.records[i].fingerprint) + (is_new ? 1 : 0));
    if (log.outlines.id(i) == 0) continue;
    if (is_new && ids[plan.games[i] - first_game] == 0) {
      ids[plan.games[i] - first_game] = log.outlines.id(i);
    } else {
      with_other_ids.push_back(i);
    }
  }
  if (!options_.is_scratch && !ids.empty()) {
    LastingId fresh = unused_ids(sql_, options_.has_random_ids ? random_seed() : seed.then(seed), ids.size());
    for (LastingId& id : ids) id = id != 0 ? id : fresh++;
  }
  give_ids(sql_, first_game, ids);
  if (with_other_ids.empty()) return;
  LastingIds stored(sql_);
  OtherIds other_ids(sql_);
  for (const std::size_t i : with_other_ids) {
    if (!stored.game_with(log.outlines.id(i))) other_ids.add(log.outlines.id(i), plan.games[i]);
  }
}

void Intake::remember(IncomingLog& log, const ImportPlan& plan, std::size_t first_position) const {
  if (options_.is_scratch) return;
  for (const auto& [part, value] : intent_.tags) log.source.tagged.insert(part);
  extend_source(sql_, log.source, std::span(log.outlines.records).subspan(first_position),
                std::span(plan.games).subspan(first_position));
  if (log.seal) remove_seals(sql_, log.seal->source);
}

}  // namespace pitlog
