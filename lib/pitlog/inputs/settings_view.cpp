#include "pitlog/inputs/settings_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "pitlog/support/counts.h"
#include "pitlog/support/json_writer.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

// A pattern reads best in single quotes, where a backslash is itself. JSON's strings are TOML's too.
std::string toml_string(std::string_view text) {
  const bool is_literal =
      text.find('\\') != std::string_view::npos && text.find('\'') == std::string_view::npos && printable(text) == text;
  if (is_literal) return fmt::format("'{}'", text);
  std::string quoted;
  JsonWriter(quoted).value(text);
  return quoted;
}

std::string toml_key(std::string_view name) {
  const bool is_bare = std::ranges::all_of(name, [](char c) { return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z'; });
  return is_bare ? std::string(name) : toml_string(name);
}

}  // namespace

std::string settings_as_toml(const SettingsReport& report) {
  std::string text;
  const auto comment = [&text](const std::string& line) { text += fmt::format("# {}\n", printable(line)); };
  comment(fmt::format("Valid with these settings: {} of {}.", with_commas(report.valid),
                      count_of(report.games, nouns::kGames)));
  if (!report.first_fault.empty()) comment("The first fault: " + report.first_fault);
  for (const auto& [option, values] : report.detection.undecided) {
    comment(fmt::format("The log cannot tell whether {} is {}.", option, list_in_words(values)));
  }
  if (report.detection.fitting.size() > 1) {
    comment(report.detection.agree ? "Those rules all give the same positions and results; the plainest are taken."
                                   : "Those rules give different positions or results; the plainest are a guess.");
  }
  for (const std::string& doubt : report.doubts) comment(fmt::format("The log cannot tell {}.", doubt));

  // Dotted keys, unlike tables, let a person add a setting at the end.
  for (const auto& [key, value] : report.settings) {
    const std::size_t equals = key == "column" || key == "pattern" ? value.find('=') : std::string::npos;
    if (equals == std::string::npos) {
      text += fmt::format("{} = {}\n", key, toml_string(value));
    } else {
      text +=
          fmt::format("{}.{} = {}\n", key, toml_key(value.substr(0, equals)), toml_string(value.substr(equals + 1)));
    }
  }
  return text;
}

}  // namespace pitlog
