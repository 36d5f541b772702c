#include "pitlog/store/aliases.h"

namespace pitlog {

Aliases::Aliases(const Connection& sql) {
  Statement row = sql.query("SELECT alias.name, player.name FROM alias JOIN player ON player.id = alias.player_id");
  while (row.step()) names_.emplace(row.text(0), row.text(1));
  for (const auto& [alias, name] : names_) spellings_.try_emplace(name, 1, name).first->second.push_back(alias);
}

std::span<const std::string> Aliases::spellings_of(const std::string& name) const {
  const auto found = spellings_.find(stored_name(name));
  return found == spellings_.end() ? std::span<const std::string>() : found->second;
}

const std::string& Aliases::stored_name(const std::string& name) const {
  const auto alias = names_.find(name);
  return alias == names_.end() ? name : alias->second;
}

void Aliases::apply(Record& record) const {
  record.south = stored_name(record.south);
  record.north = stored_name(record.north);
}

}  // namespace pitlog
