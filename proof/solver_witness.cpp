#include "solver_witness.h"

#include "pitlog/games/kalah/solve/lookahead.h"
#include "pitlog/games/kalah/solve/net.h"
#include "pitlog/games/kalah/solve/tablebase.h"

namespace proof {
namespace {

using pitlog::PackedBoard;

// Tuning of the hints, which changes no verdict. A distance is in seeds beyond the endgames, and a seed has kSeedParts
// parts.
constexpr int kLeastDistanceForNet = 7;
constexpr int kDistanceWithoutLookahead = 13;
constexpr int kDistancePerLookaheadPly = 5;
constexpr int kDeepestLookahead = 4;
constexpr int kExtraMoveParts = 48;
constexpr int kNetExtraMoveParts = 8;
constexpr int kNetPartsPerStoredSeed = 24;

std::uint64_t packed(const Row& row) {
  std::uint64_t word = 0;
  for (int pit = 0; pit < kPits; ++pit) word |= std::uint64_t{row[pit]} << 8 * pit;
  return word;
}

PackedBoard::Node node_of(const Board& board) { return {packed(board.mover), packed(board.waiter)}; }

class SolverWitness final : public Witness {
 public:
  SolverWitness(const pitlog::RuleSet& rules, int most_seeds)
      : tablebase_(rules, most_seeds, most_seeds), board_(rules), net_(*pitlog::KalahNet::of(rules)) {}

  // The solver keeps the mover's lead. One that no share can give is passed on as a share that cannot be.
  [[nodiscard]] int value(const Board& board) const override {
    const int twice = board.seeds() + *tablebase_.entry(node_of(board));
    return twice % 2 == 0 ? twice / 2 : -1;
  }

  // Much as the solver orders its own moves: near the endgames by the seeds that they store, and else by its net.
  [[nodiscard]] int hint(const Step& step) const override {
    const int distance = step.seeds + step.stored - tablebase_.seeds();
    if (distance < kLeastDistanceForNet)
      return pitlog::kSeedParts * step.stored + (step.again ? kExtraMoveParts + step.pit : 0);
    const pitlog::Child<PackedBoard::Node> child{node_of(step.board), step.stored, step.seeds, step.again, 0};
    const int plies =
        std::clamp((distance - kDistanceWithoutLookahead) / kDistancePerLookaheadPly, 0, kDeepestLookahead);
    const int guess = pitlog::NetLookahead(board_, net_).guess_move(child, plies);
    return guess + kNetPartsPerStoredSeed * step.stored + (step.again ? kNetExtraMoveParts : 0);
  }

 private:
  pitlog::Tablebase tablebase_;
  PackedBoard board_;
  const pitlog::KalahNet& net_;
};

}  // namespace

std::unique_ptr<Witness> solver_witness(const std::string& rules, int most_seeds) {
  return std::make_unique<SolverWitness>(pitlog::RuleSet::parse(rules), most_seeds);
}

}  // namespace proof
