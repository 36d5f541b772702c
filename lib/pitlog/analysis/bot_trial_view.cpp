// The views of bot_trial.h.
#include <fmt/format.h>

#include <algorithm>

#include "pitlog/analysis/bot_trial.h"
#include "pitlog/render/board.h"
#include "pitlog/render/mistakes_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/support/counts.h"

namespace pitlog {
namespace {

std::size_t count_best(const BotTrial& trial) {
  return std::ranges::count(trial.answers, 0, [](const BotAnswer& answer) { return answer.grade.loss; });
}

std::size_t count_estimated(const BotTrial& trial) {
  return std::ranges::count_if(trial.answers, [](const BotAnswer& answer) { return !answer.grade.is_proved(); });
}

void show_bot_fault(Page& page, const std::string& name, const BotFault& fault) {
  page.remark(say("{0} fails: {1}", name, fault.reason));
  if (fault.position) page.picture(draw_board(*fault.position, page.style()) + fault.position->text() + '\n');
  if (fault.error_output.empty()) return;
  page.remark(say("The end of its error output:"));
  page.picture(fault.error_output + '\n');
}

void show_worst_answers(Page& page, std::vector<BotAnswer> answers) {
  constexpr std::size_t kShown = 5;
  std::ranges::stable_sort(answers, std::greater<>(), [](const BotAnswer& answer) { return answer.grade.loss; });
  Table table{{{say("its worst positions"), TableColumn::text},
               {say("played")},
               {say_as("given away", "loss")},
               {say("better")}},
              {}};
  for (const auto& [position, move, grade] : answers) {
    if (grade.loss == 0 || table.rows.size() == kShown) break;
    table.rows.push_back({TableCell::text(position.text()), move_cell(position, move), loss_cell(grade),
                          grade.better == Move() ? TableCell{} : move_cell(position, grade.better)});
  }
  page.side_table(table);
}

}  // namespace

void show_bot_trial(Page& page, const BotTrial& trial) {
  if (trial.fault) return show_bot_fault(page, trial.name, *trial.fault);
  page.remark(say("{0} starts, speaks the protocol and plays legally, in {1} and {2} at the corners of the rules.",
                  trial.name, count_of(trial.games, nouns::kGames), count_of(trial.cases, nouns::kPositions)));
  if (trial.answers.empty()) return page.remark(say("It has no score, since it was asked about no position."));
  const std::size_t estimated = count_estimated(trial);
  page.remark(say("Best moves: {0} of {1}. Mean loss: {2}.", count_best(trial), trial.answers.size(),
                  fmt::format("{}{:.2f}", estimated > 0 ? "~" : "", *trial.mean_loss())));
  show_worst_answers(page, trial.answers);
  if (estimated > 0)
    page.remark(say("For {0} that is an estimate; more --time would prove more.", with_commas(estimated)));
  if (trial.loses_too_much())
    page.remark(say("{0} fails: that is more than --max-loss {1}.", trial.name, fmt::to_string(*trial.most_loss)));
}

void write_bot_trial(JsonWriter& json, const BotTrial& trial) {
  json.begin_object().field("name", trial.name).field("passed", trial.passes());
  json.field("games", trial.games).field("cases", trial.cases).key("fault");
  if (const std::optional<BotFault>& fault = trial.fault) {
    json.begin_object().field("reason", fault->reason).field("error_output", fault->error_output);
    json.field("position", fault->position ? std::optional(fault->position->text()) : std::nullopt).end_object();
  } else {
    json.null();
  }
  json.field("best", count_best(trial))
      .field("estimated", count_estimated(trial))
      .field("mean_loss", trial.mean_loss());
  json.key("positions").begin_array();
  for (const auto& [position, move, grade] : trial.answers) {
    json.begin_object().field("rules", position.rules().name()).field("position", position.text());
    json.field("played", to_string(move)).field("loss", grade.loss).field("proved", grade.is_proved());
    json.field("better", grade.better == Move() ? std::nullopt : std::optional(to_string(grade.better))).end_object();
  }
  json.end_array().end_object();
}

}  // namespace pitlog
