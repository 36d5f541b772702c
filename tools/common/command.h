// A tool's command line as data, from which come its parser, its help, its manual page and its completions.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "pitlog/support/messages.h"
#include "pitlog/support/options.h"
#include "pitlog/support/output.h"

namespace pitlog::tools {

constexpr int kDone = 0;
constexpr int kRecordsAtFault = 1;
constexpr int kCouldNotRun = 2;

struct Command : Options {
  Command(std::string its_name, std::string_view its_summary, std::vector<std::string> its_examples)
      : name(std::move(its_name)), summary(its_summary), examples(std::move(its_examples)) {}

  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::list<Command> commands;
  /// Writes its results to the output, and returns the exit status.
  std::function<int(Output&)> action;
  /// Set while the arguments are read. Programs that read JSON or CSV get English, whatever the language.
  bool writes_for_programs = false;

  /// Whether it, or a command below it, has --lang.
  [[nodiscard]] bool is_translated() const;

  Command& command(std::string its_name, std::string_view its_summary, std::vector<std::string> its_examples);
};

/// The help of an option, with its choices, in the spoken language.
std::string help_of(const Option& option);

/// Parses, runs the chosen action, and turns any exception into a message and an exit status.
int run(const Command& tool, int argc, char** argv);

}  // namespace pitlog::tools
