#include "pitlog/play/recording.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <chrono>
#include <map>
#include <mutex>
#include <numeric>
#include <optional>
#include <random>
#include <thread>
#include <utility>
#include <vector>

#include <deque>
#include "pitlog/identity/intake.h"
#include "pitlog/play/dialogue.h"
#include "pitlog/play/earlier_runs.h"
#include "pitlog/play/match_runner.h"
#include "pitlog/play/turns.h"
#include "pitlog/render/match_view.h"
#include "pitlog/store/game_writer.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/lasting_ids.h"
#include "pitlog/store/records.h"
#include "pitlog/store/sources.h"
#include "pitlog/store/upkeep.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kQuickGamesInBatch = 512;

// Games played on one thread, in the order of their numbers.
struct GameBatch {
  std::vector<std::uint64_t> wanted;  // their numbers in the plan
  Rows rows;
  // These have an item for each row.
  std::vector<Outline> outlines;
  std::vector<MatchGame> for_standings;
};

// For the log of changes.
std::string command_for(const Recording& recording) {
  std::string command = "record";
  for (const auto& [name, value] : recording.settings) {
    if (name == "south" || name == "north" || name == "player")
      command += fmt::format(" --{} {}", name, shell_word(value));
  }
  return command;
}

// Stores a recording's only game, or a later state of it.
std::int64_t save_only_game(Change& change, const Recording& recording, std::int64_t id, const Record& game) {
  const Connection& sql = change.sql();
  GameWriter writer(change);
  if (id == kNoGame) {
    Rows rows;
    rows.add(game);
    id = writer.append(rows, recording.source);
    give_random_ids(sql, id, 1);
  } else {
    writer.replace(id, game);
  }
  const Outline outline = Fingerprinter().outline(game);
  if (!has_ended(game)) {
    note_readings(sql, {{outline.fingerprint}, {id}});
  } else {
    Source source = SourceReader(sql).find(recording.source).value();
    source.games = 0;
    extend_source(sql, source, {&outline, 1}, {&id, 1});
  }
  return id;
}

bool moves_at_once(const PlayerSpec& player) {
  return player.kind == PlayerSpec::Kind::random || player.kind == PlayerSpec::Kind::greedy;
}

// Plays batches of games on several threads, and stores them in order.
class Match {
 public:
  Match(Database& database, Recording& recording, const Plan& plan, BotLog& log, Standings& standings)
      : database_(database),
        recording_(recording),
        plan_(plan),
        log_(log),
        standings_(standings),
        run_(describe_run(plan, recording.settings)),
        quick_(!plan.sprt && std::all_of(plan.players.begin(), plan.players.end(), moves_at_once)) {
    assert(!plan.has_person());
    run_.source = recording.source;
    count_stored_games();
    count_kept_games();
  }

  void run(int threads) {
    std::vector<GameBatch> slots(slot_count(threads));
    Progress progress("", "games");
    OrderedSteps steps;
    steps.fill = [&](std::size_t index) { return choose(slots[index].wanted); };
    steps.work = [&](std::size_t index) { play(slots[index]); };
    steps.deliver = [&](std::size_t index) {
      take(slots[index]);
      if (!quick_ || std::chrono::steady_clock::now() > next_commit_) commit(/*finished=*/false);
      const std::uint64_t games = standings_.score().total().games();
      const double share = plan_.sprt ? -1 : static_cast<double>(games) / static_cast<double>(plan_.games());
      progress.update(games, share, match_in_a_line(standings_.score()));
      stopped_ = standings_.should_stop();
      return !stopped_;
    };
    try {
      if (!standings_.should_stop()) run_in_order(threads, steps);
    } catch (const Error&) {
      const FinishingUp finishing;
      for (GameBatch& batch : slots) take(batch);
      if (!waiting_.empty()) commit(/*finished=*/false);
      throw;
    }
    if (recording_.source != kNoSource || !waiting_.empty()) commit(/*finished=*/true);
  }

 private:
  [[nodiscard]] bool is_stored(std::uint64_t index) const { return index < stored_.size() && stored_[index]; }

  void count_as_stored(std::uint64_t index, const MatchGame& game) {
    if (index >= stored_.size()) stored_.resize(index + 1);
    stored_[index] = true;
    standings_.add(index, game);
  }

