#include "pitlog/store/sources.h"

#include <filesystem>

#include "pitlog/records/formats/notes_json.h"
#include "pitlog/store/signatures.h"
#include "pitlog/store/supply_index.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/hash.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

// A log may be cut within a line end or a character, and those bytes read differently once it goes on.
std::string_view settled_start(std::string_view record) {
  const auto is_unsettled = [](char byte) { return is_space(byte) || (byte & 0x80) != 0; };
  while (!record.empty() && is_unsettled(record.back())) record.remove_suffix(1);
  return record;
}

}  // namespace

Tail Tail::of(std::string_view record) {
  const std::string_view start = settled_start(record);
  return {start.size(), fingerprint_in(Digest::of(start))};
}

bool Tail::is_start_of(std::string_view record) const {
  return trim(record).size() > size && fingerprint_in(Digest::of(record.substr(0, size))) == digest;
}

void RepeatCounter::add(std::span<const Outline> records) {
  constexpr std::size_t kEnoughToTell = std::size_t{1} << 17;
  for (const Outline& record : records.first(std::min(records.size(), kEnoughToTell - records_))) {
    plays_.insert({0, hash_words(0, record.play)});
    ++records_;
  }
}

bool repeats_itself(std::span<const Outline> log) {
  RepeatCounter counter;
  counter.add(log);
  return counter.repeats();
}

std::string Source::name() const {
  if (path) return *path;
  return recorded ? say("a recording") : say("an earlier import from a pipe");
}

bool Source::has_moved() const {
  std::error_code ignored;
  return path && !path->starts_with(kUploadPrefix) && !std::filesystem::exists(*path, ignored);
}

std::optional<std::string> source_path(const std::string& path) {
  std::error_code failure;
  if (path == "-" || !std::filesystem::is_regular_file(path, failure)) return std::nullopt;
  std::string real = std::filesystem::canonical(path, failure);
  return failure ? std::nullopt : std::optional(std::move(real));
}

SourceReader::SourceReader(const Connection& sql)
    : row_(sql, "SELECT path, recorded, repeats, games, tagged, tail_size, tail_digest FROM source WHERE id = ?") {}

std::optional<Source> SourceReader::find(std::int64_t id) {
  if (!row_.with(id).step()) return std::nullopt;
  Source source;
  source.id = id;
  if (!row_.is_null(0)) source.path = row_.text(0);
  source.recorded = row_.integer(1) != 0;
  source.repeats = row_.integer(2) != 0;
  source.games = static_cast<std::size_t>(row_.integer(3));
  if (!row_.is_null(4)) {
    for (const Tag& tag : tags_from_json(row_.text(4)).value_or(std::vector<Tag>())) source.tagged.insert(tag.name);
  }
  if (!row_.is_null(5)) source.tail = Tail{static_cast<std::size_t>(row_.integer(5)), row_.integer(6)};
  row_.reset();
  return source;
}

void save_source(const Connection& sql, Source& source) {
  std::vector<Tag> tagged;
  for (const std::string& part : source.tagged) tagged.push_back({part, ""});
  const Tail tail = source.tail.value_or(Tail());
  sql.run(
      "INSERT INTO source (id, path, recorded, repeats, games, tagged, tail_size, tail_digest) "
      "VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, nullif(?6, ''), iif(?9, ?7, NULL), iif(?9, ?8, NULL)) ON CONFLICT (id) "
      "DO UPDATE "
      "SET path = ?2, repeats = ?4, games = ?5, tagged = nullif(?6, ''), tail_size = excluded.tail_size, tail_digest = "
      "excluded.tail_digest",
      source.id, source.path, source.recorded, source.repeats, source.games, tags_to_json(tagged), tail.size,
      tail.digest, source.tail.has_value());
  if (source.id == kNoSource) source.id = sql.last_row_id();
}

void extend_source(const Connection& sql, Source& source, std::span<const Outline> records,
                   std::span<const std::int64_t> games) {
  const std::size_t position = source.games;
  source.games += records.size();
  save_source(sql, source);
  if (records.empty()) return;
  // The last record has a row of its own, so that a later row can take its place if it turns out to have been cut off.
  const std::size_t last = records.size() - 1;
  write_supply(sql, source.id, position, records.first(last), games.first(last));
  write_supply(sql, source.id, position + last, records.last(1), games.last(1));
  write_signatures(sql, source.id, position, records, source.repeats);
  supply_index::update(sql);
}

std::vector<std::int64_t> all_sources(const Connection& sql) {
  return sql.numbers("SELECT id FROM source ORDER BY id");
}

}  // namespace pitlog
