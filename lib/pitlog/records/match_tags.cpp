#include "pitlog/records/match_tags.h"

#include <algorithm>

#include "pitlog/support/ascii.h"

namespace pitlog::match_tags {

constexpr std::size_t kDigitsInName = 8;

bool is_own(std::string_view name) {
  constexpr std::array kOwn{kOpeningPlies,         kSeed,   kTimeControl, kMoveTime, kTimeControlOfSide[0],
                            kTimeControlOfSide[1], kReason, kErrorOutput};
  return std::ranges::any_of(kOwn, [name](std::string_view own) { return equals_lower(name, ascii_lower(own)); });
}

std::string name_of_earlier_version(std::string_view name, std::string_view fingerprint) {
  return std::string(name).append("@").append(fingerprint.substr(0, kDigitsInName));
}

bool names_earlier_version(std::string_view name) {
  const std::size_t at = name.find_last_not_of("0123456789abcdef");
  return at != npos && at > 0 && name[at] == '@' && name.size() - at - 1 == kDigitsInName;
}

std::string_view value_of(const std::vector<Tag>& tags, std::string_view name) {
  const auto found = std::ranges::find(tags, name, &Tag::name);
  return found == tags.end() ? std::string_view() : found->value;
}

std::size_t imposed_plies(const std::vector<Tag>& tags) {
  return static_cast<std::size_t>(parse_count(value_of(tags, kOpeningPlies)).value_or(0));
}

}  // namespace pitlog::match_tags
