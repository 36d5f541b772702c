#include "pitlog/records/conventions.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "pitlog/games/catalogue.h"
#include "pitlog/records/check/claims.h"
#include "pitlog/records/check/judged_record.h"
#include "pitlog/support/interrupt.h"

namespace pitlog {
namespace {

using Sample = std::vector<RawRecord>;

constexpr std::size_t kGamesInSample = 20;
constexpr std::size_t kPliesInSample = 4'000;
constexpr std::uint64_t kRecordsLookedAt = 1'000;

bool names_rules(const RawRecord& record) { return !trim(record[Field::rules].text).empty(); }

// The numbers of the first board or set-up of a sowing game, be it a list or a position.
std::optional<std::vector<int>> first_board_in(const Sample& sample) {
  for (const RawRecord& record : sample) {
    if (auto numbers = first_number_board(record)) return numbers;
    std::string position(record.boards.empty() ? record[Field::position].text : record.boards[0].position.text);
    std::ranges::replace_if(
        position, [](char c) { return !is_digit(c); }, ' ');
    if (auto numbers = board_numbers(position)) return numbers;
  }
  return std::nullopt;
}

bool has_number_boards(const Sample& sample) {
  return std::ranges::any_of(sample, [](const RawRecord& record) { return first_number_board(record).has_value(); });
}

bool has_every_pit(const Sample& sample, Notation notation, int pits, MoveStyle style) {
  return std::ranges::all_of(sample, [&](const RawRecord& record) {
    const Notation own = record.notation.value_or(notation);
    const auto is_move = [&](const RawPly& ply) {
      return ply.token.move(Side::south, own, pits, style) != Move() ||
             ply.token.move(Side::north, own, pits, style) != Move();
    };
    return names_rules(record) || std::ranges::all_of(record.plies, is_move);
  });
}

// The values of a number option that the presets have, and the usual ones.
std::vector<int> usual_numbers(Game game, const RuleOption& option) {
  std::vector<int> numbers = option.usual;
  for (const Preset& preset : catalogue_of(game).presets) {
    numbers.push_back(*parse_count(RuleSet::parse(preset.name).option(option.name)));
  }
  return numbers;
}

// A board shows how many pits there are. Otherwise the last pit is played sooner or later, so the board is the smallest
// that has all the sample's pits, or a usual one.
bool may_have_pits(const Sample& sample, Notation notation, int pits, MoveStyle style, bool is_usual, bool any_size) {
  if (const auto numbers = first_board_in(sample)) return std::ssize(*numbers) == 2 * pits + 2;
  const bool is_smallest = pits == 1 || !has_every_pit(sample, notation, pits - 1, style);
  return (is_usual || (any_size && is_smallest)) && has_every_pit(sample, notation, pits, style);
}

// The plainest rule set for each board that the sample may have been played on.
std::vector<RuleSet> likely_boards(const GameFacts& facts, const Sample& sample, Notation notation, bool any_size) {
  const std::optional<std::vector<int>> shown = first_board_in(sample);
  const bool has_set_up = !sample[0][Field::position].text.empty();
  std::vector<RuleSet> boards{RuleSet::parse(catalogue_of(facts.game).presets[0].name)};
  for (const RuleOption& option : options_of(facts.game)) {
    if (!option.values.empty()) continue;
    const std::vector<int> usual = usual_numbers(facts.game, option);
    const bool is_pits = facts.moves == MoveKind::sowing && &option == options_of(facts.game).data();
    std::vector<RuleSet> sized;
    for (int number = option.least; number <= option.most; ++number) {
      const bool is_usual = std::ranges::count(usual, number) != 0;
      const bool is_likely = is_pits ? may_have_pits(sample, notation, number, facts.style, is_usual, any_size)
                                     : is_usual || (!has_set_up && (any_size || shown));
      if (!is_likely) continue;
      for (const RuleSet& rules : boards) sized.push_back(rules.with(option.name, std::to_string(number)));
    }
    boards = std::move(sized);
  }
  if (shown && !has_set_up) {
    const std::int64_t seeds = std::accumulate(shown->begin(), shown->end(), std::int64_t{0});
    std::erase_if(boards, [seeds](const RuleSet& rules) { return total_seeds(Position(rules)) != seeds; });
  }
  return boards;
}

std::vector<RuleSet> candidates_for(const Sample& sample, Notation notation, const Premises& premises) {
  if (premises.rules) return {*premises.rules};
  std::vector<RuleSet> candidates;
  if (std::ranges::all_of(sample, names_rules)) return candidates;
  const bool names_cells = !sample[0].plies.empty() && sample[0].plies[0].token.is_cells();
  for (const GameFacts& facts : kAllFacts) {
    if (!sample[0].plies.empty() && names_cells != (facts.moves == MoveKind::ball)) continue;
    for (const RuleSet& board : likely_boards(facts, sample, notation, premises.any_size)) {
      const std::vector<RuleSet> variants = variants_of(board);
      candidates.insert(candidates.end(), variants.begin(), variants.end());
    }
  }
  return candidates;
}

std::optional<RuleSet> rules_named_by(const RawRecord& record) {
  try {
    return RuleSet::parse(record[Field::rules].text);
  } catch (const RulesError&) {
    return std::nullopt;
  }
}

// Weighs valid games against chance. By chance, each move would be drawn from those that the sample has, so a column
// that is always 1 says nothing, and nor does any column on a board that is too full for a pit to be empty.
class Luck {
 public:
  explicit Luck(const Sample& sample) {
    for (const RawRecord& record : sample) {
      for (const RawPly& ply : record.plies) ++counts_.try_emplace(ply.token.code(), ply.token, 0).first->second.second;
      plies_ += record.plies.size();
    }
  }

