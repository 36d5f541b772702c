// Guesses for JSON and for tables, from the values of the first object or the first rows.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pitlog/records/detect/guesses.h"
#include "pitlog/records/formats/csv_cells.h"
#include "pitlog/records/formats/json_framing.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/records/formats/lists.h"
#include "pitlog/records/formats/move_words.h"
#include "pitlog/records/formats/movetext.h"

namespace pitlog {
namespace {

constexpr std::size_t kMostOfAKind = 6;

bool is_small_move(Token token) { return !token.is_number() || token.code() <= 2 * Move::kMaxPit + 1; }

bool is_one_move(std::string_view text) {
  const std::optional<RawPly> ply = parse_ply(text);
  return ply && is_small_move(ply->token);
}

bool is_list_of_moves(std::string_view text) {
  RawRecord record;
  read_moves_or_list(text, 0, record);
  return !record.failed() && record.plies.size() > 1 &&
         std::ranges::all_of(record.plies, is_small_move, &RawPly::token);
}

bool is_list_of_boards(std::string_view text) {
  RawRecord record;
  return read_board_list({text, 0}, record);
}

// The headers or paths whose values look like each kind of thing.
struct Sightings {
  // With a game a row.
  std::vector<std::string> moves;
  std::vector<std::string> boards;
  // With a ply a row.
  std::vector<std::string> move;
  std::vector<std::string> board;
  std::vector<std::string> game;

  static void note(std::vector<std::string>& kind, const std::string& name) {
    if (kind.size() < kMostOfAKind && std::ranges::count(kind, name) == 0) kind.push_back(name);
  }

  // A value that each row has once. `is_steady` says that the next row has the same.
  void add(const std::string& name, std::string_view value, bool is_steady) {
    if (is_list_of_boards(value)) {
      note(boards, name);
      return;
    }
    if (is_list_of_moves(value)) note(moves, name);
    if (is_one_move(value)) note(move, name);
    if (looks_like_board(value)) note(board, name);
    if (is_steady && !value.empty()) note(game, name);
  }

