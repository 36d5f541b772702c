#include "pitlog/records/match_tags.h"

#include <algorithm>

#include "pitlog/support/ascii.h"

namespace pitlog::match_tags {

std::string_view value_of(const std::vector<Tag>& tags, std::string_view name) {
  const auto found = std::ranges::find(tags, name, &Tag::name);
  return found == tags.end() ? std::string_view() : found->value;
}

std::size_t imposed_plies(const std::vector<Tag>& tags) {
  return static_cast<std::size_t>(parse_count(value_of(tags, kOpeningPlies)).value_or(0));
}

}  // namespace pitlog::match_tags
