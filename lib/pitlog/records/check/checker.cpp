#include "pitlog/records/check/checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <span>
#include <vector>

#include "pitlog/games/rule_names.h"
#include "pitlog/records/check/claims.h"
#include "pitlog/records/check/hints.h"
#include "pitlog/records/check/texts.h"
#include "pitlog/records/formats/csv_header.h"
#include "pitlog/rules/terminations.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// So that a log with ever new spellings of its rules cannot fill the memory with referees.
constexpr std::size_t kMostCachedNames = 256;
constexpr std::size_t kLongestCachedName = 256;

// People at Toguz Kumalak and Oware mostly resign or run out of time, and neither their sites nor their sheets say
// which. So a result needs no reason in their own notations, or in a record from a site or from the database.
bool may_stop_early(const RawRecord& raw, const Claims& claims, MoveStyle style) {
  if (style == MoveStyle::pit || claims.score) return false;
  if (raw.plies.empty()) return raw.skimmed.has_landings;
  return raw.plies[0].token.is_in(style) || raw.notation == Notation::pits || raw.has_tag("Site");
}

void refuse_remarks(RawRecord& raw, const RuleSet& rules) {
  const auto ply =
      std::ranges::find_if(raw.plies, [](const RawPly& each) { return (each.claims & RawPly::kRemarks) != 0; });
  if (ply == raw.plies.end()) return;
  raw.fail(Code::syntax, ply->at,
           say("{0} is a move of Toguz Kumalak or Oware, but the rules are {1}; a side line needs a space before it",
               quote(ply->text()), rules.name()),
           static_cast<std::size_t>(ply - raw.plies.begin()) + 1);
}

void warn_if_score_is_ahead(const JudgedRecord& judged, RawRecord& raw) {
  const Position last = judged.referee.position_after(judged.played, judged.played.size());
  const std::optional<Score> stores = last.score();
  if (!stores || stores == judged.claims.score) return;
  // Those who stop at a majority often add each row to its store.
  if (judged.verdict.stop == Stop::majority && judged.claims.score == score_with_rows(last)) return;
  raw.warn(Code::not_checked, raw[Field::score].at,
           say("the moves stop at {0}, short of the score {1}; some are missing", to_string(*stores),
               to_string(*judged.claims.score)));
}

void add_warnings(const JudgedRecord& judged, RawRecord& raw) {
  if (judged.verdict.stop == Stop::unexplained) {
    raw.warn(
        Code::result_unexplained, place_of_result(raw),
        say("the result is {0}, but the game is not over after {1}; say why with a Termination tag: {2}",
            to_string(judged.claims.result), count_of(judged.played.size(), nouns::kPlies), list_reasons_to_stop()));
  }
  const bool stops_untold = judged.verdict.stop == Stop::unfinished || judged.verdict.stop == Stop::majority;
  if (stops_untold && judged.claims.score) warn_if_score_is_ahead(judged, raw);
  if (const RawBoard* board = judged.verdict.ambiguous_board) {
    raw.warn(Code::move_guessed, board->position.at, say("two moves lead to this board, and the lower one is taken"));
  }
  if (judged.verdict.unswept) {
    raw.warn(Code::score_unswept, raw[Field::score].at,
             say("{0} is the score before the last seeds are swept in; the final score is {1}",
                 to_string(*judged.claims.score), to_string(*judged.verdict.score)));
  }
  if (const auto wrong = misnumbered_turns(raw, judged.played); !wrong.empty()) {
    const auto& [turn, number] = wrong.front();
    raw.warn(Code::move_number, turn.at, say("this is turn {0}, not {1}", number, turn.number));
    raw.findings.back().diagnostic.ply = turn.ply + 1;
  }
}

