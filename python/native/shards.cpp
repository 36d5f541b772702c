// What pitlog.spark does for each game: on its driver, whether an earlier shard has it; on executors, what it played.
#include "pitlog/identity/shards.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <string_view>

#include "bindings.h"
#include "parcels.h"
#include "pitlog/support/unicode.h"

namespace pitlog::python {
namespace {

// `bytes` are the shard's NumberedOutline items. Returns the numbers of its known games.
std::vector<std::int64_t> known_games(ShardJudge& judge, std::string_view bytes) {
  std::vector<NumberedOutline> items(bytes.size() / sizeof(NumberedOutline));
  if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(NumberedOutline));
  Outlines outlines;
  for (const NumberedOutline& item : items) outlines.add(item.outline, item.id);
  std::vector<std::int64_t> numbers;
  for (const std::size_t position : judge.add(std::move(outlines))) numbers.push_back(items[position].number);
  return numbers;
}

// Takes the text up to the next `end` off the front of `text`.
std::string_view take_until(char end, std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

// The move at the first visit, which is empty if the game ends there. Nothing if there is no visit.
std::optional<std::string_view> move_at(const Position& target, Position position, std::string_view moves) {
  while (position != target) {
    if (moves.empty()) return std::nullopt;
    const std::string_view text = take_until(' ', moves);
    const std::optional<Move> move = Move::parse(text);
    if (!move) throw RulesError(quote(text) + " is not a move");
    position.play(*move);
  }
  return take_until(' ', moves);
}

// A line has a game's result, its set-up if any, and its moves, with tabs between. Counts by move and result.
std::map<std::pair<std::string, std::string>, std::int64_t> count_moves_at(const Position& target,
                                                                           std::string_view lines) {
  const Position usual_start(target.rules());
  std::map<std::pair<std::string, std::string>, std::int64_t> counts;
  while (!lines.empty()) {
    const std::string_view result = take_until('\t', lines);
    const std::string_view set_up = take_until('\t', lines);
    const Position start = set_up.empty() ? usual_start : Position::parse(target.rules(), set_up);
    const std::optional<std::string_view> move = move_at(target, start, take_until('\n', lines));
    if (move) ++counts[{std::string(*move), std::string(result)}];
  }
  return counts;
}

}  // namespace

void bind_shards(py::module_& module) {
  py::class_<ShardJudge>(module, "ShardJudge").def(py::init()).def("known_games", &known_games);
  module.def("count_moves_at", &count_moves_at);
}

}  // namespace pitlog::python
