// What was played in a position, and where two players differ.
#include "pitlog/queries/proved_values.h"
#include "pitlog/queries/question.h"
#include "pitlog/render/comparison_view.h"
#include "pitlog/render/openings_view.h"
#include "pitlog/solve/solver.h"
#include "pitlog/stats/comparison.h"
#include "pitlog/stats/game_search.h"
#include "pitlog/stats/monthly_ratings.h"
#include "pitlog/stats/tree_size.h"
#include "pitlog/store/names.h"
#include "pitlog/store/solved.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

std::string title_for(const Position& position, const Filter& filter, const PositionSpec& spec) {
  std::string title = position.rules().name();
  if (!spec.position.empty()) {
    title += say(", at {0}", position.text());
  } else if (!spec.moves.empty()) {
    title += say(", after {0}", spec.moves);
  } else {
    title += say(", at the start");
  }
  if (filter.south) title += say(", {0} as South", *filter.south);
  if (filter.north) title += say(", {0} as North", *filter.north);
  if (filter.player && !filter.south && !filter.north) title += say(", games of {0}", *filter.player);
  return title;
}

std::vector<Filter> one_for_each_seat(const Filter& filter) {
  if (!filter.player || filter.south || filter.north) return {filter};
  std::vector<Filter> seated{filter, filter};
  seated[0].south = filter.player;
  seated[1].north = filter.player;
  return seated;
}

void add_losses(const Connection& sql, const RuleSet& rules, std::vector<Disagreement>& differences) {
  ProvedValues values(sql, rules);
  for (auto& [position, line, favourites] : differences) {
    if (position.rules() != rules) continue;
    const std::optional<int> best = values.of(position, position.mover());
    for (Favourite& favourite : favourites) {
      const std::optional<int> value = values.of(after_move(position, favourite.move), position.mover());
      if (best && value) favourite.loss = *best - *value;
    }
  }
}

// A name may have a comma in it, so each comma is tried.
std::array<std::string, 2> two_players(const Connection& sql, const std::string& text) {
  std::string objection = say("write {0} as two players with a comma between them", quote(text));
  for (std::size_t comma = text.find(','); comma != std::string::npos; comma = text.find(',', comma + 1)) {
    try {
      return {player_name(sql, text.substr(0, comma)), player_name(sql, text.substr(comma + 1))};
    } catch (const Error& error) {
      objection = error.what();
    }
  }
  throw Error(objection);
}

// The strongest players' first, and then by id.
std::vector<std::int64_t> examples_of(const Connection& sql, const Filter& filter, const Position& position,
                                      std::size_t most) {
  std::vector<std::int64_t> ids =
      find_games(sql, {.filter = filter, .positions = std::vector{position}, .order = GameOrder::rating}).ids;
  ids.resize(std::min(ids.size(), most));
  return ids;
}

void add_unplayed_moves(OpeningNode& node) {
  for (const Move move : node.position.legal_moves()) {
    if (std::ranges::count(node.rows, move, &OpeningRow::move) == 0) node.rows.push_back({move, {}, {}, {}});
  }
}

// The position before the last of its moves, or else itself.
Position position_before(PositionSpec spec, const RuleSet& rules) {
  const std::size_t gap = spec.moves.rfind(' ');
  spec.moves.resize(gap == std::string::npos ? 0 : gap);
  return spec.resolve(rules);
}

class OpeningsQuestion final : public Question {
 public:
  OpeningsQuestion()
      : Question("openings", message("What was played in a position, by any order of moves, and how it went"),
                 {"pitlog stats openings club.db --moves \"3 6\"",
                  "pitlog stats openings club.db --south Ann --depth 3 --top 2"}) {
    add_position_options(options, spec_);
    options.number("--depth", "Show a tree of this many plies (with --compare: 4)", 1, 100, tree_.depth);
    options.number("--min-games", "Leave out moves played less often", 1, INT64_MAX, tree_.min_games);
    options.number("--top", "Show only the first moves of each position", 1, INT32_MAX, tree_.top);
    options.choice("--sort", "The order of the moves. Score allows for the number of games",
                   {"games", "score", "margin", "move"}, tree_.order);
    options.flag("--all-moves", "List the legal moves that nobody played too, and in JSON the boards", all_moves_);
    options.text("--compare", "A,B", "Show where these two players choose differently", compared_);
    options.flag("--with-imposed", "Count a player's moves that a match's opening imposed, too", with_imposed_);
    options.number("--examples", "Name this many games that reached the position, the strongest players' first", 0,
                   INT32_MAX, examples_);
  }

