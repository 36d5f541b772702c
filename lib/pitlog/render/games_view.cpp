#include "pitlog/render/games_view.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <utility>

#include "pitlog/base/counts.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/records.h"
#include "pitlog/text/messages.h"

namespace pitlog {
namespace {

constexpr std::array<std::pair<std::string_view, std::optional<Peak> Highlights::*>, 4> kPeaks{{
    {message("capture"), &Highlights::capture},
    {message("chain"), &Highlights::chain},
    {message("comeback"), &Highlights::comeback},
    {"loss", &Highlights::loss},
}};

struct ListedGame {
  std::int64_t id;
  const Record& record;
  const Twin* twin;
  Highlights highlights;
};

// Rows come by id, so they are read a run at a time and then put in the order of the list.
template <class Visit>
void for_each_listed(const Connection& sql, const GameSearch& search, const FoundGames& found, std::size_t limit,
                     Visit visit) {
  constexpr std::size_t kRun = 1024;
  GradedGames graded(sql);
  const Subject subject(sql, search.filter);
  const bool needs_grades = search.filter.min_loss || search.order == GameOrder::loss;
  for (auto rest = std::span(found.ids).first(std::min(limit, found.ids.size())); !rest.empty();) {
    const auto run = rest.first(std::min(kRun, rest.size()));
    rest = rest.subspan(run.size());
    std::map<std::int64_t, Record> records;
    for_each_record(sql, only_games(run), [&](Record& record, std::int64_t id) {
      records[id] = std::move(record);
      return true;
    });
    for (const std::int64_t id : run) {
      const Record& record = records.at(id);
      const auto twin = found.twins.find(id);
      const Grades grades = needs_grades ? graded.grades_of(id, record) : Grades();
      visit(ListedGame{id, record, twin == found.twins.end() ? nullptr : &twin->second,
                       highlights_of(search, subject.sides_in(record), record, grades)});
    }
  }
}

// CSV has the columns of highlights only for a search by what happened. People see those that have something.
TableColumn::Kind kind_of_highlights(const GameSearch& search) {
  const bool is_asked = search.filter.needs_replay() || search.filter.min_loss || search.order >= GameOrder::capture;
  return is_asked ? TableColumn::number : TableColumn::picture;
}

void add_highlights(std::vector<TableCell>& row, const Record& record, const Highlights& highlights) {
  for (const auto& [name, member] : kPeaks) {
    const std::optional<Peak>& peak = highlights.*member;
    row.push_back(peak ? TableCell::count(peak->size) : TableCell{});
  }
  row.push_back(highlights.ply ? TableCell::count(*highlights.ply) : TableCell{});
  row.push_back(highlights.by ? TableCell::text(player_or_side(record, *highlights.by)) : TableCell{});
}

}  // namespace

void show_games(Page& page, const Connection& sql, const GameSearch& search, const FoundGames& found,
                std::size_t limit) {
  constexpr std::array<std::string_view, 3> kKinds{message("same as"), message("prefix of"),
                                                   message("goes on from")};  // by Twin::Kind
  Table table{{{say("id")}}, {}};
  for (const std::string_view name : {message("rules"), message("date"), message("south"), message("north"),
                                      message("result"), message("score##of a game")}) {
    table.columns.push_back({say(name), TableColumn::text});
  }
  table.columns.insert(table.columns.end(),
                       {{say("plies")}, {say("termination"), TableColumn::text}, {say("twin"), TableColumn::text}});
  for (const auto& [name, member] : kPeaks)
    table.columns.push_back({name == "loss" ? say("loss##given away") : say(name), kind_of_highlights(search)});
  table.columns.push_back({say("ply"), kind_of_highlights(search)});
  table.columns.push_back(
      {say("mover"), kind_of_highlights(search) == TableColumn::number ? TableColumn::text : TableColumn::picture});
  for_each_listed(sql, search, found, limit, [&](const ListedGame& game) {
    const auto& [id, record, twin, highlights] = game;
    const std::string date = to_string(record.date);
    table.rows.push_back(
        {TableCell::text(std::to_string(id)),
         TableCell::text(record.rules.name()),
         {date, date, {}},
         TableCell::text(record.south),
         TableCell::text(record.north),
         TableCell::text(to_string(record.result)),
         TableCell::text(record.score ? to_string(*record.score) : ""),
         TableCell::count(record.plies.size()),
         termination_cell(record.termination),
         TableCell::text(twin != nullptr ? fmt::format("{} {}", say(kKinds.at(twin->kind)), twin->id) : "")});
    add_highlights(table.rows.back(), record, highlights);
  });
  page.main_table(table);
  page.remark(count_of(found.ids.size(), "game") +
              (found.ids.size() > limit ? say("; the first {0} are shown, and --limit shows more.", limit) : "."));
}

void write_games(JsonWriter& json, const Connection& sql, const GameSearch& search, const FoundGames& found,
                 std::size_t limit) {
  constexpr std::array<std::string_view, 3> kKinds{"same", "prefix", "longer"};  // by Twin::Kind
  const auto known = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
  json.begin_object().field("total", found.ids.size()).key("games").begin_array();
  for_each_listed(sql, search, found, limit, [&](const ListedGame& game) {
    const auto& [id, record, twin, highlights] = game;
    json.begin_object()
        .field("id", id)
        .field("rules", record.rules.name())
        .field("date", known(to_string(record.date)));
    json.field("south", known(record.south))
        .field("north", known(record.north))
        .field("result", to_string(record.result));
    if (record.score) {
      json.array("score", std::array{record.score->south, record.score->north});
    } else {
      json.key("score").null();
    }
    json.field("plies", record.plies.size()).field("termination", known(record.termination));
    if (twin != nullptr) json.field("twin", twin->id).field("relation", kKinds.at(twin->kind));
    for (const auto& [name, member] : kPeaks) {
      if (const std::optional<Peak>& peak = highlights.*member) json.field(name, peak->size);
    }
    if (highlights.ply) json.field("ply", *highlights.ply);
    if (highlights.by) write_mover(json, record, *highlights.by);
    json.end_object();
  });
  json.end_array().end_object();
}

}  // namespace pitlog