  // Each takes the place of the plan's first missing game that has its seats.
  void count_kept_games() {
    std::map<Seats, std::deque<MatchGame>> kept;
    for_each_kept_game(database_.sql(), plan_, run_,
                       [&](const Seats& seats, const Record& game) { kept[seats].emplace_back(game); });
    for (std::uint64_t index = 0; index < plan_.games() && !kept.empty(); ++index) {
      const auto games = kept.find(plan_.seats(index));
      if (games == kept.end() || is_stored(index)) continue;
      count_as_stored(index, games->second.front());
      ++standings_.kept;
      games->second.pop_front();
      if (games->second.empty()) kept.erase(games);
    }
  }

  void count_stored_games() {
    std::vector<std::int64_t> ids;
    for (const RecordedGame& game : games_of(database_.sql(), recording_)) ids.push_back(game.id);
    for_each_record(database_.sql(), only_games(ids), [&](const Record& game, std::int64_t /*id*/) {
      const auto round = static_cast<std::uint64_t>(parse_count(game.round).value_or(0));
      if (round == 0 || round > plan_.games()) return true;  // it was changed by hand
      count_as_stored(round - 1, MatchGame(game));
      return true;
    });
  }

  // The next games that are not stored yet. False if there are none.
  bool choose(std::vector<std::uint64_t>& wanted) {
    const std::size_t batch_size = quick_ ? kQuickGamesInBatch : 1;
    wanted.clear();
    while (next_ < plan_.games() && wanted.size() < batch_size) {
      if (!is_stored(next_)) wanted.push_back(next_);
      ++next_;
    }
    return !wanted.empty();
  }

  // A bot dies with the thread that started it, so each thread keeps its own.
  MatchRunner& own_runner() {
    const std::lock_guard lock(guard_);
    return runners_.try_emplace(std::this_thread::get_id(), plan_, log_).first->second;
  }

  void play(GameBatch& batch) {
    MatchRunner& runner = own_runner();
    Record game;
    Fingerprinter fingerprinter;
    for (std::size_t i = 0; i < batch.wanted.size() && !stopped_; ++i) {
      throw_if_interrupted();
      runner.play(batch.wanted[i], game);
      batch.rows.add(game);
      batch.outlines.push_back(fingerprinter.outline(game));
      batch.for_standings.emplace_back(game);
    }
  }

  // Counts the batch's finished games, and moves them to where they wait for a commit.
  void take(GameBatch& batch) {
    if (batch.rows.size() == 0) return;
    for (std::size_t i = 0; i < batch.rows.size(); ++i) standings_.add(batch.wanted[i], batch.for_standings[i]);
    batch.for_standings = {};
    waiting_.push_back(std::move(batch));
    batch = {};
  }

  // Returns how many games it stored.
  std::size_t append_waiting(Change& change, std::int64_t source_id, bool finished) {
    GameWriter writer(change);
    if (finished) writer.index_while_appending(0);
    const std::int64_t first = writer.next_number();
    std::vector<Outline> outlines;
    for (const GameBatch& batch : waiting_) {
      writer.append(batch.rows, source_id);
      outlines.insert(outlines.end(), batch.outlines.begin(), batch.outlines.end());
    }
    writer.finish_index();
    give_random_ids(change.sql(), first, outlines.size());
    std::vector<std::int64_t> games(outlines.size());
    std::iota(games.begin(), games.end(), first);
    Source source = SourceReader(change.sql()).find(source_id).value();
    repeats_.add(outlines);
    source.repeats = source.repeats || repeats_.repeats();
    extend_source(change.sql(), source, outlines, games);
    return games.size();
  }

  void commit(bool finished) {
    Change change(database_, command_for(recording_));
    const Connection& sql = database_.sql();
    Recording saved = recording_;
    save_recording(sql, saved, finished);
    change.go_on_with(saved.source);
    run_.source = saved.source;
    save_match_run(sql, run_);
    std::vector<std::string> notices;
    const bool is_first = recording_.source == kNoSource;
    const std::uint64_t changed = is_first ? set_earlier_versions_aside(change, plan_, run_, notices) : 0;
    if (is_first) close_earlier_runs(sql, run_);
    const std::size_t added = append_waiting(change, saved.source, finished);
    // Indexing in small steps would do the work several times over.
    const index::Sizes whole{index::Sizes().largest_segment};
    index::update(sql, 0, finished || !quick_ ? index::Sizes() : whole);
    change.commit({.added = added, .changed = changed});
    for (const std::string& notice : notices) notify(printable(notice));
    recording_.source = saved.source;
    waiting_.clear();
    next_commit_ = std::chrono::steady_clock::now() + kCommitEvery;
  }

