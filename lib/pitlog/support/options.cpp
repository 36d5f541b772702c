#include "pitlog/support/options.h"

#include <fmt/format.h>

#include <charconv>

#include "pitlog/support/ascii.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

bool is_switched_on(const std::string& name, const std::string& value) {
  if (value.empty() || equals_lower(value, "true") || value == "1") return true;
  if (equals_lower(value, "false") || value == "0") return false;
  throw Error(say("{0} is true or false, not {1}", name, quote(value)));
}

}  // namespace

std::int64_t parse_number(const std::string& digits, std::int64_t least, std::int64_t most) {
  std::int64_t number = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (failure == std::errc() && end == digits.data() + digits.size() && number >= least && number <= most) {
    return number;
  }
  const bool is_too_large = (failure == std::errc::result_out_of_range && digits[0] != '-') || number > most;
  if (is_too_large && most >= INT32_MAX) throw Error(say("{0} is too large", quote(digits)));
  throw Error(say("{0} is not a whole number from {1}{2}", quote(digits), least,
                  most >= INT32_MAX ? say(" up") : say(" to {0}", most)));
}

std::string as_command_line(const Flags& given) {
  std::string flags;
  for (const auto& [name, value] : given)
    flags += fmt::format("{}--{} {}", flags.empty() ? "" : " ", name, shell_word(value));
  return flags;
}

void Option::set(std::string_view known_as, const std::string& given) const {
  if (!choices.empty() && std::ranges::count(choices, given) == 0) {
    throw Error(say("{0} cannot be {1}; use {2}", known_as, quote(given), list_in_words(choices)));
  }
  try {
    take(given);
  } catch (const std::exception& error) {
    throw Error(fmt::format("{}: {}", known_as, error.what()));
  }
}

Option& Options::option(std::string names, std::string value, std::string help, Option::Take take) {
  all.remove_if([&](const Option& earlier) { return earlier.names == names; });
  return all.emplace_back(Option{std::move(names), std::move(value), std::move(help), std::move(take)});
}

Option& Options::choice(const std::string& names, const std::string& help, std::vector<std::string> choices,
                        std::string& target) {
  Option& added = text(names, "WORD", help, target);
  added.choices = std::move(choices);
  return added;
}

Option& Options::flag(std::string names, std::string help, bool& target) {
  return option(std::move(names), "", std::move(help), [&target](const std::string& /*given*/) { target = true; });
}

Option& Options::argument(const std::string& name, const std::string& help, std::string& target) {
  Option& added = text(name, "", help, target);
  added.required = true;
  return added;
}

Option& Options::arguments(std::string name, std::string help, std::vector<std::string>& target) {
  Option& added =
      option(std::move(name), "", std::move(help), [&target](const std::string& given) { target.push_back(given); });
  added.required = true;
  added.repeats = true;
  return added;
}

void Options::read(const Flags& given) const {
  for (const auto& [name, value] : given) {
    const auto found = std::ranges::find(all, "--" + name, &Option::flag);
    if (found == all.end()) throw Error(say("there is no option {0} here", quote(name)));
    if (!found->repeats && std::ranges::count(given, name, &Flags::value_type::first) > 1) {
      throw Error(say("the parameter {0} is given twice", quote(name)));
    }
    if (!found->value.empty() || is_switched_on(name, value)) found->set(name, value);
  }
}

}  // namespace pitlog
