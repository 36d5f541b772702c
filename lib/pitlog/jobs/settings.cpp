#include "pitlog/jobs/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "pitlog/base/progress.h"
#include "pitlog/base/unicode.h"
#include "pitlog/layouts/extra_readers.h"
#include "pitlog/records/input.h"
#include "pitlog/store/header.h"
#include "pitlog/text/ascii.h"
#include "pitlog/text/messages.h"

namespace pitlog {
namespace {

namespace fs = std::filesystem;

constexpr auto kReadingKeys =
    std::to_array<std::string_view>({"rules", "notation", "encoding", "date-order", "column", "from", "pattern",
                                     "results", "first", "board-order", "sheet"});
constexpr auto kJudgingKeys =
    std::to_array<std::string_view>({"strict", "quiet", "max-errors", "ignore", "exclude", "require-finished",
                                     "require-rules", "require-tag", "require-games", "no-duplicates", "locked"});

// Whether a deeper file may give this setting under `locked` ones. It may ask for more, and say how its logs are laid
// out where the locked file does not.
bool is_allowed_under(const Settings& locked, std::string_view key, std::string_view value) {
  if (key == "strict" || key == "require-finished" || key == "no-duplicates" || key == "locked") return value == "true";
  if (key == "require-tag" || key == "require-games") return true;
  if (key == "column" && value.ends_with('=')) return false;
  return (std::ranges::count(kReadingKeys, key) != 0 || key == "require-rules") && !locked.keys.contains(key);
}

std::pair<std::string, std::string> role_and_value(const std::string& text, std::string_view form) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) throw Error(say("write {0} as {1}", quote(text), form));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

bool has_settings_file(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / kSettingsFile, ignored);
}

bool parse_truth(std::string_view key, const std::string& value) {
  if (value != "true" && value != "false") throw Error(say("{0} is true or false, not {1}", key, quote(value)));
  return value == "true";
}

int parse_whole_number(std::string_view key, const std::string& value) {
  const auto number = parse_count(value);
  if (!number) throw Error(say("{0} is a whole number, not {1}", key, quote(value)));
  return *number;
}

// An array gives the key once for each item, and a table once for each NAME=VALUE.
std::vector<std::string> values_in(const std::string& key, const toml::node& node) {
  std::vector<std::string> values;
  if (const toml::array* items = node.as_array()) {
    for (const toml::node& item : *items) std::ranges::copy(values_in(key, item), std::back_inserter(values));
    const bool is_one_value = key == "results" || key == "board-order";
    if (is_one_value) values = {fmt::format("{}", fmt::join(values, ","))};
  } else if (node.is_table() && (key == "column" || key == "pattern")) {
    for (const auto& [name, item] : *node.as_table()) {
      for (const std::string& value : values_in(key, item)) values.push_back(fmt::format("{}={}", name.str(), value));
    }
  } else if (node.is_string()) {
    values.push_back(node.value_or(std::string()));
  } else if (node.is_boolean()) {
    values.emplace_back(node.value_or(false) ? "true" : "false");
  } else if (node.is_integer()) {
    values.push_back(std::to_string(node.value_or(std::int64_t{0})));
  } else {
    throw Error(say("{0} takes text, a whole number, true or false", key));
  }
  return values;
}

// `locked` is null unless a file further up is locked.
Settings read_settings(const fs::path& file, const Settings* locked) {
  refuse_database_file(file);
  Input input(file);
  std::string text;
  read_up_to(*input.stream(), text, limits::kQuotedBytes);
  Settings settings = locked != nullptr ? *locked : Settings();
  toml::source_position place{};
  try {
    for (const auto& [name, node] : toml::parse(text)) {
      place = name.source().begin;
      std::string key(name.str());
      std::replace(key.begin(), key.end(), '_', '-');
      if (std::ranges::count(kReadingKeys, key) + std::ranges::count(kJudgingKeys, key) == 0) {
        throw Error(say("there is no setting {0}; the settings are {1}, {2}", quote(key),
                        fmt::to_string(fmt::join(kReadingKeys, ", ")), fmt::to_string(fmt::join(kJudgingKeys, ", "))));
      }
      for (const std::string& value : values_in(key, node)) {
        if (locked == nullptr || is_allowed_under(*locked, key, value)) {
          settings.set(key, value, file.parent_path());
        } else {
          notify(say("{0}:{1}: {2} = {3} is passed over, since a pitlog.toml further up is locked", file.string(),
                     place.line, key, quote(value)));
        }
      }
    }
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}:{}: {}", file.string(), error.source().begin.line, error.source().begin.column,
                            error.description()));
  } catch (const std::exception& error) {
    throw Error(fmt::format("{}:{}:{}: {}", file.string(), place.line, place.column, error.what()));
  }
  return settings;
}

}  // namespace

