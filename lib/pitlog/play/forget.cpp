#include "pitlog/play/forget.h"

#include "pitlog/play/player.h"
#include "pitlog/store/aliases.h"
#include "pitlog/store/recordings.h"

namespace pitlog {
namespace {

void respell_recordings(const Connection& sql) {
  const Aliases aliases(sql);
  for (Recording& recording : all_recordings(sql)) {
    for (Tag& setting : recording.settings) {
      if (setting.name != "south" && setting.name != "north") continue;
      const PlayerSpec player = PlayerSpec::parse(setting.value);
      if (player.kind != PlayerSpec::Kind::person) continue;
      // A person may have been given a name, such as "random", that would here be taken for a computer's.
      const std::string& name = aliases.stored_name(player.name);
      setting.value = name.find(':') == std::string::npos && PlayerSpec::parse(name).kind == player.kind ? name : "";
    }
    save_settings(sql, recording);
  }
}

}  // namespace

Past forget(Database& database) {
  return forget_past(database, [&] { respell_recordings(database.sql()); });
}

}  // namespace pitlog
