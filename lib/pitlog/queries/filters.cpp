#include "pitlog/queries/filters.h"

#include <algorithm>
#include <array>
#include "pitlog/records/date.h"
#include "pitlog/records/spelling.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

template <std::optional<std::string> Filter::*kPart>
void select_by_text(Filter& filter, const std::string& text) {
  filter.*kPart = text;
}

template <std::optional<int> Filter::*kPart>
void select_by_count(Filter& filter, const std::string& digits) {
  filter.*kPart = static_cast<int>(parse_number(digits, 0, INT32_MAX));
}

template <std::optional<Date> Filter::*kPart>
void select_by_date(Filter& filter, const std::string& text) {
  filter.*kPart = parse_date_limit(text);
}

void select_by_result(Filter& filter, const std::string& text) {
  filter.result = parse_result(text);
  if (!filter.result) throw Error(say("{0} is not a result; use 1-0, 0-1, 1/2-1/2 or *", quote(text)));
}

void select_by_outcome(Filter& filter, const std::string& word) {
  constexpr std::array<std::string_view, 3> kWords{"won", "drawn", "lost"};  // by OwnResult
  const auto* const found = std::ranges::find(kWords, word);
  if (found == kWords.end()) throw Error(say("write won, drawn or lost, not {0}", quote(word)));
  filter.outcome = static_cast<OwnResult>(found - kWords.begin());
}

// "17" or "5-20".
IdRange parse_id_range(std::string_view word) {
  const std::size_t dash = word.find('-', 1);
  const auto id = [](std::string_view digits) { return parse_number(std::string(digits), 1, INT64_MAX); };
  const IdRange range{id(word.substr(0, dash)), id(dash == npos ? word : word.substr(dash + 1))};
  if (range.first > range.last) throw Error(say("write {0} with the smaller id first", quote(word)));
  return range;
}

void select_by_ids(Filter& filter, const std::string& list) {
  std::string words = list;
  std::ranges::replace(words, ',', ' ');
  std::vector<IdRange> ranges = filter.ids.value_or(IdRanges()).ranges();
  for (const std::string_view word : split_words(words)) ranges.push_back(parse_id_range(word));
  filter.ids = IdRanges::of_ranges(std::move(ranges));
}

void select_by_tag(Filter& filter, const std::string& text) { filter.tags.push_back(parse_tag(text)); }
void select_by_shape(Filter& filter, const std::string& text) { filter.shape = Shape::parse(text); }
void select_distinct(Filter& filter, const std::string& /*value*/) { filter.distinct = true; }

void select_by_grading(Filter& filter, const std::string& word) {
  if (word != "yes" && word != "no") throw Error(say("write yes or no, not {0}", quote(word)));
  filter.conditions.emplace_back(
      word == "yes" ? "g.id IN (SELECT game_id FROM graded)" : "g.id NOT IN (SELECT game_id FROM graded)", "");
}

struct FilterOption {
  std::string_view name;
  /// What its value is called; empty for a switch. The page offers the choices of PLAYER, EVENT, RESULT, and of
  /// words between bars.
  std::string_view value;
  std::string_view help;
  std::string_view label;  ///< of its field on the page
  /// Throws Error or RulesError.
  void (*set)(Filter& filter, const std::string& value);
  std::string_view example = {};  ///< for that field
  bool repeats = false;
};

