#include "pitlog/store/migrate/format_3.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "pitlog/store/graded.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/lasting_ids.h"
#include "pitlog/store/records.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/store/sources.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// The games up to this number are read, and get an id each. The rest get ids in runs, which take less room and time.
constexpr std::int64_t kGamesOfAClub = 100'000;
constexpr std::int64_t kGamesInRun = 256;

// A game that was spoiled by hand is passed over, and can still be mended or deleted.
void for_each_valid_record(const Connection& sql, const Filter& filter, const VisitRecord& visit) {
  check_records(sql, filter, visit, [](const Diagnostic& /*fault*/) {});
}

void fill_rule_sets(const Connection& sql) {
  std::map<std::int64_t, std::string> names;
  for (Statement row = sql.query("SELECT id, name FROM rule_set"); row.step();) names[row.integer(0)] = row.text(1);
  for (const auto& [id, name] : names) {
    try {
      save_rule_set(sql, RuleSet::parse(name), id);
    } catch (const RulesError& error) {
      sql.fail_on_damage(say("rule set {0} is {1}: {2}", id, quote(name), error.what()));
    }
  }
}

// Format 1 worked a game's grades out whenever they were wanted.
void fill_grades(const Connection& sql) {
  GradedGames graded(sql);
  for_each_valid_record(sql, only_graded(sql, {}), [&](const Record& game, std::int64_t id) {
    graded.keep(id, game, graded.grades_of(id, game));
    return true;
  });
}

class SourceMigration {
 public:
  SourceMigration(const Connection& sql, int from) : sql_(sql), from_(from) {}

  void run() {
    last_game_ = sql_.number(
                         "SELECT max(id) FROM (SELECT max(id) AS id FROM game UNION SELECT max(id) FROM index_patch "
                         "UNION SELECT max(last_game_id) FROM old_supply)")
                     .value_or(0);
    // Format 1 gave the sources of `pitlog record` no path and no games.
    if (from_ == 1) sql_.run("UPDATE old_source SET recorded = 1 WHERE path IS NULL AND games = 0");
    sql_.run(
        "INSERT INTO source SELECT id, path, recorded, 0, 0, NULL, tail_size, tail_digest, imported_at FROM "
        "old_source");
    read_games();
    for (Statement old = sql_.query("SELECT id, tags, imported_at, digest, copy_of, games FROM old_source ORDER BY id");
         old.step();) {
      migrate_source(old);
    }
    seal_logs();
    keep_readings();
    give_all_ids();
    sql_.run("UPDATE numbering SET last_game = ?", last_game_);
  }

 private:
  // What format 1 gives of a source: the games that it owns, and the digest that it would have kept of just those.
  struct Owned {
    Supply supply;
    Digest sequence;
  };

  void read_games() {
    Filter filter;
    if (from_ > 1) filter.ids = IdRanges::of_ranges({{1, kGamesOfAClub}});
    Fingerprinter fingerprinter;
    Statement owner = sql_.query("SELECT id, source_id FROM game ORDER BY id");
    for_each_valid_record(sql_, filter, [&](const Record& game, std::int64_t id) {
      Digest digest;
      const Outline outline = fingerprinter.outline(game, &digest);
      if (id <= kGamesOfAClub) outlines_[id] = outline;
      if (from_ > 1 || id < 1) return true;
      while (owner.step() && owner.integer(0) != id) {
        // Passes the rows of faulty games, which are not visited.
      }
      Owned& owned = owned_[owner.integer(1)];
      owned.supply.add(outline.fingerprint, id);
      owned.sequence = owned.sequence.then(digest);
      return true;
    });
  }

  // Format 1 kept only a digest of each log. The stored games are the best account of it that there is, and an exact
  // one if they still give that digest. A copy began with its original's games, and owns only those that it gained
  // later.
  Supply supply_of_format_1(std::int64_t source, std::int64_t original, std::size_t length) {
    const Owned& own = owned_[source];
    const std::size_t copied = length - std::min(length, own.supply.size());
    Supply supply = original < source ? load_supply(sql_, original, 0, copied) : Supply();
    for (std::size_t i = 0; i < own.supply.size(); ++i) supply.add(own.supply.fingerprints[i], own.supply.games[i]);
    sql_.run("UPDATE old_source SET unverified_games = games WHERE id = ? AND digest <> ?", source,
             own.sequence.text());
    return supply;
  }

  // A game that had been deleted in format 1, or removed from its log, had no number in format 2.
  Supply supply_of_format_2(const Source& source) {
    Supply supply;
    Statement run = sql_.query(
        "SELECT first_game_id, fingerprints FROM old_supply WHERE source_id = ? ORDER BY position", source.id);
    while (run.step()) {
      const std::string_view bytes = run.text(1);
      for (std::size_t i = 0; i < bytes.size() / sizeof(Fingerprint); ++i) {
        Fingerprint fingerprint = 0;
        std::memcpy(&fingerprint, &bytes[i * sizeof fingerprint], sizeof fingerprint);
        supply.add(fingerprint, run.integer(0) > 0 ? run.integer(0) + static_cast<std::int64_t>(i) : ++last_game_);
      }
    }
    for (const Fingerprint withdrawn :
         sql_.numbers("SELECT fingerprint FROM old_withdrawn WHERE source_id = ?", source.id)) {
      if (std::ranges::count(supply.fingerprints, withdrawn) > 0) continue;  // it was put back
      supply.add(withdrawn, ++last_game_);
      sql_.run("INSERT INTO withdrawn VALUES (?, ?)", last_game_, source.path);
    }
    return supply;
  }

