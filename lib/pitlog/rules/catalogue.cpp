#include "pitlog/rules/catalogue.h"

namespace pitlog {
namespace {

RuleOption number(std::string_view name, std::string_view meaning, int initial, int least, int most) {
  return {name, meaning, initial, least, most, {}};
}

RuleOption choice(std::string_view name, std::vector<OptionValue> values) {
  return {name, {}, 0, 0, 0, std::move(values)};
}

}  // namespace

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all{
      {"kalah", Game::kalah, "", "Kalah as most programs and papers play it; also called mancala"},
      {"kalah-home", Game::kalah, "capture=any", "kitchen-table Kalah: captures on either side of the board"},
      {"kalah-empty", Game::kalah, "capture=empty", "Kalah as in its published solutions"},
      {"mankalah", Game::kalah, "pits=7,seeds=7,pie=sowing", "the University of Manchester's bot tournaments"},
      {"sharam", Game::sharam, "", "Po Sharam, the ball race"},
  };
  return all;
}

// The order of options and of their values is that of RuleSet's accessors and enums.
const std::vector<RuleOption>& options_of(Game game) {
  static const std::vector<RuleOption> kalah{
      number("pits", "pits a side", 6, 1, Move::kMaxPit),
      number("seeds", "seeds in each pit at the start", 4, 1, 24),
      choice("capture",
             {{"own", "a last seed in your own empty pit takes itself and the facing pit, if that has seeds"},
              {"any", "a last seed in any empty pit takes itself and the facing pit, if that has seeds"},
              {"empty", "a last seed in your own empty pit takes itself and the facing pit, even an empty one"},
              {"none", "nothing is ever captured"}}),
      choice("end", {{"either", "the game ends when either row is empty"},
                     {"mover", "the game ends when the side to move has an empty row"}}),
      choice("leftover", {{"owner", "at the end each side takes the seeds in its own row"},
                          {"finisher", "at the end the side with the empty row takes the seeds that are left"},
                          {"none", "seeds left in pits at the end count for nobody"}}),
      choice("pie", {{"off", "no swap"},
                     {"turn", "North's first move may be swap"},
                     {"sowing", "North's first move may be swap, and South's first sowing earns no extra move"}}),
  };
  static const std::vector<RuleOption> sharam{
      number("balls", "balls a side; a row has twice as many cells", 6, 2, Move::kMaxColumns / 2),
      choice("jumps", {{"single", "one jump a move"}, {"chain", "a jump may go on in the same direction"}}),
      choice("goal", {{"home", "fill the opponent's home with your balls to win"},
                      {"filled", "get all your balls to the far half, with no gap in the opponent's home, to win"},
                      {"half", "get all your balls to the far half, in either row, to win"}}),
  };
  return game == Game::kalah ? kalah : sharam;
}

std::string_view title_of(Game game) { return game == Game::kalah ? "Kalah" : "Po Sharam"; }

std::vector<RuleSet> variants_of(const RuleSet& rules) {
  std::vector<RuleSet> all{rules};
  for (const RuleOption& option : options_of(rules.game())) {
    if (option.values.empty()) continue;
    std::vector<RuleSet> wider;
    for (const RuleSet& base : all) {
      for (const OptionValue& value : option.values) wider.push_back(base.with(option.name, value.name));
    }
    all = std::move(wider);
  }
  return all;
}

std::vector<std::string_view> differing_options(const RuleSet& a, const RuleSet& b) {
  std::vector<std::string_view> names;
  for (const RuleOption& option : options_of(a.game())) {
    if (a.option(option.name) != b.option(option.name)) names.push_back(option.name);
  }
  return names;
}

}  // namespace pitlog
