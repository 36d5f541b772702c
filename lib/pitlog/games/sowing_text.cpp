#include "pitlog/games/sowing_text.h"

#include <utility>

#include "pitlog/support/ascii.h"

namespace pitlog {

std::optional<SowingText> SowingText::read(std::string_view text) {
  constexpr std::size_t kMostWords = 4;
  std::vector<std::string_view> words = split_words(text);
  if (words.size() > kMostWords) return std::nullopt;
  words.resize(kMostWords);
  const std::vector<std::string_view> rows = split(words[0], '/');
  const std::vector<std::string_view> stores = split(words[1], '-');
  if (rows.size() != 2 || stores.size() != 2) return std::nullopt;
  return SowingText{{split(rows[0], ','), split(rows[1], ',')}, {stores[0], stores[1]}, words[2], words[3]};
}

std::string SowingText::text() const {
  std::string text;
  for (std::size_t row = 0; row < pits.size(); ++row) {
    for (const std::string_view pit : pits[row]) text.append(pit).append(",");
    text.back() = row == 0 ? '/' : ' ';
  }
  text.append(stores[0]).append("-").append(stores[1]);
  for (const std::string_view word : {mover, remark}) {
    if (!word.empty()) text.append(" ").append(word);
  }
  return text;
}

std::string turned_sowing_text(std::string_view text) {
  std::optional<SowingText> parts = SowingText::read(text);
  if (!parts) return std::string(text);
  std::swap(parts->pits[0], parts->pits[1]);
  std::swap(parts->stores[0], parts->stores[1]);
  if (equals_lower(parts->mover, "s")) {
    parts->mover = "n";
  } else if (equals_lower(parts->mover, "n")) {
    parts->mover = "s";
  }
  return parts->text();
}

}  // namespace pitlog