void copy_ending(const Verdict& verdict, const Claims& claims, Record& record) {
  record.result = verdict.result;
  record.score = verdict.score;
  record.played_out = verdict.stop == Stop::played_out;
  if (claims.has_reason && is_own_reason(record.termination)) record.termination = ascii_lower(record.termination);
  if (record.termination.empty()) {
    if (verdict.stop == Stop::majority) record.termination = to_string(Termination::majority);
    if (verdict.stop == Stop::repetition) record.termination = to_string(Termination::repetition);
  }
}

std::string fault_as_tag(const JudgedRecord& judged) {
  const InEnglish as_it_is_stored;
  const Diagnostic diagnostic = explain_fault(judged).diagnostic;
  return fmt::format("ply {}: {}", diagnostic.ply, diagnostic.message);
}

}  // namespace

bool is_plainly_valid(RawRecord& raw) {
  const auto& end = raw.skimmed.end;
  if (!end || !(end->over || raw.skimmed.has_landings)) return false;
  if (!raw.findings.empty() || !raw.boards.empty()) return false;
  if (std::ranges::any_of(raw.notes, [&](const RawNote& note) { return note.ply > raw.ply_count(); })) return false;
  if (std::ranges::any_of(raw.tags, is_faulty_id)) return false;
  const std::string_view date = raw[Field::date].text;
  std::optional<Claims> claims = read_claims(raw);
  if (!claims) return false;
  if (!end->over) {
    if (!may_stop_early(raw, *claims, MoveStyle::landing)) return false;
    claims->has_reason = true;
  }
  return judge_claims(*claims, finish_of(*end)).fits() && (date.empty() || parse_year_month_day(date));
}

void Checker::replay_skimmed(std::span<RawRecord> records) {
  const auto is_ready = [](const RawRecord& raw) {
    return raw.skimmed.size != 0 && raw.plies.empty() && raw.turns.empty() && !raw.failed() &&
           raw[Field::position].text.empty();
  };
  unreplayed_.clear();
  for (RawRecord& raw : records) {
    if (is_ready(raw)) unreplayed_.push_back(&raw);
  }
  // Games in lanes share their rules, so each round takes all those that name the same as the first one left.
  while (!unreplayed_.empty()) {
    RawRecord& first = *unreplayed_[0];
    const std::string_view name = first[Field::rules].text;
    alike_.clear();
    std::erase_if(unreplayed_, [&](RawRecord* raw) {
      if ((*raw)[Field::rules].text != name) return false;
      alike_.push_back(&raw->skimmed);
      return true;
    });
    const Referee* referee = name.empty() && !context_.rules().value ? nullptr : referee_of(first, {});
    if (referee == nullptr) continue;
    const RuleSet& rules = referee->start().rules();
    with_game(rules.game(), [&]<class G>(G) {
      if (!G::fits_in_lanes(rules)) return;
      if (const auto notation = context_.notation().value) G::replay_in_lanes(rules, *notation, alike_);
    });
  }
}

bool Checker::check(RawRecord& raw, Record& record) {
  assert(raw.skimmed.size == 0);
  return make_record(raw, record);
}

bool Checker::confirm_skimmed(RawRecord& raw, Record& record) {
  assert(raw.skimmed.size != 0);
  return raw.skimmed.end && make_record(raw, record);
}