  static constexpr std::chrono::milliseconds kCommitEvery{500};

  Database& database_;
  Recording& recording_;
  const Plan& plan_;
  BotLog& log_;
  Standings& standings_;
  MatchRun run_;
  bool quick_;  // a game takes far less time than a commit, so several share one
  std::vector<bool> stored_;
  std::uint64_t next_ = 0;
  std::atomic<bool> stopped_{false};
  std::mutex guard_;  // of runners_
  std::map<std::thread::id, MatchRunner> runners_;
  std::vector<GameBatch> waiting_;
  RepeatCounter repeats_;
  std::chrono::steady_clock::time_point next_commit_ = std::chrono::steady_clock::now() + kCommitEvery;
};

}  // namespace

std::vector<Tag> settle_chances() {
  return {{"seed", std::to_string(std::random_device()())},
          {"date", fmt::format("{:%Y-%m-%d}", fmt::localtime(std::time(nullptr)))}};
}

PersonsGame::PersonsGame(Database& database, Recording& recording, const Plan& plan)
    : database_(database), recording_(recording) {
  const std::vector<RecordedGame> begun = games_of(database.sql(), recording);
  id_ = begun.empty() ? kNoGame : begun[0].id;
  stored_ = load_record(database.sql(), id_);
  plan.set_up(0, start_);
}

PersonsGame::PersonsGame(Database& database, Recording& recording, std::int64_t id)
    : database_(database), recording_(recording), id_(id), stored_(load_record(database.sql(), id)) {
  assert(recording.source == kNoSource);
}

void PersonsGame::refuse_if_changed() const {
  if (load_record(database_.sql(), id_) != stored_) {
    throw ChangedMeanwhile(fmt::format("game {} was changed by another program; --resume goes on from there", id_));
  }
}

void PersonsGame::save(const Record& now) {
  Change change(database_, command_for(recording_));
  const Connection& sql = database_.sql();
  refuse_if_changed();
  save_recording(sql, recording_, has_ended(now));
  sql.run("UPDATE game SET source_id = ?1 WHERE id = ?2 AND source_id <> ?1", recording_.source, id_);
  ChangeCounts counts{.added = id_ == kNoGame ? 1U : 0U};
  if (!change.go_on_with(recording_.source) && id_ != kNoGame) counts.changed = 1;
  id_ = save_only_game(change, recording_, id_, now);
  stored_ = load_record(sql, id_);
  if (has_ended(now)) index::update(sql);
  change.commit(counts);
}

void PersonsGame::discard() {
  Change change(database_, fmt::format("serve: discard game {}", id_));
  refuse_if_changed();
  delete_games(change, {&id_, 1});
  index::update(database_.sql());
  change.commit({.removed = 1});
}

std::int64_t record_dialogue(Database& database, Recording& recording, const Plan& plan, BotLog& log,
                             const Style& style, Output& out) {
  PersonsGame saved(database, recording, plan);
  Record game = saved.record();
  if (game.result != Result::unfinished) saved.save(game);  // its result was set by hand
  const auto save = [&](const Record& now) { saved.save(now); };
  hold_dialogue(plan, game, log, save, style, out);
  const std::int64_t id = saved.id();
  if (id != kNoGame) {
    out.print("{}\n", game.result == Result::unfinished
                          ? say("Game {0} is saved unfinished; --resume goes on with it.", id)
                          : say("Saved as game {0}.", id));
  }
  return id;
}

void record_match(Database& database, Recording& recording, const Plan& plan, BotLog& log, int threads,
                  Standings& standings) {
  Match(database, recording, plan, log, standings).run(thread_count(threads));
}

EnteredGames enter_games(Database& database, const std::string& command, const std::vector<Record>& games,
                         bool are_others) {
  Change change(database, command);
  Intake intake(change, {.meaning = Meaning::add}, {.has_random_ids = true});
  HeldLog log;
  log.source.recorded = true;
  for (const Record& game : games) log.records.push_back({0, {}, game, ""});
  log.outline(intake.aliases());
  if (!are_others) {
    const std::int64_t known = match_log(change.sql(), log, {}, Leaning::none).games[0];
    if (known != kNoGame && !stored_among(change.sql(), {&known, 1}).empty()) return {known, /*are_new=*/false};
  }
  ImportPlan plan = intake.plan(log);
  intake.carry_out(log, plan);
  index::update(database.sql());
  change.commit({.added = games.size()});
  return {plan.games[0], /*are_new=*/true};
}

}  // namespace pitlog
