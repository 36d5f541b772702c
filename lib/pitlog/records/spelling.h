// Results, scores and sides as people and spreadsheets spell them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "pitlog/games/types.h"
#include "pitlog/support/ascii.h"

namespace pitlog {

/// The length of the hyphen, dash or minus sign that `text` begins with, or 0.
constexpr std::size_t dash_length(std::string_view text) {
  if (text.starts_with('-')) return 1;
  // U+2010 to U+2015, in UTF-8.
  const bool dash = text.size() >= 3 && text.starts_with("\xE2\x80") && text[2] >= '\x90' && text[2] <= '\x95';
  return dash || text.starts_with("\u2212") ? 3 : 0;
}

std::optional<Result> parse_unusual_result_figures(std::string_view text);
/// A result in figures: "1-0", "0:1", "½–½", "*".
inline std::optional<Result> parse_result_figures(std::string_view text) {
  // "1-0" or "0-1": the first digit is 0 or 1, the second is the other, and it is the number of the winner's Side.
  // So no branch asks who won, which the processor could not predict.
  if (text.size() == 3 && text[1] == '-' && (text[0] | 1) == '1' && (text[0] ^ text[2]) == 1) {
    return win_for(static_cast<Side>(text[2] - '0'));
  }
  return text == "1/2-1/2" ? Result::draw : parse_unusual_result_figures(text);
}
/// In figures or in words: "draw", "South", "ничья".
std::optional<Result> parse_result(std::string_view text);
std::optional<Score> parse_unusual_score(std::string_view text);
/// "28-20", "28:20", "28 – 20", "[28, 20]", or the time "28:20:00".
inline std::optional<Score> parse_score(std::string_view text) {
  if (text.size() == 5 && text[2] == '-' && is_digit(text[0]) && is_digit(text[1]) && is_digit(text[3]) &&
      is_digit(text[4])) {
    return Score{(text[0] - '0') * 10 + text[1] - '0', (text[3] - '0') * 10 + text[4] - '0'};
  }
  return parse_unusual_score(text);
}
/// "+/-" and "1F-0F" are South's win by forfeit. "0-0" is a double forfeit, which has no result.
std::optional<Result> parse_forfeit(std::string_view text);
/// What stands in a player's place for a bye, or for a name that is not known.
constexpr bool means_nobody(std::string_view name) {
  return name.size() <= 3 &&
         (name == "?" || (!name.empty() && dash_length(name) == name.size()) || equals_lower(name, "bye"));
}
/// "south", "s", "white", "юг".
std::optional<Side> parse_side(std::string_view text);

/// What R, pandas, Python, SQL and spreadsheets write for a value that is missing.
bool is_missing_value(std::string_view text);
/// What a spreadsheet shows where a formula fails, such as #REF! or #N/A.
bool is_spreadsheet_error(std::string_view text);
/// Our own word of that kind, for a formula of a workbook that has no value yet.
constexpr std::string_view kUncomputed = "#UNCOMPUTED!";

/// A log's own words for South's win, North's win and a draw.
class ResultWords {
 public:
  /// From "1,2,0". A word may be left empty. Throws Error.
  static ResultWords parse(std::string_view list);
  /// One spelling for a word, whatever its case.
  static std::string comparable(std::string_view text);

  [[nodiscard]] bool empty() const { return words_[0].empty() && words_[1].empty() && words_[2].empty(); }
  [[nodiscard]] std::optional<Result> meaning_of(std::string_view text) const;
  /// As `parse` takes it.
  [[nodiscard]] std::string text() const { return words_[0] + ',' + words_[1] + ',' + words_[2]; }

 private:
  std::array<std::string, 3> words_;
};

/// Whether this is what a spreadsheet makes of a result or score that it took for a date or a time.
bool looks_like_spreadsheet_date(std::string_view text);

}  // namespace pitlog
