// Shortens the players' names in a page, so that it can be handed round.
#pragma once

#include <bitset>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace pitlog {

/// A name keeps its first word, and of each other word a letter, or as many as it takes to tell two players apart:
/// "Ann Smith" and "Ann Stone" become "Ann Sm." and "Ann St.".
class ShortNames {
 public:
  explicit ShortNames(const std::vector<std::string>& names);

  /// Wherever a whole name stands in plain text, in HTML, or in the JSON of a page.
  [[nodiscard]] std::string applied_to(std::string_view text) const;

 private:
  void add(const std::string& whole, const std::string& shortened);

  std::map<std::string, std::string, std::less<>> short_forms_;
  std::set<std::size_t, std::greater<>> lengths_;
  std::bitset<1U << 16> starts_;  // by the first two bytes
};

}  // namespace pitlog