  // In bits. A game that was weighed before adds none.
  double evidence_of(const JudgedRecord& game) {
    constexpr double kBitsOfBoard = 3;
    constexpr double kBitsOfScore = 4;
    Position position = game.referee.start();
    double bits = kBitsOfBoard * static_cast<double>(std::min(game.record.boards.size(), game.played.size()));
    Digest line;
    for (const Ply ply : game.played) {
      if (!game.record.has_only_boards()) bits -= std::log2(share_of_legal(position, game.notation));
      position.play(ply.move);
      line = line.then({position.hash(), 0});
    }
    // It might have ended at any of its plies.
    if (position.over()) bits += std::log2(game.played.size()) + (game.claims.score ? kBitsOfScore : 0);
    return lines_.insert(line) ? bits : 0;
  }

 private:
  [[nodiscard]] double share_of_legal(const Position& position, Notation notation) const {
    std::size_t legal = 0;
    for (const auto& [code, counted] : counts_) {
      if (position.is_legal(counted.first.move(position.mover(), notation, position.rules()))) legal += counted.second;
    }
    // A game that was turned round may have moves that the sample lacks.
    return static_cast<double>(std::max<std::size_t>(legal, 1)) / static_cast<double>(plies_);
  }

  std::map<int, std::pair<Token, std::size_t>> counts_;
  std::size_t plies_ = 0;
  DigestSet lines_;
};

// Adds one game to `fit`, unless it is not valid.
bool add_game(ConventionFit& fit, const RawRecord& written, const RuleSet& rules, Luck& luck) {
  RawRecord record = written.detached();
  spell_out_boards(record, fit.conventions.board_order);
  const std::optional<Claims> claims = read_claims(record);
  if (!claims) return false;
  const Notation notation = record.notation.value_or(fit.conventions.notation);
  Orientation oriented(record, *claims, notation, fit.conventions.first);
  const bool turned = oriented.settle(rules);
  const std::optional<Referee> referee = referee_for(oriented.record(), rules);
  if (!referee) return false;
  std::vector<Ply> played;
  const Verdict verdict = referee->judge(oriented.record(), oriented.claims(), notation, played);
  if (verdict.fault) return false;
  if (verdict.accounts_for_ending()) ++fit.endings;
  fit.evidence += luck.evidence_of({oriented.record(), oriented.claims(), *referee, notation, played, verdict});
  for (const Ply ply : played)
    fit.games = fit.games.then({static_cast<std::uint64_t>(ply.move.code()), turned ? 1U : 0U});
  return true;
}

std::optional<ConventionFit> try_conventions(const Sample& sample, const Conventions& conventions,
                                             const std::vector<RuleSet>& candidates) {
  throw_if_interrupted();
  RuleDetector detector(candidates);
  for (const RawRecord& written : sample) {
    if (names_rules(written)) continue;
    RawRecord record = written.detached();
    if (!add_to_detector(detector, record, conventions, "", 0) || !detector.has_candidates()) return std::nullopt;
  }
  ConventionFit fit{conventions, detector.conclude(), 0, {}};
  Luck luck(sample);
  for (const RawRecord& record : sample) {
    const std::optional<RuleSet> rules = names_rules(record) ? rules_named_by(record) : fit.detection.fitting.at(0);
    if (!rules || !add_game(fit, record, *rules, luck)) return std::nullopt;
  }
  return fit;
}

void keep_if_best(std::vector<ConventionFit>& best, ConventionFit fit) {
  if (!best.empty() && fit.endings < best[0].endings) return;
  if (!best.empty() && fit.endings > best[0].endings) best.clear();
  const auto twin = std::ranges::find(best, fit.games, &ConventionFit::games);
  if (twin == best.end()) best.push_back(std::move(fit));
}

std::vector<Notation> notations_to_try(const Sample& sample, const Premises& premises) {
  const bool matters = std::ranges::any_of(sample, [](const RawRecord& record) {
    return !record.notation && !record.plies.empty() && !record.plies[0].token.is_cells();
  });
  if (premises.notation || !matters) return {premises.notation.value_or(Notation::pits)};
  std::vector<Notation> all;
  for (std::size_t i = 0; i < kNotationNames.size(); ++i) all.push_back(static_cast<Notation>(i));
  return all;
}

std::vector<ConventionFit> best_fits_with(const Sample& sample, const Premises& premises, First first) {
  std::vector<BoardOrder> orders{premises.board_order.value_or(BoardOrder())};
  if (!premises.board_order && has_number_boards(sample))
    orders.assign(BoardOrder::usual().begin(), BoardOrder::usual().end());
  std::vector<ConventionFit> best;
  for (const Notation notation : notations_to_try(sample, premises)) {
    const std::vector<RuleSet> candidates = candidates_for(sample, notation, premises);
    for (const BoardOrder& order : orders) {
      std::optional<ConventionFit> fit = try_conventions(sample, {notation, order, first}, candidates);
      if (!fit) continue;
      keep_if_best(best, std::move(*fit));
      break;  // another order that fits is this one with the sides exchanged, or gives the same moves
    }
  }
  return best;
}

}  // namespace

std::size_t ConventionFit::departures() const {
  if (detection.fitting.empty()) return 0;
  const RuleSet& rules = detection.fitting[0];
  std::size_t fewest = SIZE_MAX;
  for (const Preset& preset : catalogue_of(rules.game()).presets) {
    fewest = std::min(fewest, differing_options(rules, RuleSet::parse(preset.name)).size());
  }
  return fewest;
}

bool add_to_detector(RuleDetector& detector, RawRecord& record, const Conventions& conventions,
                     const std::string& source, std::uint64_t game) {
  spell_out_boards(record, conventions.board_order);
  const std::optional<Claims> claims = read_claims(record);
  if (claims)
    detector.add(record, *claims, record.notation.value_or(conventions.notation), conventions.first, source, game);
  return claims.has_value();
}

Sample take_sample(const Scan& scan) {
  Sample sample;
  std::size_t plies = 0;
  std::uint64_t records = 0;
  scan([&](RawRecord& record) {
    const std::size_t length = std::max(record.plies.size(), record.boards.size());
    if (!record.failed() && length != 0) {
      sample.push_back(record.detached());
      plies += length;
    }
    ++records;
    return sample.size() < kGamesInSample && plies < kPliesInSample && records < kRecordsLookedAt;
  });
  return sample;
}

bool is_too_short(const Sample& sample) {
  constexpr std::size_t kFewestPlies = 12;
  std::size_t plies = 0;
  for (const RawRecord& record : sample) plies += std::max(record.plies.size(), record.boards.size());
  return plies < kFewestPlies;
}

// Plainer explanations are tried first. A later one takes their place if it accounts for more endings, or for as many
// with rules that are nearer a preset: it is likelier that North began than that the leftover seeds go the wrong way.
std::vector<ConventionFit> best_fits(const Sample& sample, const Premises& premises) {
  std::vector<ConventionFit> best;
  if (sample.empty()) return best;
  std::vector<First> firsts{First::south, First::either};
  // That North always begins shows only in results that are all the wrong way round. One of them may be a slip.
  if (sample.size() > 1) firsts.push_back(First::north);
  if (premises.first) firsts = {*premises.first};
  for (const First first : firsts) {
    std::vector<ConventionFit> fits = best_fits_with(sample, premises, first);
    const bool is_as_good = !fits.empty() && !best.empty() && fits[0].endings == best[0].endings;
    if (is_as_good && fits[0].departures() < best[0].departures()) {
      if (best[0].conventions.first == First::south) fits[0].rival = best[0].detection.fitting[0];
      best = std::move(fits);
    } else if (!fits.empty() && (best.empty() || fits[0].endings > best[0].endings)) {
      best = std::move(fits);
    }
    if (best.empty()) continue;
    if ((best[0].endings == sample.size() && best[0].departures() == 0) || is_too_short(sample)) break;
  }
  return best;
}

}  // namespace pitlog
