#include "pitlog/stats/pairings.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include <numeric>
#include "pitlog/records/spelling.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/store/batch_scan.h"
#include "pitlog/store/names.h"
#include "pitlog/store/rule_sets.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/threads.h"

namespace pitlog {
namespace {

// By the ids of the rule sets.
using TotalsByRules = std::map<std::int64_t, PlayerTotals>;

struct PairingSums {
  const Connection* sql;
  Months wanted;
  TotalsByRules totals = {};
  bool has_forfeits = false;

  void add(const ColumnBatch& batch) {
    totals[batch.rule_set_id].add(batch, wanted == Months::tallied, *sql);
    has_forfeits = has_forfeits || std::ranges::any_of(batch.terminations, is_no_show);
  }

  void merge(PairingSums&& other) {
    for (auto& [rules, theirs] : other.totals) totals[rules].merge(std::move(theirs));
    has_forfeits = has_forfeits || other.has_forfeits;
  }
};

template <class Visit>
void for_each_total(PairTotals& totals, Visit visit) {
  for (const std::vector<PairTotal>& list : totals.lists()) {
    for (const PairTotal& total : list) visit(total);
  }
}

// From the ids of the players who have games to their indexes, which are in the order of their names.
class PlayerIndexes {
 public:
  PlayerIndexes(const Connection& sql, TotalsByRules& totals, std::vector<std::string>& names) : sql_(sql) {
    std::map<std::int64_t, std::string> stored = load_players(sql);
    stored.try_emplace(0);
    for (const auto& [id, name] : stored) ids_.push_back(id);

    std::vector<std::uint8_t> has_games(ids_.size());
    for (auto& [rules, each] : totals) {
      for_each_total(each.by_players, [&](const PairTotal& total) {
        has_games[place_of(total.row)] = 1;
        has_games[place_of(total.column)] = 1;
      });
    }
    std::vector<std::pair<std::string, std::size_t>> playing;  // with their places
    for (auto& [id, name] : stored) {
      if (id != 0 && has_games[place_of(id)] != 0 && !means_nobody(name))
        playing.emplace_back(std::move(name), place_of(id));
    }
    std::ranges::sort(playing);
    indexes_.assign(ids_.size(), Pairings::kNobody);
    for (auto& [name, place] : playing) {
      indexes_[place] = static_cast<std::uint32_t>(names.size());
      names.push_back(std::move(name));
    }
  }

  [[nodiscard]] std::uint32_t of(std::int64_t id) const { return indexes_[place_of(id)]; }

 private:
  // Ids mostly count up from 0 with no gap.
  [[nodiscard]] std::size_t place_of(std::int64_t id) const {
    if (id >= 0 && id < std::ssize(ids_) && ids_[id] == id) return id;
    const auto found = std::ranges::lower_bound(ids_, id);
    if (found == ids_.end() || *found != id) sql_.fail_on_damage(say("a game names player {0}, who is not there", id));
    return found - ids_.begin();
  }

