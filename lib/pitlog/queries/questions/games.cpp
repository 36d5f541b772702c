// A list of games.
#include <fmt/format.h>
#include <array>
#include <map>
#include <utility>
#include "pitlog/queries/question.h"
#include "pitlog/records/stated_ratings.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/stats/game_search.h"
#include "pitlog/stats/latest_games.h"
#include "pitlog/store/graded.h"
#include "pitlog/store/records.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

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

void show_games(Page& page, const Connection& sql, const GameSearch& search, const FoundGames& found,
                std::uint64_t total, std::size_t limit) {
  constexpr std::array<std::string_view, 3> kKinds{message("same as"), message("prefix of"),
                                                   message("goes on from")};  // by Twin::Kind
  Table table{{{say("id")}}, {}};
  for (const std::string_view name :
       {message("rules"), message("date"), message("south"), message("north"), message("result")}) {
    table.columns.push_back({say(name), TableColumn::text});
  }
  table.columns.insert(table.columns.end(), {{say_as("of a game", "score"), TableColumn::text},
                                             {say("plies")},
                                             {say("termination"), TableColumn::text},
                                             {say("twin"), TableColumn::text}});
  for (const auto& [name, member] : kPeaks)
    table.columns.push_back({name == "loss" ? say_as("given away", "loss") : say(name), kind_of_highlights(search)});
  table.columns.push_back({say("ply"), kind_of_highlights(search)});
  table.columns.push_back(
      {say("mover"), kind_of_highlights(search) == TableColumn::number ? TableColumn::text : TableColumn::picture});
  const bool is_by_rating = search.order == GameOrder::rating || search.filter.min_rating || search.filter.max_rating;
  table.columns.push_back({say("rating"), is_by_rating ? TableColumn::number : TableColumn::picture});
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
    table.rows.back().push_back(rating_cell(StatedRatings::of(record).mean()));
  });
  page.main_table(table);
  page.remark(count_of(total, nouns::kGames) +
              (total > limit ? say("; the first {0} are shown, and --limit shows more.", limit) : "."));
}

void write_games(JsonWriter& json, const Connection& sql, const GameSearch& search, const FoundGames& found,
                 std::uint64_t total, std::size_t limit) {
  constexpr std::array<std::string_view, 3> kKinds{"same", "prefix", "longer"};  // by Twin::Kind
  const auto known = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
  const IdRanges graded = IdRanges::of(sql.numbers("SELECT game_id FROM graded"));
  json.begin_object().field("total", total).key("games").begin_array();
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
    json.field("event", known(record.event)).field("round", known(record.round)).field("graded", graded.contains(id));
    write_ratings(json, record);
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

class GamesQuestion final : public Question {
 public:
  GamesQuestion()
      : Question("games", message("Find games. Their ids are for replay and export"),
                 {"pitlog stats games club.db --moves \"3 6 1\" --result 0-1", "pitlog stats games club.db --twins"}) {
    formats.emplace_back("ids");
    add_position_options(options, spec_);
    options.flag("--twins", "Games whose moves are another's, or the start of another's", search_.twins);
    options.choice("--sort", "By id, or else with the greatest first",
                   {"id", "date", "plies", "margin", "rating", "capture", "chain", "comeback", "loss"}, search_.order);
    options.flag("--reverse", "Sort the other way round", search_.reversed);
    options.number("--offset", "Pass over this many; the total counts all", 0, INT32_MAX, offset_);
    options.number("--limit", "List at most this many (default: 100 as text, otherwise all)", 0, INT64_MAX, limit_);
  }

  void show(Page& page) const override {
    if (format != "ids") return show_games(page, *sql_, search_, found_, total_, limit());
    for (std::size_t i = 0; i < std::min(limit(), found_.ids.size()); ++i) page.line(std::to_string(found_.ids[i]));
  }

  void write(JsonWriter& json) const override { write_games(json, *sql_, search_, found_, total_, limit()); }

  [[nodiscard]] bool reads_every_game() const override { return !wants_latest(); }

 private:
  void answer(const Connection& sql, const Filter& filter) override {
    sql_ = &sql;
    search_.filter = filter;
    if (!spec_.empty()) search_.positions = positions_asked_about(sql, filter, spec_);
    if (wants_latest() && (!search_.positions || search_.positions->size() == 1)) {
      const std::optional<Position> reached =
          search_.positions ? std::optional(search_.positions->front()) : std::nullopt;
      LatestGames latest = latest_games(sql, {filter, reached, offset_ + limit()});
      found_.ids = std::move(latest.ids);
      total_ = latest.total;
    } else {
      found_ = find_games(sql, search_);
      total_ = found_.ids.size();
    }
    found_.ids.erase(found_.ids.begin(),
                     found_.ids.begin() + std::min<std::ptrdiff_t>(offset_, std::ssize(found_.ids)));
  }

  // Those are found with no list of all the games.
  [[nodiscard]] bool wants_latest() const {
    return limit_ && search_.order == GameOrder::id && search_.reversed && !search_.twins;
  }

  [[nodiscard]] std::size_t limit() const {
    constexpr std::size_t kGamesListedAsText = 100;
    return limit_.value_or(format == "text" ? kGamesListedAsText : SIZE_MAX);
  }

  PositionSpec spec_;
  GameSearch search_;
  int offset_ = 0;
  std::optional<std::size_t> limit_;

  const Connection* sql_ = nullptr;
  FoundGames found_;
  std::uint64_t total_ = 0;
};

}  // namespace

std::unique_ptr<Question> make_games_question() { return std::make_unique<GamesQuestion>(); }

}  // namespace pitlog
