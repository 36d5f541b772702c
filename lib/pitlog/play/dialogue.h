// A game with a person at the keyboard.
#pragma once

#include <functional>

#include "pitlog/play/plan.h"
#include "pitlog/render/style.h"
#include "pitlog/support/output.h"

namespace pitlog {

/// Plays `game` on from where it stands, reading standard input, until it ends or the person leaves.
/// `save` is called after every change, before the change is shown.
void hold_dialogue(const Plan& plan, Record& game, BotLog& log, const std::function<void(const Record&)>& save,
                   const Style& style, Output& out);

}  // namespace pitlog
