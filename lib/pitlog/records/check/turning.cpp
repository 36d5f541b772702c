#include "pitlog/records/check/turning.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "pitlog/records/check/judged_record.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// On the text, so that a board that cannot be read is still reported as that.
std::string turned_position(std::string_view position, const RuleSet& rules) {
  return with_game(rules.game(), [&]<class G>(G) { return G::turned_text(position); });
}

Token turned_token(Token token, const RuleSet& rules, Notation notation) {
  if (facts_of(rules).moves == MoveKind::ball) {
    const int columns = 2 * rules.balls();
    const Move ball = token.ball();
    if (!ball.is_ball() || std::max(ball.from().column, ball.to().column) >= columns) return token;
    const auto across = [columns](Cell cell) { return Cell{columns - 1 - cell.column, 1 - cell.row}; };
    return Token::cells(across(ball.from()), across(ball.to()));
  }
  if (notation == Notation::pits && token.has_landing()) return token;
  for (const Side side : {Side::south, Side::north}) {
    const Move move = token.move(side, notation, rules);
    if (move.is_sowing()) return Token::of(move, opponent(side), notation, rules.pits());
  }
  return token;
}

// WhiteElo becomes BlackElo, and north_depth becomes south_depth.
void turn_tag(RawTag& tag, RawRecord& record) {
  constexpr std::array<std::string_view, 14> kPairs{"P1",    "P2",    "South", "North", "south", "north",   "White",
                                                    "Black", "white", "black", "p1_",   "p2_",   "player1", "player2"};
  for (std::size_t i = 0; i < kPairs.size(); ++i) {
    if (!tag.name.starts_with(kPairs.at(i))) continue;
    tag.name = record.keep(std::string(kPairs.at(i ^ 1)).append(tag.name.substr(kPairs.at(i).size())));
    return;
  }
}

void turn_claims(RawRecord& record, Claims& claims) {
  if (claims.result == Result::south_wins || claims.result == Result::north_wins) {
    claims.result = claims.result == Result::south_wins ? Result::north_wins : Result::south_wins;
    if (!record[Field::result].text.empty()) record[Field::result].text = to_string(claims.result);
    if (!record.marker.text.empty()) record.marker.text = to_string(claims.result);
  }
  if (claims.score) {
    std::swap(claims.score->south, claims.score->north);
    record[Field::score].text = record.keep(to_string(*claims.score));
  }
}

// The usual start, said with the side that is to move, is no set-up.
bool is_usual_start(std::string_view position, const RuleSet& rules) { return position == Position(rules).text(); }

}  // namespace

First parse_first(std::string_view name) {
  for (std::size_t i = 0; i < kFirstNames.size(); ++i) {
    if (equals_lower(name, kFirstNames.at(i))) return static_cast<First>(i);
  }
  throw Error(say("the side that begins is south, north or auto, not {0}", quote(name)));
}

void turn_round(RawRecord& record, Claims& claims, const RuleSet& rules, Notation notation) {
  assert(record.skimmed.size == 0 && !record.turned);
  record.turned = true;
  for (RawPly& ply : record.plies) {
    ply.token = turned_token(ply.token, rules, notation);
    const bool names_one_side = ((ply.claims & RawPly::kSouth) != 0) != ((ply.claims & RawPly::kNorth) != 0);
    if (names_one_side) ply.claims ^= RawPly::kSouth | RawPly::kNorth;
  }
  record.turns.clear();  // they count the turns of the log's South
  for (RawBoard& board : record.boards) board.position.text = record.keep(turned_position(board.position.text, rules));

  std::string_view& set_up = record[Field::position].text;
  set_up = record.keep(turned_position(set_up, rules));
  if (is_usual_start(set_up, rules)) set_up = {};

  std::swap(record[Field::south], record[Field::north]);
  for (RawTag& tag : record.tags) turn_tag(tag, record);
  turn_claims(record, claims);
}

bool Orientation::settle(const RuleSet& rules) {
  north_began_ = first_ == First::north || (first_ == First::either && reads_better_turned(rules));
  if (north_began_) turn_for(rules);
  return north_began_;
}

// Moves turn alike on all boards of one size. Whether a set-up is the usual start depends on all the rules.
void Orientation::turn_for(const RuleSet& rules) {
  const bool is_same_board = turned_for_ && turned_for_->game() == rules.game() && turned_for_->pits() == rules.pits();
  if (is_same_board && (turned_for_ == rules || record_[Field::position].text.empty())) return;
  turned_ = record_.detached();
  turned_claims_ = claims_;
  turn_round(turned_, turned_claims_, rules, notation_);
  turned_for_ = rules;
}

// A result alone is no evidence: every wrong one would pass for that of a game that North began.
bool Orientation::reads_better_turned(const RuleSet& rules) {
  if (const std::string_view set_up = record_[Field::position].text; !set_up.empty()) {
    return is_usual_start(turned_position(set_up, rules), rules);
  }
  if (record_.plies.empty() && record_.boards.empty()) return false;
  const Referee referee((Position(rules)));
  std::vector<Ply> played;
  const Verdict written = referee.judge(record_, claims_, notation_, played);
  if (!written.fault) return false;
  turn_for(rules);
  const Verdict turned = referee.judge(turned_, turned_claims_, notation_, played);
  if (turned.plies != written.plies) return turned.plies > written.plies;
  const bool only_result_differs = written.fault == Code::result_mismatch && !claims_.score;
  return !turned.fault && !only_result_differs;
}

}  // namespace pitlog
