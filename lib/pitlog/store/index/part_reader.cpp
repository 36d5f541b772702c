#include "pitlog/store/index/part_reader.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <optional>

namespace pitlog::index {
namespace {

// If `target` is a last position with all the seeds of the usual start, a game from there reaches it exactly when it
// is played out with this margin. But where seeds can be left over, equal margins may come from different scores.
std::optional<int> margin_that_proves(const Position& target) {
  const RuleSet& rules = target.rules();
  if (!target.over() || !with_game(rules.game(), [&]<class G>(G) { return G::stores_every_seed(rules); })) {
    return std::nullopt;
  }
  const Score score = target.score().value();
  if (score.south + score.north != total_seeds(Position(rules))) return std::nullopt;
  return score.lead(Side::south);
}

// Replays a block's games in turn, looking for one position. It keeps the positions of the last game, so that the next
// is played only from where the two part. A game is given up as soon as it reaches the target, or no longer can.
template <Playable P>
class SharedReplay {
 public:
  SharedReplay(const P& start, const Position& target) : target_(narrow<P>(target)), line_{start} {}

  /// Whether the game gets there. `rest` holds its plies from `shared` on.
  bool follow(std::size_t shared, PackedMoves rest, std::size_t plies, const ByteReader& source) {
    // If the previous game was settled within the plies that they share, its answer stands for this one.
    if (target_ && shared <= depth_) play_on(shared, rest, plies, source);
    return arrived_;
  }

  /// The move that the last game played at its first visit, or Move() if it stopped there.
  [[nodiscard]] Move next() const { return next_; }

  /// Whether the last game followed could still get there with more moves.
  [[nodiscard]] bool is_open() const { return target_ && !arrived_ && line_[depth_].may_reach(*target_); }

 private:
  void play_on(std::size_t shared, PackedMoves rest, std::size_t plies, const ByteReader& source) {
    depth_ = shared;
    if (line_.size() <= plies) line_.resize(plies + 1, line_[0]);
    const P target = *target_;
    P position = line_[depth_];
    while (true) {
      const Move move = depth_ < plies ? rest[depth_ - shared] : Move();
      if (position == target || depth_ == plies || !position.may_reach(target)) {
        arrived_ = position == target;
        next_ = move;
        return;
      }
      if (!position.is_legal(move)) [[unlikely]] {
        source.fail();
      }
      position.play(move);
      ++depth_;
      line_[depth_] = position;
    }
  }

  std::optional<P> target_;  // nothing if this kind of board cannot hold it
  std::vector<P> line_;      // the last game's position after each number of plies, up to `depth_`
  std::size_t depth_ = 0;    // the ply at which that game was settled
  bool arrived_ = false;
  Move next_;
};

// Remembers the last lookup, since neighbours in the index mostly play the same move.
class Tallies {
 public:
  explicit Tallies(Visits& visits) : visits_(visits) {}
  Tally& of(Move move) {
    if (move != move_ || tally_ == nullptr) {
      move_ = move;
      tally_ = &visits_.by_move[move];
    }
    return *tally_;
  }

