#include "pitlog/games/kalah/solve/net.h"

#include "pitlog/games/kalah/solve/tablebase.h"

namespace pitlog {
namespace embedded {
std::string_view kalah_net();
std::string_view kalah_home_net();
std::string_view kalah_empty_net();
std::string_view mankalah_net();
}  // namespace embedded

const KalahNet* KalahNet::of(const RuleSet& rules) {
  const std::array<std::pair<std::string_view, std::string_view>, 4> built_in{{
      {"kalah", embedded::kalah_net()},
      {"kalah-home", embedded::kalah_home_net()},
      {"kalah-empty", embedded::kalah_empty_net()},
      {"mankalah", embedded::mankalah_net()},
  }};
  for (const auto& [preset, bytes] : built_in) {
    if (family_name(RuleSet::parse(preset), 0) != family_name(rules, 0)) continue;
    return static_cast<const KalahNet*>(Net::in(bytes));
  }
  return nullptr;
}

}  // namespace pitlog