bool Checker::make_record(RawRecord& raw, Record& record) {
  if (raw.failed()) return false;
  const bool has_positions = !raw.boards.empty() || !raw[Field::position].text.empty();
  if (has_positions && first_number_board(raw)) spell_out_boards(raw, context_.board_order());
  std::optional<Claims> claims = read_claims(raw);
  const Referee* referee = claims ? referee_of(raw, *claims) : nullptr;
  if (referee == nullptr) return false;
  record.rules = referee->start().rules();
  const std::optional<Notation> notation = notation_of(raw, record.rules);
  if (!notation) return false;
  if (options_.first != First::south) referee = orient(raw, *claims, record.rules, *notation);
  if (referee == nullptr) return false;
  record.set_up.reset();
  if (!raw[Field::position].text.empty()) record.set_up = referee->start();
  const MoveStyle style = facts_of(record.rules).style;
  // PlayStrategy gives the usual start as a FEN.
  if (style != MoveStyle::pit && record.set_up && record.set_up == Position(record.rules)) record.set_up.reset();
  if (style == MoveStyle::pit && raw.has_remarks) refuse_remarks(raw, record.rules);
  if (raw.failed()) return false;
  claims->has_reason = claims->has_reason || may_stop_early(raw, *claims, style);

  verdict_ = referee->judge(raw, *claims, *notation, record.plies);
  copy_tags(raw, record);
  copy_notes(raw, record);
  copy_date(raw, record);
  const JudgedRecord judged{raw, *claims, *referee, *notation, record.plies, verdict_};
  if (verdict_.fault) {
    if (raw.skimmed.size != 0) return false;  // the fault is reported when the record is read in full
    const bool prefix_is_kept = report_fault(judged, raw, record);
    if (!prefix_is_kept) return false;
  } else {
    add_warnings(judged, raw);
  }
  copy_ending(verdict_, *claims, record);
  return !raw.failed();
}

// Nothing, with `raw` failed, if the notation matters and cannot be settled.
std::optional<Notation> Checker::notation_of(RawRecord& raw, const RuleSet& rules) {
  if (raw.notation) return raw.notation;
  const bool names_pits = facts_of(rules).moves == MoveKind::sowing && !raw.plies.empty();
  if (!names_pits) return Notation::pits;
  const Settled<Notation>& notation = context_.notation();
  if (!notation.value) raw.fail(Code::ambiguous_notation, raw.plies[0].at, notation.objection);
  return notation.value;
}

// Turns the game round if North began. Its start may change with that, so it returns the referee anew.
const Referee* Checker::orient(RawRecord& raw, Claims& claims, const RuleSet& rules, Notation notation) {
  if (Orientation(raw, claims, notation, options_.first).settle(rules)) turn_round(raw, claims, rules, notation);
  return referee_of(raw, claims);
}

// True if what comes before the fault is kept.
bool Checker::report_fault(const JudgedRecord& judged, RawRecord& raw, Record& record) {
  Finding finding = explain_fault(judged);
  Diagnostic& diagnostic = finding.diagnostic;
  const std::string fault = options_.keep_prefix ? fault_as_tag(judged) : "";
  if (options_.hints) {
    for (const auto& hints : {name_the_rule(judged), find_the_slip(judged)}) {
      diagnostic.hints.insert(diagnostic.hints.end(), hints.begin(), hints.end());
    }
  }
  const bool may_be_count = raw.plies.size() == 1 && raw.plies[0].token.is_number() && judged.claims.needs_explaining();
  if (options_.hints && may_be_count && verdict_.has_move_fault()) {
    diagnostic.hints.emplace_back(say("if this only counts the moves, pass --column moves="));
  }
  if (raw.turned)
    diagnostic.hints.emplace_back(say("North began, so the board is turned round: South here is the log's North"));
  if (options_.keep_reports && verdict_.stop == Stop::reported) {
    diagnostic.severity = Severity::warning;
    verdict_.fault.reset();
    verdict_.result = judged.claims.result;
  }
  if (options_.keep_prefix && verdict_.has_move_fault()) {
    std::string rest = "not stored:";
    for (std::size_t i = verdict_.plies; i < raw.plies.size(); ++i) rest.append(" ").append(raw.plies[i].text());
    raw.plies.resize(verdict_.plies);
    raw.boards.clear();
    verdict_ = judged.referee.judge(raw, judged.claims, judged.notation, record.plies);
    if (!verdict_.fault) {
      add_tag_once(record, "Fault", fault);
      std::string& comment = record.note_at(static_cast<int>(verdict_.plies)).comment;
      comment.append(comment.empty() ? "" : " ").append(rest);
      diagnostic.severity = Severity::warning;
      diagnostic.hints.push_back(say("the game is kept up to here"));
    } else {
      diagnostic.hints.push_back(
          say("the plies before it contradict the stated result or score, so they cannot be kept"));
    }
  }
  raw.findings.push_back(std::move(finding));
  return !verdict_.fault;
}

