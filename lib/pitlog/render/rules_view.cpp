#include "pitlog/render/rules_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "pitlog/games/catalogue.h"
#include "pitlog/records/formats/csv_cells.h"
#include "pitlog/render/board.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"

namespace pitlog {
namespace {

constexpr std::size_t kFittingShown = 8;

std::vector<std::string> choices_of(const RuleOption& option) {
  std::vector<std::string> names;
  names.reserve(option.values.size());
  for (const OptionValue& value : option.values) names.emplace_back(value.name);
  return names;
}

std::string describe_values(const RuleOption& option) {
  if (option.values.empty()) return fmt::format("{}; {} to {}", option.initial, option.least, option.most);
  return fmt::format("{}", fmt::join(choices_of(option), ", "));
}

std::vector<std::string> legal_moves_of(const Position& position) {
  std::vector<std::string> moves;
  for (const Move move : position.legal_moves()) moves.push_back(to_string(move));
  return moves;
}

Position after(const RuleCase& each) {
  Position position = each.before;
  position.play(each.move);
  return position;
}

// Test cases are read by programs, and hold nothing of a user's, so their cells are not guarded.
TableCell plain(std::string_view text) {
  TableCell cell{std::string(text), {}, {}};
  append_cell(cell.raw, text);
  return cell;
}

}  // namespace

void show_presets(Page& page) {
  Table table{{{"preset", TableColumn::text}, {"options", TableColumn::text}, {"", TableColumn::text}}, {}};
  for (const Preset& preset : presets()) {
    table.rows.push_back({plain(preset.name), plain(preset.options), plain(preset.description)});
  }
  page.main_table(table);
  for (const GameFacts& facts : kAllFacts) {
    Table options{
        {{fmt::format("{} option", facts.title), TableColumn::text}, {"values, the default first", TableColumn::text}},
        {}};
    for (const RuleOption& option : options_of(facts.game)) {
      options.rows.push_back({plain(option.name), plain(describe_values(option))});
    }
    page.side_table(options);
  }
  page.remark("Add options after a colon, as in kalah-home:seeds=6. `pitlog rules show` explains them.");
}

void write_presets(JsonWriter& json) {
  json.begin_object().key("presets").begin_array();
  for (const Preset& preset : presets()) write_rule_set(json, RuleSet::parse(preset.name));
  json.end_array().end_object();
}

void show_rule_set(Page& page, const RuleSet& rules) {
  page.heading(fmt::format("{} ({})", rules.name(), facts_of(rules).title));
  Table table{{{"option", TableColumn::text}, {"meaning", TableColumn::text}}, {}};
  for (const RuleOption& option : options_of(rules.game())) {
    const std::string value = rules.option(option.name);
    std::string_view meaning = option.meaning;
    for (const OptionValue& each : option.values) {
      if (each.name == value) meaning = each.meaning;
    }
    table.rows.push_back({plain(fmt::format("{}={}", option.name, value)), plain(meaning)});
  }
  page.main_table(table);
  page.picture(draw_board(Position(rules), page.style()));
  page.remark("Start: " + Position(rules).text());
}

void write_rule_set(JsonWriter& json, const RuleSet& rules) {
  json.begin_object().field("rules", rules.name()).field("game", facts_of(rules).name);
  json.field("start", Position(rules).text()).key("options").begin_object();
  for (const RuleOption& option : options_of(rules.game())) {
    const std::string value = rules.option(option.name);
    const bool is_number = option.values.empty();
    if (is_number) {
      json.key(option.name).raw(value);
    } else {
      json.field(option.name, value);
    }
  }
  json.end_object().end_object();
}

void show_cases(Page& page, const std::vector<RuleCase>& cases) {
  Table table;
  for (const char* name : {"rules", "position", "legal", "move", "after", "result", "shows"}) {
    table.columns.push_back({name, TableColumn::text});
  }
  for (const RuleCase& each : cases) {
    table.rows.push_back({plain(each.before.rules().name()), plain(each.before.text()),
                          plain(fmt::format("{}", fmt::join(legal_moves_of(each.before), " "))),
                          plain(to_string(each.move)), plain(after(each).text()),
                          plain(to_string(after(each).result())), plain(each.shows)});
  }
  page.main_table(table);
}

void write_cases(JsonWriter& json, const std::vector<RuleCase>& cases) {
  json.begin_object().field("rules", cases.at(0).before.rules().name()).key("cases").begin_array();
  for (const RuleCase& each : cases) {
    json.begin_object().field("position", each.before.text()).array("legal", legal_moves_of(each.before));
    json.field("move", to_string(each.move))
        .field("after", after(each).text())
        .field("result", to_string(after(each).result()));
    json.field("shows", each.shows).end_object();
  }
  json.end_array().end_object();
}

void show_detection(Page& page, const Detection& detection, const Flags& settings) {
  const std::size_t count = detection.fitting.size();
  page.heading(fmt::format("{} {} {}", count == 0 ? "No rule set" : count_of(count, nouns::kRuleSets),
                           count > 1 ? "fit" : "fits", count_of(detection.games, nouns::kGames)));
  if (!settings.empty()) page.remark("Read with " + as_command_line(settings));
  Table fitting{{{"rules", TableColumn::text}}, {}};
  for (std::size_t i = 0; i < std::min(count, kFittingShown); ++i) {
    fitting.rows.push_back({plain(detection.fitting[i].name())});
  }
  if (count > kFittingShown) {
    fitting.rows.push_back({plain(fmt::format("and {} more", with_commas(count - kFittingShown)))});
  }
  page.side_table(fitting);
  Table undecided{{{"the log cannot tell", TableColumn::text}, {"between", TableColumn::text}}, {}};
  for (const auto& [option, values] : detection.undecided) {
    undecided.rows.push_back({plain(option), plain(list_in_words(values, "and"))});
  }
  page.side_table(undecided);
  if (count > 1) {
    page.remark(detection.agree ? "They all give the same positions and results, so --rules auto takes the first."
                                : "They give different positions or results, so --rules auto would refuse to choose.");
  }
  Table excluded{
      {{"excluded", TableColumn::text}, {"file", TableColumn::text}, {"game"}, {"ply"}, {"because", TableColumn::text}},
      {}};
  for (const Detection::Exclusion& each : detection.excluded) {
    excluded.rows.push_back({plain(each.rules.name()), TableCell::text(each.source), TableCell::count(each.game),
                             each.ply == 0 ? plain("end") : TableCell::count(each.ply), TableCell::text(each.reason)});
  }
  page.side_table(excluded);
}

void write_detection(JsonWriter& json, const Detection& detection, const Flags& settings) {
  json.begin_object().field("games", detection.games).key("fitting").begin_array();
  for (const RuleSet& rules : detection.fitting) json.value(rules.name());
  json.end_array().field("agree", detection.agree).key("undecided").begin_object();
  for (const auto& [option, values] : detection.undecided) json.array(option, values);
  json.end_object().key("excluded").begin_array();
  for (const Detection::Exclusion& each : detection.excluded) {
    json.begin_object().field("rules", each.rules.name()).field("path", each.source).field("game", each.game);
    json.field("ply", each.ply == 0 ? std::nullopt : std::optional(each.ply)).field("reason", each.reason).end_object();
  }
  json.end_array().key("settings").begin_array();
  for (const auto& [name, value] : settings) json.begin_object().field("name", name).field("value", value).end_object();
  json.end_array().end_object();
}

}  // namespace pitlog
