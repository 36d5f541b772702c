#include "pitlog/inputs/folders.h"

#include <algorithm>

#include "pitlog/support/error.h"
#include "pitlog/support/unicode.h"

namespace pitlog {

std::filesystem::path in_full(const std::filesystem::path& path) {
  return (std::filesystem::absolute(path) / "").lexically_normal().parent_path();
}

std::vector<std::string> owners_folders(const Inputs& inputs) {
  std::vector<std::string> folders;
  for (const std::string& folder : inputs.folders) {
    const bool is_named = std::ranges::count(inputs.named, folder) != 0;
    const bool is_in_only_one = inputs.named.size() == 1 && in_full(folder).parent_path() == in_full(inputs.named[0]);
    if (inputs.named.size() == 1 ? is_in_only_one : is_named) folders.push_back(folder);
  }
  return folders;
}

std::string folder_of(const std::string& file, const std::vector<std::string>& folders) {
  const std::string path = in_full(file);
  const std::filesystem::path own = std::filesystem::path(file).parent_path();
  std::string found = own.empty() ? "." : own;
  std::size_t deepest = 0;
  for (const std::string& folder : folders) {
    const std::string prefix = in_full(folder) / "";
    if (!path.starts_with(prefix) || prefix.size() < deepest) continue;
    found = folder;
    deepest = prefix.size();
  }
  return found;
}

std::string owner_of(const std::string& folder) { return normal_name(in_full(folder).filename().string()); }

void name_owners(Inputs& inputs) {
  const auto has_own_names = [](const InputFile& file) { return !file.settings->read.own_names.empty(); };
  if (std::ranges::none_of(inputs.files, has_own_names)) return;
  const std::vector<std::string> folders = owners_folders(inputs);
  for (InputFile& file : inputs.files) {
    const std::string owner = owner_of(folder_of(file.path, folders));
    if (file.path == "-" || find_invalid_utf8(owner) != npos) {
      throw Error(say("{0} has no folder whose name can be a player's", quote(file.path)));
    }
    const auto settings = std::make_shared<Settings>(*file.settings);
    settings->read.owner = std::make_shared<Owner>();
    settings->read.owner->name = owner;
    file.settings = settings.get();
    inputs.made_settings.push_back(settings);
  }
}

}  // namespace pitlog
