#include "pitlog/store/index/part_reader.h"

#include <array>
#include <cstring>
#include <optional>

namespace pitlog::index {
namespace {

// Follows games that each begin with some of the previous game's moves, towards one position.
template <GamePosition P>
class Pursuit {
 public:
  Pursuit(const P& start, const Position& target) : target_(narrow<P>(target)), line_{start} {}

  /// The move played at the game's first visit, Move() if it stops there, or nothing if it does not get there.
  /// `rest` holds its plies from `shared` on.
  std::optional<Move> follow(std::size_t shared, const char* rest, std::size_t plies, const ByteReader& source) {
    if (!target_) return std::nullopt;
    // Unless the previous game was settled within the plies that they share.
    if (shared <= depth_) play_on(shared, rest, plies, source);
    return arrived_ ? std::optional(next_) : std::nullopt;
  }

  /// Whether the last game followed could still get there with more moves.
  [[nodiscard]] bool is_open() const { return target_ && !arrived_ && line_[depth_].may_reach(*target_); }

 private:
  void play_on(std::size_t shared, const char* rest, std::size_t plies, const ByteReader& source) {
    depth_ = shared;
    if (line_.size() <= plies) line_.resize(plies + 1, line_[0]);
    const P target = *target_;
    for (P position = line_[depth_];; line_[++depth_] = position) {
      const Move move = depth_ < plies ? packed_move<P>(rest, depth_ - shared) : Move();
      if (position == target || depth_ == plies || !position.may_reach(target)) {
        arrived_ = position == target;
        next_ = move;
        return;
      }
      if (!position.is_legal(move)) [[unlikely]]
        source.fail();
      position.play(move);
    }
  }

  std::optional<P> target_;
  std::vector<P> line_;
  std::size_t depth_ = 0;
  bool arrived_ = false;
  Move next_;
};

}  // namespace

PartReader::PartReader(const Connection& sql, PageReader& reader, Pages pages, const RuleSet& rules,
                       std::int64_t first_id)
    : sql_(sql), reader_(reader), pages_(pages), start_(rules), first_id_(first_id) {
  std::array<std::uint32_t, 4> header{};
  reader.read(pages, 0, kHeaderBytes, directory_);
  std::memcpy(header.data(), directory_.data(), kHeaderBytes);
  filter_words_ = header[1];
  directory_.clear();
  reader.read(pages, kHeaderBytes, header[2], directory_);
  std::size_t offset = kHeaderBytes + directory_.size() + std::size_t{8} * header[0] * filter_words_;
  blocks_.reserve(std::min<std::size_t>(header[0], directory_.size()));
  for (ByteReader bytes(directory_, sql); !bytes.done(); offset += blocks_.back().size) {
    Block block{
        offset, static_cast<std::uint32_t>(bytes.number()), 0, static_cast<std::uint32_t>(bytes.number()), false, {}};
    block.set_ups = block.prefix == 0;
    block.prefix -= block.set_ups ? 0 : 1;
    block.prefix_at =
        static_cast<std::uint32_t>(bytes.take(packed_size(block.prefix, rules.game())).data() - directory_.data());
    Tally& tally = block.tally;
    for (std::uint64_t* count : {&tally.south, &tally.draws, &tally.north, &tally.unfinished, &tally.margins})
      *count = bytes.number();
    tally.margin_sum = static_cast<std::int64_t>(bytes.number() - 1024 * tally.margins);
    blocks_.push_back(block);
  }
}

std::vector<std::uint32_t> PartReader::sift(const Position& target, bool want_ids, Visits& visits) const {
  const FilterKey key(target.hash(), filter_words_);
  std::string filter;
  if (with_fastest(target, [&](const auto& fast) { return is_filtered(fast, seeds_in(target)); })) {
    reader_.read(pages_, kHeaderBytes + directory_.size() + 8 * blocks_.size() * key.word, 8 * blocks_.size(), filter);
  }
  std::vector<std::uint32_t> doubtful;
  const ByteReader source(directory_, sql_);
  with_fastest(start_, [&](const auto& start) {
    Pursuit pursuit(start, target);
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
      std::uint64_t word = key.bits;
      if (!filter.empty()) std::memcpy(&word, &filter[std::size_t{8} * index], 8);
      if ((word & key.bits) != key.bits) continue;
      const Block& block = blocks_[index];
      const auto move = pursuit.follow(0, &directory_[block.prefix_at], block.prefix, source);
      if (!block.set_ups && move && *move != Move() && !want_ids) {
        visits.by_move[*move] += block.tally;
      } else if (block.set_ups || move || pursuit.is_open()) {
        doubtful.push_back(index);
      }
    }
  });
  return doubtful;
}

void PartReader::read_block(std::uint32_t index, std::string& bytes) const {
  bytes.clear();
  reader_.read(pages_, blocks_[index].offset, blocks_[index].size, bytes);
}

void PartReader::replay_block(std::string_view bytes, const Position& target, bool want_ids, Visits& visits) const {
  ByteReader source(bytes, sql_);
  with_fastest(start_, [&](const auto& start) {
    Pursuit pursuit(start, target);
    while (!source.done()) {
      const std::size_t shared = source.number();
      const std::size_t more = source.number();
      const Outcome outcome{static_cast<std::uint16_t>(source.number())};
      const std::uint64_t id = source.number();
      const std::string_view set_up = outcome.has_set_up() ? source.take(source.number()) : "";
      const char* rest = source.take(packed_size(more, start_.rules().game())).data();
      const auto move = set_up.empty() ? pursuit.follow(shared, rest, shared + more, source)
                                       : with_fastest(Position::parse(start_.rules(), set_up), [&](const auto& own) {
                                           return Pursuit(own, target).follow(0, rest, more, source);
                                         });
      if (!move) continue;
      visits.by_move[*move].add(outcome.result(), outcome.margin());
      if (want_ids) visits.ids.push_back(static_cast<std::int64_t>(static_cast<std::uint64_t>(first_id_) + id));
    }
  });
}

}  // namespace pitlog::index
