#include "common/manual.h"

#include "pitlog/support/ascii.h"
#include "pitlog/support/unicode.h"

namespace pitlog::tools {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
  while (!text.empty()) {
    const auto [code, size] = first_character(text);
    text.remove_prefix(size);
    if (code == '-') {
      escaped += "\\-";
    } else if (code == '\\') {
      escaped += "\\e";
    } else if (code < 0x80) {
      escaped += static_cast<char>(code);
    } else {
      escaped += fmt::format("\\[u{:04X}]", code);
    }
  }
  return escaped;
}

std::string usage_of(const Command& command, const std::string& words) {
  std::string usage = fmt::format("\\fB{}\\fR [\\fIOPTIONS\\fR]", roff(words));
  for (const Option& option : command.all) {
    if (!option.is_positional()) continue;
    const std::string name = fmt::format("\\fI{}\\fR{}", roff(option.names), option.repeats ? "..." : "");
    usage += option.required ? ' ' + name : " [" + name + ']';
  }
  return usage + '\n';
}

std::string options_of(const Command& command) {
  std::string text;
  for (const Option& option : command.all) {
    std::string names;
    for (const std::string_view name : split(option.names, ',')) {
      names += fmt::format("{}\\f{}{}\\fR", names.empty() ? "" : ", ", option.is_positional() ? 'I' : 'B', roff(name));
    }
    if (!option.value.empty()) names += fmt::format(" \\fI{}\\fR", roff(option.value));
    text += fmt::format(".TP\n{}\n{}.\n", names, roff(help_of(option)));
  }
  return text;
}

std::string examples_of(const Command& command) {
  std::string text = ".nf\n";
  for (const std::string& example : command.examples) text += roff(example) + '\n';
  return text + ".fi\n";
}

}  // namespace

std::string manual_page(const Command& tool) {
  const std::string words = "pitlog " + tool.name;
  const std::string title = "pitlog-" + tool.name;
  std::string page = fmt::format(".TH {0} 1 \"\" \"pitlog {1}\"\n.nh\n.ad l\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n",
                                 roff(title), PITLOG_VERSION, roff(tool.summary));
  if (tool.action) page += usage_of(tool, words) + ".SH OPTIONS\n" + options_of(tool);
  for (const Command& command : tool.commands) page += usage_of(command, words + ' ' + command.name) + ".br\n";
  if (!tool.commands.empty()) page += ".SH COMMANDS\n";
  for (const Command& command : tool.commands) {
    page += fmt::format(".SS {}\n{}.\n{}.PP\n{}", roff(command.name), roff(command.summary), options_of(command),
                        examples_of(command));
  }
  return page + ".SH EXAMPLES\n" + examples_of(tool) +
         ".SH SEE ALSO\n.BR pitlog (1)\nhas the exit statuses and the environment.\n";
}

std::string manual_item(const Command& tool) {
  return fmt::format(".TP\n.BR pitlog\\-{} (1)\n{}.\n", tool.name, roff(tool.summary));
}

}  // namespace pitlog::tools
