#include "pitlog/analysis/opening_book.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <unordered_set>
#include <utility>

#include "pitlog/analysis/shuffle.h"
#include "pitlog/inputs/position_list.h"
#include "pitlog/render/analysis_view.h"
#include "pitlog/store/header.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/encoding.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {
namespace {

// Of one ply's positions. Past it, the next ply goes on from a sample.
constexpr std::size_t kMostCandidates = 50'000;

// A position has a slash between its rows. In a log's first line, one can only be in a tag, a string or a draw.
bool is_meant_as_position(std::string_view line) {
  const auto has = [line](std::string_view part) { return line.find(part) != std::string_view::npos; };
  return has("/") && !has("1/2-1/2") && line.find_first_of("[{\"") == std::string_view::npos;
}

// Throws Error, with its place.
Position listed_position(std::string_view line, const RuleSet& rules, const std::string& path, std::uint64_t number) {
  try {
    const Position position = position_in_line(line, rules);
    if (position.over()) throw Error(say("the game is over"));
    return position;
  } catch (const std::exception& error) {
    throw Error(fmt::format("{}:{}: {}", path, number, error.what()));
  }
}

// None if the input is no list of positions.
std::vector<Record> listed_openings(Input& input, const std::string& path, const RuleSet& rules) {
  std::vector<Record> openings;
  std::optional<bool> is_list;
  Decoder text(input.content(), "");
  for_each_listed_line(text, [&](std::string_view line, std::uint64_t number) {
    if (!is_list) is_list = is_meant_as_position(line);
    if (!*is_list) return;
    Record& opening = openings.emplace_back();
    opening.set_up = listed_position(line, rules, path, number);
    opening.rules = opening.set_up->rules();
  });
  return openings;
}

std::vector<Record> logged_openings(Log& log, const Report& report) {
  std::vector<Record> openings;
  const auto keep = [&](const Record& game, std::uint64_t /*number*/) {
    openings.push_back(game);
    return true;
  };
  const LogSummary summary = log.for_each(keep, report);
  if (openings.empty() || summary.valid < summary.games)
    throw Error(log.name() + " has no openings, or one that is not valid");
  return openings;
}

// The distinct positions one ply further on, in which the game goes on.
std::vector<BookOpening> one_ply_further(const std::vector<BookOpening>& openings) {
  std::vector<BookOpening> further;
  std::unordered_set<std::uint64_t> hashes;
  for (const BookOpening& opening : openings) {
    for (const Move move : opening.position.legal_moves()) {
      const Position after = after_move(opening.position, move);
      if (after.over() || !hashes.insert(after.hash()).second) continue;
      further.push_back({after, opening.line});
      further.back().line.push_back(move);
    }
  }
  return further;
}

std::vector<BookOpening> candidate_openings(const RuleSet& rules, const BookOptions& options, BookCounts& counts) {
  std::vector<BookOpening> openings{{Position(rules), {}}};
  for (int ply = 0; ply < options.plies; ++ply) {
    throw_if_interrupted();
    openings = one_ply_further(openings);
    shuffle_by_seed(openings, options.seed);
    if (openings.size() <= kMostCandidates) continue;
    openings.erase(openings.begin() + kMostCandidates, openings.end());
    counts.is_sample = true;
  }
  counts.positions = openings.size();
  return openings;
}

}  // namespace

std::vector<Record> read_openings(const std::string& path, const RuleSet& rules, std::uint64_t seed,
                                  const Report& report) {
  ReadOptions options;
  options.rules = rules;
  refuse_database_file(path);
  Log log(path, options);
  std::vector<Record> openings;
  if (!log.is_workbook() && !log.is_parquet()) openings = listed_openings(log.input(), path, rules);
  if (openings.empty()) return logged_openings(log, report);
  shuffle_by_seed(openings, seed);
  return openings;
}

std::vector<Position> read_positions(const std::string& path, const RuleSet& rules) {
  refuse_database_file(path);
  Input input(path);
  Decoder text(input.content(), "");
  std::vector<Position> positions;
  for_each_listed_line(text, [&](std::string_view line, std::uint64_t number) {
    positions.push_back(listed_position(line, rules, path, number));
    if (positions.back().rules() == rules) return;
    throw Error(
        fmt::format("{}:{}: {}", path, number,
                    say("the position is of {0}, and the test of {1}", positions.back().rules().name(), rules.name())));
  });
  if (positions.empty()) throw Error(say("{0} has no positions", path));
  return positions;
}

BookCounts choose_openings(const RuleSet& rules, const BookOptions& options, const SolverLimits& limits,
                           Solver::Seconds time, const std::function<void(const BookOpening&)>& take) {
  BookCounts counts;
  std::vector<BookOpening> openings = candidate_openings(rules, options, counts);
  const auto solver = Solver::create(rules, limits);
  Progress progress(say("solving"), say("positions"));
  for (BookOpening& opening : openings) {
    if (counts.balanced == options.limit) break;
    throw_if_interrupted();
    const Value value = analyse(*solver, opening.position, time, /*value_only=*/true).value;
    ++counts.tried;
    progress.update(counts.tried, std::max(static_cast<double>(counts.tried) / static_cast<double>(counts.positions),
                                           static_cast<double>(counts.balanced) / static_cast<double>(options.limit)));
    if (std::abs(value.estimate) > options.within) continue;
    opening.value = value.estimate;
    opening.is_value_proved = value.exact();
    opening.is_balance_proved = std::max(-value.low, value.high) <= options.within;
    ++counts.balanced;
    if (!opening.is_balance_proved) ++counts.estimated;
    take(opening);
  }
  return counts;
}

void write_opening(JsonWriter& json, const BookOpening& opening) {
  const RuleSet& rules = opening.position.rules();
  json.begin_object().field("rules", rules.name()).field("position", opening.position.text());
  json.key("reached_by").begin_array();  // as "moves", a reader of logs would play them from the position
  for (const Move move : opening.line) json.value(to_string(move));
  json.end_array();
  write_value(json.key(opening.is_value_proved ? "value" : "estimate"), rules.game(), opening.value);
  json.field("proved_balanced", opening.is_balance_proved).end_object();
}

std::string summary_of(const BookCounts& counts) {
  std::string summary =
      say("Balanced: {0} of {1} tried.", with_commas(counts.balanced), count_of(counts.tried, nouns::kPositions));
  if (counts.is_sample) summary += ' ' + say("Those are a sample of the positions that so many plies reach.");
  if (counts.estimated > 0) {
    summary += ' ' + say("For {0} that is an estimate; more --time would prove more.", with_commas(counts.estimated));
  }
  return summary;
}

}  // namespace pitlog
