#include "pitlog/validate/groups_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pitlog/render/accuracy_view.h"
#include "pitlog/stats/standings.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

void add_mark_cells(std::vector<TableCell>& row, const Marks& marks) {
  const Performance& played = marks.performance;
  const MeanLoss loss = marks.mistakes ? marks.mistakes->rates.loss : MeanLoss();
  TableCell mean_loss = TableCell::number(loss.mean(), 2);
  if (loss.has_estimates()) mean_loss.shown.insert(0, "~");
  row.insert(row.end(),
             {TableCell::count(played.tally.finished()), TableCell::word(fmt::to_string(points_of(played.tally))),
              TableCell::count(played.forfeits), TableCell::count(played.losses_on_time), mean_loss,
              TableCell::percent(loss.proved_share()), TableCell::text(fmt::to_string(fmt::join(marks.alike, ", ")))});
}

void write_marks(JsonWriter& json, const Marks& marks) {
  const Performance& played = marks.performance;
  json.field("player", marks.player).field("played", played.tally.finished()).field("points", points_of(played.tally));
  json.field("forfeits", played.forfeits).field("losses_on_time", played.losses_on_time);
  write_mean_loss(json.key("mean_loss").begin_object(), marks.mistakes ? marks.mistakes->rates.loss : MeanLoss());
  json.end_object().array("chooses_like", marks.alike);
}

}  // namespace

Table table_of_groups(std::string_view kind, std::span<const LogGroup> groups) {
  const bool has_marks = !groups.empty() && groups[0].marks;
  Table table{{{kind == "file" ? say("file") : say("folder"), TableColumn::text}, {say("games")}, {say("valid")}}, {}};
  if (has_marks) {
    table.columns.insert(table.columns.end(), {{say_as("a number of games", "played")},
                                               {say("points")},
                                               {say("forfeits")},
                                               {say("lost on time")},
                                               {say("mean loss")},
                                               {say("proved")},
                                               {say("chooses like"), TableColumn::text}});
  }
  table.columns.push_back({say("likeliest bug"), TableColumn::text});
  for (const LogGroup& group : groups) {
    std::vector row{TableCell::text(group.path), TableCell::count(group.games), TableCell::count(group.valid)};
    if (has_marks) add_mark_cells(row, *group.marks);
    row.push_back(TableCell::text(group.likeliest_bug));
    table.rows.push_back(std::move(row));
  }
  return table;
}

void write_groups(JsonWriter& json, const std::vector<LogGroup>& groups, const Totals& totals) {
  json.begin_object().key("groups").begin_array();
  for (const LogGroup& group : groups) {
    json.begin_object().field("path", group.path).field("games", group.games).field("valid", group.valid);
    json.field("likeliest_bug", group.likeliest_bug.empty() ? std::nullopt : std::optional(group.likeliest_bug));
    if (group.marks) write_marks(json, *group.marks);
    json.end_object();
  }
  json.end_array().array("skipped_files", totals.skipped).end_object();
}

}  // namespace pitlog
