#include "pitlog/store/batch_scan.h"

#include <algorithm>
#include <map>

#include "pitlog/store/index/selections.h"
#include "pitlog/store/scan.h"

namespace pitlog {
namespace {

constexpr std::size_t kRowsInPiece = 4096;

// Rows of one rule set, with what it takes to replay them on another thread.
class RowBatch {
 public:
  void add(GameScan& game, bool to_replay) {
    batch.rule_set_id = game.rule_set_id();
    batch.rules = game.rules();
    batch.add(game.stored());
    if (to_replay && !game.is_result_only()) {
      waiting_.push_back({batch.size - 1, game.fastest_start(), std::string(game.letters())});
    }
  }

  void replay(const Connection& sql) {
    Replayer replayer;
    std::vector<Move> moves;
    for (const auto& [place, start, letters] : waiting_) {
      MoveLetters(letters, facts_of(batch.rules).moves).read_into(moves);
      const Peaks peaks = replayer.replay(start, moves, batch.outcome(place).result());
      if (peaks.legal_plies < moves.size()) {
        fail_on_stored_move(sql, batch.columns[GameColumn::id][place], peaks.legal_plies);
      }
      batch.set_happenings(place, peaks);
    }
    batch.events = replayer.events();
  }

  ColumnBatch batch;

 private:
  struct Waiting {
    std::size_t place;
    FastestBoard start;
    std::string letters;
  };
  std::vector<Waiting> waiting_;
};

void scan_rows(const Connection& sql, GameScan& game, const BatchNeeds& needs, const BatchSteps& steps) {
  const int threads = needs.threads();
  std::vector<std::map<std::int64_t, RowBatch>> slots(slot_count(threads));  // by rule set
  const bool to_replay = needs.needs_replay();
  OrderedSteps ordered;
  ordered.fill = [&](std::size_t slot) {
    slots[slot].clear();
    for (std::size_t rows = 0; rows < kRowsInPiece && game.next(); ++rows) {
      slots[slot][game.rule_set_id()].add(game, to_replay);
    }
    return !slots[slot].empty();
  };
  ordered.work = [&](std::size_t slot) {
    for (auto& [rules, rows] : slots[slot]) {
      rows.replay(sql);
      if (needs.overview) rows.batch.census = Census::of(rows.batch);
      steps.work(rows.batch, slot);
    }
  };
  ordered.deliver = [&](std::size_t slot) {
    return std::ranges::all_of(slots[slot], [&](const auto& entry) { return steps.deliver(entry.second.batch); });
  };
  run_in_order(threads, ordered);
}

}  // namespace

void scan_batches(const Connection& sql, const Filter& filter, const BatchNeeds& needs, const BatchSteps& steps) {
  index::PageReader reader(sql);
  const index::Coverage coverage(sql, reader, filter);
  GameScan rows(sql, coverage.rows, GameScan::kStored);

  std::vector<ColumnBatch> batches(slot_count(thread_count(0)));
  index::SelectionSteps from_parts;
  from_parts.work = [&](const index::Selection& selection, std::size_t /*stretch*/, std::size_t slot) {
    selection.gather(batches[slot]);
    if (batches[slot].size > 0) steps.work(batches[slot], slot);
  };
  from_parts.deliver = [&](std::size_t slot) { return batches[slot].size == 0 || steps.deliver(batches[slot]); };
  std::vector<index::Stretch> parts(coverage.parts.size());
  std::ranges::transform(coverage.parts, parts.begin(), index::Stretch::all_of);
  if (index::select_from(sql, reader, parts, filter, needs, from_parts)) scan_rows(sql, rows, needs, steps);
}

std::vector<std::int64_t> ids_of_games(const Connection& sql, const Filter& filter) {
  std::vector<std::int64_t> ids;
  const auto take = [&](const ColumnBatch& batch) {
    ids.insert(ids.end(), batch.columns[GameColumn::id].begin(), batch.columns[GameColumn::id].end());
    return true;
  };
  scan_batches(sql, filter, {{GameColumn::id}}, {.deliver = take});
  sort_ids(ids);
  return ids;
}

}  // namespace pitlog
