// Dates as people spell them.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "pitlog/records/record.h"

namespace pitlog {

/// How to read a date whose numbers do not begin with a four-digit year.
enum class DateOrder : std::uint8_t { dmy, mdy, ymd };
/// Throws Error.
DateOrder parse_date_order(std::string_view name);

struct SpelledDate {
  std::optional<Date> date;  ///< if the order does not matter, or was given
  std::optional<Date> day_first;
  std::optional<Date> month_first;
  std::string time;  ///< what followed the date, such as "18:30"

  /// Whether the text is a date in some order.
  [[nodiscard]] bool readable() const { return date || day_first || month_first; }
};

/// Only "2026-03-14" and "2026.03.14", which programs write.
std::optional<Date> parse_year_month_day(std::string_view text);
SpelledDate parse_date(std::string_view text, std::optional<DateOrder> order = std::nullopt);

/// The day, and the time of day unless it is midnight, so many seconds after the start of `epoch`.
SpelledDate moment_after(std::chrono::sys_days epoch, std::chrono::seconds time);
/// What a spreadsheet counts its days from, for those since March 1900.
constexpr std::chrono::sys_days kSpreadsheetEpoch = std::chrono::year(1899) / 12 / 30;

/// 1 to 12 for an English or Russian month's name or its first three letters or more, in any case; otherwise 0.
int month_named(std::string_view word);

/// "2026-03-14" or, with unknown parts, "2026-??-??". Empty if no part is known.
std::string to_string(Date date, char separator = '-');

/// 20260314, which sorts as dates do.
constexpr int to_number(Date date) { return date.year * 10000 + date.month * 100 + date.day; }
constexpr Date date_from_number(int number) { return {number / 10000, number / 100 % 100, number % 100}; }

}  // namespace pitlog
