#include "pitlog/store/foreign_code.h"

#include <memory>
#include <vector>

#include <fmt/format.h>

#include "pitlog/store/migrate/migration.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

struct ForeignCode {
  std::string type;
  std::string name;
  bool replaces_ours;
};

// A view can also take the place of one of SQLite's own tables that our queries use.
bool is_name_that_we_use(std::string_view name) {
  const std::string lower = ascii_lower(name);
  for (const std::string_view kind : {"TABLE", "VIEW", "TRIGGER"}) {
    if (is_in_a_script(fmt::format("CREATE {} {} ", kind, lower)) ||
        is_in_a_script(fmt::format("CREATE {} {}\n", kind, lower)))
      return true;
  }
  return lower.starts_with("pragma_") || lower == "json_each" || lower == "json_tree";
}

std::vector<ForeignCode> find_foreign_code(const Connection& sql) {
  std::vector<ForeignCode> found;
  Statement row =
      sql.query("SELECT lower(type), name, tbl_name, sql FROM sqlite_schema WHERE lower(type) IN ('view', 'trigger')");
  while (row.step()) {
    const bool is_ours = row.text(3).starts_with("CREATE ") && is_in_a_script(fmt::format("{};\n", row.text(3)));
    if (is_ours || !is_name_that_we_use(row.text(2))) continue;
    found.push_back({std::string(row.text(0)), std::string(row.text(1)), is_name_that_we_use(row.text(1))});
  }
  return found;
}

}  // namespace

void refuse_foreign_code(const Connection& sql, bool to_write) {
  for (const ForeignCode& code : find_foreign_code(sql)) {
    if (!code.replaces_ours && !to_write) continue;
    throw ForeignCodeError(say("{0} has a {1} {2} that is not pitlog's, and is left as it is; {3}", sql.name(),
                               code.type, quote(code.name),
                               code.replaces_ours ? say("`pitlog db check --rebuild` puts pitlog's own back")
                                                  : say("drop that trigger to let pitlog write")));
  }
}

void drop_replacing_code(const Connection& sql) {
  for (const ForeignCode& code : find_foreign_code(sql)) {
    const std::unique_ptr<char, void (*)(void*)> drop(
        sqlite3_mprintf("DROP %s IF EXISTS \"%w\"", code.type.c_str(), code.name.c_str()), &sqlite3_free);
    if (code.replaces_ours) sql.execute(drop.get());
  }
  refuse_foreign_code(sql, /*to_write=*/true);
}

}  // namespace pitlog
