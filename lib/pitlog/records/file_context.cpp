#include "pitlog/records/file_context.h"

#include <vector>

#include "pitlog/games/catalogue.h"
#include "pitlog/records/check/detector.h"
#include "pitlog/records/check/judged_record.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr std::size_t kPliesToGuess = 20;

struct NotationGuess {
  Notation notation;
  Digest games;  // of all the moves, as this notation reads them
};

// With no regard to what the record claims of its ending.
Verdict judge_moves(const RawRecord& record, const RuleSet& rules, Notation notation, First first,
                    std::vector<Ply>& played) {
  const Claims no_claims;
  Orientation oriented(record, no_claims, notation, first);
  oriented.settle(rules);
  const std::optional<Referee> referee = referee_for(oriented.record(), rules);
  return referee ? referee->judge(oriented.record(), no_claims, notation, played) : Verdict();
}

}  // namespace

const Settled<RuleSet>& FileContext::rules() {
  std::call_once(rules_asked_, [&] {
    rules_.value = options_.rules ? options_.rules : rules_that_moves_name();
    if (!rules_.value && options_.detect_rules) rules_ = detect_rules();
  });
  return rules_;
}

const Settled<Notation>& FileContext::notation() {
  std::call_once(notation_asked_, [&] {
    const bool is_detected = options_.detect_rules && rules().value && detected_notation_ != Notation::pits;
    const std::optional<Notation> known = is_detected ? detected_notation_ : options_.notation;
    notation_ = known ? Settled<Notation>{known, ""} : guess_notation();
  });
  return notation_;
}

const BoardOrder& FileContext::board_order() {
  std::call_once(board_order_asked_,
                 [&] { board_order_ = options_.board_order ? *options_.board_order : find_board_order(); });
  return board_order_;
}

const Settled<DateOrder>& FileContext::date_order() {
  std::call_once(date_order_asked_, [&] { date_order_ = find_date_order(); });
  return date_order_;
}

// A move of two digits checks itself, so a few in a row are no chance. Of the presets that are written so, this is the
// one under which the first games go furthest.
std::optional<RuleSet> FileContext::rules_that_moves_name() {
  constexpr std::size_t kFewestPlies = 3;
  if (options_.notation.value_or(Notation::pits) != Notation::pits) return std::nullopt;
  const std::vector<RawRecord> sample = take_sample([this](const auto& visit) {
    scan_([&](RawRecord& record) { return !record[Field::rules].text.empty() || visit(record); });
  });
  std::optional<RuleSet> best;
  std::size_t furthest = 0;
  std::vector<Ply> played;
  for (const Preset& preset : presets()) {
    if (facts_of(preset.game).style != MoveStyle::landing) continue;
    const RuleSet rules = RuleSet::parse(preset.name);
    std::size_t plies = 0;
    for (const RawRecord& record : sample) {
      if (record.plies.empty() || !record.plies[0].token.has_landing()) continue;
      const std::size_t checked = judge_moves(record, rules, Notation::pits, First::south, played).plies;
      if (checked >= kFewestPlies) plies += checked;
    }
    if (plies >= furthest) best = plies > furthest ? std::optional(rules) : std::nullopt;
    furthest = std::max(furthest, plies);
  }
  return best;
}

Detection FileContext::detect_under(const Conventions& conventions) {
  RuleDetector detector(every_rule_set());
  std::uint64_t game = 0;
  scan_([&](RawRecord& record) {
    ++game;
    if (!record.failed() && record[Field::rules].text.empty()) add_to_detector(detector, record, conventions, "", game);
    return detector.has_candidates();
  });
  return detector.conclude();
}

// The conventions as they are given come first. Rules under which no game ends settle nothing if other conventions end
// them all: on a full enough board, any moves are legal.
Settled<RuleSet> FileContext::detect_rules() {
  Conventions conventions = options_.conventions();
  Detection detection = detect_under(conventions);
  const std::vector<RawRecord> sample = detection.is_settled() ? std::vector<RawRecord>() : take_sample(scan_);
  std::vector<ConventionFit> fits;
  if (!is_too_short(sample))
    fits = best_fits(sample, {{}, options_.notation, options_.board_order, conventions.first, true});
  if (!fits.empty() && (!detection.agree || fits[0].endings == sample.size()) && fits[0].conventions != conventions) {
    if (fits.size() > 1 && fits[0].conventions.notation != conventions.notation) {
      return {{},
              say("the moves fit the notations {0} and {1}, as different games; choose one with --notation",
                  to_string(fits[0].conventions.notation), to_string(fits[1].conventions.notation))};
    }
    conventions = fits[0].conventions;
    detection = detect_under(conventions);
  }
  detected_notation_ = conventions.notation;

  if (detection.agree) return {detection.fitting[0], ""};
  if (detection.fitting.empty()) return {{}, say("no one rule set fits the whole file; see `pitlog rules detect`")};
  std::vector<std::string> options;
  for (const auto& [option, values] : detection.undecided) options.push_back(option);
  return {{},
          say("the file fits {0} and {1} other rule sets, which differ in {2} and give different positions or results; "
              "choose one with --rules",
              detection.fitting[0].name(), detection.fitting.size() - 1, list_in_words(options, say("and")))};
}