// A row here is all that a filter needs, if it adds a condition in SQL as `round` does. The page has them in this
// order.
constexpr bool kRepeats = true;
constexpr auto kFilterOptions = std::to_array<FilterOption>({
    {"rules", "R", message("Games of this rule set"), message("Rules"),
     [](Filter& filter, const std::string& name) { filter.rules = RuleSet::parse(name); }},
    {"player", "PLAYER", message("Games of this player, on either side"), message("Player"),
     select_by_text<&Filter::player>},
    {"opponent", "PLAYER", message("Games against this player"), message("Opponent"),
     select_by_text<&Filter::opponent>},
    {"outcome", "won|drawn|lost", message("Games that --player won, drew or lost"), message("For that player"),
     select_by_outcome},
    {"result", "RESULT", message("1-0, 0-1, 1/2-1/2 or *"), message("Result"), select_by_result},
    {"event", "EVENT", message("Games of this event"), message("Event"), select_by_text<&Filter::event>},
    {"graded", "yes|no", message("Games that are graded, or those that are not"), message("Graded"), select_by_grading},
    {"south", "PLAYER", message("Games with this player as South"), message("South"), select_by_text<&Filter::south>},
    {"north", "PLAYER", message("Games with this player as North"), message("North"), select_by_text<&Filter::north>},
    {"round", "ROUND", message("Games of this round"), message("Round"),
     [](Filter& filter, const std::string& round) { filter.conditions.emplace_back("g.round = ?", round); }},
    {"since", "DATE", message("Games on or after this day, month or year"), message("Since"),
     select_by_date<&Filter::since>, "2026-03"},
    {"until", "DATE", message("Games on or before this day, month or year"), message("Until"),
     select_by_date<&Filter::until>, "2026-03-14"},
    {"min-rating", "N", message("Games whose players' mean rating in the record is at least this"),
     message("Rating, at least"), select_by_count<&Filter::min_rating>, "1800"},
    {"max-rating", "N", message("Games whose players' mean rating in the record is at most this"),
     message("Rating, at most"), select_by_count<&Filter::max_rating>},
    {"min-plies", "N", message("Games of at least this many plies"), message("Plies, at least"),
     select_by_count<&Filter::min_plies>},
    {"max-plies", "N", message("Games of at most this many plies"), message("Plies, at most"),
     select_by_count<&Filter::max_plies>},
    {"min-margin", "N", message("Games played out and won by at least this many seeds"), message("Won by at least"),
     select_by_count<&Filter::min_margin>},
    {"max-margin", "N", message("Games played out and won by at most this many seeds"), message("Won by at most"),
     select_by_count<&Filter::max_margin>},
    {"min-capture", "N", message("Games with a capture of at least this many seeds"), message("A capture of at least"),
     select_by_count<&Filter::min_capture>},
    {"min-chain", "N", message("Games with at least this many plies in a row by one side"),
     message("Plies in a row, at least"), select_by_count<&Filter::min_chain>},
    {"min-comeback", "N", message("Games whose winner was at least this many seeds behind"),
     message("A comeback of at least"), select_by_count<&Filter::min_comeback>},
    {"min-loss", "N", message("Graded games with a ply that is proved to give so much away"),
     message("A mistake of at least"), select_by_count<&Filter::min_loss>},
    {"termination", "WORD", message("Games that ended this way, such as resign"), message("How it ended"),
     select_by_text<&Filter::termination>, "resign"},
    {"tag", "NAME=VALUE", message("Games with this tag"), message("Tag"), select_by_tag, "Run=7", kRepeats},
    {"shape", "SHAPE", message("Games with a position like *,*,*,*,*,13+/0,*,*,*,1-3,*"), message("Shape"),
     select_by_shape, "*,*,*,*,*,13+/*,*,*,*,*,*"},
    {"source", "PATH", message("Games imported from this file, folder or glob"), message("Imported from"),
     select_by_text<&Filter::source>},
    {"game", "IDS", message("Games with these ids, such as 3,17,20-30, or - to read them"), message("Game numbers"),
     select_by_ids, "3,17,20-30", kRepeats},
    {"distinct", "", message("Count games with equal players and moves once"), message("Equal games once"),
     select_distinct},
});

std::string phrase_for(const FilterOption& option, const std::string& value) {
  constexpr std::size_t kLongestValue = 100;  // a list of ids may be of any length
  if (option.value.empty()) return say(option.label);
  return say(option.label) + ": " + (value.size() > kLongestValue ? "…" : std::string(trim(value)));
}

}  // namespace

void add_filters(Options& options, Filter& filter, std::vector<std::string>* phrases) {
  for (const FilterOption& each : kFilterOptions) {
    const auto take = [&filter, &each, phrases](const std::string& value) {
      each.set(filter, value);
      if (phrases != nullptr) phrases->push_back(phrase_for(each, value));
    };
    Option& added =
        options.option("--" + std::string(each.name), std::string(each.value), std::string(each.help), take);
    added.repeats = each.repeats;
    added.reads_input = each.value == "IDS";
  }
}

// The page chooses the rules elsewhere, and may name no path.
void write_filter_fields(JsonWriter& json) {
  json.key("filters").begin_object();
  for (const FilterOption& each : kFilterOptions) {
    if (each.name == "rules" || each.value == "PATH") continue;
    json.key(each.name).begin_object().field("label", say(each.label));
    json.field("value", each.value).field("example", each.example).end_object();
  }
  json.end_object();
}

Date parse_date_limit(const std::string& text) {
  const std::optional<Date> date = parse_date(text).date;
  if (!date || date->year == 0) throw Error(say("write {0} as 2026-03-14, 2026-03 or 2026", quote(text)));
  return *date;
}

Tag parse_tag(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw Error(say("write {0} as NAME=VALUE", quote(text)));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

}  // namespace pitlog
