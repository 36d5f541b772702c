// What people do in a game that is not over, at the keyboard or in the browser.
#pragma once

#include <string>

#include "pitlog/play/plan.h"
#include "pitlog/support/messages.h"

namespace pitlog {

bool is_person(const Plan& plan, Side side);

/// The move is legal. If it ends the game, the result is set.
void add_ply(Record& game, const Choice& choice);

bool has_ply_by_person(const Record& game, const Plan& plan);
/// Takes back the last ply that a person made, and the computer's since. False if there is none.
bool take_back(Record& game, const Plan& plan);

void resign(Record& game, Side loser);
/// It ends with no result.
void abandon(Record& game);
/// Whether it has a result, or a reason why it will get none.
bool has_ended(const Record& game);
/// Takes back what ended it: a word such as a resignation, or else the last ply that a person made.
void take_back_ending(Record& game, const Plan& plan);

/// From the side to move. False if the computer, which is ahead or soon will be, plays on.
bool offer_draw(Record& game, const Plan& plan);

/// What the game has to tell people of their rules in this position, or nothing.
std::string advice_on(const Position& position);

/// `choice` is the perfect player's.
std::string hint_in_words(const Position& position, const Choice& choice);

}  // namespace pitlog
