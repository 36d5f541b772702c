// What has been imported from where, which is what makes importing again safe.
#pragma once

#include <optional>
#include <string>

#include "pitlog/store/sqlite.h"

namespace pitlog {

struct Source {
  std::int64_t id = 0;
  std::optional<std::string> path;
  std::uint64_t games = 0;
  std::optional<std::string> digest;
  std::optional<std::string> digest_before_last;
  std::optional<std::int64_t> last_game_id;
  std::optional<std::int64_t> copy_of;
};

/// The name under which a file is a source. A pipe has none.
std::optional<std::string> source_path(const std::string& path);

std::optional<Source> latest_source_at(const Connection& sql, const std::string& path);
/// The source that stored the sequence with this digest.
std::optional<std::int64_t> source_with_digest(const Connection& sql, const std::string& digest);

/// Gives a source with id 0 its id.
void save_source(const Connection& sql, Source& source);

/// Removes the sources at a path with their games, and returns how many games those were.
std::uint64_t drop_sources_at(const Connection& sql, const std::string& path);

/// Removes the sources that have no game left, so that their logs can be imported again.
void drop_empty_sources(const Connection& sql);

}  // namespace pitlog
