// The user's cache folder, which holds what the solvers have worked out.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>

#include "pitlog/games/rule_set.h"
#include "pitlog/support/file.h"

namespace pitlog {

/// $PITLOG_CACHE, or pitlog in $XDG_CACHE_HOME or ~/.cache.
std::string cache_folder();
inline std::string cache_path(const std::string& name) { return cache_folder() + '/' + name; }

/// "kalah-1-6-own-either-owner": the game, the `version` of the table's layout, and the value of every option but
/// those that the table does not depend on. So a new option gets tables of its own unless it is declared `irrelevant`.
std::string table_name(const RuleSet& rules, int version, std::initializer_list<std::string_view> irrelevant = {});

/// The file appears once `write` has returned. It is not synced, so its reader must verify a checksum.
/// A cache that cannot be written is no failure: a notice says so, and the result is false.
bool write_to_cache(const std::string& name, const std::function<void(const File&)>& write);

}  // namespace pitlog