 private:
  Visits& visits_;
  Move move_;
  Tally* tally_ = nullptr;
};

Tally tally_of(const Selection& selection, std::span<const std::uint32_t> places) {
  if (places.empty()) return {};
  const ColumnView outcomes = selection.column(GameColumn::outcome).view();
  const ColumnView ratings = selection.column(GameColumn::rating).view();
  Tally tally;
  for (const std::uint32_t place : places) {
    const PackedOutcome outcome{static_cast<std::uint16_t>(outcomes[place])};
    tally.add(outcome.result(), outcome.margin());
    tally.add_rating(ratings[place]);
  }
  return tally;
}

}  // namespace

PartReader::PartReader(const Connection& sql, PageReader& reader, const Part& part, bool is_selective)
    : sql_(sql),
      reader_(reader),
      part_(part),
      start_(part.rules),
      filters_(reader, part),
      directory_(reader.read(part.pages, kHeaderBytes, part.header.directory_bytes)) {
  parse_directory();
  if (is_selective) passes_.resize(blocks_.size());
}

void PartReader::parse_directory() {
  std::size_t offset = part_.header.blocks_at();
  std::uint64_t games = 0;
  ByteReader bytes(directory_.view(), sql_);
  blocks_.reserve(std::min<std::size_t>(part_.header.blocks, bytes.left()));
  while (!bytes.done()) {
    all_blocks_.push_back(static_cast<std::uint32_t>(blocks_.size()));
    Block& block = blocks_.emplace_back();
    block.offset = static_cast<std::uint32_t>(offset);
    block.size = static_cast<std::uint32_t>(bytes.number());
    offset += block.size;

    const std::uint64_t prefix_plus_one = bytes.number();
    block.set_ups = prefix_plus_one == 0;
    block.prefix = static_cast<std::uint8_t>(block.set_ups ? 0 : prefix_plus_one - 1);
    const std::string_view packed_prefix = bytes.take(PackedMoves::size_of(block.prefix, part_.header.move_bits));
    block.prefix_at = static_cast<std::uint32_t>(packed_prefix.data() - directory_.view().data());

    block.south = static_cast<std::uint16_t>(bytes.number());
    block.draws = static_cast<std::uint16_t>(bytes.number());
    block.north = static_cast<std::uint16_t>(bytes.number());
    block.unfinished = static_cast<std::uint16_t>(bytes.number());
    block.margins = static_cast<std::uint16_t>(bytes.number());
    block.margin_sum = static_cast<std::int32_t>(bytes.number() - kMarginBias * block.margins);
    block.rated = static_cast<std::uint16_t>(bytes.number());
    block.rating_sum = static_cast<std::uint32_t>(bytes.number());
    has_ratings_ = has_ratings_ || block.rated != 0;
    block.first_game = static_cast<std::uint32_t>(games);
    if (block.tally().games() > kLargestBlock) bytes.fail();
    block.games = static_cast<std::uint16_t>(block.tally().games());
    games += block.games;
  }
  const Header& header = part_.header;
  if (games > header.games || blocks_.size() != header.blocks || header.filter_words == 0) bytes.fail();
}

Tally PartReader::Block::tally() const {
  Tally tally;
  tally.south = south;
  tally.draws = draws;
  tally.north = north;
  tally.unfinished = unfinished;
  tally.margins = margins;
  tally.margin_sum = margin_sum;
  tally.rated = rated;
  tally.rating_sum = rating_sum;
  return tally;
}

void PartReader::Block::set(const Tally& tally) {
  south = static_cast<std::uint16_t>(tally.south);
  draws = static_cast<std::uint16_t>(tally.draws);
  north = static_cast<std::uint16_t>(tally.north);
  unfinished = static_cast<std::uint16_t>(tally.unfinished);
  margins = static_cast<std::uint16_t>(tally.margins);
  margin_sum = static_cast<std::int32_t>(tally.margin_sum);
  rated = static_cast<std::uint16_t>(tally.rated);
  rating_sum = static_cast<std::uint32_t>(tally.rating_sum);
}

Leads PartReader::find_leads(const Position& target, bool want_ids) const {
  Blocks holding = filters_.holding(target.hash(), all_blocks_);
  std::erase_if(holding, [&](std::uint32_t index) { return blocks_[index].tally().games() == 0; });
  const std::optional<int> margin = margin_that_proves(target);
  Leads leads;
  leads.margin = margin.value_or(0);
  Blocks doubtful;
  const ByteReader source(directory_.view(), sql_);
  with_fastest(start_, [&](const auto& start) {
    SharedReplay replay(start, target);
    for (const std::uint32_t index : holding) {
      const Block& block = blocks_[index];
      if (margin && !block.set_ups) {
        leads.by_margin.push_back(index);
        continue;
      }
      const PackedMoves prefix{directory_.view().data() + block.prefix_at, part_.header.move_bits};
      const bool arrives = !block.set_ups && replay.follow(0, prefix, block.prefix, source);
      if (arrives && replay.next() != Move() && !want_ids) {
        leads.whole.emplace_back(index, replay.next());
      } else if (arrives) {
        leads.to_replay.push_back(index);
      } else if (block.set_ups || replay.is_open()) {
        doubtful.push_back(index);  // only the filter says that a game gets there after the prefix
      }
    }
  });
  std::ranges::copy(filters_.leading_on(target, doubtful), std::back_inserter(leads.to_replay));
  std::ranges::sort(leads.to_replay);
  return leads;
}

std::vector<Stretch> PartReader::unjudged(const Leads& leads) const {
  constexpr std::size_t kMostGames = 64 * kLargestBlock;  // their columns stay in the processor's cache
  if (passes_.empty()) return {};
  Blocks indexes = leads.to_replay;
  std::ranges::copy(leads.by_margin, std::back_inserter(indexes));
  for (const auto& [index, move] : leads.whole) indexes.push_back(index);
  std::erase_if(indexes, [&](std::uint32_t index) { return blocks_[index].is_judged; });
  std::ranges::sort(indexes);
  std::vector<Stretch> stretches;
  for (const std::uint32_t index : indexes) {
    const Block& block = blocks_[index];
    const bool joins =
        !stretches.empty() && stretches.back().blocks_end == block.offset && stretches.back().games < kMostGames;
    if (!joins) stretches.push_back({&part_, block.first_game, 0, block.offset, block.offset});
    stretches.back().games += block.games;
    stretches.back().blocks_end += block.size;
  }
  return stretches;
}

void PartReader::narrow_to(const Selection& selection) {
  const Stretch& stretch = selection.stretch();
  const auto first_block = std::ranges::lower_bound(blocks_, stretch.first_game, {}, &Block::first_game);
  std::vector<std::uint32_t> places;  // in the stretch
  std::size_t first = 0;
  for (auto index = static_cast<std::size_t>(first_block - blocks_.begin()); first < stretch.games; ++index) {
    Block& block = blocks_.at(index);
    assert(!block.is_judged && block.first_game == stretch.first_game + first);
    list_passing(selection.passes(), first, block.games, places);
    block.set(tally_of(selection, places));
    block.is_judged = true;
    for (const std::uint32_t place : places) passes_[index][place - first] = true;
    first += block.games;
  }
}

void PartReader::load(GameColumn name) {
  if (columns_[name].is_loaded()) return;
  columns_[name] = ColumnReader(sql_, reader_, part_.pages, part_.header).read(name, 0, part_.header.games);
}

void PartReader::load_what_games_count_with(bool want_ids) {
  if (want_ids) load(GameColumn::id);
  if (has_ratings_) load(GameColumn::rating);
}

void PartReader::count_game(std::size_t place, PackedOutcome outcome, Tally& tally,
                            std::vector<std::int64_t>* ids) const {
  tally.add(outcome.result(), outcome.margin());
  if (has_ratings_) tally.add_rating(columns_[GameColumn::rating].view()[place]);
  if (ids != nullptr) ids->push_back(columns_[GameColumn::id].view()[place]);
}

void PartReader::count_by_margin(const Leads& leads, bool want_ids, Visits& visits) {
  load(GameColumn::outcome);
  const ColumnView outcomes = columns_[GameColumn::outcome].view();
  Tallies tallies(visits);
  for (const std::uint32_t index : leads.by_margin) {
    const Block& block = blocks_[index];
    for (std::size_t place = block.first_game; place < block.first_game + block.games; ++place) {
      const PackedOutcome outcome{static_cast<std::uint16_t>(outcomes[place])};
      if (outcome.margin() != leads.margin || !passes(index, place)) continue;
      count_game(place, outcome, tallies.of(Move()), want_ids ? &visits.ids : nullptr);
    }
  }
}

Blocks PartReader::count(const Leads& leads, bool want_ids, Visits& visits) {
  const auto has_games = [&](std::uint32_t index) { return blocks_[index].tally().games() > 0; };
  Tallies tallies(visits);
  for (const auto& [index, move] : leads.whole) {
    if (has_games(index)) tallies.of(move) += blocks_[index].tally();
  }
  Blocks to_replay;
  std::ranges::copy_if(leads.to_replay, std::back_inserter(to_replay), has_games);
  if (!to_replay.empty() || !leads.by_margin.empty()) load_what_games_count_with(want_ids);
  if (!leads.by_margin.empty()) count_by_margin(leads, want_ids, visits);
  return to_replay;
}

PaddedBytes PartReader::read_block(std::uint32_t index) const {
  return reader_.read(part_.pages, blocks_[index].offset, blocks_[index].size);
}

void PartReader::replay_block(std::uint32_t index, const PaddedBytes& bytes, const Position& target, bool want_ids,
                              Visits& visits) const {
  ByteReader source(bytes.view(), sql_);
  with_fastest(start_, [&](const auto& start) {
    SharedReplay replay(start, target);
    Tallies tallies(visits);
    for (std::size_t place = blocks_[index].first_game; !source.done(); ++place) {
      const BlockGame game = source.game(part_.header.move_bits);
      if (place >= blocks_[index].first_game + blocks_[index].games) source.fail();
      // A game that does not pass is followed all the same, since the next one may share its moves.
      const auto count = [&](Move next) {
        if (passes(index, place)) count_game(place, game.outcome, tallies.of(next), want_ids ? &visits.ids : nullptr);
      };
      if (!game.set_up.empty()) {
        with_fastest(Position::parse(start_.rules(), game.set_up), [&](const auto& own_start) {
          SharedReplay own_replay(own_start, target);
          if (own_replay.follow(0, game.rest, game.plies, source)) count(own_replay.next());
        });
      } else if (replay.follow(game.shared, game.rest, game.plies, source)) {
        count(replay.next());
      }
    }
  });
}

}  // namespace pitlog::index
