// A set of games at a glance.
#include "pitlog/stats/summary.h"
#include <optional>
#include "pitlog/queries/question.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/stats/estimates.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr int kMostBinWidths = 12;  // between the least value and the greatest
constexpr std::uint64_t kFewestGamesToJudgeRepeats = 10;

// The first of 1, 2, 5, 10, 20, 50 and so on that is wide enough.
int bin_width(int range) {
  for (int power = 1;; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (range / (factor * power) <= kMostBinWidths) return factor * power;
    }
  }
}

struct Bin {
  int first;
  int last;
  std::uint64_t count;
};

// At most a dozen or so bins of one width.
std::vector<Bin> bins_of(const Histogram& histogram) {
  if (histogram.empty()) return {};
  const int least = histogram.begin()->first;
  const int most = histogram.rbegin()->first;
  const int width = bin_width(most - least);
  const int first = least - (least % width + width) % width;  // rounded down to a multiple, below zero too
  std::vector<Bin> bins;
  for (int value = first; value <= most; value += width) bins.push_back({value, value + width - 1, 0});
  for (const auto& [value, count] : histogram) bins[(value - first) / width].count += count;
  return bins;
}

std::optional<double> mean_length(const Summary& summary) {
  std::uint64_t games = 0;
  for (const auto& [plies, count] : summary.lengths) games += count;
  return games == 0 ? std::nullopt : std::optional(static_cast<double>(summary.plies) / static_cast<double>(games));
}

void show_histogram(Page& page, std::string_view name, std::string_view unit, const Histogram& histogram) {
  constexpr std::uint64_t kWidth = 30;
  const std::vector<Bin> bins = bins_of(histogram);
  std::uint64_t most = 1;
  for (const Bin& bin : bins) most = std::max(most, bin.count);
  Table table{{{std::string(name)}, {std::string(unit)}, {"", TableColumn::picture}}, {}};
  for (const Bin& bin : bins) {
    const std::string label =
        bin.first == bin.last ? std::to_string(bin.first) : say("{0} to {1}", bin.first, bin.last);
    const std::uint64_t length = (bin.count * kWidth + most - 1) / most;  // rounded up, so that a single game shows
    table.rows.push_back({TableCell::text(label), TableCell::count(bin.count), TableCell::text(repeat("█", length))});
  }
  page.side_table(table);
}

void show_details(Page& page, const Summary& summary) {
  const Events& events = summary.events;
  page.heading(summary.rules.name());
  std::string facts = count_of(summary.plies, nouns::kPlies) + ": ";
  if (facts_of(summary.rules).moves == MoveKind::sowing) {
    facts += say("{0} of {1} in all", count_of(events.captures, nouns::kCaptures),
                 count_of(events.seeds_captured, nouns::kSeeds));
    if (facts_of(summary.rules).style == MoveStyle::pit)
      facts += ", " + count_of(events.extra_moves, nouns::kExtraMoves);
    const bool has_swap = Position(summary.rules).refusal(Move::swap()) == Refusal::swap_not_now;
    if (has_swap) facts += ", " + count_of(events.swaps, nouns::kSwaps);
  } else {
    facts += say("{0}, {1} passed", count_of(events.jumps, nouns::kJumps), with_commas(events.passes));
  }
  page.remark(facts + '.');
  Table endings{{{say("termination"), TableColumn::text}, {say("games")}}, {}};
  for (const auto& [name, games] : summary.terminations) {
    endings.rows.push_back({termination_cell(name), TableCell::count(games)});
  }
  page.side_table(endings);
  show_histogram(page, say("plies"), say("games"), summary.lengths);
  show_histogram(page, say("South's margin"), say("games"), summary.margins);
  show_histogram(page, say("plies in a row"), say("turns"), events.chains);
  if (summary.tally.games() >= kFewestGamesToJudgeRepeats) {
    remark_on_repeats(page, 1 - static_cast<double>(summary.distinct) / static_cast<double>(summary.tally.games()));
  }
}