  // A value of one item of a list that each row has.
  void add_of_item(const std::string& name, std::string_view value) {
    if (is_one_move(value)) note(moves, name);
    if (looks_like_board(value)) note(boards, name);
  }
};

void add_pairs(std::vector<Layout>& layouts, const Layout& base, const std::string& move_role,
               const std::vector<std::string>& moves, const std::string& board_role,
               const std::vector<std::string>& boards) {
  const auto add = [&](ColumnNames columns, bool ignores_boards) {
    columns.insert(base.columns.begin(), base.columns.end());
    layouts.push_back({base.format, std::move(columns), {}, ignores_boards});
  };
  for (const std::string& move : moves) {
    for (const std::string& board : boards) add({{move_role, move}, {board_role, board}}, false);
    add({{move_role, move}}, !boards.empty());
  }
  for (const std::string& board : boards) add({{board_role, board}}, false);
}

void add_layouts(std::vector<Layout>& layouts, const Layout& base, const Sightings& seen) {
  add_pairs(layouts, base, "moves", seen.moves, "positions", seen.boards);
  if (base.columns.contains("game")) return;
  for (const std::string& game : seen.game) {
    add_pairs(layouts, {base.format, {{"game", game}}, {}}, "move", seen.move, "position", seen.board);
  }
  add_pairs(layouts, base, "move", seen.move, "position", seen.board);
}

void look_into(Sightings& seen, const std::string& path, const Span& value, bool is_steady) {
  constexpr std::ptrdiff_t kMostSteps = 4;
  constexpr std::size_t kLongestTuple = 4;
  if (std::ranges::count(path, '.') + std::ranges::count(path, '[') > kMostSteps) return;
  RawRecord keeper;
  const std::string_view text = plain_value(value, keeper).text;
  const bool is_in_list = contains(path, "[]");
  if (is_in_list) {
    seen.add_of_item(path, text);
  } else {
    seen.add(path, text, is_steady);
  }
  for (const JsonMember& member : members_of(value)) look_into(seen, path + '.' + member.key, member.value, is_steady);

  const std::vector<Span> items =
      value.text.starts_with('[') ? list_items(value).value_or(std::vector<Span>()) : std::vector<Span>();
  if (is_in_list && items.size() <= kLongestTuple) {
    for (std::size_t i = 0; i < items.size(); ++i)
      look_into(seen, path + '[' + std::to_string(i) + ']', items[i], false);
  } else if (!is_in_list && items.size() > 1 && contains("[{", items[1].text.substr(0, 1))) {
    look_into(seen, path + "[]", items[1], false);  // the first item may have no move yet
  }
}

void add_json_layouts(std::vector<Layout>& layouts, std::string_view head, const std::string& list) {
  JsonMemberReader reader(head, list);
  reader.open(head, reader.header_size());
  RawRecord record;
  if (!reader.next(record)) return;
  const std::vector<JsonMember> first = reader.members;
  reader.next(record);
  Sightings seen;
  for (const JsonMember& member : first) {
    const auto next = std::ranges::find(reader.members, member.key, &JsonMember::key);
    look_into(seen, member.key, member.value, next != reader.members.end() && next->value.text == member.value.text);
  }
  Layout base;
  if (!list.empty()) {
    base.columns = {{"game", list}};
    layouts.push_back(base);
  }
  add_layouts(layouts, base, seen);
}

// The paths of the arrays of objects that the first object has outside any array. That object may be cut off.
std::vector<std::string> lists_of_objects(std::string_view head) {
  std::vector<std::string> lists;
  std::vector<std::string> keys;  // the latest one of each open object
  std::size_t arrays = 0;
  for (std::size_t at = skip_blanks(head, 0); at < head.size() && lists.size() < kMostOfAKind; ++at) {
    const char c = head[at];
    if (c == '"') {
      const std::size_t close = std::min(head.find('"', at + 1), head.size());
      if (arrays == 0 && !keys.empty()) keys.back() = head.substr(at + 1, close - at - 1);
      at = close;
    } else if (c == '[') {
      const bool has_objects = head.substr(skip_blanks(head, at + 1)).starts_with('{');
      if (arrays == 0 && has_objects && !keys.empty()) lists.push_back(fmt::format("{}[]", fmt::join(keys, ".")));
      ++arrays;
    } else if (c == ']' && arrays > 0) {
      --arrays;
    } else if (c == '{' && arrays == 0) {
      keys.emplace_back();
    } else if (c == '}' && arrays == 0 && !keys.empty()) {
      keys.pop_back();
    }
    if (keys.empty()) break;
  }
  return lists;
}

// The first rows of the widest table that some separator makes.
std::vector<CsvRow> first_rows(std::string_view head) {
  constexpr int kRowsLookedAt = 12;
  std::vector<CsvRow> widest;
  for (const char separator : {';', '\t', '|', ','}) {
    std::vector<CsvRow> rows;
    CsvRow row;
    std::size_t at = 0;
    for (int looked_at = 0; looked_at < kRowsLookedAt && at < head.size(); ++looked_at) {
      split_row(head, at, separator, row);
      at = row.end;
      // A header has no empty cells, as a title has, and no numbers.
      const auto is_name = [](const Span& cell) { return !cell.text.empty() && !is_digit(cell.text[0]); };
      const bool is_header = !row.cells.empty() && std::all_of(row.cells.begin() + 1, row.cells.end(), is_name);
      if (is_header && rows.size() == 1 && rows[0].cells.size() == 1 && row.cells.size() > 1) rows.clear();
      const bool belongs = rows.empty() ? is_header : row.cells.size() == rows[0].cells.size();
      if (belongs && !row.is_filler()) rows.push_back(row);
    }
    if (rows.size() > 1 && (widest.empty() || rows[0].cells.size() > widest[0].cells.size())) widest = std::move(rows);
  }
  return widest;
}

}  // namespace

std::vector<Layout> guess_json_layouts(std::string_view head) {
  std::vector<Layout> layouts;
  add_json_layouts(layouts, head, "");
  for (const std::string& list : lists_of_objects(head)) {
    try {
      add_json_layouts(layouts, head, list);
    } catch (const NotALog&) {
      // Its key cannot be written in a path.
    }
  }
  return layouts;
}

std::vector<Layout> guess_table_layouts(std::string_view head) {
  std::vector<Layout> layouts;
  const std::vector<CsvRow> rows = first_rows(head);
  if (rows.empty()) return layouts;
  Sightings seen;
  std::string storage;
  for (std::size_t i = 0; i < rows[0].cells.size(); ++i) {
    const bool is_steady = rows.size() > 2 && rows[1].cells[i].text == rows[2].cells[i].text;
    const std::string header(rows[0].cells[i].text);
    seen.add(header, cell_text(head, rows[1].cells[i], storage), is_steady);
  }
  add_layouts(layouts, {}, seen);
  return layouts;
}

}  // namespace pitlog
