#include "common/options.h"

#include <cstdio>
#include <vector>

#include "pitlog/store/database.h"
#include "pitlog/support/messages.h"
#include "pitlog/support/unicode.h"

namespace pitlog::tools {
namespace {

PageFormat page_format_named(std::string_view name) {
  if (name == "csv") return PageFormat::csv;
  if (name == "markdown") return PageFormat::markdown;
  return PageFormat::text;
}

}  // namespace

Option& add_rules_option(Command& command, std::optional<RuleSet>& rules) {
  return command.option("--rules", "R", "The rule set",
                        [&rules](const std::string& text) { rules = RuleSet::parse(text); });
}

void add_language_option(Command& command) {
  const auto taken_before_parsing = [](const std::string& /*code*/) {};
  command.option("--lang", "WORD", "The language (default: the locale's)", taken_before_parsing).choices = {"en", "ru"};
}

void print_json(Output& out, const std::function<void(JsonWriter&)>& write) {
  const InEnglish for_programs;
  std::string text;
  JsonWriter json(text);
  write(json);
  out.write(text + '\n');
}

void Presenter::add_option(Command& command, std::vector<std::string> choices, bool has_dialogue) {
  command.choice("--format", "The output", std::move(choices), format_).take = [&,
                                                                                has_dialogue](const std::string& name) {
    format_ = name;
    command.writes_for_programs = !has_dialogue && (name == "json" || name == "csv" || name == "sarif");
  };
}

void Presenter::present(Output& out, const std::function<void(Page&)>& show,
                        const std::function<void(JsonWriter&)>& write) const {
  if (format_ == "json") {
    print_json(out, write);
    return;
  }
  const PageFormat kind = page_format_named(format_);
  Page page(kind, {kind == PageFormat::text && out.wants_colour()});
  show(page);
  out.write(page.text());
}

void Presenter::present_one(Output& out, std::string_view words, std::string_view key, std::uint64_t count) const {
  present(
      out, [&](Page& page) { page.remark(words); },
      [&](JsonWriter& json) { json.begin_object().field(key, count).end_object(); });
}

void add_meaning_flag(Command& command, Meaning meaning, std::string help, Intent& intent) {
  const auto flag_for = [](Meaning each) { return "--" + std::string(to_string(each)); };
  command.option(flag_for(meaning), "", std::move(help), [=, &intent](const std::string& /*on*/) {
    if (intent.meaning != Meaning::none && intent.meaning != meaning) {
      throw Error(say("{0} and {1} contradict each other; choose one", flag_for(intent.meaning), flag_for(meaning)));
    }
    intent.meaning = meaning;
  });
}

std::string command_line(const Command& tool, int argc, char** argv) {
  constexpr std::size_t kLongEnough = 200;
  std::string line = tool.name;
  for (const char* word : std::span(argv, argc).subspan(1)) {
    if (line.size() > kLongEnough) return line + " ...";
    line += ' ' + shell_word(printable(word));
  }
  return line;
}

void refuse_to_overwrite_database(const std::string& path) {
  if (is_sqlite_file(path)) {
    throw Error(say("{0} is a database, which would be lost; choose another name for the output", path));
  }
}

}  // namespace pitlog::tools
