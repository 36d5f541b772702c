#include "pitlog/store/index/part_reader.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <iterator>
#include <optional>

#include "pitlog/store/index/late_positions.h"

namespace pitlog::index {
namespace {

constexpr int kWorthAsking = 3;  // fewer blocks are replayed sooner than the filter is asked again

bool is_in_filters(const Position& position) {
  return with_fastest(position, [&](const auto& fast) { return belongs_in_filter(fast, total_seeds(position)); });
}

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
  bool follow(std::size_t shared, const char* rest, std::size_t plies, const ByteReader& source) {
    // If the previous game was settled within the plies that they share, its answer stands for this one.
    if (target_ && shared <= depth_) play_on(shared, rest, plies, source);
    return arrived_;
  }

  /// The move that the last game played at its first visit, or Move() if it stopped there.
  [[nodiscard]] Move next() const { return next_; }

  /// Whether the last game followed could still get there with more moves.
  [[nodiscard]] bool is_open() const { return target_ && !arrived_ && line_[depth_].may_reach(*target_); }

 private:
  void play_on(std::size_t shared, const char* rest, std::size_t plies, const ByteReader& source) {
    depth_ = shared;
    if (line_.size() <= plies) line_.resize(plies + 1, line_[0]);
    const P target = *target_;
    P position = line_[depth_];
    while (true) {
      const Move move = depth_ < plies ? packed_move<P>(rest, depth_ - shared) : Move();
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

}  // namespace

PartReader::PartReader(const Connection& sql, PageReader& reader, const Part& part)
    : sql_(sql), reader_(reader), part_(part), start_(part.rules) {
  reader.read(part.pages, kHeaderBytes, part.header.directory_bytes, directory_);
  parse_directory();
}

void PartReader::parse_directory() {
  const MoveKind kind = facts_of(start_.rules()).moves;
  std::size_t offset = part_.header.blocks_at();
  std::uint64_t games = 0;
  blocks_.reserve(std::min<std::size_t>(part_.header.blocks, directory_.size()));
  ByteReader bytes(directory_, sql_);
  while (!bytes.done()) {
    Block& block = blocks_.emplace_back();
    block.offset = static_cast<std::uint32_t>(offset);
    block.size = static_cast<std::uint32_t>(bytes.number());
    offset += block.size;

    const std::uint64_t prefix_plus_one = bytes.number();
    block.set_ups = prefix_plus_one == 0;
    block.prefix = static_cast<std::uint8_t>(block.set_ups ? 0 : prefix_plus_one - 1);
    const std::string_view packed_prefix = bytes.take(packed_size(block.prefix, kind));
    block.prefix_at = static_cast<std::uint32_t>(packed_prefix.data() - directory_.data());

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
    games += block.tally().games();
  }
  if (games > part_.header.games) bytes.fail();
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

// Each block's tally becomes that of its games that pass, so a query still need not read a block that it counts whole.
void PartReader::narrow_to(const Selection& selection) {
  assert(passes_.empty());
  passes_ = selection.passes();
  const ColumnView outcomes = selection.column(GameColumn::outcome).view();
  const ColumnView ratings = selection.column(GameColumn::rating).view();
  for (Block& block : blocks_) {
    Tally tally;
    const std::size_t end = block.first_game + block.tally().games();
    for (std::size_t game = block.first_game; game < end; ++game) {
      if (passes_[game] == 0) continue;
      const PackedOutcome outcome{static_cast<std::uint16_t>(outcomes[game])};
      tally.add(outcome.result(), outcome.margin());
      if (has_ratings_) tally.add_rating(ratings[game]);
    }
    block.set(tally);
  }
}

// For each block, false only if none of its games gets there.
std::vector<bool> PartReader::may_hold(const Position& position) const {
  std::vector<bool> passes(blocks_.size(), true);
  if (!is_in_filters(position)) return passes;
  const FilterKey key(position.hash(), part_.header.filter_words);
  const std::size_t row_bytes = kFilterWordBytes * blocks_.size();  // one word of each block's filter
  std::string row;
  reader_.read(part_.pages, part_.header.filter_at() + row_bytes * key.word, row_bytes, row);
  for (std::size_t index = 0; index < blocks_.size(); ++index) {
    std::uint64_t word = 0;
    std::memcpy(&word, &row[kFilterWordBytes * index], kFilterWordBytes);
    passes[index] = (word & key.bits) == key.bits;
  }
  return passes;
}

// A game that was played out went on from the target, so its block holds one of the next positions too.
// Asking the filter for those rules out seven in eight of the blocks that it let through in vain.
void PartReader::drop_dead_ends(const Position& target, std::vector<std::uint32_t>& blocks) const {
  const auto is_played_out = [&](std::uint32_t index) {
    const Tally tally = blocks_[index].tally();
    return !blocks_[index].set_ups && tally.margins == tally.games();
  };
  if (target.over() || std::count_if(blocks.begin(), blocks.end(), is_played_out) < kWorthAsking) return;
  std::vector<std::uint32_t> dead_ends;
  std::copy_if(blocks.begin(), blocks.end(), std::back_inserter(dead_ends), is_played_out);
  for (const Move move : target.legal_moves()) {
    Position next = target;
    next.play(move);
    const std::vector<bool> passes = may_hold(next);
    std::erase_if(dead_ends, [&](std::uint32_t index) { return passes[index]; });
    if (dead_ends.empty()) return;
  }
  std::erase_if(blocks,
                [&](std::uint32_t index) { return std::binary_search(dead_ends.begin(), dead_ends.end(), index); });
}

std::vector<std::uint32_t> PartReader::search_directory(const Position& target, bool want_ids, Visits& visits) {
  const std::vector<bool> passes = may_hold(target);
  std::vector<std::uint32_t> sure;
  std::vector<std::uint32_t> doubtful;
  const ByteReader source(directory_, sql_);
  with_fastest(start_, [&](const auto& start) {
    SharedReplay replay(start, target);
    Tallies tallies(visits);
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
      const Block& block = blocks_[index];
      if (!passes[index] || block.tally().games() == 0) continue;
      const bool arrives = replay.follow(0, &directory_[block.prefix_at], block.prefix, source);
      if (!block.set_ups && arrives && replay.next() != Move() && !want_ids) {
        // The prefix passes through the target, so all of the block's games play the same move there.
        tallies.of(replay.next()) += block.tally();
      } else if (block.set_ups || arrives) {
        sure.push_back(index);
      } else if (replay.is_open()) {
        // Only the filter says that a game gets there after the prefix.
        doubtful.push_back(index);
      }
    }
  });
  drop_dead_ends(target, doubtful);
  doubtful.insert(doubtful.end(), sure.begin(), sure.end());
  const auto load = [&](GameColumn name, PackedColumn& column) {
    if (!column.is_loaded()) column = ColumnReader(sql_, reader_, part_.pages, part_.header).read(name);
  };
  if (!doubtful.empty() && want_ids) load(GameColumn::id, ids_);
  if (!doubtful.empty() && has_ratings_) load(GameColumn::rating, ratings_);
  return doubtful;
}

void PartReader::read_block(std::uint32_t index, std::string& bytes) const {
  bytes.clear();
  reader_.read(part_.pages, blocks_[index].offset, blocks_[index].size, bytes);
}

void PartReader::replay_block(std::uint32_t index, std::string_view bytes, const Position& target, bool want_ids,
                              Visits& visits) const {
  ByteReader source(bytes, sql_);
  const std::optional<int> last_margin = margin_that_proves(target);
  if (!last_margin && !is_in_filters(target) && !may_reach_in_block(source, target)) return;
  with_fastest(start_, [&](const auto& start) {
    SharedReplay replay(start, target);
    Tallies tallies(visits);
    const MoveKind kind = facts_of(start_.rules()).moves;
    for (std::size_t place = blocks_[index].first_game; !source.done(); ++place) {
      const BlockGame game = source.game(kind);
      if (place >= part_.header.games) source.fail();
      // A game that does not pass is followed all the same, since the next one may share its moves.
      const auto count = [&](Move next) {
        if (!passes_.empty() && passes_[place] == 0) return;
        Tally& tally = tallies.of(next);
        tally.add(game.outcome.result(), game.outcome.margin());
        if (has_ratings_) tally.add_rating(ratings_.view()[place]);
        if (want_ids) visits.ids.push_back(ids_.view()[place]);
      };
      if (!game.set_up.empty()) {
        with_fastest(Position::parse(start_.rules(), game.set_up), [&](const auto& own_start) {
          SharedReplay own_replay(own_start, target);
          if (own_replay.follow(0, game.rest.data(), game.plies, source)) count(own_replay.next());
        });
      } else if (last_margin) {
        if (game.outcome.margin() == last_margin) count(Move());
      } else if (replay.follow(game.shared, game.rest.data(), game.plies, source)) {
        count(replay.next());
      }
    }
  });
}

}  // namespace pitlog::index
