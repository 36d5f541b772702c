#include "common/options.h"

#include <cstdio>
#include <vector>

#include "pitlog/base/encoding.h"
#include "pitlog/base/unicode.h"
#include "pitlog/records/input.h"
#include "pitlog/store/database.h"
#include "pitlog/text/messages.h"

namespace pitlog::tools {
namespace {

std::string all_of_standard_input() {
  Input input("-");
  Decoder decoder(input.content(), "");
  std::string text;
  while (read_up_to(decoder, text, text.size() + BUFSIZ)) {
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

PageFormat page_format_named(std::string_view name) {
  if (name == "csv") return PageFormat::csv;
  if (name == "markdown") return PageFormat::markdown;
  return PageFormat::text;
}

}  // namespace

Parameter& add_setting(Command& command, Flags& flags, const std::string& name, std::string value, std::string help) {
  return command.option("--" + name, std::move(value), std::move(help), [&flags, name](const std::string& given) {
    Settings().set(name, given, {});  // so that a bad value is refused under its flag's name
    flags.emplace_back(name, given);
  });
}

void add_reading_options(Command& command, Flags& flags) {
  add_setting(command, flags, "from", "FORMAT",
              "pgn, jsonl, csv, text, plies, prose, openspiel, kaggle, ludii or mankalah (default: by content)");
  add_setting(command, flags, "encoding", "NAME", "Such as windows-1251 (default: by content)");
  add_setting(command, flags, "date-order", "ORDER", "dmy, mdy or ymd, for dates such as 03/04/2026");
  add_setting(command, flags, "column", "ROLE=HEADER", "Name a column or a path in JSON, as in moves=history[].pit")
      .repeats = true;
  add_setting(command, flags, "pattern", "ROLE=REGEX", "Find games, moves, positions or tags in prose").repeats = true;
  add_setting(command, flags, "results", "WORDS",
              "The log's words for South's win, North's win and a draw, as in 1,2,0");
  add_setting(command, flags, "first", "SIDE", "Who begins: south, north, or auto for each game to show");
  add_setting(command, flags, "board-order", "ORDER",
              "Of boards that are lists, as in S,s,N,n (default: as the log shows)");
  add_setting(command, flags, "sheet", "NAME", "Of a workbook (default: the one that has games)");
  add_setting(command, flags, "threads", "N", "Threads to read with (default: all cores)");
  add_setting(command, flags, "no-config", "", "Read no pitlog.toml");
}

void add_rules_and_notation(Command& command, Flags& flags) {
  add_setting(command, flags, "rules", "R", "The rules of records that name none, or auto to work them out");
  add_setting(command, flags, "notation", "NAME",
              "How pits are numbered: pits, zero, ring, ring0, flat, flat0, columns, letters or reversed");
}

Parameter& add_rules_option(Command& command, std::string help, std::optional<RuleSet>& rules) {
  return command.option("--rules", "R", std::move(help),
                        [&rules](const std::string& text) { rules = RuleSet::parse(text); });
}

void add_filters(Command& command, Filter& filter, std::vector<Tag>* given) {
  for (const FilterOption& option : filter_options()) {
    const std::string name(option.name);
    const auto take = [&filter, &option, name, given](const std::string& text) {
      option.set(filter, name == "game" && text == "-" ? all_of_standard_input() : text);
      if (given != nullptr) given->push_back({name, text});
    };
    command.option("--" + name, std::string(option.value), std::string(option.help), take).repeats = option.repeats;
  }
}

void add_sampling_options(Command& command, Subset& subset) {
  command.option("--split", "FROM-TO", "This part of the games, in percent, such as 0-80. Equal games stay together",
                 [&subset](const std::string& text) { subset.split = Split::parse(text); });
  command.number("--sample", "Only this many games, chosen at random", 1, INT32_MAX, subset.sample);
  command.number("--seed", "Chooses the split and the sample", 0, INT64_MAX, subset.seed);
}

void add_limit_option(Command& command, Subset& subset) {
  command.number("--limit", "Only the first so many games", 0, INT64_MAX, subset.limit);
}

void add_position_options(Command& command, PositionSpec& spec) {
  command.text("--moves", "MOVES", "The position after these moves", spec.moves);
  command.text("--position", "P", "This position, or the one that --moves starts from", spec.position);
}

void add_language_option(Command& command, Language* language) {
  if (language != nullptr) *language = language_of_locale();
  const auto take_code = [language](const std::string& code) {
    speak(language_of(code));
    if (language != nullptr) *language = spoken_language();
  };
  command.option("--lang", "WORD", "en or ru (default: the locale's)", take_code).choices = {"en", "ru"};
}

void print_json(Output& out, const std::function<void(JsonWriter&)>& write) {
  std::string text;
  JsonWriter json(text);
  write(json);
  out.write(text + '\n');
}

void Presenter::add_option(Command& command, std::vector<std::string> choices) {
  command.choice("--format", "The output", std::move(choices), format_).take = [&](const std::string& name) {
    format_ = name;
    command.writes_for_programs = name == "json" || name == "csv" || name == "sarif";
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
