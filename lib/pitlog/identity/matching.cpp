#include "pitlog/identity/matching.h"

#include <algorithm>
#include <unordered_map>

#include "pitlog/identity/edits.h"
#include "pitlog/identity/known_logs.h"
#include "pitlog/identity/occasions.h"
#include "pitlog/store/lasting_ids.h"
#include "pitlog/store/records.h"
#include "pitlog/store/signatures.h"

namespace pitlog {
namespace {

// The evidence that chance cannot give. docs/importing.md has these numbers.
constexpr std::size_t kDifferentAtStart = 3;
constexpr std::size_t kTellingGames = 5;  // in logs that do not repeat themselves
constexpr std::size_t kDifferentGames = 8;
constexpr std::size_t kLongStretch = 16;
constexpr std::size_t kLongLog = 32;

// In place of a game, while the log is matched.
constexpr std::int64_t kRepeatedId = -1;

// Records that follow each other in the log as they do in a known one.
struct Stretch {
  std::size_t begin;
  std::size_t end;
  std::size_t known_begin;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] std::size_t known_end() const { return known_begin + size(); }
};

class Matcher {
 public:
  Matcher(const Connection& sql, IncomingLog& log, const Bearings& bearings, Leaning leaning)
      : sql_(sql),
        log_(log),
        records_(log.outlines.records),
        bearings_(bearings),
        leaning_(leaning),
        known_(sql, log.outlines, bearings.end_of_sources),
        kinds_(known_.kinds),
        occasions_(sql, records_, bearings.last_game) {}

  Matches run() {
    found_.games = bearings_.games;
    found_.games.resize(records_.size());
    found_.is_known.resize(records_.size());
    found_.decided = records_.size();
    unmatched_ = static_cast<std::size_t>(std::ranges::count(found_.games, kNoGame));
    const auto previous =
        sql_.number("SELECT max(id) FROM source WHERE path = ? AND id < ?", log_.source.path, bearings_.end_of_sources);
    if (previous) previous_ = known_.open(*previous);
    if (previous) found_.previous = previous_->source;
    if (records_.empty()) return std::move(found_);

    const bool has_ids = !log_.outlines.ids.empty() || !bearings_.games.empty();
    if (has_ids) {
      known_.read_shared_rows();
      match_ids();
    }
    const std::vector<Lead> leads = find_leads(sql_, records_, /*by_windows=*/false);
    match_starts(leads);
    if (unmatched_ > 0) {
      if (!has_ids) known_.read_shared_rows();
      match_stretches(log_.source.repeats ? find_leads(sql_, records_, /*by_windows=*/true) : leads);
    }
    weigh_known_logs();
    if (unmatched_ > 0) match_occasions();
    settle_relatives();
    find_rewritten_records();
    std::ranges::replace(found_.games, kRepeatedId, kNoGame);
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_free(std::int64_t game) const {
    return !taken_.contains(game) && !bearings_.taken.contains(game);
  }
  [[nodiscard]] bool is_open(std::size_t position) const { return found_.games[position] == kNoGame; }
  [[nodiscard]] bool either_repeats(const KnownLog& other) const { return log_.source.repeats || other.source.repeats; }
  [[nodiscard]] std::size_t log_size() const { return bearings_.records_before + records_.size(); }

  void assign(std::size_t position, std::int64_t game) {
    found_.games[position] = game;
    taken_.insert(game);
    --unmatched_;
  }

  // The game has said what the record says.
  void match(std::size_t position, std::int64_t game) {
    if (!is_open(position) || !is_free(game)) return;
    assign(position, game);
    found_.is_known[position] = true;
  }

  // Counts no further than kDifferentGames.
  [[nodiscard]] std::size_t different_games(std::size_t begin, std::size_t end) const {
    std::vector<std::uint32_t> plays;
    for (std::size_t i = begin; i < end && plays.size() < kDifferentGames; ++i) {
      if (std::ranges::count(plays, records_[i].play) == 0) plays.push_back(records_[i].play);
    }
    return plays.size();
  }

  template <class Visit>
  void for_each_shared_entry(Visit visit) const {
    for (const auto& [id, other] : known_.logs) {
      other.for_each_entry([&](std::size_t /*position*/, Entry entry) {
        if (entry.kind != kNoKind) visit(entry);
      });
    }
    std::ranges::for_each(known_.loose_entries, visit);
  }

  // Sorted, so that the records of a game can be looked up.
  using GamePositions = std::vector<std::pair<std::int64_t, std::size_t>>;
  static GamePositions by_game(std::span<const std::int64_t> games) {
    GamePositions sorted;
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (games[i] > 0) sorted.emplace_back(games[i], i);
    }
    std::ranges::sort(sorted);
    return sorted;
  }
  static std::span<const GamePositions::value_type> records_of(const GamePositions& sorted, std::int64_t game) {
    const auto game_of = &GamePositions::value_type::first;
    return {std::ranges::lower_bound(sorted, game, {}, game_of), std::ranges::upper_bound(sorted, game, {}, game_of)};
  }

