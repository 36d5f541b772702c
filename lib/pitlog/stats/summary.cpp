#include "pitlog/stats/summary.h"

#include <algorithm>
#include <utility>

#include "pitlog/rules/terminations.h"
#include "pitlog/stats/distinct_counter.h"
#include "pitlog/store/batch_scan.h"

namespace pitlog {
namespace {

template <class Key>
void add_counts(std::map<Key, std::uint64_t>& sums, const std::map<Key, std::uint64_t>& more) {
  for (const auto& [key, count] : more) sums[key] += count;
}

// The games of one rule set.
class Counts {
 public:
  void add(const ColumnBatch& batch) {
    summary_.rules = batch.rules;
    summary_.events += batch.events;
    add_outcomes(batch.census.outcomes);
    add_lengths(batch.census.lengths);
    add_terminations(batch);
    add_likenesses(batch);
  }

  void merge(Counts&& other) {
    summary_.rules = other.summary_.rules;
    summary_.tally += other.summary_.tally;
    summary_.distinct += other.summary_.distinct;
    summary_.plies += other.summary_.plies;
    summary_.events += other.summary_.events;
    add_counts(summary_.lengths, other.summary_.lengths);
    add_counts(summary_.margins, other.summary_.margins);
    add_counts(summary_.terminations, other.summary_.terminations);
    likenesses_.merge(std::move(other.likenesses_));
  }

  [[nodiscard]] Summary summary() const {
    Summary whole = summary_;
    whole.distinct += likenesses_.count();
    return whole;
  }

 private:
  void add_outcomes(const Histogram& outcomes) {
    for (const auto& [bits, games] : outcomes) {
      const PackedOutcome outcome{static_cast<std::uint16_t>(bits)};
      summary_.tally.add(outcome.result(), outcome.margin(), games);
      if (outcome.margin()) summary_.margins[*outcome.margin()] += games;
    }
  }

  void add_lengths(const Histogram& lengths) {
    for (const auto& [plies, games] : lengths) {
      if (plies > 0) summary_.lengths[plies] += games;
      summary_.plies += static_cast<std::uint64_t>(plies) * games;
    }
  }

  void add_terminations(const ColumnBatch& batch) {
    const auto count = [&](std::string_view termination, std::uint64_t games) {
      if (games > 0) summary_.terminations[std::string(termination)] += games;
    };
    for (const auto& [place, games] : batch.census.terminations) count(batch.terminations.at(place), games);
    count(to_string(Termination::played_out), batch.census.played_out);
    count(to_string(Termination::unfinished), batch.census.unfinished);
    count(to_string(Termination::unexplained), batch.census.unexplained);
  }

  void add_likenesses(const ColumnBatch& batch) {
    const std::vector<std::int64_t>& all = batch.columns[GameColumn::likeness];
    if (!batch.census.lengths.contains(0)) {
      likenesses_.add(all);
      return;
    }
    std::vector<std::int64_t> with_moves = all;
    summary_.distinct += std::erase(with_moves, kNoLikeness);
    likenesses_.add(with_moves);
  }

  Summary summary_;
  DistinctCounter likenesses_;
};

struct CountsByRules {
  std::map<std::int64_t, Counts> counts;

  void add(const ColumnBatch& batch) { counts[batch.rule_set_id].add(batch); }
  void merge(CountsByRules&& other) {
    for (auto& [rules, theirs] : other.counts) counts[rules].merge(std::move(theirs));
  }
};

}  // namespace

std::vector<Summary> summarise(const Connection& sql, const Filter& filter) {
  const BatchNeeds needs{.columns = {GameColumn::likeness}, .overview = true};
  const auto sums = sum_batches<CountsByRules>(sql, filter, needs);
  std::vector<Summary> summaries;
  summaries.reserve(sums.counts.size());
  for (const auto& [rules, counts] : sums.counts) summaries.push_back(counts.summary());
  std::stable_sort(summaries.begin(), summaries.end(),
                   [](const Summary& a, const Summary& b) { return a.tally.games() > b.tally.games(); });
  return summaries;
}

}  // namespace pitlog
