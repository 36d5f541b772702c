// The one HTML page: of a report, of a single game, or of a server. It is given positions, and knows no rules.
//
// web/types.d.ts describes the data that the page reads. web_games.h and web_tables.h write its parts.
#pragma once

#include <functional>
#include <string>

#include "pitlog/render/game_view.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

struct WebPage {
  std::string title;
  /// Adds members to the object of the page's data.
  std::function<void(JsonWriter&)> write_data;
  /// HTML for a reader who has no JavaScript. If it is empty, the page says that it needs that.
  std::string plain = {};

  [[nodiscard]] std::string html() const;
};

/// It opens after `ply`.
std::string page_of_game(const GameView& game, std::size_t ply);

}  // namespace pitlog
