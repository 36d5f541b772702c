#include "pitlog/records/check/detector.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include "pitlog/games/catalogue.h"
#include "pitlog/games/rule_set_map.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

std::vector<RuleSet> every_rule_set_of(Game game) {
  const RuleSet plainest = RuleSet::parse(catalogue_of(game).presets[0].name);
  std::vector<RuleSet> all = variants_of(plainest);
  for (const RuleOption& option : options_of(game)) {
    if (!option.values.empty()) continue;
    std::vector<RuleSet> wider;
    for (int value = option.least; value <= option.most; ++value) {
      for (const RuleSet& rules : all) wider.push_back(rules.with(option.name, std::to_string(value)));
    }
    all = std::move(wider);
  }
  return all;
}

// Lower is plainer: two for each option that differs from the nearest base, and one if that is not the first base.
std::size_t plainness(const RuleSet& rules) {
  thread_local RuleSetMap<std::size_t> known;  // a search asks this of the same thousands again and again
  return known.find_or_make(rules, [&] {
    const std::vector<std::string_view>& bases = catalogue_of(rules.game()).bases;
    std::size_t least = SIZE_MAX;
    for (std::size_t i = 0; i < bases.size(); ++i) {
      const std::size_t departures = differing_options(rules, RuleSet::parse(bases[i])).size();
      least = std::min(least, 2 * departures + (i == 0 ? 0 : 1));
    }
    return least;
  });
}

// The options of the first rule set's game whose values differ among `fitting`, with those values.
std::vector<std::pair<std::string, std::vector<std::string>>> undecided_options(const std::vector<RuleSet>& fitting) {
  std::vector<std::pair<std::string, std::vector<std::string>>> undecided;
  if (fitting.empty()) return undecided;
  const Game game = fitting[0].game();
  for (const RuleOption& option : options_of(game)) {
    std::vector<std::string> values;
    for (const RuleSet& rules : fitting) {
      if (rules.game() != game) continue;
      std::string value = rules.option(option.name);
      if (std::ranges::find(values, value) == values.end()) values.push_back(std::move(value));
    }
    if (values.size() > 1) undecided.emplace_back(option.name, values);
  }
  return undecided;
}

// Those that a user may have expected, each once: the presets, and what is one choice away from the best that fits.
std::vector<RuleSet> notable_rule_sets(const std::vector<RuleSet>& fitting) {
  std::vector<RuleSet> notable;
  const auto add = [&](const RuleSet& rules) {
    if (std::ranges::find(notable, rules) == notable.end()) notable.push_back(rules);
  };
  for (const Preset& preset : presets()) add(RuleSet::parse(preset.name));
  if (fitting.empty()) return notable;
  const RuleSet& best = fitting[0];
  for (const RuleOption& option : options_of(best.game())) {
    for (const OptionValue& value : option.values) add(best.with(option.name, value.name));
  }
  return notable;
}

}  // namespace

std::vector<RuleSet> every_rule_set() {
  std::vector<RuleSet> all;
  for (const GameFacts& facts : kAllFacts) {
    const std::vector<RuleSet> own = every_rule_set_of(facts.game);
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

RuleDetector::RuleDetector(const std::vector<RuleSet>& candidates)
    : candidates_(candidates.size()), alive_(candidates.size()) {
  for (std::size_t i = 0; i < candidates.size(); ++i) candidates_[i].rules = candidates[i];
  std::iota(alive_.begin(), alive_.end(), 0);
}

void RuleDetector::add(const RawRecord& record, const Claims& claims, Notation notation, First first,
                       const std::string& source, std::uint64_t game) {
  if (record.plies.empty() && record.boards.empty()) return;
  ++games_;
  Orientation oriented(record, claims, notation, first);
  std::vector<Ply> played;
  std::vector<Candidate*> doubted;
  bool accounted_for = false;
  bool is_evidence = false;
  for (const std::size_t index : alive_) {
    Candidate& candidate = candidates_[index];
    oriented.settle(candidate.rules);
    const auto referee = referee_for(oriented.record(), candidate.rules);
    const Verdict verdict =
        referee ? referee->judge(oriented.record(), oriented.claims(), notation, played) : Verdict();
    if (!referee || verdict.fault) {
      candidate.invalid = true;
      is_evidence = true;
      candidate.evidence = evidence_.size();
    } else if (verdict.accounts_for_ending()) {
      ++candidate.endings;
      accounted_for = true;
    } else if (candidate.evidence == kNoEvidence) {
      doubted.push_back(&candidate);
    }
    candidate.outcomes = candidate.outcomes.then({verdict.last_position, static_cast<std::uint64_t>(verdict.result)});
  }
  // A game that stops early counts against a rule set only if another one explains the stop.
  if (accounted_for && !doubted.empty()) {
    for (Candidate* candidate : doubted) candidate->evidence = evidence_.size();
    is_evidence = true;
  }
  std::erase_if(alive_, [&](std::size_t index) { return candidates_[index].invalid; });
  if (!is_evidence) return;
  evidence_.push_back(std::make_unique<Evidence>(Evidence{record.detached(), claims, notation, first, source, game}));
}

Detection::Exclusion RuleDetector::explain(const Candidate& candidate) const {
  const Evidence& evidence = *evidence_.at(candidate.evidence);
  Detection::Exclusion exclusion{candidate.rules, evidence.source, evidence.game, 0,
                                 say("the game does not end where its moves do")};
  if (!candidate.invalid) return exclusion;
  exclusion.reason = say("its start position does not suit these rules");
  Orientation oriented(evidence.record, evidence.claims, evidence.notation, evidence.first);
  oriented.settle(candidate.rules);
  if (const auto referee = referee_for(oriented.record(), candidate.rules)) {
    std::vector<Ply> played;
    const Verdict verdict = referee->judge(oriented.record(), oriented.claims(), evidence.notation, played);
    const Finding finding =
        explain_fault({oriented.record(), oriented.claims(), *referee, evidence.notation, played, verdict});
    exclusion.ply = finding.diagnostic.ply;
    exclusion.reason = finding.diagnostic.message;
  }
  return exclusion;
}

Detection RuleDetector::conclude() const {
  Detection detection;
  detection.games = games_;
  if (games_ == 0) return detection;
  std::uint64_t most = 0;
  for (const std::size_t index : alive_) most = std::max(most, candidates_[index].endings);
  detection.endings = most;
  const auto fits = [&](const Candidate& candidate) { return !candidate.invalid && candidate.endings == most; };
  std::vector<std::pair<std::size_t, std::size_t>> ranked;
  for (const std::size_t index : alive_) {
    if (fits(candidates_[index])) ranked.emplace_back(plainness(candidates_[index].rules), index);
  }
  std::sort(ranked.begin(), ranked.end());
  detection.agree = !ranked.empty();
  for (const auto& [rank, index] : ranked) {
    detection.fitting.push_back(candidates_[index].rules);
    if (candidates_[index].outcomes != candidates_[ranked[0].second].outcomes) detection.agree = false;
  }

  detection.undecided = undecided_options(detection.fitting);
  for (const RuleSet& rules : notable_rule_sets(detection.fitting)) {
    const auto candidate = std::ranges::find(candidates_, rules, &Candidate::rules);
    if (candidate != candidates_.end() && !fits(*candidate)) detection.excluded.push_back(explain(*candidate));
  }
  return detection;
}

}  // namespace pitlog
