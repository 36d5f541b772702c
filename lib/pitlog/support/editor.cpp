#include "pitlog/support/editor.h"

#include <fmt/format.h>

#include <cstdlib>

#include "pitlog/support/error.h"
#include "pitlog/support/file.h"
#include "pitlog/support/spawn.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

std::string chosen_editor() {
  for (const char* name : {"EDITOR", "VISUAL"}) {
    const char* command = std::getenv(name);
    if (command != nullptr && *command != 0) return command;
  }
  throw Error("no editor is set; name one, as in `EDITOR=nano pitlog db edit ...`");
}

}  // namespace

Draft::Draft(std::string_view file_name, std::string_view text) {
  std::string folder = std::filesystem::temp_directory_path() / "pitlog-XXXXXX";
  if (::mkdtemp(folder.data()) == nullptr) throw_system_error("create", folder);
  path_ = std::filesystem::path(folder) / file_name;
  AtomicFile file(path_);
  file.file().write(text);
  file.commit();
}

Draft::~Draft() {
  std::error_code ignored;
  if (!kept_) std::filesystem::remove_all(path_.parent_path(), ignored);
}

// By custom the variable is a piece of shell, such as "code --wait".
void Draft::open_in_editor() const {
  const std::string editor = chosen_editor();
  if (!succeeds(spawn({"sh", "-c", editor + " \"$1\"", "sh", path_}, Attachment::foreground))) {
    throw Error(fmt::format("the editor {} failed, and nothing is changed", quote(editor)));
  }
}

std::string Draft::keep() {
  kept_ = true;
  return path_;
}

}  // namespace pitlog
