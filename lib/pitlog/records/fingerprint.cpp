#include "pitlog/records/fingerprint.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "pitlog/records/date.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/hash.h"

namespace pitlog {
namespace {

std::uint64_t hash_of(std::string_view text) { return Digest::of(text).low; }

// The value of a tag such as Time, UTCTime or timestamp that has a time of day.
std::string_view time_of(const Record& record) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"time", "utctime", "starttime", "start_time", "endtime", "timestamp", "время", "Время"});
  for (const Tag& tag : record.tags) {
    const auto is_named = [&](std::string_view name) { return equals_lower(tag.name, name); };
    if (std::ranges::any_of(kNames, is_named) && tag.value.find(':') != npos) return tag.value;
  }
  return {};
}

}  // namespace

const std::string& Fingerprinter::name_of(const RuleSet& rules) {
  return names_.find_or_make(rules, [&] { return rules.lasting_name(); });
}

// Numbers are four bytes, low first. Text has its length before it. A ply is its two-byte move code.

void Fingerprinter::start(std::size_t room) {
  if (bytes_.size() < room) bytes_.resize(room);
  next_ = bytes_.data();
}

void Fingerprinter::add(int number) {
  std::memcpy(next_, &number, sizeof number);
  next_ += sizeof number;
}

void Fingerprinter::add(std::string_view text) {
  add(static_cast<int>(text.size()));
  next_ += text.copy(next_, text.size());
}

Digest Fingerprinter::finish() { return Digest::of({bytes_.data(), static_cast<std::size_t>(next_ - bytes_.data())}); }

Digest Fingerprinter::of_game(const Record& record) {
  const std::string set_up = record.set_up ? record.set_up->text() : "";
  const std::array<std::string_view, 7> texts{name_of(record.rules), set_up,       record.event,      record.round,
                                              record.south,          record.north, record.termination};
  std::vector<const Tag*> tags;
  constexpr std::size_t kRoomForNumbers = 64;  // the texts' lengths, the date, the result, the score, the count of tags
  std::size_t room = kRoomForNumbers + sizeof(std::uint16_t) * record.plies.size();
  for (const std::string_view text : texts) room += text.size();
  for (const Tag& tag : record.tags) {
    tags.push_back(&tag);
    room += 2 * sizeof(int) + tag.name.size() + tag.value.size();
  }
  std::sort(tags.begin(), tags.end(), [](const Tag* a, const Tag* b) { return a->name < b->name; });

  start(room);
  for (const std::string_view text : texts) add(text);
  const Score score = record.score.value_or(Score{-1, -1});
  for (const int number : {to_number(record.date), static_cast<int>(record.result), score.south, score.north}) {
    add(number);
  }
  add(static_cast<int>(tags.size()));
  for (const Tag* tag : tags) {
    add(tag->name);
    add(tag->value);
  }
  char* out = next_;
  for (const Ply ply : record.plies) {
    const auto code = static_cast<std::uint16_t>(ply.move.code());
    std::memcpy(out, &code, sizeof code);
    out += sizeof code;
  }
  next_ = out;
  return finish();
}

Outline Fingerprinter::outline(const Record& record, Digest* whole) {
  const Digest game = of_game(record);
  const std::size_t move_bytes = sizeof(std::uint16_t) * record.plies.size();
  std::uint64_t play = hash_of({next_ - move_bytes, move_bytes});  // which `of_game` wrote last
  const Digest all = with_notes(game, record);
  if (whole != nullptr) *whole = all;

  const std::uint64_t south = hash_of(record.south);
  const std::uint64_t north = hash_of(record.north);
  const auto date = static_cast<std::uint64_t>(to_number(record.date));
  play = hash_words(play, hash_of(name_of(record.rules)));
  if (record.set_up) play = hash_words(play, hash_of(record.set_up->text()));
  if (record.plies.empty()) {
    const Score score = record.score.value_or(Score{-1, -1});
    for (const std::uint64_t word : {south, north, date}) play = hash_words(play, word);
    for (const int number : {static_cast<int>(record.result), score.south, score.north}) {
      play = hash_words(play, static_cast<std::uint64_t>(number));
    }
  }
  const auto top_bits = [](std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 33); };
  const std::string_view time = time_of(record);
  const bool has_occasion = !record.south.empty() && !record.north.empty() && (record.date.day != 0 || !time.empty());
  return {.fingerprint = fingerprint_in(all),
          .play = top_bits(play),
          .has_moves = !record.plies.empty(),
          .occasion = has_occasion ? top_bits(hash_words(south + north, date + hash_of(time))) | 1 : 0,
          .has_time = !time.empty()};
}

Digest Fingerprinter::with_notes(const Digest& game, const Record& record) {
  if (record.notes.empty()) return game;
  std::size_t room = 0;
  for (const Note& note : record.notes) room += 3 * sizeof(int) + note.comment.size() + note.annotation.size();
  start(room);
  for (const Note& note : record.notes) {
    add(note.ply);
    add(note.comment);
    add(note.annotation);
  }
  return game.then(finish());
}

}  // namespace pitlog
