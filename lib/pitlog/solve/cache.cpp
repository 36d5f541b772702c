#include "pitlog/solve/cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "pitlog/games/catalogue.h"
#include "pitlog/rules/dispatch.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"

namespace pitlog {

std::string cache_folder() {
  for (const auto& [variable, below] :
       {std::pair{"PITLOG_CACHE", ""}, {"XDG_CACHE_HOME", "/pitlog"}, {"HOME", "/.cache/pitlog"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != 0) return std::string(value) + below;
  }
  return ".pitlog-cache";
}

std::string table_name(const RuleSet& rules, int version, std::initializer_list<std::string_view> irrelevant) {
  std::string name = fmt::format("{}-{}", facts_of(rules).name, version);
  for (const RuleOption& option : options_of(rules.game())) {
    if (std::ranges::find(irrelevant, option.name) == irrelevant.end()) name += '-' + rules.option(option.name);
  }
  return name;
}

bool write_to_cache(const std::string& name, const std::function<void(const File&)>& write) {
  std::error_code ignored;
  std::filesystem::create_directories(cache_folder(), ignored);
  try {
    AtomicFile out(cache_path(name));
    write(out.file());
    out.commit_unsynced();
    return true;
  } catch (const Error& error) {
    throw_if_interrupted();
    notify(say("the table is not kept for next time: {0}", error.what()));
    return false;
  }
}

}  // namespace pitlog
