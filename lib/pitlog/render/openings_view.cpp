#include "pitlog/render/openings_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pitlog/render/analysis_view.h"
#include "pitlog/render/board.h"
#include "pitlog/render/tally_view.h"
#include "pitlog/render/web_games.h"
#include "pitlog/rules/phrases.h"
#include "pitlog/solve/solver.h"
#include "pitlog/stats/estimates.h"
#include "pitlog/support/ascii.h"
#include "pitlog/support/counts.h"
#include "pitlog/support/error.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::size_t kLinesShown = 5;

enum class LineOrder { most_played, best_scoring };

std::string text_of(const std::vector<Move>& moves) {
  std::string text;
  for (const Move move : moves) text.append(text.empty() ? "" : " ").append(to_string(move));
  return text;
}

// The opening tree as a table: a row for each move, depth first, with the branches drawn before the move.
class TreeTable {
 public:
  TreeTable(const OpeningsAnswer& answer, const Style& style) : answer_(answer), style_(style) {
    using Column = TableColumn;
    table.columns = {{say("rules"), Column::csv_only},
                     {"line", Column::csv_only},
                     {say("move"), Column::text},
                     {say("side"), answer.depth > 1 ? Column::text : Column::csv_only},
                     {say("games")},
                     {say("share")},
                     {"south", Column::csv_only},
                     {"draws", Column::csv_only},
                     {"north", Column::csv_only},
                     {"unfinished", Column::csv_only},
                     {say("won, drawn, lost"), Column::picture}};
    add_score_columns(table.columns);
    table.columns.insert(table.columns.end(), {{say("margin")}, {say("perfect")}});
    table.columns.push_back(
        {say("rating"), answer.tree[0].total.rated > 0 ? TableColumn::number : TableColumn::picture});
    add_rows(answer.tree[0], "");
  }

  Table table;

 private:
  // `trunk` has the vertical lines of the branches that pass these rows by. The root's own moves have no branch.
  void add_rows(const OpeningNode& node, const std::string& trunk) {
    const bool is_root = line_.empty();
    for (const OpeningRow& row : node.rows) {
      const bool last = &row == &node.rows.back();
      std::string branch;
      std::string trunk_below;
      if (!is_root) {
        branch = trunk + (last ? "└ " : "├ ");
        trunk_below = trunk + (last ? "  " : "│ ");
      }
      line_.push_back(row.move);
      table.rows.push_back(cells_of(node, row, branch));
      if (row.next) add_rows(answer_.tree[*row.next], trunk_below);
      line_.pop_back();
    }
  }

  [[nodiscard]] std::vector<TableCell> cells_of(const OpeningNode& node, const OpeningRow& row,
                                                const std::string& branch) const {
    const Side mover = node.position.mover();
    const Tally& tally = row.tally;
    const std::string line = text_of(line_);
    TableCell move = move_cell(node.position, row.move);
    move.shown.insert(0, branch);
    std::vector<TableCell> cells{
        TableCell::text(rules_),
        {line, line, {}},
        move,
        TableCell::text(say(to_string(mover))),
        TableCell::count(tally.games()),
        TableCell::percent(static_cast<double>(tally.games()) /
                           static_cast<double>(std::max<std::uint64_t>(node.total.games(), 1))),
        TableCell::count(tally.south),
        TableCell::count(tally.draws),
        TableCell::count(tally.north),
        TableCell::count(tally.unfinished),
        result_bar(tally, mover, style_)};
    add_score_cells(cells, tally, mover);
    cells.push_back(TableCell::number(mean_margin(tally, mover), 1, true));
    const std::string perfect = row.perfect ? value_text(node.position.rules().game(), *row.perfect) : "";
    cells.push_back({perfect, perfect.starts_with('+') ? perfect.substr(1) : perfect, {}});
    cells.push_back(rating_cell(tally.mean_rating().value_or(0)));
    return cells;
  }

  const OpeningsAnswer& answer_;
  const Style& style_;
  std::string rules_ = answer_.tree[0].position.rules().name();
  std::vector<Move> line_;
};

std::vector<OpeningLine> top_lines(const OpeningsAnswer& answer, LineOrder order) {
  std::vector<OpeningLine> lines = deepest_lines(answer.tree, answer.depth);
  const auto rank = [&](const OpeningLine& line) {
    if (order == LineOrder::most_played) return static_cast<double>(line.tally.games());
    // By the low end of the interval, so that one lucky game does not come first.
    const auto score = score_estimate(line.tally, answer.tree[0].position.mover());
    return score ? score->low : -1.0;
  };
  std::stable_sort(lines.begin(), lines.end(),
                   [&](const OpeningLine& a, const OpeningLine& b) { return rank(a) > rank(b); });
  lines.resize(std::min(lines.size(), kLinesShown));
  return lines;
}

void show_lines(Page& page, const OpeningsAnswer& answer, LineOrder order) {
  const Side side = answer.tree[0].position.mover();
  const std::string title =
      order == LineOrder::best_scoring ? say("best lines for {0}", side_name(side)) : say("most played lines");
  Table table{{{title, TableColumn::text}, {say("games")}}, {}};
  const std::size_t score_column = table.columns.size();
  add_score_columns(table.columns);
  table.columns[score_column].name = say("{0}'s score", side_name(side));
  for (const OpeningLine& line : top_lines(answer, order)) {
    std::vector<TableCell> row{TableCell::text(written_line(answer.tree[0].position, line.moves)),
                               TableCell::count(line.tally.games())};
    add_score_cells(row, line.tally, side);
    table.rows.push_back(std::move(row));
  }
  page.side_table(table);
}

