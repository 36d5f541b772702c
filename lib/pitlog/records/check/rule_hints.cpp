// The hints that name another rule set or notation.

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "pitlog/games/catalogue.h"
#include "pitlog/records/check/hints.h"
#include "pitlog/records/check/turning.h"
#include "pitlog/rules/board_view.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kMostRuleHints = 2;
constexpr std::size_t kPliesToNameNotation = 6;  // fewer fit some notation by chance
constexpr std::size_t kPliesToNameUnusualRule = 12;

// The rule sets one option away, then the presets. Another board is a neighbour only in its usual sizes.
std::vector<RuleSet> list_neighbours(const RuleSet& rules) {
  std::vector<RuleSet> all;
  const auto add = [&](const RuleSet& other) {
    if (other != rules && std::find(all.begin(), all.end(), other) == all.end()) all.push_back(other);
  };
  for (const RuleOption& option : options_of(rules.game())) {
    for (const OptionValue& value : option.values) add(rules.with(option.name, value.name));
  }
  for (const Preset& preset : presets()) add(RuleSet::parse(preset.name));
  for (const RuleOption& option : options_of(rules.game())) {
    for (const int number : option.usual) add(rules.with(option.name, std::to_string(number)));
  }
  for (const std::string_view name : catalogue_of(rules.game()).common_variants) add(RuleSet::parse(name));
  return all;
}

const std::vector<RuleSet>& neighbours_of(const RuleSet& rules) {
  thread_local std::pair<std::optional<RuleSet>, std::vector<RuleSet>> last;
  if (last.first != rules) last = {rules, list_neighbours(rules)};
  return last.second;
}

std::vector<RuleSet> list_presets() {
  std::vector<RuleSet> all;
  for (const Preset& preset : presets()) all.push_back(RuleSet::parse(preset.name));
  return all;
}

std::vector<RuleSet> list_common_variants() {
  std::vector<RuleSet> all;
  for (const GameFacts& facts : kAllFacts) {
    for (const std::string_view name : catalogue_of(facts.game).common_variants) all.push_back(RuleSet::parse(name));
  }
  return all;
}

bool differ_in_size(const RuleSet& a, const RuleSet& b) {
  if (a.game() != b.game()) return false;
  return std::ranges::any_of(options_of(a.game()), [&](const RuleOption& option) {
    return option.values.empty() && a.option(option.name) != b.option(option.name);
  });
}

// Whether an option has changed to a value that no preset has.
bool leaves_the_presets(const RuleSet& from, const RuleSet& to) {
  if (from.game() != to.game()) return false;
  return std::ranges::any_of(differing_options(from, to), [&](std::string_view option) {
    return std::ranges::none_of(catalogue_of(to.game()).presets, [&](const Preset& preset) {
      return RuleSet::parse(preset.name).option(option) == to.option(option);
    });
  });
}

// `changed` is what the other rules make of `before` and `move`.
std::string describe_change(const Position& before, Move move, const Effect& ours, const Effect& theirs,
                            const Position& changed) {
  const RuleSet& rules = changed.rules();
  const bool over = changed.over();
  if (rules.has_relays() != before.rules().has_relays()) {
    return rules.has_relays() ? say("sows on from the pit of its last seed") : say("stops where its last seed falls");
  }
  if (theirs.captured != 0 && theirs.captured == ours.captured - 1) return say("leaves the capturing seed in its pit");
  if (theirs.captured == 1 && ours.captured == 0) {
    return say("takes a lone seed from pit {0}", theirs.capture_pit);
  }
  if (theirs.captured > ours.captured) {
    return say("captures {0} at {1}'s pit {2}", theirs.captured, side_name(theirs.capture_row), theirs.capture_pit);
  }
  if (theirs.captured < ours.captured) return say("captures nothing");
  Position after = before;
  after.play(move);
  if (over != after.over()) return over ? say("ends the game") : say("does not end the game");
  if (theirs.extra_move != ours.extra_move)
    return theirs.extra_move ? say("earns an extra move") : say("earns no extra move");
  return say("sweeps {0} to South and {1} to North", theirs.swept.south, theirs.swept.north);
}

// The first ply that goes differently from the two starts.
std::string first_difference(Position ours, Position theirs, const std::vector<Ply>& plies) {
  const auto look_alike = [&] { return BoardView(ours) == BoardView(theirs); };
  if (ours.rules().game() != theirs.rules().game() || !look_alike()) return "";
  for (std::size_t i = 0; i < plies.size(); ++i) {
    const Move move = plies[i].move;
    if (!ours.is_legal(move)) {
      if (move.is_sowing()) return "";
      return say(": ply {0} {1}", i + 1, move == Move::swap() ? say("swaps") : say("is a chain of jumps"));
    }
    const Position before = ours;
    const Effect our_effect = ours.play(move);
    const Effect their_effect = theirs.play(move);
    if (!look_alike()) {
      return say(": ply {0} {1}", i + 1, describe_change(before, move, our_effect, their_effect, theirs));
    }
  }
  return "";
}

