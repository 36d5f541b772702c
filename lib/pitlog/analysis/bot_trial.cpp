#include "pitlog/analysis/bot_trial.h"

#include <algorithm>

#include "pitlog/analysis/opening_book.h"
#include "pitlog/play/match_runner.h"
#include "pitlog/records/match_tags.h"
#include "pitlog/records/ply_values.h"
#include "pitlog/rules/cases.h"
#include "pitlog/stats/match_score.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

Plan plan_with(std::vector<Tag> settings, std::initializer_list<Tag> more) {
  settings.insert(settings.end(), more);
  return Plan(settings);
}

// The same each time: from the middle of games that `greedy` plays against itself after a few random plies.
std::vector<Position> own_positions(const RuleSet& rules, BotLog& log) {
  const Plan plan({{"rules", rules.name()},
                   {"south", "greedy"},
                   {"north", "greedy"},
                   {"openings", "6"},
                   {"games", "100"},
                   {"max-plies", "200"}});
  MatchRunner runner(plan, log);
  std::vector<Position> found;
  Record game;
  // Two games in a row share an opening.
  for (std::uint64_t index = 0; index < plan.games(); index += 2) {
    runner.play(index, game);
    const std::vector<Position> positions = positions_of(game);
    const auto is_question = [&](const Position& each) {
      return each.legal_moves().size() > 1 && std::ranges::count(found, each) == 0;
    };
    const auto question = std::find_if(positions.begin() + std::ssize(positions) / 2, positions.end(), is_question);
    if (question != positions.end()) found.push_back(*question);
  }
  return found;
}

void play_whole_games(const Plan& plan, BotLog& log, BotTrial& trial) {
  MatchRunner runner(plan, log);
  Record game;
  for (; trial.games < plan.games(); ++trial.games) {
    try {
      runner.play(trial.games, game);
    } catch (const Interrupted&) {
      throw;
    } catch (const Error& error) {
      trial.fault = {error.what(), std::nullopt, ""};
      return;
    }
    if (!fault_in(game)) continue;
    trial.fault = {MatchGame(game).reason, game.position_after(game.plies.size()),
                   std::string(match_tags::value_of(game.tags, match_tags::kErrorOutput))};
    return;
  }
}

// Nothing if it is at fault, which `trial` then has.
std::optional<Move> ask_bot(Player& bot, const Position& position, BotTrial& trial) {
  throw_if_interrupted();
  Record game;
  game.rules = position.rules();
  game.set_up = position;
  Random random(1);
  bot.begin(game, position.mover());
  try {
    return bot.choose(game, position, random).move;
  } catch (const Forfeit& why) {
    trial.fault = {why.reason, position, why.error_output};
    return std::nullopt;
  }
}

void ask_about_positions(const Plan& plan, const std::vector<Position>& positions, BotLog& log, BotTrial& trial) {
  const auto bot = make_player(plan.players[0], {plan.move_time, plan.start_time, &log});
  for (const RuleCase& each : rule_cases(plan.blank.rules)) {
    if (!ask_bot(*bot, each.before, trial)) return;
    ++trial.cases;
  }
  for (const Position& position : positions) {
    const std::optional<Move> move = ask_bot(*bot, position, trial);
    if (!move) return trial.answers.clear();
    trial.answers.push_back({position, *move, {}});
  }
}

}  // namespace

std::optional<double> BotTrial::mean_loss() const {
  double sum = 0;
  for (const BotAnswer& answer : answers) sum += answer.grade.loss;
  return answers.empty() ? std::nullopt : std::optional(sum / static_cast<double>(answers.size()));
}

double parse_mean_loss(const std::string& text) {
  if (!is_decimal(text) || text.starts_with('-')) throw Error(say("write {0} as {1}", quote(text), "0.5"));
  return std::stod(text);
}

BotTrial try_bot(const BotTrialOptions& options, BotLog& log, Judge& judge) {
  const PlayerSpec player = PlayerSpec::parse(options.player);
  if (player.kind == PlayerSpec::Kind::person) {
    throw Error(say("write a program as {0}", shell_word("bot:" + options.player)));
  }
  const Plan plan =
      plan_with(options.settings, {{"south", options.player}, {"north", "random"}, {"games", "4"}, {"alternate", ""}});
  const bool takes_positions = player.kind != PlayerSpec::Kind::mankalah;
  if (!takes_positions && (options.most_loss || !options.positions.empty())) {
    throw Error(say("the ManKalah protocol cannot give a position; grade its games with `pitlog analyze games`"));
  }
  const RuleSet& rules = plan.blank.rules;
  const std::vector<Position> positions =
      options.positions.empty() ? own_positions(rules, log) : read_positions(options.positions, rules);

  BotTrial trial{player.name, options.most_loss};
  play_whole_games(plan, log, trial);
  if (!trial.fault && takes_positions) ask_about_positions(plan, positions, log, trial);
  Progress progress(say("solving"), say("positions"));
  for (std::size_t done = 0; done < trial.answers.size(); ++done) {
    BotAnswer& answer = trial.answers[done];
    answer.grade = judge.grade(answer.position, answer.move);
    progress.update(done, static_cast<double>(done) / static_cast<double>(trial.answers.size()));
  }
  return trial;
}

}  // namespace pitlog
