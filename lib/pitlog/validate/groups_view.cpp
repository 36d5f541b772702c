#include "pitlog/validate/groups_view.h"

#include "pitlog/support/messages.h"

namespace pitlog {

void show_groups(Page& page, std::string_view kind, const std::vector<LogGroup>& groups) {
  Table table{{{kind == "file" ? say("file") : say("folder"), TableColumn::text},
               {say("games")},
               {say("valid")},
               {say("likeliest bug"), TableColumn::text}},
              {}};
  for (const LogGroup& group : groups) {
    table.rows.push_back({TableCell::text(group.path), TableCell::count(group.games), TableCell::count(group.valid),
                          TableCell::text(group.likeliest_bug)});
  }
  page.main_table(table);
}

void write_groups(JsonWriter& json, const std::vector<LogGroup>& groups, const Totals& totals) {
  json.begin_object().key("groups").begin_array();
  for (const LogGroup& group : groups) {
    json.begin_object().field("path", group.path).field("games", group.games).field("valid", group.valid);
    json.field("likeliest_bug", group.likeliest_bug.empty() ? std::nullopt : std::optional(group.likeliest_bug))
        .end_object();
  }
  json.end_array().array("skipped_files", totals.skipped).end_object();
}

}  // namespace pitlog
