#include "pitlog/games/rule_names.h"

#include <algorithm>
#include <array>

#include "pitlog/games/catalogue.h"
#include "pitlog/games/dispatch.h"
#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

// The rules library has no Unicode tables, and needs none for one alphabet. Each letter here is two bytes.
std::string russian_lower(std::string text) {
  constexpr std::string_view kCapitals = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ";
  constexpr std::string_view kSmall = "абвгдежзийклмнопрстуфхцчшщъыьэюя";
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] != kCapitals[0]) continue;  // every capital begins with this byte
    const std::size_t letter = kCapitals.find(text.substr(at, 2));
    if (letter != std::string_view::npos) text.replace(at, 2, kSmall.substr(letter, 2));
  }
  return text;
}

std::string without_decoration(std::string text) {
  constexpr std::array<std::string_view, 8> kDecorations{"\u00A0", "«", "»", "\"", "(", ")", "-", "–"};
  for (const std::string_view mark : kDecorations) {
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
      text.erase(at, mark.size());
    }
  }
  return text;
}

}  // namespace

std::string standard_spelling(std::string_view rules) {
  std::string spelled = ascii_lower(rules);
  std::erase_if(spelled, is_space);
  const std::size_t colon = std::min(spelled.find(':'), spelled.size());
  const std::string name = without_decoration(russian_lower(spelled.substr(0, colon)));
  for (const GameFacts& facts : kAllFacts) {
    for (const OtherName& other : catalogue_of(facts.game).other_names) {
      if (!name.starts_with(other.name)) continue;
      const std::string number = name.substr(other.name.size());
      if (!number.empty() && (other.numbered_option.empty() || !parse_count(number))) continue;
      std::string standard = std::string(other.preset) + ':';
      if (!number.empty()) standard.append(other.numbered_option).append("=").append(number).append(",");
      return standard.append(spelled, std::min(colon + 1, spelled.size()));
    }
  }
  return spelled;
}

bool names_a_preset(std::string_view text) {
  const std::string spelled = standard_spelling(text);
  return std::ranges::count(presets(), std::string_view(spelled).substr(0, spelled.find(':')), &Preset::name) != 0;
}

}  // namespace pitlog
