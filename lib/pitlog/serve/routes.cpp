#include "pitlog/serve/routes.h"

#include <algorithm>

#include "pitlog/store/graded.h"
#include "pitlog/store/records.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {

const Route* find_route(std::string_view path) {
  for (const std::span<const Route> routes :
       {browsing_routes(), playing_routes(), entering_routes(), importing_routes(), keeping_routes()}) {
    const auto found = std::ranges::find(routes, path, &Route::path);
    if (found != routes.end()) return &*found;
  }
  return find_command_route(path);
}

void check_parameters(const Route& route, const Request& request) {
  const std::vector<std::string_view> own = split_words(route.parameters);
  for (const auto& [name, value] : request.parameters) {
    if (find_invalid_utf8(value) != npos) throw Error(name + ": " + say("this is not UTF-8"));
    if (route.kind == Route::Kind::described) continue;
    if (std::ranges::count(own, name) == 0) throw Error(say("there is no option {0} here", quote(name)));
    if (std::ranges::count(request.parameters, name, &Tag::name) > 1) {
      throw Error(say("the parameter {0} is given twice", quote(name)));
    }
  }
}

GameView stored_game(const Connection& sql, std::int64_t id) {
  const std::optional<Record> record = load_record(sql, id);
  if (!record) throw Refused(Status::not_found, say("{0} has no game {1}", sql.name(), id));
  return GameView(*record, GradedGames(sql).grades_of(id, *record));
}

}  // namespace pitlog::serve
