// pitlog stats: questions to a database.
#include <algorithm>
#include <functional>
#include <vector>

#include "common/options.h"
#include "pitlog/jobs/questions.h"
#include "pitlog/render/summary_view.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/rules/text.h"
#include "pitlog/store/database.h"

using namespace pitlog;
using namespace pitlog::tools;

namespace {

// What every question has.
struct Asking {
  std::string path;
  Filter filter;
  Presenter presenter;

  Command& add(Command& tool, std::string name, std::string summary, std::vector<std::string> examples,
               const std::function<void(const Connection&, Output&)>& answer) {
    Command& command = tool.command(std::move(name), std::move(summary), std::move(examples));
    command.argument("DB", "The database", path);
    add_rules_option(command, "Games of this rule set", filter.rules);
    add_filters(command, filter);
    command.action = [this, answer](Output& out) {
      answer(Database::open_to_read(path).sql(), out);
      return kDone;
    };
    return command;
  }
};

void write_only_answer(JsonWriter& json, const std::vector<OpeningsAnswer>& answers) {
  if (answers.size() == 1) return write_openings(json, answers[0]);
  std::vector<std::string> names;
  names.reserve(answers.size());
  for (const OpeningsAnswer& answer : answers) names.push_back(answer.tree[0].position.rules().name());
  if (!names.empty())
    throw Error("the database holds several rule sets; choose one with --rules: " + list_in_words(names));
  write_tally(json.begin_object().key("rules").null().key("position").null(), {});
  json.field("ended", 0).key("moves").begin_array().end_array().end_object();
}

void add_openings(Command& tool, Asking& asking, OpeningsQuestion& question) {
  Command& command = asking.add(
      tool, "openings", "What was played in a position, by any order of moves, and how it went",
      {"pitlog stats openings club.db --moves \"3 6\"", "pitlog stats openings club.db --south Ann --depth 3 --top 2"},
      [&](const Connection& sql, Output& out) {
        question.filter = asking.filter;
        const std::string& format = asking.presenter.format();
        const auto answers = ask_openings(sql, question, format != "json" && format != "csv");
        asking.presenter.present(
            out,
            [&](Page& page) {
              if (answers.empty()) page.remark("No games.");
              for (const OpeningsAnswer& answer : answers) show_openings(page, answer);
            },
            [&](JsonWriter& json) { write_only_answer(json, answers); });
      });
  add_position_options(command, question.spec);
  command.number("--depth", "Show a tree of this many plies", 1, 100, question.options.depth);
  command.number("--min-games", "Leave out moves played less often", 1, INT64_MAX, question.options.min_games);
  command.number("--top", "Show only the first moves of each position", 1, INT32_MAX, question.options.top);
  const std::vector<std::string> orders{"games", "score", "margin", "move"};
  command
      .option("--sort", "WORD", "games, score, margin or move. Score allows for the number of games",
              [&question, orders](const std::string& word) {
                question.options.order =
                    static_cast<OpeningOrder>(std::find(orders.begin(), orders.end(), word) - orders.begin());
              })
      .choices = orders;
  command.number("--examples", "Name this many games that reached the position", 0, INT32_MAX, question.examples);
  asking.presenter.add_option(command);
}

void add_summary(Command& tool, Asking& asking) {
  asking.presenter.add_option(asking.add(tool, "summary", "Results, lengths, margins and captures, by rule set",
                                         {"pitlog stats summary club.db"}, [&](const Connection& sql, Output& out) {
                                           const std::vector<Summary> summaries = summarise(sql, asking.filter);
                                           asking.presenter.present(
                                               out, [&](Page& page) { show_summaries(page, summaries); },
                                               [&](JsonWriter& json) { write_summaries(json, summaries); });
                                         }));
}

}  // namespace

int main(int argc, char** argv) {
  Command tool{"stats",
               "Ask a database about its games",
               {"pitlog stats openings club.db", "pitlog stats summary club.db --since 2026"}};
  Asking asking;
  OpeningsQuestion question;
  add_openings(tool, asking, question);
  add_summary(tool, asking);
  return run(tool, argc, argv);
}
