// Small files that pitlog keeps for its user, in a folder that nobody else can enter: pitlog in $XDG_STATE_HOME, or in
// ~/.local/state.
#pragma once

#include <string>
#include <string_view>

namespace pitlog::user_state {

/// A file's name for `key`, which may be any text.
std::string name_for(std::string_view kind, std::string_view key);

/// Empty if there is no such file.
std::string read(const std::string& name);
/// Returns the file's path. Throws Error.
std::string write(const std::string& name, std::string_view text);

}  // namespace pitlog::user_state
