// The answers of `pitlog db log`, `db undo` and `db forget`, for people and as JSON.
#pragma once

#include <vector>

#include "pitlog/render/page.h"
#include "pitlog/store/change_log.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// `changes` are the latest of `total`.
void show_changes(Page& page, const std::vector<LoggedChange>& changes, std::uint64_t total);
void write_changes(JsonWriter& json, const std::vector<LoggedChange>& changes, std::uint64_t total);

void show_undoing(Page& page, const LoggedChange& change, bool is_done);
void write_undoing(JsonWriter& json, const LoggedChange& change, bool is_done);

void show_forgetting(Page& page, const Past& past, bool is_done);
void write_forgetting(JsonWriter& json, const Past& past, bool is_done);

}  // namespace pitlog
