#include "pitlog/identity/edits.h"

#include <algorithm>
#include <array>
#include <map>

#include "pitlog/identity/occasions.h"
#include "pitlog/identity/revision.h"
#include "pitlog/records/date.h"
#include "pitlog/store/records.h"
#include "pitlog/store/signatures.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/hash.h"

namespace pitlog {
namespace {

using Hash = std::uint64_t;

constexpr std::size_t kPliesOfALikeness = 10;
constexpr std::size_t kPairsOfAVersion = 5;
constexpr std::size_t kGamesReadInAMoment = 4096;

template <class... Hashes>
Hash joined(Hash first, Hashes... more) {
  ((first = hash_words(first, static_cast<Hash>(more))), ...);
  return first | 1;
}

Hash hash_of(std::string_view text) { return text.empty() ? 0 : Digest::of(text).low; }

Hash hash_of(std::span<const Ply> plies) {
  Hash hash = 0;
  for (const Ply ply : plies) hash = hash_words(hash, static_cast<Hash>(ply.move.code()));
  return hash;
}

// Hashes of the ways in which a game may be close to another.
struct Features {
  Hash play;  // the moves; or all of a bare result
  Hash first_plies;
  Hash last_plies;
  Hash south;
  Hash north;
  Hash round;
  Hash place;  // after which game that both logs have, and how far
  int date;
  Result result;
  bool has_moves;
  bool is_crowded = false;       // its date says little, since its players have many games then
  bool may_be_rewritten = true;  // other moves on the same evening may be an edit of it

  Features(const Record& game, Hash its_place)
      : play(hash_of(game.plies)),
        first_plies(hash_of(std::span(game.plies).first(std::min(kPliesOfALikeness, game.plies.size())))),
        last_plies(hash_of(std::span(game.plies).last(std::min(kPliesOfALikeness, game.plies.size())))),
        south(hash_of(game.south)),
        north(hash_of(game.north)),
        round(hash_of(game.round)),
        place(its_place),
        date(to_number(game.date)),
        result(game.result),
        has_moves(!game.plies.empty()) {
    if (!has_moves) play = joined(south, north, date, result, game.score ? game.score->south : -1);
  }

  [[nodiscard]] Hash players() const { return south + north; }
};

// Games with equal keys are close. A game has the key 0 if it cannot be close in that way.
using Key = Hash (*)(const Features&);

// The same players, on the same day, in the same round, or at the same place in the log.
Hash same_day(const Features& game) {
  return game.date == 0 || game.is_crowded ? 0 : joined(game.players(), game.date);
}
Hash same_day_with_no_round(const Features& game) { return game.round == 0 ? same_day(game) : 0; }
Hash same_round(const Features& game) { return game.round == 0 ? 0 : joined(game.players(), game.date, game.round); }
Hash same_place(const Features& game) { return joined(game.players(), game.date, game.place); }
Hash same_place_and_round(const Features& game) { return joined(same_place(game), game.round); }

template <Key evening, Hash Features::*plies>
Hash nearly_same_moves(const Features& game) {
  return game.has_moves && evening(game) != 0 ? joined(evening(game), game.*plies) : 0;
}
template <Key evening>
Hash same_evening(const Features& game) {
  return game.may_be_rewritten ? evening(game) : 0;
}
template <Hash Features::*player>
Hash one_name_changed(const Features& game) {
  return game.has_moves ? 0 : joined(game.*player, game.date, game.result, game.date != 0 ? 0 : game.place);
}

struct Pass {
  Key key;
  bool is_same_play;
  bool suits_bots;  // which play the same game again, and only in another place
};

// The closest first.
constexpr auto kPasses = std::to_array<Pass>({
    {[](const Features& game) { return joined(game.play, game.place); }, true, true},
    {[](const Features& game) { return joined(game.play, game.players(), game.date, game.round); }, true, false},
    {[](const Features& game) { return joined(game.play); }, true, false},
    {nearly_same_moves<same_day, &Features::first_plies>, false, false},
    {nearly_same_moves<same_day, &Features::last_plies>, false, false},
    {nearly_same_moves<same_place, &Features::first_plies>, false, true},
    {nearly_same_moves<same_place, &Features::last_plies>, false, true},
    {same_evening<same_round>, false, true},
    {same_evening<same_place_and_round>, false, true},
    {same_evening<same_day_with_no_round>, false, false},
    {one_name_changed<&Features::south>, false, false},
    {one_name_changed<&Features::north>, false, false},
    {[](const Features& game) { return game.has_moves ? 0 : joined(game.south, game.north, game.result, game.place); },
     false, false},
});

// Gives each game that only one log has its place, by the last game before it that both have.
class PlaceCounter {
 public:
  void pass_shared(std::int64_t game) {
    after_ = game;
    distance_ = 0;
  }
  Hash next() { return joined(static_cast<Hash>(after_), ++distance_); }

