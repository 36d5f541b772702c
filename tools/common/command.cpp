#include "common/command.h"

#include <fcntl.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <span>

#include "common/completions.h"
#include "common/manual.h"
#include "pitlog/records/input.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/encoding.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/late_failure.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/terminal.h"
#include "pitlog/support/unicode.h"

namespace pitlog::embedded {
std::string_view russian_catalogue();
}

namespace pitlog::tools {
namespace {

constexpr int kInterrupted = 128 + SIGINT;  // as a shell reports it
constexpr int kHelpColumnWidth = 28;

std::string all_of_standard_input() {
  Input input("-");
  Decoder decoder(input.content(), "");
  std::string text;
  while (read_up_to(decoder, text, text.size() + BUFSIZ)) {
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

void define_option(CLI::App& app, const Option& option) {
  if (option.value.empty() && !option.is_positional()) {
    app.add_flag_callback(
           option.names, [&option] { option.take("true"); }, help_of(option))
        ->group(say("Options"));
    return;
  }
  const auto take = [&option](const CLI::results_t& values) {
    for (const std::string& value : values) {
      option.set(option.flag(), option.reads_input && value == "-" ? all_of_standard_input() : value);
    }
    return true;
  };
  CLI::Option* defined = app.add_option(option.names, CLI::callback_t(take), help_of(option));
  defined->type_name(option.value)->required(option.required)->group(say("Options"));
  if (!option.implied.empty()) defined->expected(0, 1)->default_str(option.implied);
  if (option.repeats) defined->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (option.repeats && option.is_positional()) defined->expected(1, -1)->allow_extra_args();
}

// Only the commands named among `words` get their options: defining all would slow a quick question down.
void define(CLI::App& app, const Command& command, std::span<char*> words, const Command*& chosen) {
  app.set_help_flag("-h,--help", say("Show the options and some examples"))->group(say("Options"));
  app.set_version_flag("--version", "pitlog " PITLOG_VERSION)
      ->description(say("Show the version"))
      ->group(say("Options"));
  app.get_formatter()->column_width(kHelpColumnWidth);
  for (const std::string_view label :
       {message("Usage"), message("OPTIONS"), message("SUBCOMMAND"), message("Positionals"), message("REQUIRED")}) {
    app.get_formatter()->label(std::string(label), say(label));
  }
  for (const Option& option : command.all) define_option(app, option);
  std::string footer = say("Examples:");
  for (const std::string& example : command.examples) footer += "\n  " + example;
  app.footer(footer);
  app.require_subcommand(0, 1);
  if (command.action) app.callback([&] { chosen = &command; });
  for (const Command& each : command.commands) {
    CLI::App& below = *app.add_subcommand(each.name, say(each.summary))->group(say("Subcommands"));
    if (std::find(words.begin(), words.end(), each.name) != words.end()) define(below, each, words, chosen);
  }
}

// That of --lang, or else of the locale. It is needed before the words are parsed, for the help and for refusals.
Language wanted_language(std::span<char*> words) {
  constexpr std::string_view kJoined = "--lang=";
  std::string_view previous;
  for (const std::string_view word : words) {
    if (previous == "--lang") return language_of(word);
    if (word.starts_with(kJoined)) return language_of(word.substr(kJoined.size()));
    previous = word;
  }
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != 0) return language_of(value);
  }
  return Language::english;
}

// The build asks for these. They are not a part of the command line that users may rely on.
std::string describe(const Command& tool, std::string_view kind) {
  if (kind == "man") return manual_page(tool);
  if (kind == "man-item") return manual_item(tool);
  if (kind == "bash") return bash_completions(tool);
  if (kind == "zsh") return zsh_completions(tool);
  if (kind == "fish") return fish_completions(tool);
  throw Error("there is no description for " + quote(kind));
}

int parse_and_act(const Command& tool, int argc, char** argv) {
  Output out;
  if (argc == 3 && std::string_view(argv[1]) == "--describe-for") {
    out.write(describe(tool, argv[2]));
    out.finish();
    return kDone;
  }
  const std::span words(argv, static_cast<std::size_t>(argc));
  speak(wanted_language(words));
  CLI::App app(say(tool.summary), "pitlog " + tool.name);
  const Command* chosen = nullptr;
  define(app, tool, words, chosen);
  if (!tool.is_translated()) speak(Language::english);
  int status = kDone;
  try {
    app.parse(argc, argv);
    if (chosen == nullptr) {
      tell(app.help());
      return kCouldNotRun;
    }
    if (chosen->writes_for_programs) speak(Language::english);
    status = chosen->action(out);
  } catch (const CLI::CallForHelp&) {
    out.write(app.help());
  } catch (const CLI::CallForVersion& version) {
    out.print("{}\n", version.what());
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty() && !tool.commands.empty() && argc > 1 && argv[1][0] != '-') {
      std::vector<std::string> names;
      for (const Command& each : tool.commands) names.push_back(each.name);
      throw Error(say("there is no command {0}; use {1}", quote(argv[1]), list_in_words(names)));
    }
    const std::string command = app.get_subcommands().empty() ? "" : ' ' + app.get_subcommands()[0]->get_name();
    throw Error(say("{0}; see `pitlog {1}{2} --help`", error.what(), tool.name, command));
  }
  out.finish();
  if (const auto cause = late_failure()) {
    throw Error(*cause + say("; this came while tidying up, and the work itself is stored"));
  }
  return status;
}

// Otherwise the next file to be opened would take a closed stream's place, and our messages with it.
void plug_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace

bool Command::is_translated() const {
  return std::ranges::count(all, "--lang", &Option::names) != 0 ||
         std::ranges::any_of(commands, &Command::is_translated);
}

Command& Command::command(std::string its_name, std::string_view its_summary, std::vector<std::string> its_examples) {
  return commands.emplace_back(std::move(its_name), its_summary, std::move(its_examples));
}

std::string help_of(const Option& option) {
  return option.choices.empty() ? say(option.help) : say(option.help) + ": " + list_in_words(option.choices);
}

int run(const Command& tool, int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a file that may grow no more is then an error like a full disk
  plug_closed_streams();
  catch_interrupts();
  set_russian_catalogue(embedded::russian_catalogue());
  set_listener(terminal_listener());
  try {
    return parse_and_act(tool, argc, argv);
  } catch (const std::bad_alloc&) {
    tell(say("pitlog {0}: out of memory\n", tool.name));
  } catch (const std::exception& error) {
    tell(fmt::format("pitlog {}: {}\n", tool.name, printable(error.what())));
  }
  return interrupted() ? kInterrupted : kCouldNotRun;
}

}  // namespace pitlog::tools