const Referee* Checker::referee_of(RawRecord& raw, const Claims& claims) {
  const Referee* usual = nullptr;
  if (const std::string_view name = trim_unicode(raw[Field::rules].text); !name.empty()) {
    usual = referee_named(raw, name);
  } else if (const auto& rules = context_.rules().value) {
    if (!unnamed_) unnamed_.emplace(Position(*rules));
    usual = &*unnamed_;
  } else {
    fail_without_rules(raw, claims);
  }
  const Span& set_up = raw[Field::position];
  if (usual == nullptr || set_up.text.empty()) return usual;
  try {
    return &set_up_.emplace(Position::set_up(usual->start().rules(), set_up.text));
  } catch (const RulesError& error) {
    raw.fail(Code::bad_position, set_up.at, error.what());
    return nullptr;
  }
}

const Referee* Checker::referee_named(RawRecord& raw, std::string_view name) {
  if (latest_ != nullptr && latest_->first == name) return &latest_->second;
  latest_ = nullptr;
  if (by_name_.size() > kMostCachedNames || name.size() > kLongestCachedName) by_name_.clear();
  auto found = by_name_.find(name);
  try {
    if (found == by_name_.end()) found = by_name_.emplace(name, Referee(Position(RuleSet::parse(name)))).first;
  } catch (const RulesError& error) {
    raw.fail(Code::bad_rules, raw[Field::rules].at, error.what());
    return nullptr;
  }
  latest_ = &*found;
  return &found->second;
}

void Checker::fail_without_rules(RawRecord& raw, const Claims& claims) {
  std::string advice = context_.rules().objection;
  if (advice.empty()) {
    const auto fitting = options_.hints ? presets_that_fit(raw, claims, Notation::pits) : std::vector<std::string>();
    advice = fitting.empty() ? say("add a Rules tag or pass --rules; `pitlog rules detect` looks for rules that fit")
                             : say("it fits {0}; add a Rules tag or pass --rules", list_in_words(fitting));
  }
  for (const RawTag& tag : raw.tags) {
    const std::optional<KnownName> name = known_name(tag.name);
    const bool may_name_rules =
        name && (name->role == Role::game || (name->role == Role::field && name->field == Field::rules));
    if (may_name_rules && !parse_count(tag.value.text) && !names_a_preset(tag.value.text)) {
      advice.insert(0, say("{0} under {1} is no rule set; ", quote(tag.value.text), quote(tag.name)));
    }
  }
  raw.fail(Code::missing_rules, raw.begin, say("the game names no rules; {0}", advice));
}

void Checker::copy_date(RawRecord& raw, Record& record) {
  const Span& span = raw[Field::date];
  const std::string_view text = trim_unicode(span.text);
  record.date = {};
  if (text.empty()) return;
  if (const std::optional<Date> date = parse_year_month_day(text)) {
    record.date = *date;
    return;
  }
  SpelledDate spelled = parse_date(text, context_.given_date_order());
  if (!spelled.date && spelled.readable() && !context_.given_date_order()) {
    const Settled<DateOrder>& order = context_.date_order();
    if (!order.value) {
      raw.fail(Code::ambiguous_date, span.at,
               say("{0} may be {1} or {2}, and {3}; pass --date-order dmy or mdy", quote(text),
                   to_string(*spelled.day_first), to_string(*spelled.month_first), order.objection));
      return;
    }
    spelled = parse_date(text, order.value);
  }
  if (spelled.date) {
    record.date = *spelled.date;
    if (!spelled.time.empty()) add_tag_once(record, "Time", spelled.time);
    return;
  }
  add_tag_once(record, "DateText", text);
  raw.warn(Code::bad_date, span.at,
           say("{0} is not a date{1}; write it as 2026-03-14. It is kept in the tag DateText", quote(text),
               spelled.readable() ? say(" in the order that --date-order gives") : ""));
}

}  // namespace pitlog
