#include "pitlog/stats/match_score.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "pitlog/records/match_tags.h"
#include "pitlog/store/move_letters.h"
#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

int half_points_of(Side side, Result result) {
  if (result == Result::draw) return 1;
  return result == win_for(side) ? kHalfPointsInGame : 0;
}

void add_fault(Entrant& loser, const MatchGame& game, bool has_moved) {
  if (loser.faults() == 0) loser.first_reason = game.reason;
  ++(game.fault == Termination::time ? loser.losses_on_time : loser.forfeits);
  if (has_moved) return;
  ++loser.latest_absences;
  loser.most_absences = std::max(loser.most_absences, loser.latest_absences);
}

// A reason begins with the side at fault, which here is the entrant.
std::string without_side(std::string_view reason) {
  for (const Side side : {Side::south, Side::north}) {
    const std::string prefix = std::string(title_of(side)) + ' ';
    if (reason.starts_with(prefix)) return std::string(reason.substr(prefix.size()));
  }
  return std::string(reason);
}

}  // namespace

Digest digest_of_line(const Record& game, std::size_t plies) {
  const MoveKind kind = facts_of(game.rules).moves;
  std::string letters;
  append_letters(letters, game.plies, kind);
  const std::string_view first_letters = std::string_view(letters).substr(0, plies * letters_a_ply(kind));
  return Digest::of(first_letters).then({game.start().hash(), std::bit_cast<std::uint64_t>(game.rules)});
}

std::optional<Termination> fault_in(const Record& game) {
  for (const Termination termination : {Termination::forfeit, Termination::time}) {
    if (equals_lower(game.termination, to_string(termination))) return termination;
  }
  return std::nullopt;
}

MatchGame::MatchGame(const Record& game)
    : result(game.result), line(digest_of_line(game, game.plies.size())), fault(fault_in(game)) {
  for (std::size_t ply = match_tags::imposed_plies(game.tags); ply < game.plies.size(); ++ply) {
    has_chosen_move.at(index_of(game.plies[ply].side)) = true;
  }
  if (fault) reason = without_side(match_tags::value_of(game.tags, match_tags::kReason));
}

MatchScore::MatchScore(const std::vector<std::string>& names, std::optional<Sprt> test) : test_(test) {
  assert(!test || names.size() == 2);
  for (const std::string& name : names) entrants_.push_back({name});
}

void MatchScore::add(const Seats& seats, const MatchGame& game, std::optional<std::uint64_t> pair) {
  const Digest digest = game.line.then({seats[0], seats[1]}).then({static_cast<std::uint64_t>(game.result), 0});
  const bool is_new = games_seen_.insert(digest);
  repeats_in_a_row_ = is_new ? 0 : repeats_in_a_row_ + 1;
  total_.add(game.result);
  if (game.result == Result::unfinished) return;
  by_seats_[seats].add(game.result);
  for (const Side side : {Side::south, Side::north}) {
    constexpr std::array kAsSouth{Result::north_wins, Result::draw, Result::south_wins};
    Entrant& entrant = entrants_.at(seats.at(index_of(side)));
    const int half_points = half_points_of(side, game.result);
    entrant.record.add(kAsSouth.at(half_points));
    if (is_new) ++entrant.by_new_game.at(half_points);
    const bool has_moved = game.has_chosen_move.at(index_of(side));
    if (has_moved) {
      entrant.has_moved = true;
      entrant.latest_absences = 0;
    }
    if (game.fault && half_points == 0) add_fault(entrant, game, has_moved);
  }
  if (pair) add_to_pair(*pair, {half_points_of(seats[0] == 0 ? Side::south : Side::north, game.result), digest});
}

void MatchScore::add_to_pair(std::uint64_t pair, const HalfPair& half) {
  assert(entrants_.size() == 2);
  const auto [waiting, is_first_half] = half_pairs_.emplace(pair, half);
  if (is_first_half) return;
  const HalfPair other = waiting->second;
  half_pairs_.erase(waiting);
  const Digest in_either_order{half.game.high + other.game.high, half.game.low + other.game.low};
  if (!pairs_seen_.insert(in_either_order)) return;
  ++pairs_.at(half.half_points + other.half_points);
  repeats_in_a_row_ = 0;  // two old games may make a new pair
}

std::optional<Estimate> MatchScore::elo_of(std::size_t entrant) const {
  const bool are_nearly_all_paired = unpaired() <= 1 + total_.finished() / 10;
  if (pairs_ == HalfPoints{} || !are_nearly_all_paired)
    return elo_estimate(entrants_[entrant].by_new_game, kHalfPointsInGame);
  HalfPoints pairs = pairs_;
  if (entrant == 1) std::reverse(pairs.begin(), pairs.end());
  return elo_estimate(pairs, kHalfPointsInPair);
}

const Entrant* MatchScore::absentee() const {
  const auto found = std::ranges::find_if(entrants_, [](const Entrant& entrant) {
    return entrant.most_absences >= (entrant.has_moved ? kAbsencesOfBrokenBot : 1);
  });
  return found == entrants_.end() ? nullptr : &*found;
}

std::optional<bool> MatchScore::verdict() const {
  if (!test_ || absentee() != nullptr) return std::nullopt;
  return test_->verdict(pairs_);
}

}  // namespace pitlog