 private:
  std::int64_t after_ = kNoGame;
  std::size_t distance_ = 0;
};

// Finds the tags whose values go up by one from each row to the next.
class RowNumberFinder {
 public:
  void add(const Record& record, std::size_t position) {
    ++records_;
    for (const Tag& tag : record.tags) {
      const std::optional<int> number = parse_count(tag.value);
      if (!number) continue;
      const std::int64_t offset = *number - static_cast<std::int64_t>(position);
      Column& column = columns_.try_emplace(tag.name, Column{offset, 0}).first->second;
      if (std::exchange(column.offset, offset) == offset) ++column.in_step;
    }
  }

  [[nodiscard]] std::set<std::string> parts() const {
    constexpr std::size_t kFewestRows = 3;
    std::set<std::string> found;
    for (const auto& [name, column] : columns_) {
      if (column.in_step >= kFewestRows && 2 * column.in_step > records_) found.insert(part_for_tag(name));
    }
    return found;
  }

 private:
  struct Column {
    std::int64_t offset;
    std::size_t in_step;
  };
  std::map<std::string, Column> columns_;
  std::size_t records_ = 0;
};

class EditFinder {
 public:
  EditFinder(const Connection& sql, const Aliases& aliases, IncomingLog& log, const Bearings& bearings, Leaning leaning,
             Matches& matches)
      : sql_(sql), aliases_(aliases), log_(log), bearings_(bearings), leaning_(leaning), matches_(matches) {}

  std::set<std::string> run() {
    IdSet repeated;
    for (const auto& [position, first] : matches_.repeated_ids) repeated.insert(static_cast<std::int64_t>(position));
    for (std::size_t i = 0; i < matches_.games.size(); ++i) {
      if (matches_.games[i] == kNoGame && !repeated.contains(static_cast<std::int64_t>(i))) unmatched_.push_back(i);
    }
    if (unmatched_.empty()) return {};
    for (const Relative& version : matches_.versions) candidates_.push_back({version, /*is_version=*/true});
    add_likely_versions();
    if (candidates_.empty()) return {};
    read_missing_games();
    if (missing_.empty()) return {};
    std::set<std::string> row_numbers = read_records();
    for (const Pass& pass : kPasses) pair_by(pass);
    keep_pairs_of_versions();
    return row_numbers;
  }

 private:
  struct Candidate {
    Relative relative;
    bool is_version;
    std::size_t same_plays = 0;  // of its games: those that the log has as they are, or with the same play
  };
  struct Missing {
    std::int64_t game;
    std::size_t candidate;
    Features features;
    std::optional<std::size_t> position = {};  // of the record that it is paired with
  };
  struct Unmatched {
    std::size_t position;
    Features features;
    bool is_paired = false;
  };

  [[nodiscard]] bool is_of_bots(const Source& source) const {
    return (source.repeats || log_.source.repeats) && log_.outlines.records[unmatched_[0]].has_moves;
  }
  // Reading many more games than the log has would make a small import cost what a large one does.
  [[nodiscard]] std::size_t most_games_to_read() const { return kGamesReadInAMoment + 16 * log_.outlines.size(); }

