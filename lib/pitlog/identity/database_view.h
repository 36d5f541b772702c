// The answers of `pitlog db`, for people and as JSON.
#pragma once

#include <string>
#include <vector>

#include "pitlog/identity/copies.h"
#include "pitlog/identity/merge.h"
#include "pitlog/render/page.h"
#include "pitlog/store/upkeep.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

void show_checkup(Page& page, const Checkup& checkup, const std::string& database);
void write_checkup(JsonWriter& json, const Checkup& checkup);

void show_database_info(Page& page, const DatabaseInfo& info, const std::string& database);
void write_database_info(JsonWriter& json, const DatabaseInfo& info);

/// Whole lines that ask the merge's questions, with a command for each answer.
std::string explain_refusal(const MergeAccount& account, const std::string& database,
                            const std::vector<std::string>& others, bool restores);
void show_merge(Page& page, const MergeAccount& account, const std::string& database);
void write_merge(JsonWriter& json, const MergeAccount& account);

/// Whole lines that say why two players who have met in `games` are not joined.
std::string explain_meetings(const Connection& sql, const std::string& one, const std::string& other,
                             std::span<const std::int64_t> games);

void show_copies(Page& page, const std::vector<CopiedGames>& found, bool removed);
void write_copies(JsonWriter& json, const std::vector<CopiedGames>& found, bool removed);

}  // namespace pitlog
