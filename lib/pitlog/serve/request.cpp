#include "pitlog/serve/request.h"

#include <algorithm>

#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::serve {

Refused::Refused(Status status, const std::string& reason, const std::function<void(JsonWriter&)>& write_details)
    : Error(reason), status_(status) {
  JsonWriter json(json_);
  json.begin_object().field("error", reason);
  if (write_details) write_details(json);
  json.end_object();
}

Refused question_with(const std::string& text, const std::vector<Offer>& offers) {
  const auto write_offers = [&](JsonWriter& json) {
    json.key("offers").begin_array();
    for (const auto& [words, parameter] : offers) {
      json.begin_object().field("words", words).field("name", parameter.name).field("value", parameter.value);
      json.end_object();
    }
    json.end_array();
  };
  return {Status::conflict, text, write_offers};
}

std::optional<std::string> Request::find(std::string_view name) const {
  const auto found = std::ranges::find(parameters, name, &Tag::name);
  return found == parameters.end() ? std::nullopt : std::optional(found->value);
}

std::string Request::required(std::string_view name) const {
  const std::optional<std::string> value = find(name);
  if (!value) throw Error(say("the parameter {0} is missing", quote(name)));
  return *value;
}

std::int64_t Request::game_id() const { return parse_number(required("game"), 1, INT64_MAX); }

Flags Request::flags() const {
  Flags flags;
  for (const auto& [name, value] : parameters) flags.emplace_back(name, value);
  return flags;
}

}  // namespace pitlog::serve
