// Options as data. A command line, an address's parameters and Python's keywords are all read by one such description.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pitlog {

/// Names of options, with no dashes before them, each with a value. That of a switch is "true".
using Flags = std::vector<std::pair<std::string, std::string>>;

/// "--notation zero --column 'moves=history[].pit'".
std::string as_command_line(const Flags& given);

/// Throws Error.
std::int64_t parse_number(const std::string& digits, std::int64_t least, std::int64_t most);

struct Option {
  using Take = std::function<void(const std::string&)>;

  std::string names;  ///< "-o,--output", or "DB" for one without a flag
  std::string value;  ///< what its value is called; empty for a switch
  std::string help;   ///< in English
  Take take;
  std::vector<std::string> choices = {};
  bool required = false;
  bool repeats = false;
  bool reads_input = false;  ///< on a command line, the value "-" stands for all of standard input
  std::string implied = {};  ///< if it is set, the value may be left out, and is then this

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
  /// "--output".
  [[nodiscard]] std::string flag() const { return names.substr(names.find(',') + 1); }
  /// Calls `take`. Throws Error, under the name by which the user knows the option.
  void set(std::string_view known_as, const std::string& given) const;
};

/// Each function adds an option, in place of any with the same names. Its target must outlive it.
class Options {
 public:
  Option& option(std::string names, std::string value, std::string help, Option::Take take);
  Option& flag(std::string names, std::string help, bool& target);
  Option& argument(const std::string& name, const std::string& help, std::string& target);
  Option& arguments(std::string name, std::string help, std::vector<std::string>& target);

  /// `target` is a string, or an optional one.
  template <class Text>
  Option& text(const std::string& names, const std::string& value, const std::string& help, Text& target) {
    return option(names, value, help, [&target](const std::string& given) { target = given; });
  }
  Option& choice(const std::string& names, const std::string& help, std::vector<std::string> choices,
                 std::string& target);
  /// `choices` are in the order of the enum.
  template <class Enum>
  Option& choice(const std::string& names, const std::string& help, const std::vector<std::string>& choices,
                 Enum& target) {
    Option& added = option(names, "WORD", help, [choices, &target](const std::string& word) {
      target = static_cast<Enum>(std::ranges::find(choices, word) - choices.begin());
    });
    added.choices = choices;
    return added;
  }
  template <class Number>
  Option& number(const std::string& names, const std::string& help, std::int64_t least, std::int64_t most,
                 Number& target) {
    return option(names, "N", help,
                  [=, &target](const std::string& digits) { target = parse_number(digits, least, most); });
  }

  /// Takes values that come by name. A switch's is true or false. Throws Error for one that is unknown, given twice or
  /// not right.
  void read(const Flags& given) const;

  std::list<Option> all;
};

}  // namespace pitlog
