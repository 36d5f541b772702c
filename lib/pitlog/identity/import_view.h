// What an import did, for people and as JSON.
#pragma once

#include <string>
#include <vector>

#include "pitlog/identity/account.h"
#include "pitlog/identity/intent.h"
#include "pitlog/inputs/inputs.h"
#include "pitlog/render/page.h"
#include "pitlog/support/json_writer.h"

namespace pitlog {

/// The command line, as far as messages must repeat it.
struct ImportCommand {
  std::string database;
  std::vector<std::string> reading_flags;  ///< the words that say how the logs are to be read
  std::uint64_t skipped_files = 0;
  bool has_tags = false;
  /// If a log would be read otherwise when it is named alone, the paths that were given.
  std::vector<std::string> paths = {};
};

void show_import(Page& page, const ImportAccount& account, const ImportCommand& command);
void write_import(JsonWriter& json, const ImportCounts& counts);

/// "5 new, 1 changed (row 14), 103 already there".
std::string import_tally(const ImportAccount& account);

struct ImportOffer {
  std::string words;
  Meaning meaning;
};

/// Why a log is in doubt, and what its user may have meant. The first offer loses nothing.
struct ImportQuestion {
  std::string text;  ///< whole lines
  std::vector<ImportOffer> offers;
};
ImportQuestion question_about(const LogAccount& log);

/// Whole lines on what the summary does not say: which source a log equals, and which games were changed or lost.
/// Without `command`, none is offered.
std::string import_notes(const ImportAccount& account, const ImportCommand* command);
/// Only those on the games that files have lost, and that stay.
std::string tell_of_lost_games(const ImportAccount& account, const std::string& database);

/// A path as a word of a command.
std::string path_word(const std::string& path);
/// A line with the command that deletes these games.
std::string command_to_delete(const std::string& database, std::span<const std::int64_t> games);
/// The question, with `command` and a flag after it for each offer.
std::string ask_with_commands(const ImportQuestion& question, const std::string& command);

/// Whole lines that say why each log was refused, and give a command for each thing that its user may have meant.
std::string explain_refusal(const ImportAccount& account, const ImportCommand& command);

/// Whole lines.
std::string warn_of_namesakes(const std::vector<Namesake>& namesakes, const std::string& database);
/// Of the logs in which --name-by-folder named nobody. All of `inputs` must have been read.
std::string warn_of_absent_owners(const Inputs& inputs);

}  // namespace pitlog
