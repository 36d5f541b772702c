// A request as the routes see it, and how they refuse one. Nothing here knows the HTTP library.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/record.h"
#include "pitlog/support/error.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/options.h"

namespace pitlog::serve {

enum class Status {
  ok = 200,
  bad_request = 400,
  forbidden = 403,
  not_found = 404,
  wrong_method = 405,
  conflict = 409,
  length_required = 411,
  too_large = 413,
  address_too_long = 414,
  at_fault = 422,
  failed = 500,
  busy = 503,
};

/// Any other Error from a route is a `bad_request`.
class Refused : public Error {
 public:
  /// `write_details` adds members to the answer, beside "error".
  Refused(Status status, const std::string& reason, const std::function<void(JsonWriter&)>& write_details = {});

  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] const std::string& json() const { return json_; }

 private:
  Status status_;
  std::string json_;
};

/// An answer that a person can give. The page sends the request again, with this parameter.
struct Offer {
  std::string words;
  Tag parameter;
};
Refused question_with(const std::string& text, const std::vector<Offer>& offers);

/// Whatever reads a parameter throws Error, which names it, if it is not right.
struct Request {
  std::string path;  ///< after the token
  /// Those of the address, and the members of a body that is a form.
  std::vector<Tag> parameters;
  /// The body, if that is a file.
  const std::string* upload = nullptr;

  [[nodiscard]] std::optional<std::string> find(std::string_view name) const;
  /// Empty if it is not there.
  [[nodiscard]] std::string text(std::string_view name) const { return find(name).value_or(""); }
  [[nodiscard]] std::string required(std::string_view name) const;
  /// The parameter `game`, which must be there.
  [[nodiscard]] std::int64_t game_id() const;
  [[nodiscard]] Flags flags() const;
};

}  // namespace pitlog::serve
