#include "pitlog/identity/merge.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "pitlog/identity/intake.h"
#include "pitlog/identity/stored_logs.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/lasting_ids.h"
#include "pitlog/store/match_runs.h"
#include "pitlog/store/records.h"

namespace pitlog {
namespace {

// Does here what `db rename-player` did there, unless that name has been given another spelling here, or the reverse.
void follow_renamings(Change& change, const Connection& other, MergeAccount& account) {
  const Connection& sql = change.sql();
  const Aliases theirs(other);
  for (const auto& [from, to] : theirs.all()) {
    const bool is_player = sql.number("SELECT 1 FROM player WHERE name = ?", from).has_value();
    if (!is_player || Aliases(sql).stored_name(to) == from) continue;
    const auto was_confirmed = [&, &to = to] {
      return other.number("SELECT 1 FROM game WHERE south_id = ?1 AND north_id = ?1", player_id(other, to)).has_value();
    };
    if (!games_between(sql, from, to).empty() && !was_confirmed()) {
      account.refused_joinings.push_back({from, to});
      continue;
    }
    rename_player(change, from, to);
    account.renamings.push_back({from, to});
  }
}

// The aliases of players who have only now arrived.
void copy_aliases(const Connection& sql, const Connection& other) {
  const Aliases theirs(other);
  for (const auto& [alias, name] : theirs.all()) {
    sql.run(
        "INSERT OR IGNORE INTO alias SELECT ?1, id FROM player WHERE name = ?2 AND ?1 NOT IN (SELECT name FROM player)",
        alias, name);
  }
}

void copy_solved_positions(const Connection& sql, const Connection& other) {
  Statement insert(sql, "INSERT OR IGNORE INTO solved VALUES (?, ?, ?, nullif(?, ''))");
  for (Statement row = other.query("SELECT rules, position, value, best FROM solved"); row.step();) {
    insert.with(row.text(0), row.text(1), row.integer(2), row.text(3)).run();
  }
}

Intake::Options options_for(const Connection& sql) {
  return {.is_second_hand = true,
          .first_own_source = sql.number("SELECT max(id) FROM source").value_or(0) + 1,
          .index_threads = 0};
}

class Merge {
 public:
  Merge(Change& change, const Connection& other, const Intent& intent, MergeAccount& account)
      : change_(change),
        sql_(change.sql()),
        other_(other),
        account_(account),
        intake_(change, intent, options_for(sql_)),
        theirs_(other, intake_.aliases()),
        their_ids_(other) {}

  void run() {
    match_ids();
    const IdSet stored_before = IdSet::of(sql_.numbers("SELECT id FROM game"));
    for (const std::int64_t source : all_sources(other_)) take_log(source);
    if (!account_.questions.empty()) return;
    const IdSet stored = IdSet::of(sql_.numbers("SELECT id FROM game"));
    combine_games(stored_before, stored);
    for (const auto& [theirs, ours] : ours_) {
      if (theirs_.find(theirs) == nullptr && stored.contains(ours)) account_.deleted_there.push_back(ours);
    }
    std::ranges::sort(account_.deleted_there);
    copy_readings();
    copy_other_ids();
    copy_grades();
  }

 private:
  [[nodiscard]] std::int64_t our_game_for(std::int64_t their_game) const {
    const auto found = ours_.find(their_game);
    return found == ours_.end() ? kNoGame : found->second;
  }

  void link(std::int64_t their_game, std::int64_t our_game) {
    ours_.try_emplace(their_game, our_game);
    bearings_.taken.insert(our_game);
  }

  // Before any log, so that no game with a known id is taken for another by what it says.
  void match_ids() {
    LastingIds our_ids(sql_);
    for (const auto& [id, their_game] : all_ids(other_)) {
      if (const auto our_game = our_ids.game_with(id)) link(their_game, *our_game);
    }
  }

  void take_log(std::int64_t source) {
    StoredLog log = theirs_.log_of(source);
    bearings_.games.clear();
    for (const std::int64_t game : log.games) {
      bearings_.games.push_back(our_game_for(game));
      log.outlines.ids.push_back(their_ids_.of(game));
    }
    ImportPlan plan = intake_.plan(log, bearings_);
    LogAccount account = intake_.carry_out(log, plan);
    if (account.doubt != Doubt::none) {
      account.name = other_.name() + " (" + account.name + ")";
      account_.questions.push_back(std::move(account));
      return;
    }
    for (const Pair& pair : plan.pairs) edited_.insert(pair.game);
    for (std::size_t i = 0; i < log.games.size(); ++i) {
      link(log.games[i], plan.games[i]);
      const StoredLogs::Game* game = theirs_.find(log.games[i]);
      const bool is_as_listed = game != nullptr && game->outline.fingerprint == log.outlines.records[i].fingerprint;
      if (is_as_listed && plan.is_known[i]) old_copies_.insert(log.games[i]);
    }
    edits_ += account.counts.changed;
    if (log.source.id == kNoSource) return;
    copy_seals(sql_, log.source.id, other_, source);
    if (const auto run = std::ranges::find(their_runs_, source, &MatchRun::source); run != their_runs_.end()) {
      MatchRun ours = *run;
      ours.source = log.source.id;
      save_match_run(sql_, ours);
    }
  }