  void show(Page& page) const override {
    compared_ ? show_comparison(page, comparison_) : show_openings(page, answers_);
  }

  void write(JsonWriter& json) const override {
    compared_ ? write_comparison(json, comparison_) : write_openings(json, answers_);
  }

  [[nodiscard]] bool reads_every_game() const override { return tree_.depth > 1 || compared_; }

 private:
  // One answer for each rule set. People get one for each side that --player had.
  void answer(const Connection& sql, const Filter& filter) override {
    if (compared_) return compare(sql, filter);
    const std::vector<Position> positions = all_moves_ && filter.rules ? std::vector{spec_.resolve(*filter.rules)}
                                                                       : positions_asked_about(sql, filter, spec_);
    const bool is_for_people = format != "json" && format != "csv";
    const std::vector<Filter> filters = is_for_people ? one_for_each_seat(filter) : std::vector{filter};
    answers_.resize(positions.size() * filters.size());
    for (std::size_t seat = 0; seat < filters.size(); ++seat) {
      PositionSearch search(sql, filters[seat]);
      for (std::size_t i = 0; i < positions.size(); ++i) {
        answers_[i * filters.size() + seat] = answer_at(sql, positions[i], filters[seat], search);
      }
    }
  }

  OpeningsAnswer answer_at(const Connection& sql, const Position& position, Filter filter,
                           PositionSearch& search) const {
    OpeningsAnswer found;
    found.title = title_for(position, filter, spec_);
    // A player's repertoire has only chosen moves. Any other table has all.
    OpeningOptions tree = tree_;
    tree.with_imposed = with_imposed_ || !(filter.player || filter.south || filter.north);
    refuse_huge_tree(sql, search, position, tree);
    found.tree = explore(search, position, tree);
    found.depth = tree.depth.value_or(1);
    if (all_moves_) {
      add_unplayed_moves(found.tree[0]);
      found.before = position_before(spec_, position.rules());
    }
    filter.rules = position.rules();
    found.repeats = share_of_repeats(sql, filter.is_narrow() ? search.narrowed_to(position.rules()) : filter);
    add_perfect_values(sql, found.tree);
    if (examples_ > 0) found.examples = examples_of(sql, filter, position, examples_);
    return found;
  }

  void compare(const Connection& sql, const Filter& filter) {
    constexpr int kUsualDepth = 4;
    if (filter.player || filter.south || filter.north)
      throw Error(say("--compare names the players, so leave out --player, --south and --north"));
    comparison_.players = two_players(sql, *compared_);
    comparison_.depth = tree_.depth.value_or(kUsualDepth);
    comparison_.with_imposed = with_imposed_;
    std::vector<Disagreement>& differences = comparison_.differences;
    for (const Position& root : positions_asked_about(sql, filter, spec_)) {
      compare_from(sql, filter, root, tree_.min_games, comparison_);
      add_losses(sql, root.rules(), differences);
    }
    differences.erase(differences.begin() + static_cast<std::ptrdiff_t>(std::min(differences.size(), tree_.top)),
                      differences.end());
  }

  PositionSpec spec_;
  OpeningOptions tree_;
  bool all_moves_ = false;
  std::optional<std::string> compared_;
  bool with_imposed_ = false;
  std::size_t examples_ = 0;

  std::vector<OpeningsAnswer> answers_;
  Comparison comparison_;
};

}  // namespace

std::unique_ptr<Question> make_openings_question() { return std::make_unique<OpeningsQuestion>(); }

}  // namespace pitlog
