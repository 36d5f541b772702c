// Other people's programs as players: in pitlog's line protocol, or in the ManKalah protocol.
#pragma once

#include <memory>

#include "pitlog/play/player.h"

namespace pitlog {

std::unique_ptr<Player> make_bot(const PlayerSpec& spec, const BotOptions& options);

}  // namespace pitlog