  // Counts their games, and takes the corrections of those that were here before.
  void combine_games(const IdSet& stored_before, const IdSet& stored) {
    const IdSet corrected = IdSet::of(other_.numbers("SELECT game_id FROM correction"));
    Histories their_histories(other_);
    Histories histories(sql_);
    ImportCounts counts{.read = theirs_.games().size(), .changed = edits_};
    std::vector<std::int64_t> to_compare;
    for (const StoredLogs::Game& game : theirs_.games()) {
      const std::int64_t ours = our_game_for(game.number);
      if (!stored.contains(ours)) {
        ++counts.deleted;
      } else if (!stored_before.contains(ours)) {
        ++counts.imported;
        if (corrected.contains(game.number)) histories.save(ours, their_histories.of(game.number));
      } else if (!edited_.contains(ours) && (corrected.contains(game.number) || !old_copies_.contains(game.number))) {
        to_compare.push_back(game.number);
      }
    }
    counts.changed += take_corrections(to_compare, corrected);
    counts.duplicates = counts.read - counts.imported - counts.changed - counts.deleted;
    account_.counts += counts;
  }

  // Returns how many of our games it changed.
  std::uint64_t take_corrections(std::span<const std::int64_t> their_games, const IdSet& corrected) {
    constexpr std::size_t kGamesAtOnce = 1024;
    Histories their_histories(other_);
    Histories histories(sql_);
    GameWriter writer(change_);
    Fingerprinter fingerprinter;
    Supply readings;
    std::uint64_t changed = 0;
    for (std::size_t first = 0; first < their_games.size(); first += kGamesAtOnce) {
      const auto batch = their_games.subspan(first, std::min(kGamesAtOnce, their_games.size() - first));
      std::vector<std::int64_t> numbers;
      for (const std::int64_t game : batch) numbers.push_back(our_game_for(game));
      std::unordered_map<std::int64_t, Record> our_records = load_records(sql_, numbers);
      for_each_record(other_, only_games(batch), [&](Record& their_record, std::int64_t their_game) {
        const std::int64_t game = our_game_for(their_game);
        Record& ours = our_records.at(game);
        const Fingerprint before = fingerprinter.fingerprint(ours);
        if (before == theirs_.find(their_game)->outline.fingerprint && !corrected.contains(their_game)) return true;
        const Revision revision = merge_versions(
            {ours, histories.of(game)}, {std::move(their_record), their_histories.of(their_game)}, intake_.aliases());
        for (const Difference& difference : revision.conflicts)
          account_.conflicts.push_back({game, difference, other_.name()});
        histories.save(game, revision.version.history);
        if (revision.taken.empty()) return true;
        ours = revision.version.game;
        writer.replace(game, ours);
        readings.add(before, game);
        readings.add(fingerprinter.fingerprint(ours), game);
        ++changed;
        return true;
      });
    }
    note_readings(sql_, readings);
    return changed;
  }

  // What their games have said outside any log, unless ours are known to have said it.
  void copy_readings() {
    HeldLog log;
    Bearings bearings;
    for (std::size_t i = 0; i < theirs_.readings().size(); ++i) {
      const std::int64_t game = our_game_for(theirs_.readings().games[i]);
      if (game == kNoGame) continue;
      log.outlines.add(outline_of(theirs_.readings().fingerprints[i]), 0);
      bearings.games.push_back(game);
    }
    const Matches matches = match_log(sql_, log, bearings, Leaning::other_log);
    Supply unknown;
    for (std::size_t i = 0; i < log.outlines.size(); ++i) {
      if (!matches.is_known[i]) unknown.add(log.outlines.records[i].fingerprint, matches.games[i]);
    }
    note_readings(sql_, unknown);
  }

  void copy_other_ids() const {
    LastingIds our_ids(sql_);
    OtherIds other_ids(sql_);
    for (const auto& [id, their_game] : all_other_ids(other_)) {
      if (our_game_for(their_game) != kNoGame && !our_ids.game_with(id)) other_ids.add(id, our_game_for(their_game));
    }
  }

  void copy_grades() {
    for (const std::int64_t their_game : other_.numbers("SELECT game_id FROM graded")) {
      if (take_grades(sql_, our_game_for(their_game), other_, their_game)) ++account_.graded;
    }
  }

  Change& change_;
  const Connection& sql_;
  const Connection& other_;
  MergeAccount& account_;
  Intake intake_;
  StoredLogs theirs_;
  LastingIds their_ids_;
  std::vector<MatchRun> their_runs_ = all_match_runs(other_);
  Bearings bearings_;
  std::unordered_map<std::int64_t, std::int64_t> ours_;  // our game for each of theirs
  IdSet old_copies_;                                     // their games that say only what ours have said
  IdSet edited_;                                         // our games that their logs' records were compared with
  std::uint64_t edits_ = 0;
};

}  // namespace

void merge_into(Change& change, const Connection& other, const Intent& intent, MergeAccount& account) {
  follow_renamings(change, other, account);
  Merge(change, other, intent, account).run();
  copy_aliases(change.sql(), other);
  copy_solved_positions(change.sql(), other);
  drop_unused_names(change.sql());
}

}  // namespace pitlog
