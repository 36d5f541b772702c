#include "pitlog/support/user_state.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <utility>

#include "pitlog/support/digest.h"
#include "pitlog/support/error.h"
#include "pitlog/support/file.h"
#include "pitlog/support/messages.h"

namespace pitlog::user_state {
namespace {

namespace fs = std::filesystem;

// Empty if the user has no home.
fs::path folder() {
  for (const auto& [variable, below] : {std::pair{"XDG_STATE_HOME", "pitlog"}, {"HOME", ".local/state/pitlog"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value == '/') return fs::path(value) / below;
  }
  return {};
}

}  // namespace

std::string name_for(std::string_view kind, std::string_view key) {
  return fmt::format("{}-{}", kind, Digest::of(key).text());
}

std::string read(const std::string& name) {
  if (folder().empty()) return "";
  std::ifstream file(folder() / name);
  std::string text;
  std::getline(file, text, '\0');
  return text;
}

std::string write(const std::string& name, std::string_view text) {
  if (folder().empty()) throw Error(say("HOME is not set"));
  std::error_code failure;
  fs::create_directories(folder(), failure);
  if (!failure) fs::permissions(folder(), fs::perms::owner_all, failure);
  if (failure) throw Error(say("cannot write to {0}: {1}", folder().string(), failure.message()));
  std::string path = folder() / name;
  AtomicFile file(path);
  file.file().write(text);
  file.commit_unsynced();
  return path;
}

}  // namespace pitlog::user_state
