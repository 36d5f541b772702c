#include "pitlog/render/match_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "pitlog/render/tally_view.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

std::string elo_with_interval(const std::optional<Estimate>& elo) {
  if (!elo) return "";
  const auto rounded = [](double number) { return fmt::format("{:+.0f}", number); };
  return say("{0} ({1} to {2})", rounded(elo->value), rounded(elo->low), rounded(elo->high));
}

std::string ratio_with_bounds(const MatchScore& score) {
  const Sprt& test = *score.test();
  return fmt::format("LLR {:.2f} ({:.2f}, {:.2f})", test.log_likelihood_ratio(score.pairs()), test.lower_bound(),
                     test.upper_bound());
}

Table table_of_entrants(const MatchScore& score, const std::vector<std::size_t>& places) {
  Table table{{{say("place")},
               {say("player"), TableColumn::text},
               {say("wins")},
               {say("draws")},
               {say("losses")},
               {say("forfeits")},
               {say("lost on time")},
               {say("score")},
               {say("Elo against its opponents (95%)"), TableColumn::text}},
              {}};
  std::vector<std::size_t> order(score.entrants().size());
  std::iota(order.begin(), order.end(), 0);
  if (!places.empty()) std::ranges::stable_sort(order, {}, [&](std::size_t i) { return places[i]; });
  for (const std::size_t i : order) {
    const Entrant& entrant = score.entrants()[i];
    const auto share = score_estimate(entrant.record, Side::south);
    const bool says_nothing_of_strength = score.absentee() != nullptr && order.size() == 2;
    const auto elo = says_nothing_of_strength ? std::nullopt : score.elo_of(i);
    table.rows.push_back({places.empty() ? TableCell{} : TableCell::count(places[i]), TableCell::text(entrant.name),
                          TableCell::count(entrant.record.south), TableCell::count(entrant.record.draws),
                          TableCell::count(entrant.record.north), TableCell::count(entrant.forfeits),
                          TableCell::count(entrant.losses_on_time),
                          share ? TableCell::percent(share->value) : TableCell{},
                          TableCell::text(elo_with_interval(elo))});
  }
  return table;
}

}  // namespace

std::string test_in_words(const MatchScore& score) {
  if (const Entrant* absentee = score.absentee()) {
    if (!absentee->has_moved) return say("SPRT: no verdict, because {0} never made a move.", absentee->name);
    return say("SPRT: no verdict, because {0} lost {1} games in a row without a move.", absentee->name,
               absentee->most_absences);
  }
  const std::optional<bool> verdict = score.verdict();
  const Sprt& test = *score.test();
  const std::string unit = test.model == Sprt::Model::logistic ? say("logistic Elo") : say("normalized Elo");
  if (!verdict) return say("SPRT: no answer yet. {0}, for bounds in {1}", ratio_with_bounds(score), unit);
  const std::string accepted = fmt::format("{:+}", *verdict ? test.elo1 : test.elo0);
  const std::string rejected = fmt::format("{:+}", *verdict ? test.elo0 : test.elo1);
  return say("SPRT: {0} accepted, {1} {2} rather than {3}. {4}", *verdict ? "H1" : "H0", accepted, unit, rejected,
             ratio_with_bounds(score));
}

void show_match(Page& page, const MatchScore& score, const std::vector<std::size_t>& places) {
  page.side_table(table_of_entrants(score, places));
  for (const Entrant& entrant : score.entrants()) {
    if (!entrant.first_reason.empty())
      page.remark(say("The first fault of {0}: {1}", entrant.name, entrant.first_reason));
  }
  if (score.distinct() < score.total().games()) {
    page.remark(say("Distinct games: {0} of {1}. For Elo and the test, what is repeated counts once.",
                    with_commas(score.distinct()), with_commas(score.total().games())));
  }
  if (!score.test()) return;
  if (score.unpaired() > 0) {
    page.remark(say("The test leaves out {0} with no game of the same opening from the other side.",
                    count_of(score.unpaired(), nouns::kGames)));
  }
  std::string words = test_in_words(score);
  const std::uint64_t faults = score.entrants()[0].faults() + score.entrants()[1].faults();
  if (faults > 0 && score.verdict().has_value()) {
    words += say(". But faults decided {0} of the {1} games.", with_commas(faults), with_commas(score.total().games()));
  }
  page.remark(words);
}

void write_match(JsonWriter& json, const MatchScore& score, const std::vector<std::size_t>& places) {
  write_tally(json, score.total());
  json.field("distinct", score.distinct()).key("players").begin_array();
  for (std::size_t i = 0; i < score.entrants().size(); ++i) {
    const Entrant& entrant = score.entrants()[i];
    json.begin_object()
        .field("name", entrant.name)
        .field("wins", entrant.record.south)
        .field("draws", entrant.record.draws)
        .field("losses", entrant.record.north)
        .field("forfeits", entrant.forfeits)
        .field("losses_on_time", entrant.losses_on_time);
    if (!entrant.first_reason.empty()) json.field("first_reason", entrant.first_reason);
    if (!places.empty()) json.field("place", places[i]);
    if (const auto elo = score.elo_of(i)) json.field("elo", elo->value).field("low", elo->low).field("high", elo->high);
    json.end_object();
  }
  json.end_array();
}

void write_test(JsonWriter& json, const MatchScore& score) {
  const Sprt& test = *score.test();
  std::optional<std::string_view> accepted;
  if (const std::optional<bool> verdict = score.verdict()) accepted = *verdict ? "H1" : "H0";
  json.field("model", to_string(test.model)).field("llr", test.log_likelihood_ratio(score.pairs()));
  json.array("pairs", score.pairs()).field("unpaired", score.unpaired()).field("accepted", accepted);
}

std::string match_in_a_line(const MatchScore& score) {
  const Tally& first = score.entrants()[0].record;
  std::string line = fmt::format("+{} ={} -{} ", first.south, first.draws, first.north);
  // These come early, since a narrow terminal cuts the line short.
  for (const Entrant& entrant : score.entrants()) {
    if (entrant.faults() == 0) continue;
    line += say("{0}: {1} forfeited, {2} on time; ", entrant.name, entrant.forfeits, entrant.losses_on_time);
  }
  line += say("Elo") + ' ' + elo_with_interval(score.elo_of(0));
  return score.test() ? line + ' ' + ratio_with_bounds(score) : line;
}

}  // namespace pitlog
