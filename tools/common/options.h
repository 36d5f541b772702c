// The groups of options that several tools have.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/command.h"
#include "pitlog/base/json_writer.h"
#include "pitlog/identity/intent.h"
#include "pitlog/jobs/settings.h"
#include "pitlog/jobs/subset.h"
#include "pitlog/records/position_spec.h"
#include "pitlog/render/page.h"
#include "pitlog/store/filter.h"

namespace pitlog::tools {

/// An option whose value Settings::set takes. An empty `value` makes it a switch.
Parameter& add_setting(Command& command, Flags& flags, const std::string& name, std::string value, std::string help);

/// Those that say how files are laid out, and --threads and --no-config.
void add_reading_options(Command& command, Flags& flags);
/// --rules and --notation, as they apply to files.
void add_rules_and_notation(Command& command, Flags& flags);

Parameter& add_rules_option(Command& command, std::string help, std::optional<RuleSet>& rules);
/// All the filters but --rules. `given` gets the name and the value of each that is used.
void add_filters(Command& command, Filter& filter, std::vector<Tag>* given = nullptr);
/// --split, --sample and --seed.
void add_sampling_options(Command& command, Subset& subset);
void add_limit_option(Command& command, Subset& subset);
void add_position_options(Command& command, PositionSpec& spec);

/// --lang, which defaults to the locale's language. Options are read in the order in which they were added, so add it
/// before those that may be refused. `language` is for a dialogue, which goes on in it beside an answer in JSON.
void add_language_option(Command& command, Language* language = nullptr);

/// One value and a line end.
void print_json(Output& out, const std::function<void(JsonWriter&)>& write);

/// --format, for a command whose answer is tables or JSON.
class Presenter {
 public:
  void add_option(Command& command, std::vector<std::string> choices = {"text", "json", "csv", "markdown"});
  [[nodiscard]] const std::string& format() const { return format_; }
  void present(Output& out, const std::function<void(Page&)>& show,
               const std::function<void(JsonWriter&)>& write) const;
  /// An answer that is one count: `words` for people, and an object with the one member `key` as JSON.
  void present_one(Output& out, std::string_view words, std::string_view key, std::uint64_t count) const;

 private:
  std::string format_;
};

/// Throws Error if writing to `path` would replace a database.
void refuse_to_overwrite_database(const std::string& path);

/// The flag of that name, which may go with no other of its kind.
void add_meaning_flag(Command& command, Meaning meaning, std::string help, Intent& intent);

/// As the log of changes has it: "import club.db games.pgn". One that is very long is cut short.
std::string command_line(const Command& tool, int argc, char** argv);

}  // namespace pitlog::tools
