#include "pitlog/store/index/part_builder.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

#include "pitlog/store/index/columns.h"
#include "pitlog/store/index/position_filter.h"
#include "pitlog/store/pair_totals.h"
#include "pitlog/support/threads.h"

namespace pitlog::index {
namespace {

constexpr std::size_t kSmallestBlock = 448;
constexpr std::size_t kLongestPrefix = 64;
constexpr std::size_t kSortKeyBits = 60;  // a whole number of moves of any kind

}  // namespace

PartBuilder::PartBuilder(const Connection& sql, const RuleSet& rules)
    : sql_(sql), start_(rules), kind_(facts_of(rules).moves) {
  batch_.rules = rules;
}

void PartBuilder::add(const StoredGame& game) {
  const auto place = static_cast<std::uint32_t>(batch_.size);
  batch_.add(game);
  if (is_result_only(game.letters, game.result)) {
    bare_results_.push_back(place);
    return;
  }
  const bool has_usual_start = game.set_up.empty() || game.set_up == start_.text();
  const std::string_view set_up = has_usual_start ? "" : game.set_up;
  if (!set_up.empty()) letters_ += set_up;
  Entry& entry = entries_.emplace_back();
  entry.game = place;
  entry.letters_at = static_cast<std::uint32_t>(letters_.size());
  entry.letter_count = static_cast<std::uint32_t>(game.letters.size());
  entry.outcome = PackedOutcome::of(game.result, batch_.outcome(place).margin(), !set_up.empty());
  entry.set_up_size = static_cast<std::uint8_t>(set_up.size());
  letters_ += game.letters;
}

MoveLetters PartBuilder::moves_of(const Entry& entry) const {
  return {{letters_.data() + entry.letters_at, entry.letter_count}, kind_};
}

std::string_view PartBuilder::set_up_of(const Entry& entry) const {
  return {letters_.data() + entry.letters_at - entry.set_up_size, entry.set_up_size};
}

// For the columns that only a replay gives. It also finds any move that is not legal, and the size of a move.
void PartBuilder::replay_games() {
  const FastestBoard usual_start = fastest(start_);
  Replayer replayer;
  std::vector<Move> moves;
  unsigned bits_of_codes = 0;
  for (const Entry& entry : entries_) {
    moves_of(entry).read_into(moves);
    const FastestBoard start =
        entry.outcome.has_set_up() ? fastest(Position::parse(start_.rules(), set_up_of(entry))) : usual_start;
    const Peaks peaks = replayer.replay(start, moves, entry.outcome.result());
    if (peaks.legal_plies < moves.size()) {
      fail_on_stored_move(sql_, batch_.columns[GameColumn::id][entry.game], peaks.legal_plies);
    }
    batch_.set_happenings(entry.game, peaks);
    for (const Move move : moves) bits_of_codes |= static_cast<unsigned>(move.code());
  }
  batch_.events = replayer.events();
  move_bits_ = std::bit_width(bits_of_codes);
}

// Only by the first moves: past those, neighbours seldom share anything. Set-ups go last.
void PartBuilder::sort_entries() {
  const std::size_t bits = code_bits(kind_);
  for (Entry& entry : entries_) {
    const MoveLetters moves = moves_of(entry);
    for (std::size_t i = 0; i < std::min(moves.size(), kSortKeyBits / bits); ++i) {
      entry.key |= static_cast<std::uint64_t>(moves.move(i).code()) << (kSortKeyBits - bits * (i + 1));
    }
    if (entry.outcome.has_set_up()) entry.key = UINT64_MAX;
  }
  std::sort(entries_.begin(), entries_.end(),
            [](const Entry& a, const Entry& b) { return a.key != b.key ? a.key < b.key : a.game < b.game; });
}

// Puts the letters in the order of the entries, so that the later passes read memory straight through.
void PartBuilder::reorder_letters() {
  constexpr std::size_t kPrefetchAhead = 16;
  std::string sorted;
  sorted.reserve(letters_.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (i + kPrefetchAhead < entries_.size()) {
      __builtin_prefetch(letters_.data() + entries_[i + kPrefetchAhead].letters_at);
    }
    Entry& entry = entries_[i];
    sorted.append(letters_, entry.letters_at - entry.set_up_size, entry.set_up_size + entry.letter_count);
    entry.letters_at = static_cast<std::uint32_t>(sorted.size() - entry.letter_count);
  }
  letters_ = std::move(sorted);
}

// A game from a set-up shares nothing.
void PartBuilder::count_shared_plies() {
  for (std::size_t i = 1; i < entries_.size() && !entries_[i].outcome.has_set_up(); ++i) {
    const char* a = letters_.data() + entries_[i - 1].letters_at;
    const char* b = letters_.data() + entries_[i].letters_at;
    const auto common = std::mismatch(a, a + entries_[i - 1].letter_count, b, b + entries_[i].letter_count).first - a;
    entries_[i].shared = static_cast<std::uint32_t>(static_cast<std::size_t>(common) / letters_a_ply(kind_));
  }
}

// Each block ends where neighbours share least, so that few blocks straddle two openings. Games from set-ups have
// blocks of their own.
std::vector<PartBuilder::Block> PartBuilder::cut_into_blocks() {
  const auto by_shared = [](const Entry& a, const Entry& b) { return a.shared < b.shared; };
  const auto usual = [](const Entry& entry) { return !entry.outcome.has_set_up(); };
  const Entry* const all = entries_.data();
  const auto first_set_up = static_cast<std::size_t>(std::partition_point(all, all + entries_.size(), usual) - all);
  std::vector<Block> blocks;
  std::size_t begin = 0;
  while (begin < entries_.size()) {
    const bool has_usual_start = begin < first_set_up;
    std::size_t end = has_usual_start ? first_set_up : entries_.size();
    if (end - begin > kLargestBlock) {
      const Entry* least_shared =
          std::min_element(all + begin + kSmallestBlock, all + begin + kLargestBlock, by_shared);
      end = static_cast<std::size_t>(least_shared - all);
    }
    std::size_t prefix = has_usual_start ? std::min(moves_of(all[begin]).size(), kLongestPrefix) : 0;
    for (std::size_t i = begin + 1; i < end; ++i) prefix = std::min<std::size_t>(prefix, all[i].shared);
    entries_[begin].shared = 0;  // a block is read without the one before it
    blocks.push_back({begin, end, prefix});
    begin = end;
  }
  return blocks;
}

// Appends a game's plies from `from` up to `to`.
void PartBuilder::pack(const Entry& entry, std::size_t from, std::size_t to, std::string& out) const {
  assert(from <= to);
  constexpr std::uint32_t kBitsAtOnce = 32;
  const MoveLetters moves = moves_of(entry);
  std::uint64_t waiting = 0;
  std::uint32_t waiting_bits = 0;
  for (std::size_t ply = from; ply < to; ++ply) {
    waiting |= static_cast<std::uint64_t>(moves.move(ply).code()) << waiting_bits;
    waiting_bits += move_bits_;
    if (waiting_bits < kBitsAtOnce) continue;
    out.append(reinterpret_cast<const char*>(&waiting), kBitsAtOnce / 8);
    waiting >>= kBitsAtOnce;
    waiting_bits -= kBitsAtOnce;
  }
  out.append(reinterpret_cast<const char*>(&waiting), (waiting_bits + 7) / 8);
}

void PartBuilder::write_block(const Block& block, std::string& directory, std::string& blocks) const {
  const std::size_t before = blocks.size();
  Tally tally;
  for (std::size_t i = block.begin; i < block.end; ++i) {
    const Entry& entry = entries_[i];
    const std::size_t plies = moves_of(entry).size();
    put_number(blocks, entry.shared);
    put_number(blocks, plies - entry.shared);
    put_number(blocks, entry.outcome.bits);
    if (entry.outcome.has_set_up()) {
      put_number(blocks, entry.set_up_size);
      blocks += set_up_of(entry);
    }
    pack(entry, entry.shared, plies, blocks);
    tally.add(entry.outcome.result(), entry.outcome.margin());
    tally.add_rating(batch_.columns[GameColumn::rating][entry.game]);
  }
  put_number(directory, blocks.size() - before);
  // The length of the prefix + 1, or 0 for a block of set-ups, which have no common start.
  put_number(directory, entries_[block.begin].outcome.has_set_up() ? 0 : block.prefix + 1);
  pack(entries_[block.begin], 0, block.prefix, directory);
  for (const std::uint64_t count : {tally.south, tally.draws, tally.north, tally.unfinished, tally.margins}) {
    put_number(directory, count);
  }
  put_number(directory, static_cast<std::uint64_t>(tally.margin_sum) + kMarginBias * tally.margins);
  put_number(directory, tally.rated);
  put_number(directory, tally.rating_sum);
}

// What the filter holds of a run of games from one start. Each game is played only from where it leaves the one before.
template <Playable P>
void PartBuilder::hash_run(const P& start, const Block& run, std::vector<std::uint64_t>& hashes) const {
  std::vector<P> line{start};  // the previous game's positions, as far as the next game can share them
  hashes.push_back(start.hash());
  for (std::size_t i = run.begin; i < run.end; ++i) {
    const Entry& entry = entries_[i];
    line.erase(line.begin() + entry.shared + 1, line.end());
    const std::size_t shared_with_next = i + 1 < run.end ? entries_[i + 1].shared : 0;
    const MoveLetters moves = moves_of(entry);
    P position = line.back();
    if (position.over()) continue;  // it repeats the game before
    std::uint64_t last_open = position.hash();
    for (std::size_t ply = entry.shared; ply < moves.size(); ++ply) {
      position.play(moves.move(ply));
      hashes.push_back(position.hash());
      if (!position.over()) last_open = hashes.back();
      if (ply < shared_with_next) line.push_back(position);
    }
    for (const std::uint64_t mark : end_marks(last_open)) hashes.push_back(mark);
  }
}

void PartBuilder::hash_positions(const Block& block, std::vector<std::uint64_t>& hashes) const {
  hashes.clear();
  const auto hash_from = [&](const Position& start, const Block& run) {
    with_fastest(start, [&](const auto& fast) { hash_run(fast, run, hashes); });
  };
  if (!entries_[block.begin].outcome.has_set_up()) {
    hash_from(start_, block);
    return;
  }
  for (std::size_t i = block.begin; i < block.end; ++i) {
    hash_from(Position::parse(start_.rules(), set_up_of(entries_[i])), {i, i + 1, 0});
  }
}

// All filters have one size, which a sample of the blocks decides.
std::uint32_t PartBuilder::choose_filter_words(const std::vector<Block>& blocks) const {
  constexpr std::size_t kSampleSpacing = 32;
  constexpr std::size_t kWordBits = 8 * kFilterWordBytes;
  std::vector<std::uint64_t> hashes;
  std::size_t sampled = 0;
  std::size_t positions = 0;
  for (std::size_t i = 0; i < blocks.size(); i += kSampleSpacing) {
    hash_positions(blocks[i], hashes);
    positions += hashes.size();
    ++sampled;
  }
  const std::size_t bits = positions * FilterPlan::of(start_.rules()).bits_per_position;
  return static_cast<std::uint32_t>(1 + bits / kWordBits / std::max<std::size_t>(sampled, 1));
}

// Word w of block b goes to place w * blocks + b. Eight blocks are done at a time, so that their words fill a cache
// line.
void PartBuilder::append_filters(const std::vector<Block>& blocks, std::uint32_t words, int threads,
                                 std::string& out) const {
  constexpr std::size_t kGroup = 8;
  const std::size_t filter_at = out.size();
  out.resize(filter_at + kFilterWordBytes * blocks.size() * words);
  for_each_parallel(threads, (blocks.size() + kGroup - 1) / kGroup, [&](std::size_t number) {
    const std::size_t first = number * kGroup;
    const std::size_t count = std::min(kGroup, blocks.size() - first);
    std::vector<std::uint64_t> group(kGroup * words);
    std::vector<std::uint64_t> hashes;
    for (std::size_t i = 0; i < count; ++i) {
      hash_positions(blocks[first + i], hashes);
      for (const std::uint64_t hash : hashes) {
        const FilterKey key(hash, words);
        group[key.word * kGroup + i] |= key.bits;
      }
    }
    for (std::size_t word = 0; word < words; ++word) {
      const std::size_t place = word * blocks.size() + first;
      std::memcpy(&out[filter_at + kFilterWordBytes * place], &group[word * kGroup], kFilterWordBytes * count);
    }
  });
}

std::string PartBuilder::build(int threads) {
  replay_games();
  sort_entries();
  reorder_letters();
  count_shared_plies();
  const std::vector<Block> blocks = cut_into_blocks();

  std::string directory;
  std::string games;
  games.reserve(letters_.size() / 2 + 8 * entries_.size());
  for (const Block& block : blocks) write_block(block, directory, games);

  constexpr std::size_t kUsualColumnBytes = 24;  // a game
  Header header;
  header.blocks = static_cast<std::uint32_t>(blocks.size());
  header.filter_words = choose_filter_words(blocks);
  header.move_bits = move_bits_;
  header.directory_bytes = static_cast<std::uint32_t>(directory.size());

  std::string bytes;
  bytes.reserve(kHeaderBytes + directory.size() + kFilterWordBytes * blocks.size() * header.filter_words +
                games.size() + kUsualColumnBytes * batch_.size);
  bytes.resize(kHeaderBytes);
  bytes.append(directory);
  append_filters(blocks, header.filter_words, threads, bytes);
  bytes.append(games);

  std::vector<std::uint32_t> order;
  order.reserve(batch_.size);
  for (const Entry& entry : entries_) order.push_back(entry.game);
  order.insert(order.end(), bare_results_.begin(), bare_results_.end());
  append_columns(batch_, order, PlayerTotals::packed(batch_, sql_), header, bytes);
  std::memcpy(bytes.data(), &header, kHeaderBytes);
  return bytes;
}

}  // namespace pitlog::index