void write_histogram(JsonWriter& json, std::string_view name, const Histogram& histogram) {
  json.key(name).begin_object();
  for (const auto& [value, count] : histogram) json.field(std::to_string(value), count);
  json.end_object();
}

// For a chart.
void write_bins(JsonWriter& json, std::string_view name, const Histogram& histogram) {
  json.key(name).begin_array();
  for (const auto& [first, last, count] : bins_of(histogram)) {
    json.begin_object().field("first", first).field("last", last).field("count", count).end_object();
  }
  json.end_array();
}

void show_summaries(Page& page, const std::vector<Summary>& summaries) {
  Table table{{{say("rules"), TableColumn::text},
               {say("games")},
               {say("distinct")},
               {say("south")},
               {say("draws")},
               {say("north")},
               {say("unfinished")}},
              {}};
  add_score_columns(table.columns);
  table.columns.insert(table.columns.end(), {{say("margin")}, {say("plies")}});
  for (const Summary& summary : summaries) {
    const Tally& tally = summary.tally;
    auto& row = table.rows.emplace_back(std::vector{TableCell::text(summary.rules.name())});
    for (const auto count :
         {tally.games(), summary.distinct, tally.south, tally.draws, tally.north, tally.unfinished}) {
      row.push_back(TableCell::count(count));
    }
    add_score_cells(row, tally, Side::south);
    row.insert(row.end(), {TableCell::number(mean_margin(tally, Side::south), 1, true),
                           TableCell::number(mean_length(summary), 1)});
  }
  page.main_table(table);
  page.remark(summaries.empty() ? say("No games.")
                                : say("Score and margin are South's: over 50% is an advantage for moving first."));
  for (const Summary& summary : summaries) show_details(page, summary);
}

void write_summaries(JsonWriter& json, const std::vector<Summary>& summaries) {
  Tally total;
  std::uint64_t distinct = 0;
  for (const Summary& summary : summaries) {
    total += summary.tally;
    distinct += summary.distinct;
  }
  json.begin_object();
  write_tally(json, total);
  json.field("distinct", distinct).key("rule_sets").begin_array();
  for (const Summary& summary : summaries) {
    const Events& events = summary.events;
    json.begin_object().field("rules", summary.rules.name());
    write_tally(json, summary.tally);
    write_score(json, summary.tally, Side::south);
    json.field("margin", mean_margin(summary.tally, Side::south))
        .field("distinct", summary.distinct)
        .field("plies", summary.plies);
    json.field("captures", events.captures)
        .field("seeds_captured", events.seeds_captured)
        .field("extra_moves", events.extra_moves);
    json.field("swaps", events.swaps).field("jumps", events.jumps).field("passes", events.passes);
    write_histogram(json, "lengths", summary.lengths);
    write_histogram(json, "margins", summary.margins);
    write_histogram(json, "chains", events.chains);
    write_bins(json, "length_bins", summary.lengths);
    write_bins(json, "margin_bins", summary.margins);
    write_bins(json, "chain_bins", events.chains);
    json.key("terminations").begin_object();
    for (const auto& [name, games] : summary.terminations) json.field(name, games);
    json.end_object().end_object();
  }
  json.end_array().end_object();
}

class SummaryQuestion final : public Question {
 public:
  SummaryQuestion()
      : Question("summary", message("Results, lengths, margins and captures, by rule set"),
                 {"pitlog stats summary club.db"}) {}

  void show(Page& page) const override { show_summaries(page, summaries_); }
  void write(JsonWriter& json) const override { write_summaries(json, summaries_); }

 private:
  void answer(const Connection& sql, const Filter& filter) override { summaries_ = summarise(sql, filter); }

  std::vector<Summary> summaries_;
};

}  // namespace

std::unique_ptr<Question> make_summary_question() { return std::make_unique<SummaryQuestion>(); }

}  // namespace pitlog
