// The next round of a tournament.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pitlog/queries/question.h"
#include "pitlog/records/match_tags.h"
#include "pitlog/stats/next_round.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// As CSV it is a sheet that `import` reads, before and after its results are filled in.
Table sheet_of(const NextRound& next) {
  constexpr auto kForImport = TableColumn::csv_only;
  Table table{{{say("board"), TableColumn::picture},
               {"event", kForImport},
               {"round", kForImport},
               {say("south"), TableColumn::text},
               {say("north"), TableColumn::text},
               {"result", kForImport},
               {"rules", kForImport},
               {std::string(kSystemTag), kForImport}},
              {}};
  for (const Record& game : next.games()) {
    const bool is_bye = game.north.empty();
    table.rows.push_back({is_bye ? TableCell{} : TableCell::count(table.rows.size() + 1), TableCell::text(game.event),
                          TableCell::count(next.round), TableCell::text(game.south),
                          is_bye ? TableCell{say("(a bye)"), "BYE", {}} : TableCell::text(game.north),
                          TableCell::text(is_bye ? "1–0" : ""), TableCell::text(game.rules.name()),
                          TableCell::text(match_tags::value_of(game.tags, kSystemTag))});
  }
  return table;
}

class PairingsQuestion final : public Question {
 public:
  PairingsQuestion()
      : Question("pairings", message("Who plays whom in the next round of a tournament"),
                 {"pitlog stats pairings club.db --event Cup --players Ann,Bob,Cat,Dan",
                  "pitlog stats pairings club.db --event Cup --format csv > round.csv"}) {
    options.option("--players", "A,B,...", "Who is present, the strongest first (default: those of the last round)",
                   [this](const std::string& list) { request_.players = parse_player_list(list); });
    options.choice("--system", "Of pairing (default: as before, or else swiss)",
                   {kPairingSystems.begin(), kPairingSystems.end()}, system_);
  }

  void show(Page& page) const override {
    page.heading(say("{0}, round {1}", next_.event, next_.round));
    page.main_table(sheet_of(next_));
    if (!next_.left_out.empty()) page.remark(say("Not paired: {0}.", fmt::to_string(fmt::join(next_.left_out, ", "))));
    if (next_.unfinished > 0 && next_.system == PairingSystem::swiss) {
      page.remark(say("Taken for draws: {0}.", count_of(next_.unfinished, nouns::kUnfinishedGames)));
    }
  }

  void write(JsonWriter& json) const override {
    json.begin_object().field("round", next_.round).key("pairings").begin_array();
    for (const auto& [south, north] : next_.pairs) {
      json.begin_object().field("south", south).field("north", north.empty() ? std::nullopt : std::optional(north));
      json.end_object();
    }
    json.end_array().field("system", kPairingSystems.at(static_cast<std::size_t>(next_.system)));
    json.array("left_out", next_.left_out).field("unfinished", next_.unfinished).end_object();
  }

  [[nodiscard]] bool needs_database() const override { return request_.players.empty(); }

 private:
  void answer(const Connection& sql, const Filter& filter) override {
    request_.filter = filter;
    request_.system = pairing_system_named(system_);
    next_ = pair_next_round(sql, request_);
  }

  RoundRequest request_;
  std::string system_;
  NextRound next_;
};

}  // namespace

std::unique_ptr<Question> make_pairings_question() { return std::make_unique<PairingsQuestion>(); }

}  // namespace pitlog
