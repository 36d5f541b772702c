// pitlog rules: list, explain, count, test and detect rule sets.
#include <optional>
#include <vector>

#include "common/options.h"
#include "pitlog/inputs/detect.h"
#include "pitlog/render/rules_view.h"
#include "pitlog/support/interrupt.h"
#include "pitlog/support/progress.h"
#include "pitlog/support/threads.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

struct Arguments {
  std::optional<RuleSet> rules;
  int depth = 0;
  std::string position;
  std::vector<std::string> paths;
  Flags flags;
  Presenter presenter;
};

// Splits the tree until the parts are small, so that Ctrl-C is heard.
std::uint64_t count_sequences(const Position& position, int depth) {
  constexpr int kQuickDepth = 6;
  throw_if_interrupted();
  if (depth <= kQuickDepth) return perft(position, depth);
  std::uint64_t nodes = 0;
  for (const Move move : position.legal_moves()) {
    Position next = position;
    next.play(move);
    nodes += count_sequences(next, depth - 1);
  }
  return nodes;
}

void add_list(Command& tool, Arguments& given) {
  Command& command = tool.command("list", "List the presets and their options", {"pitlog rules list"});
  given.presenter.add_option(command, {"text", "json", "markdown"});
  command.action = [&](Output& out) {
    given.presenter.present(out, show_presets, write_presets);
    return kDone;
  };
}

void add_show(Command& tool, Arguments& given) {
  Command& command = tool.command("show", "Explain a rule set", {"pitlog rules show kalah-home:seeds=6"});
  const auto take_rules = [&](const std::string& text) { given.rules = RuleSet::parse(text); };
  command.option("RULES", "", "A preset, and any options", take_rules).required = true;
  given.presenter.add_option(command, {"text", "json", "markdown"});
  command.action = [&](Output& out) {
    const RuleSet& rules = *given.rules;
    given.presenter.present(
        out, [&](Page& page) { show_rule_set(page, rules); }, [&](JsonWriter& json) { write_rule_set(json, rules); });
    return kDone;
  };
}

void add_perft(Command& tool, Arguments& given) {
  Command& command = tool.command("perft", "Count the legal move sequences of a given length",
                                  {"pitlog rules perft --rules kalah --depth 7"});
  add_rules_option(command, given.rules).required = true;
  command.number("--depth", "The number of plies", 0, 1000, given.depth).required = true;
  command.text("--position", "P", "Count from here", given.position);
  given.presenter.add_option(command, {"text", "json"});
  command.action = [&](Output& out) {
    const RuleSet& rules = *given.rules;
    const Position start = given.position.empty() ? Position(rules) : Position::set_up(rules, given.position);
    const std::uint64_t nodes = count_sequences(start, given.depth);
    given.presenter.present_one(out, fmt::format("{}, depth {}: {}", rules.name(), given.depth, nodes), "nodes", nodes);
    return kDone;
  };
}

void add_cases(Command& tool, Arguments& given) {
  Command& command =
      tool.command("cases", "Write positions and their outcomes that cover every rule, to test a program against",
                   {"pitlog rules cases --rules kalah --format csv"});
  add_rules_option(command, given.rules).required = true;
  given.presenter.add_option(command);
  command.action = [&](Output& out) {
    const std::vector<RuleCase> cases = rule_cases(*given.rules);
    given.presenter.present(
        out, [&](Page& page) { show_cases(page, cases); }, [&](JsonWriter& json) { write_cases(json, cases); });
    return kDone;
  };
}

int write_settings(const Inputs& inputs, Output& out) {
  const std::optional<SettingsReport> report = detect_settings(inputs);
  if (!report) {
    notify("found no settings under which the first games are all legal; `pitlog validate` shows where they fail");
    return kRecordsAtFault;
  }
  out.write(settings_as_toml(*report));
  return report->first_fault.empty() ? kDone : kRecordsAtFault;
}

void add_detect(Command& tool, Arguments& given) {
  Command& command =
      tool.command("detect", "Find the rule sets that fit a log, or all the settings that it needs",
                   {"pitlog rules detect games.txt", "pitlog rules detect games.json --format toml > pitlog.toml"});
  command.arguments("FILE", "Logs or folders, or - for standard input", given.paths);
  add_reading_options(command, given.flags);
  command.all.remove_if([](const Option& option) { return option.names == "--rules"; });
  given.presenter.add_option(command, {"text", "json", "markdown", "toml"});
  command.action = [&](Output& out) {
    SettingsFinder settings(given.flags);
    const Inputs inputs = find_inputs(given.paths, settings);
    if (given.presenter.format() == "toml") return write_settings(inputs, out);
    const DetectedRules found = detect_rules(inputs);
    given.presenter.present(
        out, [&](Page& page) { show_detection(page, found.detection, found.other_settings); },
        [&](JsonWriter& json) { write_detection(json, found.detection, found.other_settings); });
    return found.detection.fitting.empty() ? kRecordsAtFault : kDone;
  };
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"rules",
               message("List, explain and detect rule sets"),
               {"pitlog rules list", "pitlog rules show kalah-home:seeds=6"}};
  Arguments given;
  for (const auto add : {add_list, add_show, add_perft, add_cases, add_detect}) add(tool, given);
  return run(tool, argc, argv);
}
