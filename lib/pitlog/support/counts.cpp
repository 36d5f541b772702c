#include "pitlog/support/counts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pitlog/support/ascii.h"
#include "pitlog/support/messages.h"

namespace pitlog {

std::string with_commas(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  std::string digits = fmt::format("{}", fmt::group_digits(number));
  // In Russian a comma is the decimal sign.
  if (spoken_language() == Language::russian) return fmt::to_string(fmt::join(split(digits, ','), "\u00A0"));
  return digits;
}

std::string with_sign(int number) { return fmt::format("{:+}", number); }

std::string count_of(std::uint64_t number, Plural noun) {
  return fill_in(noun.form_for(number), {with_commas(number)});
}

}  // namespace pitlog