  void migrate_source(const Statement& old) {
    Source source = SourceReader(sql_).find(old.integer(0)).value();
    for (Statement tag = sql_.query("SELECT key FROM json_each(nullif(?, ''))", old.text(1)); tag.step();) {
      source.tagged.emplace(tag.text(0));
    }
    const Supply supply =
        from_ == 1 ? supply_of_format_1(source.id, old.integer(4), old.integer(5)) : supply_of_format_2(source);
    std::vector<Outline> records;
    for (std::size_t i = 0; i < supply.size(); ++i) {
      const auto known = outlines_.find(supply.games[i]);
      records.push_back(outline_of(supply.fingerprints[i]));
      if (known != outlines_.end()) records.back().play = known->second.play;
    }
    source.repeats = repeats_itself(records);
    extend_source(sql_, source, records, supply.games);
    choose_ids(source, old.text(2), old.text(3), supply);
  }

  // Copies of a database must agree on an id, whatever was done to each since they parted, and must not give one to
  // different games. So it is made of what does not change: when the source came, the game's number, and what its log
  // said. Where they differ all the same, a merge still knows the game by what it has said.
  void choose_ids(const Source& source, std::string_view time, std::string_view digest, const Supply& supply) {
    const Digest of_source = Digest::of(fmt::format("{} {} {}", source.path.value_or(""), time, digest));
    for (std::size_t i = 0; i < supply.size(); ++i) {
      const std::int64_t game = supply.games[i];
      if (!has_id_.insert(game)) continue;
      const bool goes_on = game > kGamesOfAClub && game % kGamesInRun != 0 && i > 0 && !ids_.empty() &&
                           ids_.back().first == game - 1 && supply.games[i - 1] == game - 1;
      if (goes_on) {
        ids_.emplace_back(game, ids_.back().second + 1);
        continue;
      }
      // The digest of format 1 stands for all that its log said. One game that is being played says more at each move.
      Digest said{0, digest.empty() ? static_cast<std::uint64_t>(supply.fingerprints[i]) : 0};
      if (source.recorded && supply.size() == 1) said = beginning_of(game);
      ids_.emplace_back(game, id_from(of_source.then(said), game));
    }
  }

  [[nodiscard]] Digest beginning_of(std::int64_t game) const {
    Statement row = sql_.query(
        "SELECT json_array(south_id, north_id, tags, substr(moves, 1, 1), iif(moves = '', result, 0)) FROM game WHERE "
        "id = ?",
        game);
    return Digest::of(row.step() ? row.text(0) : "");
  }

  static LastingId id_from(const Digest& seed, std::int64_t game) {
    const std::uint64_t hash = seed.then({0, static_cast<std::uint64_t>(game)}).low;
    return static_cast<LastingId>(1 + hash % (kLastingIdLimit - kGamesInRun - 1));
  }

  void give_all_ids() {
    for (const std::int64_t game : sql_.numbers("SELECT id FROM game WHERE id > 0")) {
      if (has_id_.insert(game)) ids_.emplace_back(game, id_from(beginning_of(game), game));
    }
    std::ranges::sort(ids_);
    std::vector<LastingId> run;
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      run.push_back(ids_[i].second);
      if (i + 1 < ids_.size() && ids_[i + 1].first - 1 == ids_[i].first) continue;
      give_ids(sql_, ids_[i].first - std::ssize(run) + 1, run);
      run.clear();
    }
  }

  // The last game of a log may have been cut off, so the log is also known without it.
  void seal_logs() const {
    sql_.execute(R"(
      INSERT OR IGNORE INTO sealed_log
      SELECT digest, id, unverified_games FROM old_source WHERE unverified_games > 0
      UNION ALL SELECT digest_before_last, id, unverified_games - 1 FROM old_source WHERE unverified_games > 1)");
  }

  // What games said before their logs changed, and what they say since they were corrected.
  void keep_readings() const {
    Supply readings;
    for (Statement row = sql_.query("SELECT fingerprint, game_id FROM old_reading WHERE game_id > 0"); row.step();) {
      readings.add(row.integer(0), row.integer(1));
    }
    Fingerprinter fingerprinter;
    const Filter corrected = only_games(sql_.numbers("SELECT DISTINCT game_id FROM correction WHERE by_hand"));
    for_each_valid_record(sql_, corrected, [&](const Record& game, std::int64_t id) {
      readings.add(fingerprinter.fingerprint(game), id);
      return true;
    });
    note_readings(sql_, readings);
  }

  const Connection& sql_;
  int from_;
  std::int64_t last_game_ = 0;
  std::map<std::int64_t, Outline> outlines_;
  std::map<std::int64_t, Owned> owned_;
  IdSet has_id_;
  std::vector<std::pair<std::int64_t, LastingId>> ids_;
};

}  // namespace

void fill_format_3(const Connection& sql, int from) {
  if (from > 0) {
    fill_rule_sets(sql);
    SourceMigration(sql, from).run();
  }
  if (from == 1) fill_grades(sql);
  sql.execute("DROP TABLE old_source; DROP TABLE old_supply; DROP TABLE old_reading; DROP TABLE old_withdrawn");
  if (from == 0) return;
  // The index has a new version. Its old pages are removed here, since a reader's copy runs no triggers.
  index::discard(sql);
  index::update(sql);
}

}  // namespace pitlog
