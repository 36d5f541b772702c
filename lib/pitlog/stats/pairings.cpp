#include "pitlog/stats/pairings.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "pitlog/records/spelling.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/store/batch_scan.h"
#include "pitlog/store/names.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/support/hash.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// Either the ids of a rule set, South and North; or 0, a player's id and a month.
using Key = std::array<std::int64_t, 3>;

struct KeyHash {
  std::size_t operator()(const Key& key) const {
    const std::uint64_t first_two = static_cast<std::uint64_t>(key[0]) << 32 ^ static_cast<std::uint64_t>(key[1]);
    return hash_words(first_two, static_cast<std::uint64_t>(key[2])) >> 16;
  }
};

struct Results {
  std::array<std::uint64_t, 4> games{};  // by Result
  std::int64_t lead = 0;

  Results& operator+=(const Results& other) {
    for (std::size_t i = 0; i < games.size(); ++i) games.at(i) += other.games.at(i);
    lead += other.lead;
    return *this;
  }
  [[nodiscard]] Tally tally() const {
    Tally tally;
    for (std::size_t i = 0; i < games.size(); ++i) tally.add(static_cast<Result>(i), std::nullopt, games.at(i));
    return tally;
  }
};

using Tallies = std::unordered_map<Key, Results, KeyHash>;

// Tallies games by one value for a whole batch and two columns. Where the pairs of values are few, it counts them in a
// grid, which is several times quicker than a lookup for each game. One grid serves for as long as batches fit into it.
class Grouping {
 public:
  void add(const ColumnBatch& batch, std::int64_t label, std::span<const std::int64_t> rows,
           std::span<const std::int64_t> columns) {
    const Frame frame{label, Span::of(rows), Span::of(columns)};
    if (grid_.empty() || !frame_.holds(frame)) {
      empty_grid();
      frame_ = frame;
      if (frame.cells() <= static_cast<double>(batch.size)) grid_.resize(static_cast<std::size_t>(frame.cells()));
    }
    if (grid_.empty()) {
      for (std::size_t game = 0; game < batch.size; ++game)
        count(batch, game, tallies_[{label, rows[game], columns[game]}]);
      return;
    }
    const Frame fixed = frame_;
    for (std::size_t game = 0; game < batch.size; ++game)
      count(batch, game, grid_[fixed.cell_of(rows[game], columns[game])]);
  }

  void merge(Grouping&& other) {
    for (const auto& [key, results] : other.tallies()) tallies_[key] += results;
  }

  const Tallies& tallies() {
    empty_grid();
    return tallies_;
  }

 private:
  struct Span {
    std::int64_t first = 0;
    std::int64_t last = 0;

    static Span of(std::span<const std::int64_t> values) {
      Span span{values[0], values[0]};
      for (const std::int64_t value : values) span = {std::min(span.first, value), std::max(span.last, value)};
      return span;
    }
    // Ids that were set by hand may be further apart than an integer holds.
    [[nodiscard]] double size() const {
      return static_cast<double>(static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first)) + 1;
    }
    [[nodiscard]] bool holds(Span other) const { return first <= other.first && other.last <= last; }
  };
  struct Frame {
    std::int64_t label = 0;
    Span rows;
    Span columns;

    [[nodiscard]] double cells() const { return rows.size() * columns.size(); }
    [[nodiscard]] std::int64_t width() const { return columns.last - columns.first + 1; }
    [[nodiscard]] std::int64_t cell_of(std::int64_t row, std::int64_t column) const {
      return (row - rows.first) * width() + (column - columns.first);
    }
    [[nodiscard]] bool holds(const Frame& other) const {
      return label == other.label && rows.holds(other.rows) && columns.holds(other.columns);
    }
  };

  static void count(const ColumnBatch& batch, std::size_t game, Results& results) {
    const PackedOutcome outcome = batch.outcome(game);
    const std::int64_t lead = outcome.margin().value_or(0) + batch.columns[GameColumn::stated_lead][game];
    ++results.games[static_cast<std::size_t>(outcome.result())];
    results.lead += outcome.result() == Result::unfinished ? 0 : lead;
  }

  void empty_grid() {
    for (std::int64_t cell = 0; cell < std::ssize(grid_); ++cell) {
      if (grid_[cell].games == Results().games) continue;
      const Key key{frame_.label, frame_.rows.first + cell / frame_.width(),
                    frame_.columns.first + cell % frame_.width()};
      tallies_[key] += grid_[cell];
    }
    grid_.clear();
  }

  Frame frame_;
  std::vector<Results> grid_;
  Tallies tallies_;
};

struct PairingSums {
  Months wanted = Months::left_out;
  Grouping pairings = {};
  std::array<Grouping, 2> months = {};  // by side
  std::vector<std::int64_t> month_of_game = {};
  bool has_forfeits = false;

  void add(const ColumnBatch& batch) {
    const std::vector<std::int64_t>& south = batch.columns[GameColumn::south];
    const std::vector<std::int64_t>& north = batch.columns[GameColumn::north];
    pairings.add(batch, batch.rule_set_id, south, north);
    has_forfeits = has_forfeits || std::ranges::any_of(batch.terminations, is_no_show);
    if (wanted == Months::left_out) return;
    month_of_game.resize(batch.size);
    std::ranges::transform(batch.columns[GameColumn::date], month_of_game.begin(),
                           [](std::int64_t date) { return month_of(date); });
    months[0].add(batch, 0, south, month_of_game);
    months[1].add(batch, 0, north, month_of_game);
  }