  // Rule 1.
  void match_ids() {
    std::vector<LastingId>& ids = log_.outlines.ids;
    LastingIds stored(sql_);
    std::vector<std::int64_t> named = found_.games;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (ids[i] != 0 && is_open(i)) named[i] = stored.game_with(ids[i]).value_or(kNoGame);
    }
    const GamePositions sorted = by_game(named);
    for_each_shared_entry([&](Entry entry) {
      for (const auto& [game, position] : records_of(sorted, entry.game)) {
        if (kinds_.at(position) == entry.kind) found_.is_known[position] = true;
      }
    });
    if (bearings_.games.empty()) settle_shared_ids(named);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (ids[i] == 0 || named[i] == kNoGame || !is_open(i)) continue;
      if (!found_.is_known[i] && was_kept_apart(i)) {
        ids[i] = 0;
        continue;
      }
      assign(i, named[i]);
      if (!found_.is_known[i]) found_.pairs.push_back({i, named[i], Pair::same_id});
    }
  }

  // Whether the last import from this path stored the record as a game of its own, whatever its id.
  bool was_kept_apart(std::size_t position) {
    return previous_ != nullptr && known_.entry_at(*previous_, position).kind == kinds_.at(position);
  }

  // A row may have been copied to enter a new game. Then the one that is unchanged keeps the id, or else the first.
  void settle_shared_ids(const std::vector<std::int64_t>& named) {
    std::vector<LastingId>& ids = log_.outlines.ids;
    const GamePositions sorted = by_game(ids);
    for (auto first = sorted.begin(); first != sorted.end();) {
      const auto end = std::find_if(first, sorted.end(), [&](const auto& each) { return each.first != first->first; });
      const std::span sharing(first, end);
      first = end;
      if (sharing.size() == 1) continue;
      const std::optional<Record> stored = load_record(sql_, named[sharing[0].second]);
      const Kind stored_kind = stored ? kinds_.find(Fingerprinter().fingerprint(*stored)) : kNoKind;
      const auto is_unchanged = [&](const auto& each) {
        return found_.is_known[each.second] || kinds_.at(each.second) == stored_kind;
      };
      const auto unchanged = std::ranges::find_if(sharing, is_unchanged);
      const std::size_t keeper = (unchanged != sharing.end() ? *unchanged : sharing[0]).second;
      for (const auto& each : sharing) {
        const std::size_t position = each.second;
        if (position == keeper) continue;
        ids[position] = 0;
        if (!is_unchanged(each) && kinds_.at(position) != kinds_.at(keeper)) continue;
        assign(position, kRepeatedId);
        found_.repeated_ids.emplace_back(position, keeper);
      }
    }
  }

  // The stretch in which the record at `position` is the known log's at `known_position`. It is empty if they differ.
  Stretch stretch_through(KnownLog& other, std::size_t position, std::size_t known_position) {
    const auto agree = [&](std::size_t i, std::size_t j) { return known_.entry_at(other, j).kind == kinds_.at(i); };
    Stretch stretch{position, position, known_position};
    while (stretch.end < records_.size() && agree(stretch.end, stretch.known_end())) ++stretch.end;
    while (stretch.size() > 0 && stretch.begin > 0 && stretch.known_begin > 0 &&
           agree(stretch.begin - 1, stretch.known_begin - 1)) {
      --stretch.begin;
      --stretch.known_begin;
    }
    return stretch;
  }

  void match(KnownLog& other, const Stretch& stretch) {
    for (std::size_t i = 0; i < stretch.size(); ++i) {
      match(stretch.begin + i, known_.entry_at(other, stretch.known_begin + i).game);
    }
    if (stretch.end == records_.size()) found_.following = Cursor{other.source.id, stretch.known_end()};
  }

  // Rule 3: the log is a copy of a known one, or one has grown into the other.
  void match_starts(const std::vector<Lead>& leads) {
    if (bearings_.following) {
      KnownLog* other = known_.open(bearings_.following->source);
      if (other != nullptr) match(*other, stretch_through(*other, 0, bearings_.following->position));
    }
    if (bearings_.records_before > 0) return;
    std::vector<KnownLog*> others;
    for (const Lead& lead : leads) {
      KnownLog* other = lead.position == 0 && lead.log_position == 0 ? known_.open(lead.source) : nullptr;
      if (other != nullptr && other != previous_) others.push_back(other);
    }
    // The closest first: what the path held, a copy, and then the longest.
    std::ranges::sort(others, {}, [&](const KnownLog* other) {
      return std::tuple(other->source.games != records_.size(), ~other->source.games, other->source.id);
    });
    others.erase(std::unique(others.begin(), others.end()), others.end());
    if (previous_ != nullptr) others.insert(others.begin(), previous_);
    for (KnownLog* other : others) match_start(*other);
  }

  void match_start(KnownLog& other) {
    const Stretch start = stretch_through(other, 0, 0);
    const std::size_t shorter = std::min(records_.size(), other.source.games);
    const bool is_at_path = &other == previous_;
    if (bearings_.is_open && start.end == records_.size() && start.size() < kLongLog) found_.decided = 0;
    if (start.size() + 1 < shorter || shorter == 0 || (start.size() == 0 && !is_at_path)) return;
    const bool is_sure = is_at_path || records_.size() == other.source.games || !either_repeats(other) ||
                         different_games(0, start.end) >= kDifferentAtStart;
    if (!is_sure) return;
    if (start.size() < shorter && !match_cut_record(other, start.end)) return;
    match(other, start);
    if (!found_.begun_by && other.source.games == shorter) found_.begun_by = other.source;
  }

  // The logs differ first in the last record of one. True if that was cut off, and the other has more of it.
  bool match_cut_record(KnownLog& other, std::size_t position) {
    const std::int64_t game = known_.entry_at(other, position).game;
    if (!is_open(position) || !is_free(game)) return false;
    const Cut cut = find_cut(sql_, log_, position, other.source, game);
    if (cut == Cut::neither) return false;
    assign(position, game);
    if (cut == Cut::stored) found_.pairs.push_back({position, game, Pair::completion});
    return true;
  }

  [[nodiscard]] bool is_beyond_chance(const KnownLog& other, const Stretch& stretch) const {
    if (stretch.size() < kTellingGames) return false;
    const bool has_moves = records_[stretch.begin].has_moves && records_[stretch.end - 1].has_moves;
    if (has_moves && !either_repeats(other)) return true;
    // A bare result says little more than the schedule does.
    const bool is_whole_log = stretch.size() == other.source.games || stretch.size() == log_size();
    const bool are_short = std::max(log_size(), other.source.games) <= 2 * kLongLog;
    const bool is_long =
        has_moves ? is_whole_log || are_short || stretch.size() >= kLongStretch : stretch.size() >= kLongLog;
    return is_long && different_games(stretch.begin, stretch.end) >= kDifferentGames;
  }

  // Rule 3: the logs share an unbroken stretch. It is looked for at the signatures, and at each record that they share
  // unless the log is long and repeats itself, when those are countless.
  void match_stretches(const std::vector<Lead>& leads) {
    constexpr int kRepeatsTried = 4;
    std::map<std::int64_t, std::vector<std::pair<std::size_t, std::size_t>>> seeds;  // known positions, and ours
    for (const Lead& lead : leads) {
      if (known_.open(lead.source) != nullptr) seeds[lead.source].emplace_back(lead.position, lead.log_position);
    }
    const bool tries_each_record = !log_.source.repeats || records_.size() <= kLongLog;
    for (auto& [id, other] : known_.logs) {
      std::unordered_map<std::size_t, std::size_t> seen_up_to;  // by the distance between the two positions
      const auto try_at = [&, &other = other](std::size_t known_position, std::size_t position) {
        if (!is_open(position)) return;
        const auto seen = seen_up_to.find(known_position - position);
        if (seen != seen_up_to.end() && position < seen->second) return;
        const Stretch stretch = stretch_through(other, position, known_position);
        if (stretch.size() >= kTellingGames) seen_up_to[known_position - position] = stretch.end;
        if (is_beyond_chance(other, stretch)) {
          match(other, stretch);
        } else if (stretch.end == records_.size() && stretch.known_end() < other.source.games) {
          wait_for_more(stretch);
        }
      };
      std::ranges::sort(seeds[id]);
      for (const auto& [known_position, position] : seeds[id]) try_at(known_position, position);
      if (!tries_each_record) continue;
      other.for_each_entry([&](std::size_t known_position, Entry entry) {
        std::uint32_t position = entry.kind;
        for (int tries = 0; tries < kRepeatsTried && position != kNoKind; ++tries, position = kinds_.next(position)) {
          try_at(known_position, position);
        }
      });
    }
  }

  // A stream's last records are in step with a known log, and the next may show that to be no chance.
  void wait_for_more(const Stretch& stretch) {
    if (!bearings_.is_open || log_.source.repeats || stretch.size() >= kLongLog) return;
    found_.decided = std::min(found_.decided, stretch.begin);
  }

  // Pairs equal records, the first with the first. `visit` gets the two positions, and the known log's game.
  template <class Visit>
  void for_each_equal_pair(const KnownLog& other, Visit visit) {
    if (unpaired_.empty()) unpaired_.assign(records_.size(), 0);
    std::vector<Kind> touched;
    other.for_each_entry([&](std::size_t known_position, Entry entry) {
      if (entry.kind == kNoKind) return;
      std::uint32_t& next = unpaired_[entry.kind];
      if (next == kNoKind) return;
      if (next == 0) touched.push_back(entry.kind);
      const std::uint32_t position = next == 0 ? entry.kind : next;
      next = kinds_.next(position);
      visit(position, known_position, entry.game);
    });
    for (const Kind kind : touched) unpaired_[kind] = 0;
  }

  // Gives the entry's game to the first record of its kind that has none, if `is_allowed` for that record.
  template <class IsAllowed>
  void match_by_kind(Entry entry, IsAllowed is_allowed) {
    if (entry.kind == kNoKind || !is_free(entry.game)) return;
    if (first_open_.empty()) first_open_.assign(records_.size(), 0);
    std::uint32_t& position = first_open_[entry.kind];
    if (position == 0) position = entry.kind;
    while (position != kNoKind && !is_open(position)) position = kinds_.next(position);
    if (position != kNoKind && is_allowed(position)) match(position, entry.game);
  }

  void match_all_equal(const KnownLog& other) {
    other.for_each_entry([&](std::size_t /*position*/, Entry entry) {
      match_by_kind(entry, [](std::size_t /*position*/) { return true; });
    });
  }

  [[nodiscard]] bool is_most(std::size_t count, const Relative& relative) const {
    const std::size_t shorter = std::min(log_size(), relative.source.games);
    return count > 0 && 2 * count + (relative.is_at_path ? 1 : 0) > shorter;
  }

  // Rule 3: the log shares most of a known one, or most of it is in one, and neither repeats itself.
  void weigh_known_logs() {
    if (log_.seal) known_.open(log_.seal->source);
    for (auto& [id, other] : known_.logs) {
      const bool is_sealed = log_.seal && log_.seal->source == id;
      if (&other == previous_ || is_sealed || other.source.games == records_.size()) known_.read_whole(other);
      Relative relative{.source = other.source, .first_shared = SIZE_MAX, .is_at_path = &other == previous_};
      std::size_t telling = 0;
      for_each_equal_pair(other, [&](std::size_t position, std::size_t known_position, std::int64_t /*game*/) {
        ++relative.shared;
        relative.first_shared = std::min(relative.first_shared, known_position);
        relative.last_shared = known_position;
        if (records_[position].has_moves || occasions_.is_told(position)) ++telling;
      });
      if (bearings_.is_open && relative.shared == log_size() && log_size() < kLongLog && !other.source.repeats)
        found_.decided = 0;
      if (is_sealed || bearings_.versions.contains(id) || is_version(relative, telling)) {
        match_all_equal(other);
        found_.versions.push_back(std::move(relative));
      } else {
        found_.others.push_back(std::move(relative));
      }
    }
  }

  [[nodiscard]] bool is_version(const Relative& relative, std::size_t telling) const {
    const auto [shorter, longer] = std::minmax({log_size(), relative.source.games});
    const bool is_sorted_copy = relative.shared == longer && different_games(0, records_.size()) >= kDifferentGames;
    if (is_sorted_copy) return true;
    if (relative.is_at_path && leaning_ == Leaning::same_log) return is_most(relative.shared, relative);
    if (log_.source.repeats || relative.source.repeats || !is_most(telling, relative)) return false;
    return telling >= kTellingGames || relative.is_at_path || (telling == shorter && longer >= kLongLog);
  }

  // Rule 2.
  void match_occasions() {
    for_each_shared_entry([&](Entry entry) {
      match_by_kind(entry, [&](std::size_t position) { return occasions_.is_told(position, entry.game); });
    });
  }

  // Of the logs that share most with this one, those whose games it was matched with are versions too. Of the rest,
  // bots that repeat themselves have other games. Whether a table of results or a very short log has cannot be told.
  void settle_relatives() {
    std::vector<Relative> others;
    for (Relative& relative : std::exchange(found_.others, {})) {
      std::size_t matched = 0;
      bool is_doubtful = false;
      const KnownLog& other = known_.logs.at(relative.source.id);
      const auto weigh = [&](std::size_t position, std::size_t /*known_position*/, std::int64_t game) {
        if (taken_.contains(game)) ++matched;
        if (is_open(position) && is_free(game))
          is_doubtful |= !records_[position].has_moves || !is_of_bots(other, position);
      };
      if (is_most(relative.shared, relative)) for_each_equal_pair(other, weigh);
      is_doubtful = is_doubtful && bearings_.records_before == 0 && leaning_ != Leaning::other_log;
      if (is_doubtful) match_all_equal(other);
      if (is_doubtful && leaning_ == Leaning::none && !found_.doubt) found_.doubt = relative;
      (is_doubtful || is_most(matched, relative) ? found_.versions : others).push_back(std::move(relative));
    }
    found_.others = std::move(others);
    if (bearings_.is_open && found_.doubt && records_.size() < kLongLog) found_.decided = 0;
  }

  // Whether there is a sign that a record's players play the same games again.
  bool is_of_bots(const KnownLog& other, std::size_t position) {
    if (either_repeats(other)) return true;
    if (!is_stored_twice_) {
      is_stored_twice_.emplace();
      std::unordered_map<Kind, std::int64_t> first_games;
      for_each_shared_entry([&](Entry entry) {
        if (first_games.try_emplace(entry.kind, entry.game).first->second != entry.game)
          is_stored_twice_->insert(entry.kind);
      });
    }
    return is_stored_twice_->contains(kinds_.at(position));
  }

  // A record that goes back to what its game once said is an old copy anywhere else, but an edit in the same file.
  void find_rewritten_records() {
    if (previous_ == nullptr || !bearings_.games.empty()) return;
    std::optional<GamePositions> sorted;
    previous_->for_each_entry([&](std::size_t /*known_position*/, Entry entry) {
      if (entry.kind != kNoKind || !taken_.contains(entry.game)) return;
      if (!sorted) sorted = by_game(found_.games);
      for (const auto& [game, position] : records_of(*sorted, entry.game)) {
        if (found_.is_known[position] && log_.outlines.id(position) == 0)
          found_.pairs.push_back({position, game, Pair::close});
      }
    });
  }

  const Connection& sql_;
  IncomingLog& log_;
  const std::vector<Outline>& records_;
  const Bearings& bearings_;
  Leaning leaning_;
  KnownLogs known_;
  const Kinds& kinds_;
  Occasions occasions_;
  KnownLog* previous_ = nullptr;

  Matches found_;
  std::size_t unmatched_ = 0;
  IdSet taken_;
  // By kind, the position of one of its records; or 0 until that is wanted, which then means the first.
  std::vector<std::uint32_t> unpaired_;
  std::vector<std::uint32_t> first_open_;
  std::optional<IdSet> is_stored_twice_;  // of kinds
};

}  // namespace

Matches match_log(const Connection& sql, IncomingLog& log, const Bearings& bearings, Leaning leaning) {
  return Matcher(sql, log, bearings, leaning).run();
}

}  // namespace pitlog
