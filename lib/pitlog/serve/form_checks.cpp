#include "pitlog/serve/form_checks.h"

#include "pitlog/records/date.h"
#include "pitlog/serve/faults.h"
#include "pitlog/store/aliases.h"
#include "pitlog/store/names.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {
namespace {

void check_name(const Namesakes& namesakes, const Request& request, const std::string& field) {
  const std::optional<std::string> name = request.find(field);
  if (!name) return;
  if (trim_unicode(*name).empty()) throw fault_in_field(field, say("a name is missing"));
  const std::optional<std::string> known = namesakes.of(*name);
  if (!known || request.find("new-" + field)) return;
  throw question_with(say("{0} differs from the player {1} only in case, ё or spacing", quote(*name), quote(*known)),
                      {{say("It is {0}", *known), {field, *known}},
                       {say("It is someone else: add {0}", *name), {"new-" + field, "true"}}});
}

// The day comes first in Russian, and wherever dots part the numbers.
std::string checked_date(const std::string& text) {
  const bool is_day_first = spoken_language() == Language::russian || text.find('.') != npos;
  const SpelledDate spelled = parse_date(text);
  const std::optional<Date> date = spelled.date || !is_day_first ? spelled.date : spelled.day_first;
  if (date) return to_string(*date);
  if (!spelled.day_first || !spelled.month_first) {
    throw fault_in_field("date", say("there is no such day as {0}; write a date as 2026-03-14", quote(text)));
  }
  const auto offer = [](const Date& meant) { return Offer{to_string(meant), {"date", to_string(meant)}}; };
  throw question_with(say("Which day is {0}?", quote(text)), {offer(*spelled.day_first), offer(*spelled.month_first)});
}

}  // namespace

void check_names(const Connection& sql, const Request& request, const std::string& south, const std::string& north) {
  const Namesakes namesakes(sql);
  check_name(namesakes, request, "south");
  check_name(namesakes, request, "north");
  const Aliases aliases(sql);
  const auto player = [&](const std::string& name) { return bare_name(aliases.stored_name(normal_name(name))); };
  const bool gives_a_name = request.find("south") || request.find("north");
  const bool are_known_apart =
      find_player(sql, south) && find_player(sql, north) && find_player(sql, south) != find_player(sql, north);
  if (gives_a_name && player(south) == player(north) && !are_known_apart) {
    throw fault_in_field("north", say("the same player is on both sides"));
  }
}

std::vector<Tag> parts_in_form(const Request& request) {
  std::vector<Tag> parts;
  for (const char* name :
       {"rules", "south", "north", "date", "event", "round", "result", "score", "termination", "moves"}) {
    const std::optional<std::string> value = request.find(name);
    if (!value) continue;
    parts.push_back({name, std::string_view(name) == "date" && !value->empty() ? checked_date(*value) : *value});
  }
  return parts;
}

}  // namespace pitlog::serve
