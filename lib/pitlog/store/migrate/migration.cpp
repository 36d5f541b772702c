#include "pitlog/store/migrate/migration.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "pitlog/store/header.h"
#include "pitlog/store/migrate/format_3.h"

namespace pitlog {
namespace embedded {
std::string_view format_1_sql();
std::string_view format_2_sql();
std::string_view format_3_sql();
}  // namespace embedded

namespace {

// Script n turns format n into format n + 1.
constexpr std::array<std::string_view (*)(), kDatabaseFormat> kScripts{embedded::format_1_sql, embedded::format_2_sql,
                                                                       embedded::format_3_sql};

}  // namespace

// All the scripts run before anything is filled in, since the rest of pitlog reads only the present format.
void migrate(const Connection& sql, int from) {
  assert(0 <= from && from <= kDatabaseFormat);
  if (from == kDatabaseFormat) return;
  for (int format = from; format < kDatabaseFormat; ++format) sql.execute(std::string(kScripts.at(format)()));
  fill_format_3(sql, from);
  sql.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kDatabaseFormat));
}

bool is_in_a_script(std::string_view text) {
  return std::ranges::any_of(kScripts,
                             [text](const auto script) { return script().find(text) != std::string_view::npos; });
}

}  // namespace pitlog
