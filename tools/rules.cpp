// pitlog rules: list, explain, count, test and detect rule sets.
#include <optional>
#include <vector>

#include "common/options.h"
#include "pitlog/base/interrupt.h"
#include "pitlog/base/threads.h"
#include "pitlog/jobs/detect.h"
#include "pitlog/render/rules_view.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

// Splits the tree until the parts are small, so that Ctrl-C is heard.
std::uint64_t count_sequences(const Position& position, int depth) {
  throw_if_interrupted();
  if (depth <= 6) return perft(position, depth);
  std::uint64_t nodes = 0;
  for (const Move move : position.legal_moves()) {
    Position next = position;
    next.play(move);
    nodes += count_sequences(next, depth - 1);
  }
  return nodes;
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{
      "rules", "List, explain and detect rule sets", {"pitlog rules list", "pitlog rules show kalah-home:seeds=6"}};
  Presenter presenter;
  std::optional<RuleSet> rules;

  Command& list = tool.command("list", "List the presets and their options", {"pitlog rules list"});
  presenter.add_option(list, {"text", "json", "markdown"});
  list.action = [&](Output& out) {
    presenter.present(out, show_presets, write_presets);
    return kDone;
  };

  Command& show = tool.command("show", "Explain a rule set", {"pitlog rules show kalah-home:seeds=6"});
  show.option("RULES", "", "A preset, and any options", [&](const std::string& text) { rules = RuleSet::parse(text); })
      .required = true;
  presenter.add_option(show, {"text", "json", "markdown"});
  show.action = [&](Output& out) {
    presenter.present(
        out, [&](Page& page) { show_rule_set(page, *rules); }, [&](JsonWriter& json) { write_rule_set(json, *rules); });
    return kDone;
  };

  Command& count = tool.command("perft", "Count the legal move sequences of a given length",
                                {"pitlog rules perft --rules kalah --depth 7"});
  int depth = 0;
  std::string position;
  add_rules_option(count, "The rule set", rules).required = true;
  count.number("--depth", "The number of plies", 0, 1000, depth).required = true;
  count.text("--position", "P", "Count from here", position);
  presenter.add_option(count, {"text", "json"});
  count.action = [&](Output& out) {
    const std::uint64_t nodes =
        count_sequences(position.empty() ? Position(*rules) : Position::set_up(*rules, position), depth);
    presenter.present(
        out, [&](Page& page) { page.remark(fmt::format("{}, depth {}: {}", rules->name(), depth, nodes)); },
        [&](JsonWriter& json) { json.begin_object().field("nodes", nodes).end_object(); });
    return kDone;
  };

  Command& cases =
      tool.command("cases", "Write positions and their outcomes that cover every rule, to test a program against",
                   {"pitlog rules cases --rules kalah --format csv"});
  add_rules_option(cases, "The rule set", rules).required = true;
  presenter.add_option(cases);
  cases.action = [&](Output& out) {
    const std::vector<RuleCase> all = rule_cases(*rules);
    presenter.present(
        out, [&](Page& page) { show_cases(page, all); }, [&](JsonWriter& json) { write_cases(json, all); });
    return kDone;
  };

  Command& detect = tool.command("detect", "Find the rule sets that fit a log", {"pitlog rules detect games.txt"});
  std::vector<std::string> paths;
  Flags flags;
  detect.arguments("FILE", "Logs or folders, or - for standard input", paths);
  add_setting(detect, flags, "notation", "NAME", "How pits are numbered (default: pits)");
  add_reading_options(detect, flags);
  presenter.add_option(detect, {"text", "json", "markdown"});
  detect.action = [&](Output& out) {
    SettingsFinder settings(flags);
    const Detection detection = detect_rules(find_inputs(paths, settings));
    presenter.present(
        out, [&](Page& page) { show_detection(page, detection); },
        [&](JsonWriter& json) { write_detection(json, detection); });
    return detection.fitting.empty() ? kRecordsAtFault : kDone;
  };
  return run(tool, argc, argv);
}