  void merge(PairingSums&& other) {
    pairings.merge(std::move(other.pairings));
    has_forfeits = has_forfeits || other.has_forfeits;
    months[0].merge(std::move(other.months[0]));
    months[1].merge(std::move(other.months[1]));
  }
};

// A pass of its own, since few collections have any.
Tallies tally_no_shows(const Connection& sql, Filter filter) {
  filter.max_plies = 0;
  Tallies tallies;
  const auto take = [&](const ColumnBatch& batch) {
    for (std::size_t game = 0; game < batch.size; ++game) {
      if (!is_no_show(batch.terminations.at(batch.columns[GameColumn::termination][game]))) continue;
      const Key key{batch.rule_set_id, batch.columns[GameColumn::south][game], batch.columns[GameColumn::north][game]};
      ++tallies[key].games.at(static_cast<std::size_t>(batch.outcome(game).result()));
    }
    return true;
  };
  scan_batches(sql, filter, {{GameColumn::south, GameColumn::north, GameColumn::outcome, GameColumn::termination}},
               {.deliver = take});
  return tallies;
}

// Turns ids into indexes. `indexes` gains the index of each player's id.
Pairings pairings_of(const Connection& sql, const Tallies& tallies, const Tallies& no_shows,
                     std::map<std::int64_t, std::size_t>& indexes) {
  const auto names = load_players(sql);
  std::map<std::string, std::int64_t> playing;
  std::map<std::int64_t, std::size_t> rule_sets;
  for (const auto& [key, results] : tallies) {
    const auto [rules, south, north] = key;
    rule_sets.emplace(rules, 0);
    for (const std::int64_t id : {south, north}) {
      if (id == 0 || !indexes.emplace(id, Pairings::kNobody).second) continue;
      if (!names.contains(id)) sql.fail_on_damage(say("a game names player {0}, who is not there", id));
      if (!means_nobody(names.at(id))) playing.emplace(names.at(id), id);
    }
  }
  Pairings pairings;
  indexes[0] = Pairings::kNobody;
  for (const auto& [name, id] : playing) {
    indexes[id] = pairings.players.size();
    pairings.players.push_back(name);
  }
  const auto stored = load_rule_sets(sql);
  for (auto& [id, index] : rule_sets) {
    index = pairings.rule_sets.size();
    pairings.rule_sets.push_back(stored.at(id));
  }
  for (const auto& [key, results] : tallies) {
    const auto [rules, south, north] = key;
    pairings.all.push_back({rule_sets[rules], indexes[south], indexes[north], results.tally(), results.lead});
    if (const auto unplayed = no_shows.find(key); unplayed != no_shows.end())
      pairings.all.back().no_shows = unplayed->second.tally();
  }
  // So that sums of fractions over them do not depend on the threads.
  std::ranges::sort(pairings.all, {},
                    [](const Pairing& each) { return std::tuple(each.rules, each.south, each.north); });
  return pairings;
}

}  // namespace

Tally Pairing::played() const {
  Tally played;
  played.south = tally.south - no_shows.south;
  played.draws = tally.draws - no_shows.draws;
  played.north = tally.north - no_shows.north;
  return played;
}

Filter for_whole_table(const Connection& sql, const Filter& filter) {
  const bool asks_of_their_plies = filter.min_capture || filter.min_chain || filter.min_comeback || filter.min_loss;
  Filter whole = filter;
  if (filter.player && !filter.opponent && !filter.outcome && !asks_of_their_plies) {
    player_id(sql, *filter.player);  // so that a misspelt name is still refused
    whole.player.reset();
  }
  return whole;
}

Tally from_seat(Tally tally, Side side) {
  if (side == Side::north) std::swap(tally.south, tally.north);
  return tally;
}

Pairings load_pairings(const Connection& sql, const Filter& filter, Months months) {
  BatchNeeds needs{
      {GameColumn::south, GameColumn::north, GameColumn::outcome, GameColumn::stated_lead, GameColumn::termination}};
  if (months == Months::tallied) needs.columns.push_back(GameColumn::date);
  PairingSums sums = sum_batches(sql, filter, needs, PairingSums{months});
  std::map<std::int64_t, std::size_t> indexes;
  const Tallies no_shows = sums.has_forfeits ? tally_no_shows(sql, filter) : Tallies();
  Pairings pairings = pairings_of(sql, sums.pairings.tallies(), no_shows, indexes);
  pairings.months.resize(pairings.players.size());
  for (const Side side : {Side::south, Side::north}) {
    for (const auto& [key, results] : sums.months.at(index_of(side)).tallies()) {
      const auto [label, id, month] = key;
      const std::size_t player = indexes.at(id);
      if (player == Pairings::kNobody || month == 0) continue;
      pairings.months[player][static_cast<int>(month)] += from_seat(results.tally(), side);
    }
  }
  return pairings;
}

}  // namespace pitlog
