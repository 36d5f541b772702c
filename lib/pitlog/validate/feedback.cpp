#include "pitlog/validate/feedback.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "pitlog/inputs/folders.h"
#include "pitlog/render/html_sheet.h"
#include "pitlog/render/markup.h"
#include "pitlog/render/mistakes_view.h"
#include "pitlog/render/svg_board.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/stats/match_score.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/error.h"

namespace pitlog {
namespace {

void add_board(Page& page, const Position& position) {
  page.line(fmt::format("<main><figure>{}</figure></main>", draw_svg(position, {.nearest = position.mover()})));
  page.picture(position.rules().name() + ' ' + position.text());
}

void show_crash(Page& page, std::int64_t id, const Record& game) {
  page.remark(say("In game {0}, after {1}, the bot {2}", id, count_of(game.plies.size(), nouns::kPlies),
                  MatchGame(game).reason));
  add_board(page, game.position_after(game.plies.size()));
  const std::string_view errors = match_tags::value_of(game.tags, match_tags::kErrorOutput);
  if (errors.empty()) return;
  page.remark(say("The end of its error output:"));
  page.picture(errors);
}

void show_worst_ply(Page& page, const Mistake& mistake) {
  const Position& position = mistake.position;
  std::string text = say("In game {0}, at ply {1}, the move {2} gave away {3}.", mistake.game, mistake.ply,
                         written_move(position, mistake.played), loss_cell(mistake.grade).shown);
  if (!mistake.line.empty()) text += say(" Better is {0}.", written_line(position, mistake.line));
  page.remark(text);
  add_board(page, position);
}

void show_marks(Page& page, const Marks& marks) {
  if (!marks.crashes.empty()) page.heading(say("Games lost by a fault"));
  for (const auto& [id, game] : marks.crashes) show_crash(page, id, game);
  if (!marks.mistakes) return;
  show_habits(page, *marks.mistakes);
  if (!marks.mistakes->worst.empty()) page.heading(say("The worst plies"));
  for (const Mistake& mistake : marks.mistakes->worst) show_worst_ply(page, mistake);
}

std::string feedback_page(LogGroup group) {
  constexpr std::size_t kMostFaults = 5;
  if (group.marks) group.marks->alike.clear();  // that is for the teacher
  Page page(PageFormat::html, {});
  page.side_table(table_of_groups("folder", {&group, 1}));
  if (!group.faults.empty()) page.heading(say("The first faults in the logs"));
  for (const Diagnostic& fault : std::span(group.faults).first(std::min(group.faults.size(), kMostFaults))) {
    page.picture(draw_diagnostic(fault, {}));
  }
  if (group.marks) show_marks(page, *group.marks);
  return html_sheet(owner_of(group.path), page.text());
}

}  // namespace

void write_feedback(const std::string& folder, const std::vector<LogGroup>& groups) {
  std::set<std::string> names;
  for (const LogGroup& group : groups) {
    const std::string name = owner_of(group.path);
    if (!names.insert(name).second) throw Error(say("two folders are named {0}, and would get one page", quote(name)));
  }
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure) throw Error(printable(folder) + ": " + failure.message());
  for (const LogGroup& group : groups) {
    Output out(std::filesystem::path(folder) / (owner_of(group.path) + ".html"));
    out.write(feedback_page(group));
    out.finish();
  }
}

}  // namespace pitlog
