#include "pitlog/identity/reviser.h"

#include <algorithm>
#include <unordered_map>

#include "pitlog/store/index/patches.h"
#include "pitlog/store/records.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

constexpr std::size_t kGamesRevisedAtOnce = 1024;

class Reviser {
 public:
  Reviser(Change& change, const Aliases& aliases, const ImportPlan& plan, Leaning leaning, LogAccount& account)
      : sql_(change.sql()),
        aliases_(aliases),
        plan_(plan),
        leaning_(leaning),
        account_(account),
        writer_(change),
        histories_(sql_) {}

  std::vector<std::size_t> run(IncomingLog& log) {
    std::vector<Pair> pairs = plan_.pairs;
    std::ranges::sort(pairs, {}, &Pair::position);
    std::vector<std::size_t> positions;
    positions.reserve(pairs.size());
    for (const Pair& pair : pairs) positions.push_back(pair.position);
    auto pair = pairs.begin();
    log.visit(positions, [&](IncomingRecord& each) {
      while (pair->position != each.position) ++pair;
      waiting_.push_back({*pair, std::move(each)});
      if (waiting_.size() == kGamesRevisedAtOnce) revise_waiting();
    });
    revise_waiting();
    note_readings(sql_, readings_);
    return std::move(kept_apart_);
  }

 private:
  struct Waiting {
    Pair pair;
    IncomingRecord incoming;
    std::optional<Version> stored{};  // unless it is deleted
    Revision revision{};
  };

  void revise_waiting() {
    std::vector<std::int64_t> games;
    games.reserve(waiting_.size());
    for (const Waiting& each : waiting_) games.push_back(each.pair.game);
    std::unordered_map<std::int64_t, Record> stored = load_records(sql_, games);
    for (Waiting& each : waiting_) {
      const auto game = stored.find(each.pair.game);
      if (game != stored.end()) each.stored = {std::move(game->second), histories_.of(each.pair.game)};
    }
    std::erase_if(waiting_, [](const Waiting& each) { return !each.stored; });
    for_each_parallel(waiting_.size() < kGamesRevisedAtOnce / 2 ? 1 : thread_count(0), waiting_.size(),
                      [&](std::size_t i) { compare(waiting_[i]); });
    for (Waiting& each : waiting_) revise(each);
    waiting_.clear();
  }

  void compare(Waiting& each) const {
    if (each.pair.reason == Pair::sealed) return;
    const bool is_export = each.pair.reason == Pair::same_id;
    std::set<std::string> silent_parts = is_export ? std::set<std::string>() : plan_.silent_parts;
    if (each.pair.reason == Pair::played) {
      // What only the pairing says, such as its date, stays.
      const Parts said = parts_of(each.incoming.record);
      for (const auto& [part, value] : parts_of(each.stored->game)) {
        if (!said.contains(part)) silent_parts.insert(part);
      }
    }
    const Say say{silent_parts, is_export};
    each.revision = follow_log(*each.stored, std::move(each.incoming.record), say, aliases_);
  }

  void revise(Waiting& each) {
    const Pair& pair = each.pair;
    const Version& stored = *each.stored;
    const Revision& revision = each.revision;
    if (pair.reason == Pair::sealed) {
      note_old_corrections(pair.game, each.incoming.record, stored);
      return;
    }
    if (revision.taken.empty()) {
      if (!stored.history.empty()) histories_.save(pair.game, revision.version.history);
      return;
    }
    const bool needs_word = pair.reason != Pair::completion && pair.reason != Pair::played;
    if (needs_word && leaning_ == Leaning::other_log) {
      kept_apart_.push_back(pair.position);
      return;
    }
    ++account_.counts.changed;
    if (account_.changed.size() < LogAccount::kGamesListed || !revision.conflicts.empty()) {
      account_.changed.push_back({each.incoming.place, pair.game, revision.taken, revision.conflicts});
    }
    if (needs_word && leaning_ == Leaning::none) {
      account_.doubt = Doubt::edited;
      return;
    }
    if (plan_.pairs.size() <= kGamesRevisedAtOnce) index::patch(sql_, {&pair.game, 1});
    writer_.replace(pair.game, revision.version.game);
    histories_.save(pair.game, revision.version.history);
    // An export may have had the game as it was, or may have it as it now is, where no log said just that.
    if (pair.reason == Pair::same_id || !stored.history.empty() || !plan_.silent_parts.empty()) {
      readings_.add(fingerprinter_.fingerprint(stored.game), pair.game);
      readings_.add(fingerprinter_.fingerprint(revision.version.game), pair.game);
    }
  }

  // The log is as it was imported, so whatever the game had otherwise before its known history was corrected by hand.
  void note_old_corrections(std::int64_t game, Record& record, Version stored) {
    aliases_.apply(record);
    const Parts said = parts_of(record);
    for (const std::string& part : differing_parts(said, as_last_read(stored, aliases_))) {
      std::vector<OldValue>& values = stored.history[part];
      values.insert(values.begin(), {value_of(said, part)});
    }
    histories_.save(game, stored.history);
  }

  const Connection& sql_;
  const Aliases& aliases_;
  const ImportPlan& plan_;
  Leaning leaning_;
  LogAccount& account_;
  GameWriter writer_;
  Histories histories_;
  Fingerprinter fingerprinter_;
  std::vector<Waiting> waiting_;
  std::vector<std::size_t> kept_apart_;
  Supply readings_;
};

}  // namespace

std::vector<std::size_t> revise_games(Change& change, const Aliases& aliases, IncomingLog& log, const ImportPlan& plan,
                                      Leaning leaning, LogAccount& account) {
  return Reviser(change, aliases, plan, leaning, account).run(log);
}

}  // namespace pitlog
