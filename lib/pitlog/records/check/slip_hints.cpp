// The hint that finds one slip of the pen: it drops, changes or adds one ply, or exchanges two, and replays the rest of
// the record.

#include <vector>

#include "pitlog/records/check/hints.h"
#include "pitlog/records/check/move_claims.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kMostSlips = 3;
constexpr std::size_t kLongestGame = 600;  // the search is quadratic

template <Playable P>
class SlipSearch {
 public:
  explicit SlipSearch(const JudgedRecord& judged)
      : judged_(judged), plies_(judged.record.plies), move_claims_(judged.record, judged.notation) {}

  // The slip is at the first faulty ply or before it.
  std::vector<std::string> run(P position) {
    for (std::size_t i = 0; i <= judged_.played.size() && slips_.size() <= kMostSlips; ++i) {
      if (i < plies_.size()) try_dropping(position, i);
      if (i + 1 < plies_.size()) try_exchanging(position, i);
      for (const Move move : position.legal_moves()) try_move(position, i, move);
      if (i < judged_.played.size()) position.play(judged_.played[i].move);
    }
    return slips_.size() <= kMostSlips ? slips_ : std::vector<std::string>();
  }

 private:
  void try_dropping(const P& position, std::size_t index) {
    const Side previous = index == 0 ? opponent(position.mover()) : judged_.played[index - 1].side;
    if (!fits(position, previous, index + 1, true)) return;
    // Dropping either ply of "3 3" leaves the same record, so only the first is named.
    const bool repeats = index > 0 && plies_[index].token == plies_[index - 1].token && last_dropped_ == index - 1;
    if (!repeats) slips_.push_back(say("ply {0} ({1}) is dropped", index + 1, plies_[index].text()));
    last_dropped_ = index;
  }

  void try_exchanging(P position, std::size_t index) {
    const RawPly& first = plies_[index];
    const RawPly& second = plies_[index + 1];
    if (first.token == second.token) return;
    Side side = position.mover();
    for (const RawPly* ply : {&second, &first}) {
      side = position.mover();
      if (!play_as_written(position, *ply)) return;
    }
    if (!fits(position, side, index + 2, true)) return;
    slips_.push_back(
        say("plies {0} and {1} ({2} {3}) change places", index + 1, index + 2, first.text(), second.text()));
  }

  // Tries `move` in place of the ply at `index`, and then as a new ply before it.
  void try_move(const P& before, std::size_t index, Move move) {
    const Side side = before.mover();
    P position = before;
    const bool is_as_written =
        index < plies_.size() && move_of(plies_[index], side) == move && play_as_written(position, plies_[index]);
    // Adding a 3 before a written 3 makes "3 3", and so does adding it after. The next index tries that, so it is left
    // out here, lest one slip be named twice. But the search stops at the faulty ply, which has no next index.
    if (is_as_written && index < judged_.played.size()) return;
    position = before;
    position.play(move);
    const auto text = [&] { return write_like(plies_[0].token, judged_.notation, widen(before), move); };
    if (index < plies_.size() && !is_as_written && fits(position, side, index + 1, false)) {
      slips_.push_back(say("ply {0} is {1}, not {2}", index + 1, text(), plies_[index].text()));
    }
    if (fits(position, side, index, true)) {
      slips_.push_back(index == 0 ? say("{0} is added at the start", text())
                                  : say("{0} is added after ply {1}", text(), index));
    }
  }

  [[nodiscard]] Move move_of(const RawPly& ply, Side side) const {
    return ply.token.move(side, judged_.notation, judged_.rules());
  }

  // False, with `position` spoiled, if it is not legal or claims what is not so.
  bool play_as_written(P& position, const RawPly& ply) const {
    const Side mover = position.mover();
    const Move move = move_of(ply, mover);
    if (!position.is_legal(move)) return false;
    const Effect effect = position.play(move);
    return move_claims_.judge(ply, mover, effect, position) == FalseClaim::none;
  }

  // Whether the plies from `from` on are legal from `position`, and end as the record claims.
  // Next to a dropped or added ply, what the record claims of the side to move cannot be held against it.
  [[nodiscard]] bool fits(P position, Side previous, std::size_t from, bool excuse_first) const {
    for (std::size_t i = from; i < plies_.size(); ++i) {
      const bool excused = excuse_first && i == from;
      if (!excused && claim_is_false(plies_[i], position.mover(), previous)) return false;
      previous = position.mover();
      if (!play_as_written(position, plies_[i])) return false;
    }
    const Claims& claims = judged_.claims;
    Finish finish = Finish::at(position);
    // A game that stops early may claim any score. But to single out one slip, the score must be the stores.
    if (claims.score && finish.stores && claims.score != finish.stores) return false;
    if (!finish.over && claims.needs_explaining()) finish.decided = decided_result(widen(position));
    return judge_claims(claims, finish).fits();
  }

  const JudgedRecord& judged_;
  const std::vector<RawPly>& plies_;
  MoveClaims move_claims_;
  std::size_t last_dropped_ = SIZE_MAX;
  std::vector<std::string> slips_;
};

}  // namespace

std::vector<std::string> find_the_slip(const JudgedRecord& judged) {
  const std::size_t plies = judged.record.plies.size();
  if (plies == 0 || plies > kLongestGame || !judged.record.boards.empty()) return {};
  std::vector<std::string> slips =
      with_fastest(judged.referee.start(), [&]<class P>(const P& start) { return SlipSearch<P>(judged).run(start); });
  for (std::string& slip : slips)
    slip.insert(0, judged.claims.score ? say("legal, with this score, if ") : say("legal if "));
  return slips;
}

}  // namespace pitlog
