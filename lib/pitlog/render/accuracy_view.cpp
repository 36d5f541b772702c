#include "pitlog/render/accuracy_view.h"

#include <fmt/format.h>

#include "pitlog/rules/dispatch.h"
#include "pitlog/support/messages.h"

namespace pitlog {

std::string unit_of_loss(Game game) { return facts_of(game).scored ? say("seeds") : say("moves"); }

TableCell mean_loss_cell(const MeanLoss& loss) {
  if (!loss.mean()) return {};
  std::string text = fmt::format("{}{:.2f}", loss.has_estimates() ? "~" : "", *loss.mean());
  if (loss.low()) text += fmt::format(" ({:.2f}–{:.2f})", *loss.low(), *loss.high());
  return TableCell::text(text);
}

void write_mean_loss(JsonWriter& json, const MeanLoss& loss) {
  json.field("plies", loss.count()).field("proved_share", loss.proved_share());
  json.field(loss.has_estimates() ? "estimated_mean" : "mean", loss.mean());
  json.field("low", loss.low()).field("high", loss.high());
}

void show_mean_losses(Page& page, std::span<const PlayerRecord> players) {
  for (const GameFacts& facts : kAllFacts) {
    const std::string title = say("{0} lost a move (95%)", unit_of_loss(facts.game));
    Table table{{{say("player"), TableColumn::text}, {say("plies")}, {say("proved")}, {title}}, {}};
    for (const std::string_view phase : kPhaseNames) table.columns.push_back({say(phase)});
    for (const PlayerRecord& player : players) {
      const auto found = player.mean_loss.find(facts.game);
      if (found == player.mean_loss.end()) continue;
      const MeanLoss& overall = found->second.overall;
      std::vector row{TableCell::text(player.name), TableCell::count(overall.count()),
                      TableCell::percent(overall.proved_share()), mean_loss_cell(overall)};
      for (const MeanLoss& phase : found->second.by_phase) row.push_back(mean_loss_cell(phase));
      table.rows.push_back(std::move(row));
    }
    if (!table.rows.empty()) page.side_table(table);
  }
}

TableCell mean_losses_cell(const std::map<Game, Accuracy>& losses) {
  std::string text;
  for (const auto& [game, accuracy] : losses) {
    if (!accuracy.overall.mean()) continue;
    text +=
        fmt::format("{}{} {}", text.empty() ? "" : "; ", mean_loss_cell(accuracy.overall).shown, unit_of_loss(game));
  }
  return TableCell::text(text);
}

void write_mean_losses(JsonWriter& json, const std::map<Game, Accuracy>& losses) {
  json.begin_array();
  for (const auto& [game, accuracy] : losses) {
    json.begin_object().field("game", facts_of(game).name).field("unit", unit_of_loss(game));
    write_mean_loss(json, accuracy.overall);
    for (std::size_t phase = 0; phase < kPhaseNames.size(); ++phase) {
      write_mean_loss(json.key(kPhaseNames.at(phase)).begin_object(), accuracy.by_phase.at(phase));
      json.end_object();
    }
    json.end_object();
  }
  json.end_array();
}

}  // namespace pitlog
