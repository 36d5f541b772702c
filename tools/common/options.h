// The groups of options that several tools have.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/command.h"
#include "pitlog/identity/intent.h"
#include "pitlog/inputs/settings.h"
#include "pitlog/queries/filters.h"
#include "pitlog/queries/selection.h"
#include "pitlog/records/position_spec.h"
#include "pitlog/render/page.h"
#include "pitlog/store/filter.h"
#include "pitlog/support/json_writer.h"

namespace pitlog::tools {

Option& add_rules_option(Command& command, std::optional<RuleSet>& rules);

/// --lang, which defaults to the locale's language. A tool that lacks it speaks English, but for its help.
void add_language_option(Command& command);

/// One value and a line end.
void print_json(Output& out, const std::function<void(JsonWriter&)>& write);

/// --format, for a command whose answer is tables or JSON.
class Presenter {
 public:
  /// A dialogue goes on in the user's language beside an answer in JSON.
  void add_option(Command& command, std::vector<std::string> choices = {"text", "json", "csv", "markdown"},
                  bool has_dialogue = false);
  [[nodiscard]] const std::string& format() const { return format_; }
  void present(Output& out, const std::function<void(Page&)>& show,
               const std::function<void(JsonWriter&)>& write) const;
  /// An answer that is one count: `words` for people, and an object with the one member `key` as JSON.
  void present_one(Output& out, std::string_view words, std::string_view key, std::uint64_t count) const;

 private:
  std::string format_ = "text";
};

/// Throws Error if writing to `path` would replace a database.
void refuse_to_overwrite_database(const std::string& path);

/// The flag of that name, which may go with no other of its kind.
void add_meaning_flag(Command& command, Meaning meaning, std::string help, Intent& intent);

/// As the log of changes has it: "import club.db games.pgn". One that is very long is cut short.
std::string command_line(const Command& tool, int argc, char** argv);

}  // namespace pitlog::tools
