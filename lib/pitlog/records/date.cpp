#include "pitlog/records/date.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <vector>

#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

constexpr int kBad = -1;
constexpr int kFirstShortYear = 69;  // 69 is 1969 and 68 is 2068, as in POSIX strptime
constexpr std::size_t kLongestDate = 100;

// A part written as question marks is 0; a written 0 is no part of any date.
int part(std::string_view text) {
  if (text.find_first_not_of('?') == std::string_view::npos) return 0;
  const int value = parse_count(text).value_or(0);
  return value == 0 ? kBad : value;
}

int year_part(std::string_view text) {
  if (text.size() == 4) return part(text);
  if (text.size() != 2) return kBad;
  const auto two = parse_count(text);
  if (!two) return part(text);
  return *two + (*two < kFirstShortYear ? 2000 : 1900);
}

// A part that is not known is taken at its most generous: a leap year, a month of 31 days.
std::optional<Date> checked(int year, int month, int day) {
  if (year < 0 || month < 0 || day < 0 || month > 12 || day > 31) return std::nullopt;
  const std::chrono::year_month_day possible = std::chrono::year(year) / std::max(month, 1) / std::max(day, 1);
  if (!possible.ok()) return std::nullopt;
  return Date{year, month, day};
}

// Splits "2026-03-14T18:30" or "3/14/2026 6:30 PM" before the time.
std::string_view take_time(std::string_view& text) {
  const std::size_t colon = text.find(':');
  const std::size_t gap = colon == std::string_view::npos ? colon : text.find_last_of("T ", colon);
  if (gap == std::string_view::npos || !parse_count(text.substr(gap + 1, colon - gap - 1))) return {};
  const std::string_view time = text.substr(gap + 1);
  text = text.substr(0, gap);
  return time;
}

bool is_filler(const std::string& word) {
  constexpr std::array<std::string_view, 15> kFillers{"st",  "nd",  "rd",  "th",  "of",  "г",   "года", "год",
                                                      "mon", "tue", "wed", "thu", "fri", "sat", "sun"};
  return std::find(kFillers.begin(), kFillers.end(), word.ends_with("day") ? word.substr(0, 3) : word) !=
         kFillers.end();
}

struct DateWords {
  std::vector<std::string_view> numbers;
  int month = 0;
  bool sound = true;
};

DateWords words_of_date(std::string_view text) {
  const auto numeric = [](char c) { return is_digit(c) || c == '?'; };
  const auto separates = [](char c) { return is_space(c) || c == '.' || c == '-' || c == '/' || c == ','; };
  DateWords parts;
  std::size_t end = 0;
  while (end < text.size()) {
    const std::size_t at = end;
    ++end;
    if (separates(text[at])) continue;
    while (end < text.size() && !separates(text[end]) && numeric(text[end]) == numeric(text[at])) ++end;
    const std::string_view word = trim_unicode(text.substr(at, end - at));
    if (numeric(text[at])) {
      parts.numbers.push_back(word);
    } else if (const int month = month_named(word); month != 0 && parts.month == 0) {
      parts.month = month;
    } else if (!word.empty() && word != "–" && !is_filler(fold_case(word))) {
      parts.sound = false;
    }
  }
  return parts;
}

std::optional<Date> with_named_month(const DateWords& parts, std::optional<DateOrder> order) {
  const auto& numbers = parts.numbers;
  if (numbers.size() == 1 && numbers[0].size() == 4) return checked(part(numbers[0]), parts.month, 0);
  if (numbers.size() != 2) return std::nullopt;
  const bool year_first = numbers[0].size() == 4 || (order == DateOrder::ymd && numbers[1].size() != 4);
  return checked(year_part(numbers[year_first ? 0 : 1]), parts.month, part(numbers[year_first ? 1 : 0]));
}

std::optional<Date> with_few_numbers(const std::vector<std::string_view>& numbers) {
  const std::string_view first = numbers[0];
  if (numbers.size() == 2) {
    if (first.size() == 4) return checked(part(first), part(numbers[1]), 0);
    return numbers[1].size() == 4 ? checked(part(numbers[1]), part(first), 0) : std::nullopt;
  }
  if (first.size() == 8) return checked(part(first.substr(0, 4)), part(first.substr(4, 2)), part(first.substr(6)));
  return first.size() == 4 || first == "?" ? checked(part(first), 0, 0) : std::nullopt;
}

// A spreadsheet's days from 1990 to 2069, or Unix's seconds or milliseconds from 2001 on. Other numbers are no dates.
std::optional<SpelledDate> counted_date(std::string_view text) {
  using namespace std::chrono;
  constexpr double kFirstDay = 32'874;
  constexpr double kLastDay = 62'093;
  double count = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count, std::chars_format::fixed).ptr != end) return std::nullopt;
  const std::size_t digits = std::min(text.find('.'), text.size());
  if (digits == 5 && count >= kFirstDay && count <= kLastDay) {
    return moment_after(kSpreadsheetEpoch, round<seconds>(duration<double, days::period>(count)));
  }
  if ((digits != 10 && digits != 13) || text[0] < '1' || text[0] > '3') return std::nullopt;
  // 2026071218 may be a day and an hour.
  if (text.starts_with("20") && with_few_numbers({text.substr(0, 8)})) return std::nullopt;
  SpelledDate spelled = moment_after({}, seconds(static_cast<std::int64_t>(digits == 10 ? count : count / 1000)));
  if (!spelled.time.empty()) spelled.time += " UTC";
  return spelled;
}

}  // namespace