  // An edit to every row, such as a new column, leaves no record equal. The plays still are.
  void add_likely_versions() {
    std::map<std::int64_t, std::size_t> counts = count_shared_plays(sql_, log_.outlines.records, unmatched_);
    const bool is_told_of_version = leaning_ == Leaning::same_log && matches_.previous;
    // Read with other rules, the same file has not even equal plays.
    const bool is_quick_to_compare = matches_.previous && matches_.previous->games <= kGamesReadInAMoment;
    if (is_told_of_version || is_quick_to_compare) counts[matches_.previous->id] = kPlaySignatures;
    for (const Relative& version : matches_.versions) counts.erase(version.source.id);
    std::map<std::int64_t, std::size_t> shared;
    for (const Relative& other : matches_.others) shared[other.source.id] = other.shared;
    SourceReader sources(sql_);
    for (const auto& [id, count] : counts) {
      std::optional<Source> source = id < bearings_.end_of_sources ? sources.find(id) : std::nullopt;
      if (!source || source->games > most_games_to_read()) continue;
      const bool is_at_path = matches_.previous && matches_.previous->id == id;
      if (is_of_bots(*source) && !(is_at_path && is_told_of_version)) continue;
      if (2 * (count + shared[id]) < std::min({log_.outlines.size(), source->games, kPlaySignatures / 2})) continue;
      candidates_.push_back({{.source = std::move(*source), .shared = shared[id], .is_at_path = is_at_path}, false});
    }
  }

  void read_missing_games() {
    const IdSet matched = IdSet::of(matches_.games);
    struct Where {
      std::size_t candidate;
      Hash place;
    };
    std::map<std::int64_t, Where> wanted;
    // What the path last held has the first claim to a game, and then the later log.
    std::ranges::sort(candidates_, {}, [](const Candidate& each) {
      return std::pair(!each.relative.is_at_path, -each.relative.source.id);
    });
    for (std::size_t candidate = 0; candidate < candidates_.size(); ++candidate) {
      const Relative& relative = candidates_[candidate].relative;
      IdRange span{0, static_cast<std::int64_t>(relative.source.games)};
      if (relative.source.games > most_games_to_read()) {
        // Only around what they share.
        span.first =
            std::max<std::int64_t>(0, static_cast<std::int64_t>(relative.first_shared) - std::ssize(unmatched_));
        span.last = static_cast<std::int64_t>(relative.last_shared + unmatched_.size()) + 1;
      }
      PlaceCounter places;
      for (const std::int64_t game : load_supply(sql_, relative.source.id, span.first, span.last).games) {
        if (matched.contains(game) || bearings_.taken.contains(game)) {
          places.pass_shared(game);
          ++candidates_[candidate].same_plays;
        } else {
          wanted.try_emplace(game, Where{candidate, places.next()});
        }
      }
    }
    std::vector<std::int64_t> games;
    games.reserve(wanted.size());
    for (const auto& [game, where] : wanted) games.push_back(game);
    const auto add = [&](const Record& stored, std::int64_t game) {
      const Where where = wanted.at(game);
      Features features(stored, where.place);
      features.may_be_rewritten = !features.has_moves || candidates_[where.candidate].relative.is_at_path;
      missing_.push_back({game, where.candidate, features});
      return true;
    };
    if (!games.empty())
      check_records(sql_, only_games(games), add, [](const Diagnostic& /*of a game spoiled by hand*/) {});
  }

  std::set<std::string> read_records() {
    Occasions occasions(sql_, log_.outlines.records, bearings_.last_game);
    RowNumberFinder row_numbers;
    PlaceCounter places;
    log_.visit(unmatched_, [&](IncomingRecord& each) {
      if (each.position > 0 && matches_.games[each.position - 1] != kNoGame)
        places.pass_shared(matches_.games[each.position - 1]);
      aliases_.apply(each.record);
      Features features(each.record, places.next());
      features.is_crowded = !occasions.is_told(each.position);
      records_.push_back({each.position, features});
      row_numbers.add(each.record, each.position);
    });
    return row_numbers.parts();
  }

