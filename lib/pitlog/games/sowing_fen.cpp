#include "pitlog/games/sowing_fen.h"

#include <algorithm>
#include <vector>

#include "pitlog/games/sowing_text.h"
#include "pitlog/games/types.h"
#include "pitlog/support/ascii.h"

namespace pitlog {
namespace {

std::vector<std::string_view> pits_of_fen_row(std::string_view row) {
  std::vector<std::string_view> pits;
  for (const std::string_view item : split(row, ',')) {
    if (const std::optional<int> empty = parse_count(item)) {
      pits.insert(pits.end(), std::clamp(*empty, 1, Move::kMaxPit), "0");
    } else if (equals_lower(item, "t")) {
      pits.emplace_back("X");
    } else {
      pits.push_back(item.ends_with('S') || item.ends_with('s') ? item.substr(0, item.size() - 1) : item);
    }
  }
  return pits;
}

std::optional<std::string> position_of_playstrategy_fen(const std::vector<std::string_view>& words) {
  const std::vector<std::string_view> rows = split(words[0], '/');
  if (rows.size() != 2 || !parse_count(words[1])) return std::nullopt;
  SowingText parts{{pits_of_fen_row(rows[1]), pits_of_fen_row(rows[0])}, {words[1], words[2]}, words[3], ""};
  std::ranges::reverse(parts.pits[1]);
  return parts.text();
}

std::optional<std::string> position_of_ogn_fen(std::string_view fen) {
  const std::vector<std::string_view> items = split(fen, '-');
  if (items.size() < 5 || items.size() % 2 == 0) return std::nullopt;
  const auto stores = items.end() - 3;
  const auto north = items.begin() + (stores - items.begin()) / 2;
  SowingText parts{{}, {stores[0], stores[1]}, items.back(), ""};
  parts.pits[0].assign(items.begin(), north);
  parts.pits[1].assign(north, stores);
  return parts.text();
}

}  // namespace

std::optional<std::string> position_of_fen(std::string_view fen) {
  const std::vector<std::string_view> words = split_words(fen);
  if (words.size() == 1) return position_of_ogn_fen(words[0]);
  return words.size() == 4 || words.size() == 5 ? position_of_playstrategy_fen(words) : std::nullopt;
}

std::string ogn_fen(std::string_view position) {
  std::string fen(position);
  std::ranges::replace_if(
      fen, [](char c) { return c == ',' || c == '/' || c == ' '; }, '-');
  fen.back() = fen.back() == 's' ? 'S' : 'N';
  return fen;
}

}  // namespace pitlog
