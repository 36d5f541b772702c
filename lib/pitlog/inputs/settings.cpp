#include "pitlog/inputs/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <iterator>

#include "pitlog/inputs/parquet_log.h"
#include "pitlog/records/input.h"
#include "pitlog/records/prose/prose_reader.h"
#include "pitlog/records/workbooks/workbook.h"
#include "pitlog/store/header.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/file.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/unicode.h"

namespace pitlog {
namespace {

namespace fs = std::filesystem;

// Whether a deeper file may give this setting under `locked` ones. It may ask for more, and say how its logs are laid
// out where the locked file does not.
bool is_allowed_under(const Settings& locked, std::string_view key, std::string_view value) {
  if (key == "strict" || key == "require-finished" || key == "no-duplicates" || key == "locked") return value == "true";
  if (key == "require-tag" || key == "require-games") return true;
  if (key == "column" && value.ends_with('=')) return false;
  return (setting_named(key).kind == Setting::layout || key == "require-rules") && !locked.keys.contains(key);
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

void set_column(Settings& settings, const std::string& value) {
  const auto [role, header] = role_and_value(value, say("ROLE=HEADER, such as moves=Partie"));
  settings.read.columns[equals_lower(role, "boards") ? "positions" : ascii_lower(role)] = header;
}

void set_pattern(Settings& settings, const std::string& value) {
  const auto [role, regex] = role_and_value(value, R"(ROLE=REGEX, such as 'move=pit (\d+)')");
  check_pattern(regex);
  settings.read.patterns[role] = regex;
}

void ignore_codes(Settings& settings, const std::string& codes) {
  for (const std::string_view code : split(codes, ','))
    settings.ignored_codes.emplace_back(code_named(trim(code)).name);
}

template <bool Settings::*kSwitch>
void set_switch(Settings& settings, const std::string& value) {
  if (value != "true" && value != "false") throw Error(say("write true or false, not {0}", quote(value)));
  settings.*kSwitch = value == "true";
}

constexpr bool kRepeats = true;
using Text = const std::string&;
constexpr auto kSettings = std::to_array<Setting>({
    {Setting::layout, "rules", "R", message("The rules of records that name none, or auto to work them out"),
     [](Settings& to, Text value) { to.read.set_rules(value); }},
    {Setting::layout, "notation", "NAME",
     message("How the logs number the pits: pits, zero, ring, ring0, flat, flat0, columns, letters or reversed"),
     [](Settings& to, Text value) { to.read.notation = parse_notation(value); }},
    {Setting::layout, "from", "FORMAT",
     message("pgn, jsonl, csv, text, plies, prose, openspiel, kaggle, ludii or mankalah (default: by content)"),
     [](Settings& to, Text value) { to.read.format = parse_format(value); }},
    {Setting::layout, "encoding", "NAME", message("Such as windows-1251 (default: by content)"),
     [](Settings& to, Text value) { to.read.encoding = value; }},
    {Setting::layout, "date-order", "ORDER", message("dmy, mdy or ymd, for dates such as 03/04/2026"),
     [](Settings& to, Text value) { to.read.date_order = parse_date_order(value); }},
    {Setting::layout, "column", "ROLE=HEADER", message("Name a column or a path in JSON, as in moves=history[].pit"),
     set_column, kRepeats},
    {Setting::layout, "pattern", "ROLE=REGEX", message("Find games, moves, positions or tags in prose"), set_pattern,
     kRepeats},
    {Setting::layout, "results", "WORDS",
     message("The log's words for South's win, North's win and a draw, as in 1,2,0"),
     [](Settings& to, Text value) { to.read.results = ResultWords::parse(value); }},
    {Setting::layout, "first", "SIDE", message("Who begins: south, north, or auto for each game to show"),
     [](Settings& to, Text value) { to.read.check.first = parse_first(value); }},
    {Setting::layout, "board-order", "ORDER",
     message("Of boards that are lists, as in S,s,N,n (default: as the log shows)"),
     [](Settings& to, Text value) { to.read.board_order = BoardOrder::parse(value); }},
    {Setting::layout, "sheet", "NAME", message("Of a workbook (default: the one that has games)"),
     [](Settings& to, Text value) { to.read.sheet = value; }},

    {Setting::run, "threads", "N", message("Threads to read with (default: all cores)"),
     [](Settings& to, Text value) {
       to.read.threads = static_cast<int>(std::min<std::int64_t>(parse_number(value, 0, INT32_MAX), kMostThreads));
     }},
    {Setting::run, "no-config", "", message("Read no pitlog.toml"), set_switch<&Settings::ignores_files>},

    {Setting::policy, "strict", "", message("Fail on warnings too"), set_switch<&Settings::strict>},
    {Setting::policy, "ignore", "CODE", message("Pass over this diagnostic"), ignore_codes, kRepeats},
    {Setting::policy, "exclude", "GLOB", message("Pass over files and folders that match"),
     [](Settings& to, Text value) {
       to.exclusions.push_back({value, to.folder});
     },
     kRepeats},
    {Setting::policy, "max-errors", "N", message("Show no more after this many errors; all are still counted"),
     [](Settings& to, Text value) { to.max_errors = parse_number(value, 0, INT32_MAX); }},
    {Setting::policy, "quiet", "", message("Show only what fails the check, and no summary"),
     set_switch<&Settings::quiet>},
    {Setting::policy, "require-finished", "", message("Every game must have a result"),
     set_switch<&Settings::require_finished>},
    {Setting::policy, "require-rules", "R", message("Every game must be of these rules"),
     [](Settings& to, Text value) { to.required_rules.push_back(RuleSet::parse(value)); }, kRepeats},
    {Setting::policy, "require-tag", "NAME", message("Every game must have this tag"),
     [](Settings& to, Text value) { to.required_tags.push_back(value); }, kRepeats},
    {Setting::policy, "require-games", "GLOB", message("Every folder or file that matches must hold a game"),
     [](Settings& to, Text value) {
       to.required_games.push_back({value, to.folder});
     },
     kRepeats},
    {Setting::policy, "no-duplicates", "", message("No two games may have the same rules, tags and moves"),
     set_switch<&Settings::no_duplicates>},

    {Setting::import, "keep-prefix", "", message("Store a game with a faulty move up to that move, with a note"),
     [](Settings& to, Text /*on*/) { to.read.check.keep_prefix = true; }},
    {Setting::import, "name-by-folder", "NAME",
     message("The player whom a log calls so, such as me, gets its folder's name"),
     [](Settings& to, Text name) { to.read.own_names.push_back(fold_case(normal_name(name))); }, /*repeats=*/true},
    {Setting::file, "locked", "", "", set_switch<&Settings::locked>},
});

bool is_key_of_file(const Setting& setting) { return setting.kind != Setting::run && setting.kind != Setting::import; }

void refuse_unknown_key(const std::string& key) {
  std::vector<std::string_view> keys;
  for (const Setting& setting : kSettings) {
    if (is_key_of_file(setting)) keys.push_back(setting.name);
  }
  if (std::ranges::count(keys, key) > 0) return;
  throw Error(say("there is no setting {0}; the settings are {1}", quote(key), fmt::to_string(fmt::join(keys, ", "))));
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
  settings.folder = file.parent_path();
  toml::source_position place{};
  try {
    for (const auto& [name, node] : toml::parse(text)) {
      place = name.source().begin;
      std::string key(name.str());
      std::replace(key.begin(), key.end(), '_', '-');
      refuse_unknown_key(key);
      for (const std::string& value : values_in(key, node)) {
        if (locked == nullptr || is_allowed_under(*locked, key, value)) {
          settings.set(key, value);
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

const Setting& setting_named(std::string_view name) {
  const auto* const found = std::ranges::find(kSettings, name, &Setting::name);
  assert(found != kSettings.end());
  return *found;
}

Option& add_setting(Options& options, Flags& flags, std::string_view name) {
  const Setting& setting = setting_named(name);
  const auto take = [&flags, &setting](const std::string& given) {
    Settings().set(setting.name, given);  // so that a bad value is refused under its option's name
    flags.emplace_back(setting.name, given);
  };
  Option& added = options.option("--" + std::string(name), std::string(setting.value), std::string(setting.help), take);
  added.repeats = setting.repeats;
  return added;
}

void add_reading_options(Options& options, Flags& flags) {
  for (const Setting& setting : kSettings) {
    if (setting.kind == Setting::layout || setting.kind == Setting::run) add_setting(options, flags, setting.name);
  }
}

void add_policy_options(Options& options, Flags& flags) {
  for (const Setting& setting : kSettings) {
    if (setting.kind == Setting::policy) add_setting(options, flags, setting.name);
  }
}

bool Exclusion::matches(const fs::path& path) const {
  std::string pattern = fs::path(glob).lexically_normal();
  if (pattern.ends_with('/')) pattern.pop_back();
  const fs::path whole = fs::absolute(path).lexically_normal();
  const bool is_bare_name = pattern.find('/') == std::string::npos;
  fs::path above;
  for (const fs::path& name : pattern.starts_with('/') ? whole : whole.lexically_relative(base)) {
    above /= name;
    if (matches_glob(pattern, is_bare_name ? name : above)) return true;
  }
  return false;
}

Settings::Settings() { read.extra = {read_sheet, make_prose_reader, read_parquet_log}; }

void Settings::set(std::string_view key, const std::string& value) {
  keys.emplace(key);
  setting_named(key).set(*this, value);
}

SettingsFinder::SettingsFinder(Flags flags) : flags_(std::move(flags)) { apply_flags(from_flags_); }

// Lists add to the file's. Everything else replaces it, and so does a list of which any one item is enough.
void SettingsFinder::apply_flags(Settings& settings) const {
  if (!from_flags_.required_rules.empty()) settings.required_rules.clear();
  settings.folder = fs::current_path();
  for (const auto& [key, value] : flags_) settings.set(key, value);
}

const Settings& SettingsFinder::for_path(const std::string& path) {
  return from_flags_.ignores_files ? from_flags_ : for_folder(fs::absolute(path).lexically_normal().parent_path());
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