  // Of several with one key, the first goes with the first.
  void pair_by(const Pass& pass) {
    std::vector<std::pair<Hash, std::size_t>> theirs;
    std::vector<std::pair<Hash, std::size_t>> ours;
    for (std::size_t i = 0; i < missing_.size(); ++i) {
      const Missing& game = missing_[i];
      if (game.position || (!pass.suits_bots && is_of_bots(candidates_[game.candidate].relative.source))) continue;
      if (const Hash key = pass.key(game.features)) theirs.emplace_back(key, i);
    }
    for (std::size_t i = 0; i < records_.size() && !theirs.empty(); ++i) {
      if (!records_[i].is_paired) ours.emplace_back(pass.key(records_[i].features), i);
    }
    std::ranges::sort(theirs);
    std::ranges::sort(ours);
    auto record = ours.begin();
    for (const auto& [key, index] : theirs) {
      while (record != ours.end() && record->first < key) ++record;
      if (record == ours.end() || record->first != key) continue;
      missing_[index].position = records_[record->second].position;
      records_[record->second].is_paired = true;
      if (pass.is_same_play) ++candidates_[missing_[index].candidate].same_plays;
      ++record;
    }
  }

  [[nodiscard]] bool turns_out_a_version(const Candidate& candidate) const {
    const Relative& relative = candidate.relative;
    const std::size_t shorter = std::min(log_.outlines.size(), relative.source.games);
    if (!relative.is_at_path) return candidate.same_plays >= kPairsOfAVersion && 2 * candidate.same_plays > shorter;
    const bool is_its_only_game = relative.source.games == 1 && log_.outlines.size() == 1;
    return 2 * candidate.same_plays >= shorter || (leaning_ == Leaning::same_log && is_its_only_game);
  }

  void keep_pairs_of_versions() {
    for (Candidate& candidate : candidates_) {
      if (candidate.is_version) continue;
      candidate.is_version = turns_out_a_version(candidate);
      if (candidate.is_version) matches_.versions.push_back(candidate.relative);
    }
    for (const Missing& game : missing_) {
      if (!game.position || !candidates_[game.candidate].is_version) continue;
      const bool is_sealed = log_.seal && *game.position < log_.seal->records;
      matches_.games[*game.position] = game.game;
      matches_.pairs.push_back({*game.position, game.game, is_sealed ? Pair::sealed : Pair::close});
    }
  }

  const Connection& sql_;
  const Aliases& aliases_;
  IncomingLog& log_;
  const Bearings& bearings_;
  Leaning leaning_;
  Matches& matches_;
  std::vector<std::size_t> unmatched_;
  std::vector<Candidate> candidates_;
  std::vector<Missing> missing_;
  std::vector<Unmatched> records_;
};

}  // namespace

Cut find_cut(const Connection& sql, IncomingLog& log, std::size_t position, const Source& other, std::int64_t game) {
  std::optional<Record> stored = load_record(sql, game);
  if (!stored) return Cut::neither;
  const Aliases aliases(sql);
  Parts last_read = as_last_read({*stored, Histories(sql).of(game)}, aliases);
  for (const std::string& part : other.tagged) last_read.erase(part);
  const Record before = record_of(last_read, {}).value_or(*stored);
  const bool other_ends_here = position + 1 == other.games;
  const bool log_ends_here = position + 1 == log.outlines.size();
  const bool is_same_file = log.source.path && log.source.path == other.path;
  Cut cut = Cut::neither;
  log.visit({&position, 1}, [&](IncomingRecord& each) {
    aliases.apply(each.record);
    const bool text_goes_on = other_ends_here && other.tail && other.tail->is_start_of(each.text);
    // A record that has become shorter in its own file was edited, unless its text has only grown.
    if (log_ends_here && (text_goes_on || !is_same_file) && is_cut_from(each.record, before)) {
      cut = Cut::incoming;
    } else if (text_goes_on || (other_ends_here && is_cut_from(before, each.record))) {
      cut = Cut::stored;
    }
  });
  return cut;
}

std::set<std::string> find_edits(const Connection& sql, const Aliases& aliases, IncomingLog& log,
                                 const Bearings& bearings, Leaning leaning, Matches& matches) {
  return EditFinder(sql, aliases, log, bearings, leaning, matches).run();
}

}  // namespace pitlog
