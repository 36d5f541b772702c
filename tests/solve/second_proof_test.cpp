#include <set>
#include <sstream>

#include "proof/numbering.h"
#include "proof/solver_witness.h"
#include "proof/walk.h"
#include "support/catch.h"

namespace {

constexpr int kCheckedSeeds = 7;

// The solver, but for one wrong value and the worst of hints.
class Liar final : public proof::Witness {
 public:
  explicit Liar(proof::Board board = {}, int error = 0) : board_(board), error_(error) {}

  [[nodiscard]] int value(const proof::Board& board) const override {
    return honest_->value(board) + (board == board_ ? error_ : 0);
  }
  [[nodiscard]] int hint(const proof::Step& step) const override { return -honest_->hint(step); }

 private:
  std::unique_ptr<proof::Witness> honest_ = proof::solver_witness("kalah", kCheckedSeeds);
  proof::Board board_;
  int error_;
};

}  // namespace

TEST_CASE("one wrong endgame is refuted, wherever it is") {
  const proof::Board boards[] = {
      {{}, {}},
      {{0, 0, 0, 0, 0, 7}, {}},
      {{}, {7, 0, 0, 0, 0, 0}},
      {{1, 0, 0, 0, 0, 0}, {0, 0, 0, 0, 1, 0}},
      {{1, 0, 2, 0, 0, 1}, {0, 1, 0, 2, 0, 0}},
  };
  for (const proof::Board& board : boards) {
    for (const int error : {-1, 1}) {
      REQUIRE_THROWS_AS(proof::Endgames(proof::Capture::own, kCheckedSeeds, Liar(board, error)), proof::Refuted);
    }
  }
}

TEST_CASE("the endgames of other rules are refuted") {
  for (const proof::Capture capture : {proof::Capture::any, proof::Capture::empty}) {
    REQUIRE_THROWS_AS(proof::Endgames(capture, kCheckedSeeds, Liar()), proof::Refuted);
  }
}

TEST_CASE("bad hints change no verdict") {
  const Liar witness;
  const proof::Endgames endgames(proof::Capture::own, kCheckedSeeds, witness);
  const auto check = [&](int lead) {
    const proof::Claim claim{std::nullopt, lead};
    std::ostringstream progress;
    proof::check_claims(proof::Capture::own, 1, {&claim, 1}, endgames, witness, progress);
    return progress.str();
  };
  REQUIRE(check(2).starts_with("South's lead "));
  for (const int lead : {-14, 0, 1, 3, 4, 14}) REQUIRE_THROWS_AS(check(lead), proof::Refuted);
}

TEST_CASE("the checker numbers the boards of up to four seeds with no gaps") {
  std::set<std::uint64_t> numbers;
  constexpr int kPlaces = 2 * proof::kPits + 1;  // for a seed; the last is off the board
  for (int choices = 0; choices < kPlaces * kPlaces * kPlaces * kPlaces; ++choices) {
    proof::Board board;
    for (int seed = 0, rest = choices; seed < 4; ++seed, rest /= kPlaces) {
      const int place = rest % kPlaces;
      if (place < 2 * proof::kPits) ++(place < proof::kPits ? board.mover : board.waiter)[place % proof::kPits];
    }
    numbers.insert(proof::number_of(board));
  }
  REQUIRE(numbers.size() == 1820);  // 16 choose 4
  REQUIRE(*numbers.rbegin() == 1819);
}