  const Connection& sql_;
  std::vector<std::int64_t> ids_;       // of all the stored players and of nobody, rising
  std::vector<std::uint32_t> indexes_;  // for each of those
};

// Leaves one item for each run with an equal key.
template <class Item, class Key, class Add>
void add_up_neighbours(std::vector<Item>& items, Key key, Add add) {
  std::size_t size = 0;
  for (const Item& item : items) {
    if (size > 0 && key(items[size - 1]) == key(item)) {
      add(items[size - 1], item);
    } else {
      items[size++] = item;
    }
  }
  items.resize(size);
}

constexpr auto kOrderOf = [](const Pairing& pairing) {
  return std::tuple(pairing.south, pairing.north, pairing.rules);
};

// Sorts them by counting each South's, and adds up those of one pair. So sums of fractions over them do not depend on
// the threads.
std::vector<Pairing> in_order(TotalsByRules& totals, const PlayerIndexes& indexes, std::size_t players) {
  const auto row_of = [&](std::int64_t south) { return std::min<std::size_t>(indexes.of(south), players); };
  std::vector<std::size_t> ends(players + 1);
  for (auto& [id, each] : totals)
    for_each_total(each.by_players, [&](const PairTotal& total) { ++ends[row_of(total.row)]; });
  std::vector<Pairing> all(std::reduce(ends.begin(), ends.end()));
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
  std::uint32_t rules = 0;
  for (auto& [id, each] : totals) {
    for_each_total(each.by_players, [&](const PairTotal& total) {
      all[ends[row_of(total.row)]++] = {rules,     indexes.of(total.row), indexes.of(total.column), total.results, {},
                                        total.lead};
    });
    each.by_players = {};
    ++rules;
  }

  constexpr std::size_t kPairingsForThreads = 200'000;
  for_each_parallel(all.size() < kPairingsForThreads ? 1 : thread_count(0), ends.size(), [&](std::size_t row) {
    std::ranges::sort(all.data() + (row == 0 ? 0 : ends[row - 1]), all.data() + ends[row], {}, kOrderOf);
  });
  add_up_neighbours(all, kOrderOf, [](Pairing& sum, const Pairing& more) {
    sum.tally += more.tally;
    sum.lead += more.lead;
  });
  return all;
}

// A pass of its own, since few collections have any.
void add_no_shows(const Connection& sql, Filter filter, const PlayerIndexes& indexes, Pairings& pairings) {
  filter.max_plies = 0;
  const auto take = [&](const ColumnBatch& batch) {
    const auto rules =
        static_cast<std::uint32_t>(std::ranges::find(pairings.rule_sets, batch.rules) - pairings.rule_sets.begin());
    for (std::size_t game = 0; game < batch.size; ++game) {
      if (!is_no_show(batch.terminations.at(batch.columns[GameColumn::termination][game]))) continue;
      const std::tuple wanted(indexes.of(batch.columns[GameColumn::south][game]),
                              indexes.of(batch.columns[GameColumn::north][game]), rules);
      const auto pairing = std::ranges::lower_bound(pairings.all, wanted, {}, kOrderOf);
      if (pairing != pairings.all.end() && kOrderOf(*pairing) == wanted)
        pairing->no_shows.add(batch.outcome(game).result());
    }
    return true;
  };
  scan_batches(sql, filter, {{GameColumn::south, GameColumn::north, GameColumn::outcome, GameColumn::termination}},
               {.deliver = take});
}

void add_months(TotalsByRules& totals, const PlayerIndexes& indexes, Pairings& pairings) {
  pairings.months.resize(pairings.players.size());
  for (auto& [rules, each] : totals) {
    for (const Side side : {Side::south, Side::north}) {
      for_each_total(each.by_month.at(index_of(side)), [&](const PairTotal& total) {
        const std::uint32_t player = indexes.of(total.row);
        if (player == Pairings::kNobody || total.column == 0) return;
        pairings.months[player][month_with_number(total.column)] += from_seat(total.results.tally(), side);
      });
    }
  }
}

}  // namespace

Filter for_whole_table(const Connection& sql, const Filter& filter) {
  const bool asks_of_their_plies = filter.min_capture || filter.min_chain || filter.min_comeback || filter.min_loss;
  Filter whole = filter;
  if (filter.player && !filter.opponent && !filter.outcome && !asks_of_their_plies) {
    player_id(sql, *filter.player);  // so that a misspelt name is still refused
    whole.player.reset();
  }
  return whole;
}

std::vector<std::vector<Encounter>> encounters_of(const Pairings& pairings) {
  const auto is_encounter = [](const Pairing& each) {
    return each.south != each.north && each.south != Pairings::kNobody && each.north != Pairings::kNobody;
  };
  std::vector<std::size_t> sizes(pairings.players.size());
  for (const Pairing& pairing : pairings.all) {
    if (!is_encounter(pairing)) continue;
    ++sizes[pairing.south];
    ++sizes[pairing.north];
  }
  std::vector<std::vector<Encounter>> all(sizes.size());
  for (std::size_t player = 0; player < all.size(); ++player) all[player].reserve(sizes[player]);

  // The pairings are in order, so a player's games on each side come in the order of the opponents.
  for (const Pairing& pairing : pairings.all) {
    if (is_encounter(pairing)) all[pairing.south].push_back({pairing.north, pairing.tally, pairing.played()});
  }
  for (std::size_t player = 0; player < all.size(); ++player) sizes[player] = all[player].size();
  for (const Pairing& pairing : pairings.all) {
    if (!is_encounter(pairing)) continue;
    all[pairing.north].push_back(
        {pairing.south, from_seat(pairing.tally, Side::north), from_seat(pairing.played(), Side::north)});
  }
  for (std::size_t player = 0; player < all.size(); ++player) {
    std::vector<Encounter>& own = all[player];
    std::ranges::inplace_merge(own, own.begin() + static_cast<std::ptrdiff_t>(sizes[player]), {}, &Encounter::opponent);
    add_up_neighbours(own, std::mem_fn(&Encounter::opponent), [](Encounter& sum, const Encounter& more) {
      sum.tally += more.tally;
      sum.played += more.played;
    });
  }
  return all;
}

Pairings load_pairings(const Connection& sql, const Filter& filter, Months months) {
  BatchNeeds needs{.columns = {PlayerTotals::kColumns.begin(), PlayerTotals::kColumns.end()}, .takes_totals = true};
  if (months == Months::tallied) needs.columns.push_back(GameColumn::date);
  PairingSums sums = sum_batches(sql, filter, needs, PairingSums{&sql, months});

  Pairings pairings;
  const PlayerIndexes indexes(sql, sums.totals, pairings.players);
  const auto stored = load_rule_sets(sql);
  for (const auto& [id, totals] : sums.totals) pairings.rule_sets.push_back(stored.at(id));
  pairings.all = in_order(sums.totals, indexes, pairings.players.size());
  if (sums.has_forfeits) add_no_shows(sql, filter, indexes, pairings);
  if (months == Months::tallied) add_months(sums.totals, indexes, pairings);
  return pairings;
}

}  // namespace pitlog