SpelledDate moment_after(std::chrono::sys_days epoch, std::chrono::seconds time) {
  const auto days = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day day(epoch + days);
  SpelledDate spelled;
  spelled.date = Date{static_cast<int>(day.year()), static_cast<int>(static_cast<unsigned>(day.month())),
                      static_cast<int>(static_cast<unsigned>(day.day()))};
  const std::chrono::hh_mm_ss clock(time - days);
  if (time != days)
    spelled.time =
        fmt::format("{}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(), clock.seconds().count());
  return spelled;
}

DateOrder parse_date_order(std::string_view name) {
  if (equals_lower(name, "dmy")) return DateOrder::dmy;
  if (equals_lower(name, "mdy")) return DateOrder::mdy;
  if (equals_lower(name, "ymd")) return DateOrder::ymd;
  throw Error(say("there is no date order {0}; use dmy, mdy or ymd", quote(name)));
}

int month_named(std::string_view word) {
  constexpr std::array<std::string_view, 36> kNames{
      "january", "february", "march",    "april",   "may",     "june",     "july",    "august",  "september",
      "october", "november", "december", "январь",  "февраль", "март",     "апрель",  "май",     "июнь",
      "июль",    "август",   "сентябрь", "октябрь", "ноябрь",  "декабрь",  "января",  "февраля", "марта",
      "апреля",  "мая",      "июня",     "июля",    "августа", "сентября", "октября", "ноября",  "декабря"};
  const std::string lower = fold_case(word);
  if (display_width(lower) < 3) return 0;
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (kNames.at(i).starts_with(lower)) return static_cast<int>(i % 12) + 1;
  }
  return 0;
}

std::optional<Date> parse_year_month_day(std::string_view text) {
  if (text.size() != 10 || text[4] != text[7] || (text[4] != '.' && text[4] != '-')) return std::nullopt;
  bool digits = true;
  const auto two = [&](std::size_t at) {
    digits = digits && is_digit(text[at]) && is_digit(text[at + 1]);
    return (text[at] - '0') * 10 + text[at + 1] - '0';
  };
  const Date date{two(0) * 100 + two(2), two(5), two(8)};
  if (!digits || date.year == 0 || date.month == 0 || date.day == 0) return std::nullopt;
  return date.month <= 12 && date.day <= 28 ? date : checked(date.year, date.month, date.day);
}

SpelledDate parse_date(std::string_view text, std::optional<DateOrder> order) {
  SpelledDate spelled;
  spelled.date = parse_year_month_day(text);
  if (spelled.date || text.size() > kLongestDate) return spelled;
  if (std::optional<SpelledDate> counted = counted_date(text)) return std::move(*counted);
  std::string_view time = take_time(text);
  DateWords parts = words_of_date(text);
  // C's asctime has the year last: "Sun Jul 12 18:00:00 2026".
  if (const std::size_t gap = time.rfind(' '); parts.month != 0 && parts.numbers.size() == 1 && gap != npos) {
    parts.numbers.push_back(time.substr(gap + 1));
    time = time.substr(0, gap);
  }
  spelled.time = time;
  const auto& numbers = parts.numbers;
  if (!parts.sound || numbers.empty() || numbers.size() > 3) return spelled;
  if (parts.month != 0) {
    spelled.date = with_named_month(parts, order);
  } else if (numbers.size() < 3) {
    spelled.date = with_few_numbers(numbers);
  } else if (numbers[0].size() == 4 || order == DateOrder::ymd) {
    spelled.date = checked(year_part(numbers[0]), part(numbers[1]), part(numbers[2]));
  } else {
    spelled.day_first = checked(year_part(numbers[2]), part(numbers[1]), part(numbers[0]));
    spelled.month_first = checked(year_part(numbers[2]), part(numbers[0]), part(numbers[1]));
    if (order == DateOrder::mdy || (!order && !spelled.day_first)) {
      spelled.date = spelled.month_first;
    } else if (order || !spelled.month_first || spelled.day_first == spelled.month_first) {
      spelled.date = spelled.day_first;
    }
  }
  return spelled;
}

std::string to_string(Date date, char separator) {
  if (date == Date{}) return "";
  const auto digits = [](int value, int width) {
    return value == 0 ? std::string(width, '?') : fmt::format("{:0{}}", value, width);
  };
  return digits(date.year, 4) + separator + digits(date.month, 2) + separator + digits(date.day, 2);
}

}  // namespace pitlog