// Replays the games in each guessable notation, and drops a notation at its first illegal move. The file stays in
// `pits` unless another notation survives enough plies, and some ply, such as 0 or 9 on six pits, is no pit at all in
// `pits`. If several survive, they must give the same games.
Settled<Notation> FileContext::guess_notation() {
  std::vector<NotationGuess> guesses;
  guesses.reserve(kGuessableNotations.size());
  for (const Notation notation : kGuessableNotations) guesses.push_back({notation, {}});
  Checker checker(*this, {.hints = false});
  std::vector<Ply> played;
  std::size_t plies = 0;
  bool has_non_pit = false;
  scan_([&](RawRecord& record) {
    const bool has_moves = !record.failed() && !record.plies.empty();
    const Referee* referee = has_moves ? checker.referee_of(record, {}) : nullptr;
    if (referee == nullptr || facts_of(referee->start().rules()).moves != MoveKind::sowing) return true;
    if (record.plies[0].token.is_in(facts_of(referee->start().rules()).style)) guesses.clear();
    plies += record.plies.size();
    for (const RawPly& ply : record.plies) {
      if (has_non_pit) break;
      has_non_pit = ply.token.move(Side::south, Notation::pits, referee->start().rules()) == Move();
    }
    record.boards.clear();
    std::erase_if(guesses, [&](NotationGuess& guess) {
      const Verdict verdict =
          judge_moves(record, referee->start().rules(), guess.notation, options_.check.first, played);
      for (const Ply ply : played) guess.games = guess.games.then({static_cast<std::uint64_t>(ply.move.code()), 0});
      return verdict.has_move_fault();
    });
    return !guesses.empty();
  });
  if (guesses.empty() || !has_non_pit || plies < kPliesToGuess) return {Notation::pits, ""};
  std::vector<std::string> names;
  bool agree = true;
  for (const NotationGuess& guess : guesses) {
    names.emplace_back(to_string(guess.notation));
    agree = agree && guess.games == guesses[0].games;
  }
  if (agree) return {guesses[0].notation, ""};
  return {{},
          say("the moves fit the notations {0}, as different games; choose one with --notation",
              list_in_words(names, say("and")))};
}

// The order under which the first games go furthest. It is one for the whole file, so that a board that is wrong cannot
// pass for one in another order.
BoardOrder FileContext::find_board_order() {
  const std::vector<RawRecord> sample = take_sample([this](const auto& visit) {
    scan_([&](RawRecord& record) { return !first_number_board(record) || visit(record); });
  });
  Checker checker(*this, {.hints = false});
  std::vector<Ply> played;
  BoardOrder best;
  std::size_t furthest = 0;
  for (const BoardOrder& order : BoardOrder::usual()) {
    std::size_t plies = 0;
    for (const RawRecord& written : sample) {
      RawRecord record = written.detached();
      spell_out_boards(record, order);
      const Referee* referee = checker.referee_of(record, {});
      if (referee == nullptr) continue;
      const Notation own = record.notation.value_or(notation().value.value_or(Notation::pits));
      const Verdict verdict = judge_moves(record, referee->start().rules(), own, options_.check.first, played);
      plies += verdict.plies + (verdict.fault ? 0 : 1);  // a wrong board counts its ply, so a right one counts more
    }
    if (plies > furthest) {
      best = order;
      furthest = plies;
    }
  }
  return best;
}

Settled<DateOrder> FileContext::find_date_order() {
  std::string day_first;
  std::string month_first;
  scan_([&](RawRecord& record) {
    const std::string_view text = trim_unicode(record[Field::date].text);
    const SpelledDate spelled = parse_date(text);
    if (spelled.day_first && !spelled.month_first) day_first = quote(text);
    if (spelled.month_first && !spelled.day_first) month_first = quote(text);
    return day_first.empty() || month_first.empty();
  });
  if (day_first.empty() != month_first.empty()) return {day_first.empty() ? DateOrder::mdy : DateOrder::dmy, ""};
  if (day_first.empty()) return {{}, say("no date in the file shows which")};
  return {{}, say("the file has both orders ({0} and {1})", day_first, month_first)};
}

}  // namespace pitlog
