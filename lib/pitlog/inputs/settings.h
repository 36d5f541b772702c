// How to read and judge the logs of a project: flags first, then the nearest pitlog.toml.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "pitlog/records/detect/search.h"
#include "pitlog/records/read_options.h"
#include "pitlog/support/options.h"

namespace pitlog {

constexpr std::string_view kSettingsFile = "pitlog.toml";

/// The most that --threads may ask for.
constexpr int kMostThreads = 256;

struct Exclusion {
  std::string glob;
  std::filesystem::path base;  ///< the folder that the glob is relative to

  /// A glob with no slash matches a file or folder of that name at any depth.
  [[nodiscard]] bool matches(const std::filesystem::path& path) const;
};

struct RequiredGames {
  std::string glob;
  std::filesystem::path base;

  friend bool operator==(const RequiredGames&, const RequiredGames&) = default;
};

struct Settings {
  Settings();

  ReadOptions read;
  bool strict = false;
  bool quiet = false;
  std::optional<std::uint64_t> max_errors;
  std::vector<std::string> ignored_codes;
  std::vector<Exclusion> exclusions;
  bool require_finished = false;
  bool no_duplicates = false;
  std::vector<RuleSet> required_rules;  ///< any one of them
  std::vector<std::string> required_tags;
  std::vector<RequiredGames> required_games;
  bool locked = false;
  bool ignores_files = false;
  std::filesystem::path folder;             ///< that the next globs to be set are relative to
  std::set<std::string, std::less<>> keys;  ///< that have been set

  /// `key` names a Setting. Throws Error or RulesError.
  void set(std::string_view key, const std::string& value);
};

/// A flag of the tools, a keyword of Python, and a key of pitlog.toml.
struct Setting {
  enum Kind {
    layout,  ///< how a log is to be read
    run,     ///< for any reading too, but no key of a file
    policy,  ///< what `validate` asks of a log
    import,  ///< a flag of that tool alone
    file,    ///< a key of a file alone
  };

  Kind kind;
  std::string_view name;
  std::string_view value;  ///< what its value is called; empty for a switch
  std::string_view help;
  void (*set)(Settings&, const std::string& value);
  bool repeats = false;
};
const Setting& setting_named(std::string_view name);

// The values that these options get are appended to `flags`.
Option& add_setting(Options& options, Flags& flags, std::string_view name);
void add_reading_options(Options& options, Flags& flags);
void add_policy_options(Options& options, Flags& flags);

class SettingsFinder {
 public:
  /// Throws if a flag's value is bad.
  explicit SettingsFinder(Flags flags);

  /// The nearest pitlog.toml in the folder of `path` or above, with the flags over it. Under a locked one, it can
  /// only add to that. Standard input counts as being in the current folder. Throws Error, naming the line, for a bad
  /// file.
  const Settings& for_path(const std::string& path);
  [[nodiscard]] const Settings& from_flags() const { return from_flags_; }

 private:
  const Settings& for_folder(const std::filesystem::path& folder);
  const Settings* from_files(const std::filesystem::path& folder);
  void apply_flags(Settings& settings) const;

  Flags flags_;
  Settings from_flags_;
  std::map<std::filesystem::path, Settings> by_folder_;
  std::map<std::filesystem::path, Settings> without_flags_;
};

}  // namespace pitlog
