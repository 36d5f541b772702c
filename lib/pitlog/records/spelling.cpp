#include "pitlog/records/spelling.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>

#include "pitlog/records/date.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

bool among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// The two sides of the first dash or `mark`.
std::optional<std::array<std::string_view, 2>> halves(std::string_view text, char mark = ':') {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (is_digit(text[at])) continue;
    const std::size_t length = text[at] == mark ? 1 : dash_length(text.substr(at));
    if (length != 0) return {{trim_unicode(text.substr(0, at)), trim_unicode(text.substr(at + length))}};
  }
  return std::nullopt;
}

// What a spreadsheet makes of 20:28, which it takes for a time: "20:28:00" or "8:28:00 PM".
std::optional<Score> score_from_time(std::string_view text) {
  const bool is_pm = text.ends_with("PM");
  const bool has_half_day = is_pm || text.ends_with("AM");
  if (has_half_day) text = trim_unicode(text.substr(0, text.size() - 2));
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 2 && (parts.size() != 3 || parts[2] != "00")) return std::nullopt;
  const auto hours = parse_count(parts[0]);
  const auto minutes = parse_count(parts[1]);
  if (!hours || !minutes || (has_half_day && *hours > 12)) return std::nullopt;
  return Score{has_half_day ? *hours % 12 + (is_pm ? 12 : 0) : *hours, *minutes};
}

bool is_half(std::string_view text) { return among(text, {"1/2", "½", "0.5", "0,5"}); }

}  // namespace

std::optional<Result> parse_unusual_result_figures(std::string_view text) {
  if (text == "*") return Result::unfinished;
  if (text == "½" || text == "1/2") return Result::draw;
  const auto sides = halves(text);
  if (!sides) return std::nullopt;
  const auto [south, north] = *sides;
  if (south == "1" && north == "0") return Result::south_wins;
  if (south == "0" && north == "1") return Result::north_wins;
  return is_half(south) && is_half(north) ? std::optional(Result::draw) : std::nullopt;
}

std::optional<Result> parse_result(std::string_view text) {
  if (const auto result = parse_result_figures(text)) return result;
  if (const auto points = score_from_time(text); points && points->south + points->north == 1) return points->result();
  std::string word = fold_case(text);
  if (is_half(text) || among(word, {"draw", "drawn", "tie", "=", "ничья"})) return Result::draw;
  if (among(word, {"unfinished", "?", "не окончена"})) return Result::unfinished;
  for (const std::string_view verb : {" wins", " won"}) {
    if (word.ends_with(verb)) word.resize(word.size() - verb.size());
  }
  const auto side = parse_side(word);
  return side ? std::optional(win_for(*side)) : std::nullopt;
}

std::optional<Score> parse_unusual_score(std::string_view text) {
  if (const auto score = score_from_time(text)) return score;
  const bool is_list =
      text.size() > 2 && among(text.substr(0, 1), {"[", "("}) && among(text.substr(text.size() - 1), {"]", ")"});
  const auto sides = is_list ? halves(text.substr(1, text.size() - 2), ',') : halves(text);
  if (!sides) return std::nullopt;
  const auto south = parse_count((*sides)[0]);
  const auto north = parse_count((*sides)[1]);
  return south && north ? std::optional(Score{*south, *north}) : std::nullopt;
}

std::optional<Result> parse_forfeit(std::string_view text) {
  if (among(text, {"-/-", "-:-", "0:0"})) return Result::unfinished;
  std::string word;
  while (!text.empty()) {
    const std::size_t dash = dash_length(text);
    if (dash != 0 || (text[0] != ' ' && text[0] != '/' && text[0] != ':'))
      word += dash != 0 ? '-' : ascii_lower(text[0]);
    text.remove_prefix(std::max<std::size_t>(dash, 1));
  }
  if (among(word, {"+-", "+--", "1f-0f", "1f0f", "1-0f", "1-0ff"})) return Result::south_wins;
  if (among(word, {"-+", "--+", "0f-1f", "0f1f", "0-1f", "0-1ff"})) return Result::north_wins;
  return among(word, {"0-0", "0f-0f", "0f0f", "0-0ff"}) ? std::optional(Result::unfinished) : std::nullopt;
}

std::optional<Side> parse_side(std::string_view text) {
  const std::string word = fold_case(text);
  if (among(word, {"south", "s", "white", "player1", "player 1", "юг", "ю", "белые"})) return Side::south;
  if (among(word, {"north", "n", "black", "player2", "player 2", "север", "с", "чёрные", "черные"})) return Side::north;
  return std::nullopt;
}

bool is_missing_value(std::string_view text) {
  return text.size() <= 4 && among(text, {"NA", "N/A", "<NA>", "NaN", "nan", "NaT", "None", "NULL", "null"});
}

bool is_spreadsheet_error(std::string_view text) {
  return text.starts_with('#') &&
         among(text, {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
                      "#ERROR!", "#Н/Д", "#ССЫЛКА!", "#ЗНАЧ!", "#ДЕЛ/0!", "#ИМЯ?", "#ЧИСЛО!", "#ПУСТО!", kUncomputed});
}

ResultWords ResultWords::parse(std::string_view list) {
  ResultWords words;
  const std::vector<std::string_view> parts = split(list, ',');
  bool is_sound = parts.size() == 2 || parts.size() == 3;
  for (std::size_t i = 0; is_sound && i < parts.size(); ++i) {
    is_sound = !words.meaning_of(parts[i]);
    words.words_.at(i) = comparable(parts[i]);
  }
  if (!is_sound || words.empty()) {
    throw Error(say("give three different words, for South's win, North's win and a draw, such as 1,2,0; not {0}",
                    quote(list)));
  }
  return words;
}

std::optional<Result> ResultWords::meaning_of(std::string_view text) const {
  constexpr std::array<Result, 3> kMeanings{Result::south_wins, Result::north_wins, Result::draw};
  const std::string word = comparable(text);
  const auto found = std::ranges::find(words_, word);
  if (word.empty() || found == words_.end()) return std::nullopt;
  return kMeanings.at(static_cast<std::size_t>(found - words_.begin()));
}

std::string ResultWords::comparable(std::string_view text) {
  text = trim_unicode(text);
  if (text.ends_with(".0")) text.remove_suffix(2);  // data frames make 1.0 of 1
  return fold_case(text);
}

bool looks_like_spreadsheet_date(std::string_view text) {
  // A spreadsheet counts days from 1900, so these are the years 1927 to 2119.
  if (const auto serial = parse_count(text)) return *serial > 10'000 && *serial < 80'000;
  if (std::count(text.begin(), text.end(), ':') == 2 || among(text, {"1:00", "01:00", "0:01", "00:01"})) return true;
  if (text.size() > 4 && parse_date(text).readable()) return true;
  std::string letters(text);
  std::erase_if(letters, [](char c) { return is_digit(c) || c == '-' || c == '.' || c == ' ' || c == '/'; });
  return letters.size() < text.size() && month_named(letters) != 0;
}

}  // namespace pitlog
