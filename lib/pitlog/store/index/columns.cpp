#include "pitlog/store/index/columns.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace pitlog::index {
namespace {

constexpr unsigned kBitsInWord = 64;
// A value is read as one word from the byte that it starts in, at any of its eight bits. A wider one takes a whole
// word.
constexpr unsigned kMostLooseBits = kBitsInWord - 7;

void append_values(std::span<const std::int64_t> values, std::span<const std::uint32_t> order, Packing packing,
                   std::string& bytes) {
  if (packing.bits == 0) return;
  const std::size_t end = bytes.size() + packing.bytes_for(order.size());
  const std::size_t begin = bytes.size();
  bytes.resize(end + sizeof(std::uint64_t));
  char* next = &bytes[begin];
  std::uint64_t waiting = 0;  // bits that do not fill a byte yet
  unsigned waiting_bits = 0;
  for (const std::uint32_t game : order) {
    waiting |= (static_cast<std::uint64_t>(values[game]) - packing.least) << waiting_bits;
    std::memcpy(next, &waiting, sizeof waiting);
    const unsigned whole_bytes = (waiting_bits + packing.bits) / 8;
    next += whole_bytes;
    waiting = whole_bytes == sizeof waiting ? 0 : waiting >> 8 * whole_bytes;
    waiting_bits = (waiting_bits + packing.bits) % 8;
  }
  bytes.resize(end);
}

void append_histogram(const Histogram& histogram, std::string& bytes) {
  put_number(bytes, histogram.size());
  for (const auto& [value, count] : histogram) {
    put_number(bytes, static_cast<std::uint64_t>(value));
    put_number(bytes, count);
  }
}

Histogram read_histogram(ByteReader& bytes) {
  Histogram histogram;
  for (std::uint64_t left = bytes.number(); left > 0; --left) {
    const auto value = static_cast<int>(bytes.number());
    histogram[value] = bytes.number();
  }
  return histogram;
}

void append_overview(const Events& events, const Census& census, std::string& bytes) {
  for (const auto count : Events::kCounts) put_number(bytes, events.*count);
  append_histogram(events.chains, bytes);
  for (const auto count : Census::kCounts) put_number(bytes, census.*count);
  for (const auto histogram : Census::kHistograms) append_histogram(census.*histogram, bytes);
}

}  // namespace

Packing Packing::of(std::span<const std::int64_t> values) {
  const auto [least, most] = std::ranges::minmax(values);
  const std::uint64_t distance = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
  const auto bits = static_cast<unsigned>(std::bit_width(distance));
  return {static_cast<std::uint64_t>(least), bits > kMostLooseBits ? kBitsInWord : bits};
}

std::uint64_t Packing::mask() const { return bits == kBitsInWord ? UINT64_MAX : (std::uint64_t{1} << bits) - 1; }

bool Packing::may_have(std::int64_t from, std::int64_t to) const {
  const auto signed_least = static_cast<std::int64_t>(least);
  if (from <= signed_least) return to >= signed_least;
  return static_cast<std::uint64_t>(from) - least <= mask();
}

void append_columns(const ColumnBatch& batch, std::span<const std::uint32_t> order, std::string_view totals,
                    Header& header, std::string& bytes) {
  header.games = static_cast<std::uint32_t>(order.size());
  header.columns_at = static_cast<std::uint32_t>(bytes.size());
  ByColumn<Packing> packings;
  for (const GameColumn column : kAllColumns) {
    packings[column] = Packing::of(batch.columns[column]);
    put_number(bytes, packings[column].least);
    put_number(bytes, packings[column].bits);
  }
  put_number(bytes, totals.size());
  put_number(bytes, batch.terminations.size());
  for (const std::string& termination : batch.terminations) {
    put_number(bytes, termination.size());
    bytes += termination;
  }
  append_overview(batch.events, Census::of(batch), bytes);
  header.catalogue_bytes = static_cast<std::uint32_t>(bytes.size() - header.columns_at);
  for (const GameColumn column : kAllColumns) append_values(batch.columns[column], order, packings[column], bytes);
  bytes += totals;
}

ColumnReader::ColumnReader(const Connection& sql, PageReader& reader, Pages pages, const Header& header)
    : sql_(sql), reader_(reader), pages_(pages) {
  const PaddedBytes catalogue = reader.read(pages, header.columns_at, header.catalogue_bytes);
  ByteReader bytes(catalogue.view(), sql);
  std::size_t offset = std::size_t{header.columns_at} + header.catalogue_bytes;
  for (const GameColumn column : kAllColumns) {
    Packing& packing = packings_[column];
    packing.least = bytes.number();
    packing.bits = static_cast<unsigned>(bytes.number());
    if (packing.bits > kBitsInWord) bytes.fail();
    offsets_[column] = offset;
    offset += packing.bytes_for(header.games);
  }
  totals_at_ = offset;
  totals_size_ = bytes.number();
  for (std::uint64_t left = bytes.number(); left > 0; --left) terminations_.emplace_back(bytes.take(bytes.number()));
  overview_ = bytes.take(bytes.left());
}

void ColumnReader::give_overview(ColumnBatch& batch) const {
  ByteReader bytes(overview_, sql_);
  for (const auto count : Events::kCounts) batch.events.*count = bytes.number();
  batch.events.chains = read_histogram(bytes);
  for (const auto count : Census::kCounts) batch.census.*count = bytes.number();
  for (const auto histogram : Census::kHistograms) batch.census.*histogram = read_histogram(bytes);
}

PaddedBytes ColumnReader::read_totals() const { return reader_.read(pages_, totals_at_, totals_size_); }

PackedColumn ColumnReader::read(GameColumn column, std::size_t first, std::size_t games) const {
  const Packing packing = packings_[column];
  const std::size_t first_bit = first * packing.bits;
  const std::size_t begin = first_bit / 8;
  const std::size_t end = packing.bytes_for(first + games);
  return {packing, reader_.read(pages_, offsets_[column] + begin, end - begin), first_bit % 8};
}

}  // namespace pitlog::index
