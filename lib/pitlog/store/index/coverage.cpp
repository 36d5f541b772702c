#include "pitlog/store/index/coverage.h"

#include <cstring>
#include <map>
#include <utility>

#include "pitlog/store/index/patches.h"
#include "pitlog/store/index/segments.h"
#include "pitlog/store/rule_sets.h"

namespace pitlog::index {
namespace {

std::vector<std::int64_t> patched_games(const Connection& sql, IdRange range) {
  if (!has_patches(sql, range)) return {};
  return sql.numbers("SELECT id FROM index_patch WHERE id BETWEEN ? AND ? ORDER BY id", range.first, range.last);
}

Header read_header(PageReader& reader, Pages pages) {
  Header header;
  std::memcpy(&header, reader.read(pages, 0, kHeaderBytes).view().data(), kHeaderBytes);
  return header;
}

// By the first ids of their segments.
std::map<std::int64_t, std::vector<Part>> load_parts(const Connection& sql, PageReader& reader) {
  const std::map<std::int64_t, RuleSet> rule_sets = load_rule_sets(sql);
  std::map<std::int64_t, std::vector<Part>> parts;
  Statement row = sql.query(
      "SELECT segment_id, rule_set_id, first_page_id, pages "
      "FROM index_part JOIN index_segment ON first_game_id = segment_id WHERE version = ?",
      kVersion);
  while (row.step()) {
    const auto rules = rule_sets.find(row.integer(1));
    if (rules == rule_sets.end()) continue;
    const Pages pages{row.integer(2), row.integer(3)};
    const Header header = read_header(reader, pages);
    if (header.move_bits > code_bits(facts_of(rules->second).moves)) ByteReader({}, sql).fail();
    parts[row.integer(0)].push_back({rules->first, rules->second, pages, header, {}});
  }
  return parts;
}

}  // namespace

Coverage::Coverage(const Connection& sql, PageReader& reader, const Filter& filter) : rows(filter) {
  if (!filter.is_served_by_index()) return;
  std::vector<IdRange> unindexed = unindexed_games(sql).ranges();
  const bool has_any_patch = has_patches(sql);
  auto parts_by_segment = load_parts(sql, reader);
  Statement segment =
      sql.query("SELECT first_game_id, last_game_id, games FROM index_segment WHERE version = ? ORDER BY 1", kVersion);
  while (segment.step()) {
    const IdRange ids{segment.integer(0), segment.integer(1)};
    std::vector<Part>& own = parts_by_segment[ids.first];
    std::int64_t games = 0;
    for (const Part& part : own) games += part.header.games;
    // A part may have been deleted by hand.
    if (games != segment.integer(2)) {
      unindexed.push_back(ids);
      continue;
    }
    const std::vector<std::int64_t> patched = has_any_patch ? patched_games(sql, ids) : std::vector<std::int64_t>();
    for (Part& part : own) {
      if (filter.rules && part.rules != *filter.rules) continue;
      part.patched = patched;
      parts.push_back(std::move(part));
    }
  }
  rows.ids = IdRanges::of_ranges(std::move(unindexed));
}

IdRanges unindexed_games(const Connection& sql) {
  std::vector<IdRange> ranges = uncovered(sql);
  for (const std::int64_t id : patched_games(sql, {})) ranges.push_back({id, id});
  return IdRanges::of_ranges(std::move(ranges));
}

}  // namespace pitlog::index