void write_rows(JsonWriter& json, const std::vector<OpeningNode>& tree, const OpeningNode& node) {
  json.key("moves").begin_array();
  for (const OpeningRow& row : node.rows) {
    json.begin_object().field("move", to_string(row.move));
    if (const std::string written = written_move(node.position, row.move); written != to_string(row.move)) {
      json.field("written", written);
    }
    write_tally(json, row.tally);
    if (row.tally.rated > 0) json.field("rating", row.tally.mean_rating());
    json.field("side", to_string(node.position.mover()));
    write_score(json, row.tally, node.position.mover());
    json.field("margin", mean_margin(row.tally, node.position.mover()));
    write_value(json.key("perfect"), node.position.rules().game(), row.perfect);
    json.field("position", after_move(node.position, row.move).text());
    if (row.next) {
      const OpeningNode& next = tree[*row.next];
      json.field("reached", next.total.games()).field("ended", next.ended.games());
      write_rows(json, tree, next);
    }
    json.end_object();
  }
  json.end_array();
}

void write_lines(JsonWriter& json, const OpeningsAnswer& answer, LineOrder order) {
  json.begin_array();
  for (const OpeningLine& line : top_lines(answer, order)) {
    json.begin_object().field("line", text_of(line.moves));
    write_tally(json, line.tally);
    write_score(json, line.tally, answer.tree[0].position.mover());
    json.end_object();
  }
  json.end_array();
}

std::uint64_t imposed_moves_in(const OpeningsAnswer& answer) {
  std::uint64_t count = 0;
  for (const OpeningNode& node : answer.tree) count += node.imposed;
  return count;
}

void show_answer(Page& page, const OpeningsAnswer& answer) {
  const OpeningNode& root = answer.tree[0];
  const Tally& total = root.total;
  page.heading(answer.title);
  if (root.position != Position(root.position.rules())) page.picture(draw_board(root.position, page.style()));
  const std::string none =
      root.imposed > 0 ? say("No move was chosen in this position") : say("No game reached this position");
  std::string counts = total.games() == 0
                           ? none
                           : say("{0}: South won {1}, North {2}, {3} drawn", count_of(total.games(), nouns::kGames),
                                 with_commas(total.south), with_commas(total.north), with_commas(total.draws));
  if (total.unfinished > 0) counts += say(", {0} unfinished", with_commas(total.unfinished));
  if (root.ended.games() > 0) counts += say("; {0} stopped here", with_commas(root.ended.games()));
  if (!root.rows.empty()) {
    counts +=
        say(". Rows are for {0}", answer.depth > 1 ? say("the side that moves") : side_name(root.position.mover()));
  }
  page.remark(counts + '.');
  page.main_table(TreeTable(answer, page.style()).table);
  if (answer.depth > 1) {
    show_lines(page, answer, LineOrder::most_played);
    show_lines(page, answer, LineOrder::best_scoring);
  }
  if (!answer.examples.empty()) {
    const std::string ids = fmt::to_string(fmt::join(answer.examples, ", "));
    page.remark(total.rated > 0 ? say("The strongest players' games: {0}.", ids)
                                : say("For example, in games {0}.", ids));
  }
  if (const std::uint64_t imposed = imposed_moves_in(answer); imposed > 0) {
    page.remark(say("Left out, as imposed by a match's opening: {0}. --with-imposed counts them.",
                    count_of(imposed, nouns::kPlies)));
  }
  remark_on_repeats(page, answer.repeats);
}

void write_answer(JsonWriter& json, const OpeningsAnswer& answer) {
  const OpeningNode& root = answer.tree[0];
  json.begin_object().field("rules", root.position.rules().name()).field("position", root.position.text());
  write_opening_node(json, answer.tree, root);
  if (answer.before) {
    write_board(json.key("board"), root.position);
    write_board(json.key("board_before"), *answer.before);
  }
  if (answer.depth > 1) {
    write_lines(json.key("most_played"), answer, LineOrder::most_played);
    write_lines(json.key("best_scoring"), answer, LineOrder::best_scoring);
  }
  if (!answer.examples.empty()) json.array("examples", answer.examples);
  if (const std::uint64_t imposed = imposed_moves_in(answer); imposed > 0) json.field("imposed", imposed);
  json.field("many_repeats", answer.repeats >= kManyRepeats).end_object();
}

void write_empty_answer(JsonWriter& json) {
  json.begin_object().key("rules").null().key("position").null();
  write_tally(json, {});
  json.field("ended", 0).key("moves").begin_array().end_array().end_object();
}

}  // namespace

void write_opening_node(JsonWriter& json, const std::vector<OpeningNode>& tree, const OpeningNode& node) {
  write_tally(json, node.total);
  json.field("ended", node.ended.games());
  write_rows(json, tree, node);
}

void show_openings(Page& page, const std::vector<OpeningsAnswer>& answers) {
  if (answers.empty()) page.remark(say("No games."));
  for (const OpeningsAnswer& answer : answers) show_answer(page, answer);
}

void write_openings(JsonWriter& json, const std::vector<OpeningsAnswer>& answers) {
  if (answers.size() > 1) {
    std::vector<std::string> names;
    names.reserve(answers.size());
    for (const OpeningsAnswer& answer : answers) names.push_back(answer.tree[0].position.rules().name());
    throw Error(say("the database holds several rule sets; choose one with --rules: {0}", list_in_words(names)));
  }
  if (answers.empty()) {
    write_empty_answer(json);
  } else {
    write_answer(json, answers[0]);
  }
}

}  // namespace pitlog
