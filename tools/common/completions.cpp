#include "common/completions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "pitlog/games/catalogue.h"
#include "pitlog/support/ascii.h"

namespace pitlog::tools {
namespace {

// One spelling of an option.
struct Flag {
  std::string name;
  std::string help;
  bool takes_value = false;
  bool takes_file = false;
  std::string words = {};  // that its value may be
};

std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> flags{{"--help", "Show the options and some examples"}};
  for (const Option& option : command.all) {
    if (option.is_positional()) continue;
    std::vector<std::string> words = option.choices;
    if (option.value == "R") {
      for (const Preset& preset : presets()) words.emplace_back(preset.name);
    }
    for (const std::string_view name : split(option.names, ',')) {
      flags.push_back({std::string(name), help_of(option), !option.value.empty(),
                       option.value.ends_with("FILE") || option.value == "PATH",
                       fmt::format("{}", fmt::join(words, " "))});
    }
  }
  return flags;
}

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

// For zsh and fish alike: both take a backslash before these within double quotes, except that fish has no backticks.
std::string quoted(std::string text) {
  std::replace(text.begin(), text.end(), '`', '\'');
  return '"' + escaped(text, "\\\"$") + '"';
}

// Calls `describe` for the tool and each of its commands, with the words that come before the name.
template <class Describe>
std::string for_each_command(const Command& tool, const Describe& describe) {
  std::string text = describe(tool, "pitlog");
  for (const Command& command : tool.commands) text += describe(command, "pitlog " + tool.name);
  return text;
}

// What follows a flag's help in a specification for zsh's _arguments.
std::string zsh_value_spec(const Flag& flag) {
  if (!flag.takes_value) return "";
  if (flag.takes_file) return ":value:_files";
  return flag.words.empty() ? ":value: " : ":value:(" + flag.words + ')';
}

std::string fish_value_options(const Flag& flag) {
  if (flag.takes_file) return " -r -F";
  return flag.takes_value ? " -x -a '" + flag.words + '\'' : "";
}

}  // namespace

std::string bash_completions(const Command& tool) {
  return for_each_command(tool, [](const Command& command, const std::string& parent) {
    const std::string own = parent + ' ' + command.name;
    std::string text = fmt::format("_pitlog_commands['{}']+=' {}'\n", parent, command.name);
    std::string names;
    for (const Flag& flag : flags_of(command)) {
      names += ' ' + flag.name;
      if (flag.takes_value) {
        text += fmt::format("_pitlog_values['{} {}']='{}'\n", own, flag.name, flag.takes_file ? "FILE" : flag.words);
      }
    }
    return text + fmt::format("_pitlog_flags['{}']='{}'\n", own, names);
  });
}

std::string zsh_completions(const Command& tool) {
  return for_each_command(tool, [](const Command& command, const std::string& parent) {
    std::string text = fmt::format("[[ $at == '{}' ]] && commands+=({})\n[[ $at == '{} {}' ]] && flags=(\n", parent,
                                   quoted(command.name + ':' + command.summary), parent, command.name);
    for (const Flag& flag : flags_of(command)) {
      const std::string spec = fmt::format("*{}[{}]{}", flag.name, escaped(flag.help, "[]:\\"), zsh_value_spec(flag));
      text += fmt::format("  {}\n", quoted(spec));
    }
    return text + ")\n";
  });
}

std::string fish_completions(const Command& tool) {
  return for_each_command(tool, [](const Command& command, const std::string& parent) {
    std::string text = fmt::format("complete -c pitlog -n '__pitlog_is_at {}' -f -a {} -d {}\n", parent, command.name,
                                   quoted(command.summary));
    for (const Flag& flag : flags_of(command)) {
      const bool is_long = flag.name.starts_with("--");
      text += fmt::format("complete -c pitlog -n '__pitlog_is_in {} {}' {} {} -d {}{}\n", parent, command.name,
                          is_long ? "-l" : "-s", flag.name.substr(is_long ? 2 : 1), quoted(flag.help),
                          fish_value_options(flag));
    }
    return text;
  });
}

}  // namespace pitlog::tools
