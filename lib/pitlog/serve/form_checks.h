// What a person would notice in a form about a game, beyond what the checker does. Each throws Refused: with the fault
// in its field, or with a question.
#pragma once

#include "pitlog/serve/request.h"
#include "pitlog/store/sqlite.h"

namespace pitlog::serve {

/// Of the players that the form gives. `south` and `north` are the names that the game would have.
void check_names(const Connection& sql, const Request& request, const std::string& south, const std::string& north);

/// The form's parts of a game, with the date as 2026-03-14.
std::vector<Tag> parts_in_form(const Request& request);

}  // namespace pitlog::serve
