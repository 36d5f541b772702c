#include "pitlog/queries/selection.h"

#include <map>
#include <utility>

#include "pitlog/queries/filters.h"
#include "pitlog/stats/game_search.h"
#include "pitlog/store/position_search.h"
#include "pitlog/store/scan.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/random.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr int kLots = 100;

// A lot depends on the seed and the game alone, so it is the same in any database and after any import. Users rely on
// that from one release to the next, too.
void keep_split(const Connection& sql, Split split, std::uint64_t seed, std::vector<std::int64_t>& ids) {
  std::map<std::int64_t, std::string> rule_names;
  std::string key;
  GameScan game(sql, only_games(ids), GameScan::kMoves);
  ids.clear();
  while (game.next()) {
    std::string& rules = rule_names[game.rule_set_id()];
    if (rules.empty()) rules = game.rules().name();
    const bool has_usual_start = game.set_up().empty() || game.start() == Position(game.rules());
    key.assign(rules).append("/").append(has_usual_start ? "" : game.set_up()).append("/").append(game.letters());
    if (game.is_result_only()) key += std::to_string(game.id());
    if (split.has(key, seed)) ids.push_back(game.id());
  }
}

void keep_sample(std::size_t size, std::uint64_t seed, std::vector<std::int64_t>& ids) {
  if (size >= ids.size()) return;
  Random random(seed);
  for (std::size_t i = 0; i < size; ++i) std::swap(ids[i], ids[i + random.below(ids.size() - i)]);
  ids.resize(size);
  sort_ids(ids);
}

}  // namespace

Split Split::parse(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  const std::optional<int> from = ends.size() == 2 ? parse_count(ends[0]) : std::nullopt;
  const std::optional<int> up_to = ends.size() == 2 ? parse_count(ends[1]) : std::nullopt;
  if (!from || !up_to || *from >= *up_to || *up_to > kLots) {
    throw Error(say("write {0} as a range of percent, such as 0-80 for training and 80-100 for testing", quote(text)));
  }
  return {*from, *up_to};
}

bool Split::has(std::string_view key, std::uint64_t seed) const {
  const auto lot = static_cast<int>(Random(seed, Digest::of(key).low).below(kLots));
  return lot >= from && lot < up_to;
}

void Selection::add_options(Options& options) {
  add_filters(options, filter, &phrases);
  options.option("--split", "FROM-TO", "This part of the games, in percent, such as 0-80. Equal games stay together",
                 [this](const std::string& text) {
                   split = Split::parse(text);
                   phrases.push_back(say("the part {0}-{1} of a split", split->from, split->up_to));
                 });
  options.option("--sample", "N", "Only this many games, chosen at random", [this](const std::string& digits) {
    sample = parse_number(digits, 1, INT32_MAX);
    phrases.push_back(say("a sample of {0}", *sample));
  });
  options.number("--seed", "Chooses the split and the sample", 0, INT64_MAX, seed);
  options.option("--limit", "N", "Only the first so many games", [this](const std::string& digits) {
    limit = parse_number(digits, 0, INT64_MAX);
    phrases.push_back(say("the first {0}", *limit));
  });
}

Filter Selection::resolve(const Connection& sql) const {
  if (reached.empty() && !split && !sample && !limit) return filter;
  GameSearch search;
  search.filter = filter;
  if (!reached.empty()) search.positions = positions_asked_about(sql, filter, reached);
  std::vector<std::int64_t> ids = find_games(sql, search).ids;
  if (split) keep_split(sql, *split, seed, ids);
  if (sample) keep_sample(*sample, seed, ids);
  if (limit && *limit < ids.size()) ids.resize(*limit);
  Filter narrowed = filter;
  narrowed.ids = IdRanges::of(ids);
  return narrowed;
}

void add_position_options(Options& options, PositionSpec& spec) {
  options.text("--moves", "MOVES", "The position after these moves", spec.moves);
  options.text("--position", "P", "This position, or the one that --moves starts from", spec.position);
}

std::vector<Position> positions_asked_about(const Connection& sql, const Filter& filter, const PositionSpec& spec) {
  std::vector<Position> positions;
  std::string objection;
  for (const RuleSet& rules : PositionSearch(sql, filter).rule_sets()) {
    try {
      positions.push_back(spec.resolve(rules));
    } catch (const std::exception& error) {
      if (objection.empty()) objection = error.what();
    }
  }
  if (positions.empty() && !objection.empty()) throw Error(objection);
  return positions;
}

}  // namespace pitlog