bool Exclusion::matches(const fs::path& path) const {
  std::string pattern = fs::path(glob).lexically_normal();
  if (pattern.ends_with('/')) pattern.pop_back();
  const fs::path whole = fs::absolute(path).lexically_normal();
  const std::string relative = pattern.starts_with('/') ? whole : whole.lexically_relative(base);
  const auto fits = [&](const std::string& form) {
    return ::fnmatch(form.c_str(), relative.c_str(), FNM_LEADING_DIR) == 0;
  };
  if (fits(pattern)) return true;
  // A star crosses folders, so "**/" adds only the case of no folder at all.
  constexpr std::string_view kAnyFolders = "**/";
  if (pattern.starts_with(kAnyFolders)) return fits(pattern.substr(kAnyFolders.size()));
  const bool is_bare_name = pattern.find('/') == std::string::npos;
  return is_bare_name && fits("*/" + pattern);
}

Settings::Settings() { read.extra = kExtraReaders; }

void Settings::set(std::string_view key, const std::string& value, const fs::path& base) {
  keys.emplace(key);
  if (key == "rules") read.set_rules(value);
  if (key == "notation") read.notation = parse_notation(value);
  if (key == "encoding") read.encoding = value;
  if (key == "date-order") read.date_order = parse_date_order(value);
  if (key == "from") read.format = parse_format(value);
  if (key == "results") read.results = ResultWords::parse(value);
  if (key == "first") read.check.first = parse_first(value);
  if (key == "board-order") read.board_order = BoardOrder::parse(value);
  if (key == "sheet") read.sheet = value;
  if (key == "threads") read.threads = std::min(parse_whole_number(key, value), kMostThreads);
  if (key == "keep-prefix") read.check.keep_prefix = parse_truth(key, value);
  if (key == "strict") strict = parse_truth(key, value);
  if (key == "quiet") quiet = parse_truth(key, value);
  if (key == "max-errors") max_errors = parse_whole_number(key, value);
  if (key == "exclude") exclusions.push_back({value, base});
  if (key == "require-finished") require_finished = parse_truth(key, value);
  if (key == "require-rules") required_rules.push_back(RuleSet::parse(value));
  if (key == "require-tag") required_tags.push_back(value);
  if (key == "require-games") required_games.push_back({value, base});
  if (key == "locked") locked = parse_truth(key, value);
  if (key == "no-duplicates") no_duplicates = parse_truth(key, value);
  if (key == "ignore") {
    for (const std::string_view code : split(value, ',')) ignored_codes.emplace_back(code_named(trim(code)).name);
  }
  if (key == "column") {
    const auto [role, header] = role_and_value(value, say("ROLE=HEADER, such as moves=Partie"));
    read.columns[equals_lower(role, "boards") ? "positions" : ascii_lower(role)] = header;
  }
  if (key == "pattern") {
    const auto [role, regex] = role_and_value(value, R"(ROLE=REGEX, such as 'move=pit (\d+)')");
    check_pattern(regex);
    read.patterns[role] = regex;
  }
}

SettingsFinder::SettingsFinder(Flags flags) : flags_(std::move(flags)) {
  use_files_ = std::none_of(flags_.begin(), flags_.end(), [](const auto& flag) { return flag.first == "no-config"; });
  apply_flags(from_flags_);
}

// Lists add to the file's. Everything else replaces it, and so does a list of which any one item is enough.
void SettingsFinder::apply_flags(Settings& settings) const {
  if (!from_flags_.required_rules.empty()) settings.required_rules.clear();
  for (const auto& [key, value] : flags_) settings.set(key, value, fs::current_path());
}

const Settings& SettingsFinder::for_path(const std::string& path) {
  return use_files_ ? for_folder(fs::absolute(path).lexically_normal().parent_path()) : from_flags_;
}

const Settings& SettingsFinder::for_folder(const fs::path& folder) {
  if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return known->second;
  if (!has_settings_file(folder)) return folder.has_relative_path() ? for_folder(folder.parent_path()) : from_flags_;
  Settings settings = *from_files(folder);
  apply_flags(settings);
  return by_folder_.emplace(folder, std::move(settings)).first->second;
}

// Null if there is no file in the folder or above it.
const Settings* SettingsFinder::from_files(const fs::path& folder) {
  if (const auto known = without_flags_.find(folder); known != without_flags_.end()) return &known->second;
  const Settings* above = folder.has_relative_path() ? from_files(folder.parent_path()) : nullptr;
  if (!has_settings_file(folder)) return above;
  Settings settings = read_settings(folder / kSettingsFile, above != nullptr && above->locked ? above : nullptr);
  return &without_flags_.emplace(folder, std::move(settings)).first->second;
}

}  // namespace pitlog