// Whether `verdict`, which `rules` gave, is reason to name them. On a fuller board nearly any sowings are legal, and a
// game that is not over excuses any score. So there the ending, or logged boards, must bear the rules out.
bool is_convincing(const JudgedRecord& judged, const RuleSet& rules, const Verdict& verdict) {
  if (verdict.stop == Stop::reported) {
    // Any score would fit some rules that leave seeds uncounted. Only one that counts every seed says something.
    const auto& score = judged.claims.score;
    const bool counts_all = score && score->south + score->north == total_seeds(Position(rules));
    return verdict.fits() && counts_all && differ_in_size(rules, judged.rules()) &&
           differing_options(rules, judged.rules()).size() == 1;
  }
  const bool checks_itself = !judged.record.plies.empty() && judged.record.plies[0].token.is_in(facts_of(rules).style);
  const bool is_other_game =
      rules.game() != judged.rules().game() && facts_of(judged.rules()).moves == MoveKind::sowing;
  const bool other_board = facts_of(rules).moves == MoveKind::sowing && !checks_itself &&
                           (is_other_game || differ_in_size(rules, judged.rules()));
  const bool may_be_chance =
      judged.record.plies.size() < kPliesToNameUnusualRule && leaves_the_presets(judged.rules(), rules);
  const bool needs_ending = other_board || may_be_chance || (judged.claims.score && !judged.claims.has_reason);
  const bool proven = verdict.stop == Stop::played_out || !judged.record.boards.empty() ||
                      (verdict.stop == Stop::majority && judged.verdict.fault != Code::score_mismatch);
  return (verdict.fits() || (checks_itself && !verdict.fault)) && (proven || !needs_ending);
}

struct RivalReading {
  std::string hint;
  Result result;  // with South for the side that began
};

// Other rules may fit a game that North began, by giving it to the wrong player.
void add_turned_reading(const JudgedRecord& judged, std::vector<RivalReading>& readings) {
  if (judged.record.turned) return;
  Orientation turned(judged.record, judged.claims, judged.notation, First::north);
  turned.settle(judged.rules());
  const auto referee = referee_for(turned.record(), judged.rules());
  if (!referee) return;
  std::vector<Ply> played;
  const Verdict verdict = referee->judge(turned.record(), turned.claims(), judged.notation, played);
  if (!is_convincing(judged, judged.rules(), verdict)) return;
  readings.insert(readings.begin(), {say("legal with --first north, if North began"), verdict.result});
}

std::vector<std::string> with_winners_if_they_differ(const std::vector<RivalReading>& readings) {
  // By Result.
  constexpr std::array<std::string_view, 4> kOutcomes{
      message(" (then it is unfinished)"), message(" (then the side that began wins)"),
      message(" (then the side that began loses)"), message(" (then it is a draw)")};
  const bool differ =
      std::ranges::adjacent_find(readings, std::not_equal_to(), &RivalReading::result) != readings.end();
  std::vector<std::string> hints;
  hints.reserve(readings.size());
  for (const auto& [hint, result] : readings) {
    hints.push_back(differ ? hint + say(kOutcomes.at(static_cast<std::size_t>(result))) : hint);
  }
  return hints;
}

}  // namespace

std::vector<std::string> name_the_rule(const JudgedRecord& judged) {
  std::vector<RivalReading> readings;
  std::vector<Ply> played;
  for (const RuleSet& rules : neighbours_of(judged.rules())) {
    const auto referee = referee_for(judged.record, rules);
    if (!referee) continue;
    const Verdict verdict = referee->judge(judged.record, judged.claims, judged.notation, played);
    if (!is_convincing(judged, rules, verdict)) continue;
    const std::string difference = first_difference(judged.referee.start(), referee->start(), played);
    readings.push_back({say("legal under {0}", rules.name()) + difference, verdict.result});
    if (readings.size() == kMostRuleHints) break;
  }
  if (!readings.empty()) add_turned_reading(judged, readings);
  std::vector<std::string> hints = with_winners_if_they_differ(readings);
  const bool notation_is_open = !judged.record.notation && facts_of(judged.rules()).moves == MoveKind::sowing;
  if (!notation_is_open || judged.record.plies.size() < kPliesToNameNotation) return hints;
  for (std::size_t i = 0; i < kNotationNames.size(); ++i) {
    if (!judged.referee.judge(judged.record, judged.claims, static_cast<Notation>(i), played).fits()) continue;
    hints.push_back(say("legal with --notation {0}", kNotationNames.at(i)));
  }
  return hints;
}

std::vector<std::string> presets_that_fit(const RawRecord& record, const Claims& claims, Notation notation) {
  std::vector<std::string> names;
  std::vector<Ply> played;
  const auto try_rules = [&](const RuleSet& rules) {
    const auto referee = referee_for(record, rules);
    if (referee && !referee->judge(record, claims, notation, played).fault) names.push_back(rules.name());
  };
  static const std::vector<RuleSet> all_presets = list_presets();
  std::ranges::for_each(all_presets, try_rules);
  static const std::vector<RuleSet> all_variants = list_common_variants();
  if (names.empty()) std::ranges::for_each(all_variants, try_rules);
  return names;
}

}  // namespace pitlog
