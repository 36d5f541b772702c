// What the server answers, and where.
//
// Those under /api/ are documented, and give what the commands give. Those under /page/ are the page's own: it comes
// from the same program, so they may change with it.
#pragma once

#include <mutex>
#include <span>
#include <string>

#include "pitlog/render/game_view.h"
#include "pitlog/serve/engine.h"
#include "pitlog/serve/request.h"

namespace pitlog::serve {

/// What all requests share. Each opens the database for itself.
struct Site {
  std::string database;  ///< its path
  std::string title;
  Engine engine = {};
  /// For an answer that reads every game. It takes all cores and much memory, so those take turns.
  std::mutex tallying = {};
  /// For a change that first looks whether it has been made already.
  std::mutex entering = {};
};

struct Route {
  enum class Kind {
    question,   ///< a GET
    described,  ///< a GET whose answer reads its parameters as Options
    change,     ///< a POST whose body is a JSON object of strings
    upload,     ///< a POST whose body is a file
  };

  std::string_view path;
  Kind kind;
  std::string_view parameters;  ///< their names, with spaces between
  void (*answer)(Site& site, const Request& request, JsonWriter& json);

  [[nodiscard]] bool changes() const { return kind == Kind::change || kind == Kind::upload; }
};

/// Null if there is none.
const Route* find_command_route(std::string_view path);
std::span<const Route> browsing_routes();
std::span<const Route> playing_routes();
std::span<const Route> entering_routes();
std::span<const Route> importing_routes();
std::span<const Route> keeping_routes();

/// Null if there is none.
const Route* find_route(std::string_view path);

/// Throws Error if the request has a parameter that the route does not take, has one twice, or has one that is not
/// text.
void check_parameters(const Route& route, const Request& request);

/// Throws Refused if there is no such game.
GameView stored_game(const Connection& sql, std::int64_t id);

}  // namespace pitlog::serve
