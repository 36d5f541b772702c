#include "pitlog/records/formats/csv_header.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "pitlog/records/formats/csv_cells.h"
#include "pitlog/records/formats/lines.h"
#include "pitlog/support/messages.h"

namespace pitlog {
namespace {

constexpr std::string_view kTagPrefix = "tag:";
constexpr int kRowsAboveHeader = 50;
constexpr int kColumnsOfSureHeader = 3;  // with this many known names, no other row is tried

struct Meaning {
  Role role;
  Field field;
  std::string_view names;  // the proper name, then synonyms from the closest to the loosest
};

constexpr auto kMeanings = std::to_array<Meaning>({
    {Role::moves, {}, "moves movelist movetext ходы записьпартии запись"},
    {Role::boards, {}, "positions boards позиции"},
    {Role::field, Field::rules, "rules ruleset variant правила"},
    {Role::field, Field::position, "start startposition setup начальнаяпозиция"},
    {Role::field, Field::event, "event tournament событие турнир"},
    {Role::field, Field::round, "round тур раунд"},
    {Role::field, Field::date, "date played datetime дата utcdate"},
    {Role::field, Field::south,
     "south southplayer player1 p1 white firstplayer firstbot bot1 юг игрок1 первыйигрок белые первый"},
    {Role::field, Field::north,
     "north northplayer player2 p2 black secondplayer secondbot bot2 север игрок2 второйигрок черные второй"},
    {Role::field, Field::result, "result результат outcome итог winner победитель"},
    {Role::field, Field::score, "score finalscore счет"},
    {Role::field, Field::termination, "termination окончание"},
    {Role::comments, {}, "comments comment комментарии комментарий"},
    {Role::annotations, {}, "annotations"},
    {Role::game, {}, "game gameid gameno gamenumber партия игра"},
    {Role::move, {}, "move pit ход лунка"},
    {Role::ply, {}, "ply полуход"},
    {Role::side, {}, "side mover сторона"},
    {Role::board, {}, "position позиция board"},
});

std::string simplified(std::string_view header) {
  const std::string folded = fold_case(header);
  std::string simple;
  for (std::string_view rest = folded; !rest.empty();) {
    const std::string_view character = rest.substr(0, first_character(rest).size);
    if (!trim_unicode(character).empty() && !contains("_-.:", character)) simple += character == "ё" ? "е" : character;
    rest.remove_prefix(character.size());
  }
  return simple;
}

// Which of its names a header is: 1 for the proper one, 0 for none.
std::size_t rank_of(const Meaning& meaning, std::string_view simple) {
  const auto names = split(meaning.names, ' ');
  const auto found = std::find(names.begin(), names.end(), simple);
  return found == names.end() ? 0 : static_cast<std::size_t>(found - names.begin()) + 1;
}

std::string_view proper_name(const Meaning& meaning) { return meaning.names.substr(0, meaning.names.find(' ')); }

// In a tournament's table, "board" is where the game was played.
bool may_be_table_number(std::string_view header) { return simplified(header) == "board"; }

// Gives each meaning to the column that names it best. Returns a complaint, if the header is ambiguous.
std::string assign_roles(CsvHeader& header, const ColumnNames& names) {
  std::vector<std::string> simple;
  for (const Column& column : header.columns) simple.push_back(column.header);
  const std::vector<bool> is_derived = find_derived_columns(simple);
  for (std::size_t i = 0; i < simple.size(); ++i) {
    simple[i] = is_derived[i] ? "" : simplified(simple[i]);
    if (is_derived[i]) header.columns[i].role = Role::derived;
  }
  std::string complaint;
  const auto assign = [&](const Meaning& meaning, std::size_t index) {
    header.columns[index].role = meaning.role;
    header.columns[index].field = meaning.field;
    if (std::count(simple.begin(), simple.end(), simple[index]) > 1) {
      complaint = say("two columns are named {0}; rename or remove one", quote(header.columns[index].header));
    }
  };
  for (const Meaning& meaning : kMeanings) {
    const auto named = names.find(std::string(proper_name(meaning)));
    if (named == names.end() || named->second.empty()) continue;
    const auto found = std::find(simple.begin(), simple.end(), simplified(named->second));
    if (found != simple.end()) {
      assign(meaning, static_cast<std::size_t>(found - simple.begin()));
    } else {
      complaint = say("there is no column {0} for --column {1}", quote(named->second), named->first);
    }
  }
  for (const Meaning& meaning : kMeanings) {
    if (names.contains(std::string(proper_name(meaning)))) continue;
    std::size_t best = 0;
    std::size_t best_rank = 0;
    for (std::size_t i = 0; i < simple.size(); ++i) {
      const std::size_t rank = header.columns[i].role == Role::tag ? rank_of(meaning, simple[i]) : 0;
      if (rank != 0 && (best_rank == 0 || rank < best_rank)) {
        best = i;
        best_rank = rank;
      }
    }
    if (best_rank != 0) assign(meaning, best);
  }
  for (Column& column : header.columns) {
    if (!column.header.starts_with(kTagPrefix)) column.tag = tag_name_for(column.tag);
  }
  return complaint;
}

bool has_field(const CsvHeader& header, Field field) {
  return std::any_of(header.columns.begin(), header.columns.end(),
                     [field](const Column& column) { return column.role == Role::field && column.field == field; });
}

// `--column south=` says that the table has no such column.
bool lists_results(const CsvHeader& header, const ColumnNames& names = {}) {
  return (has_field(header, Field::result) || has_field(header, Field::score)) &&
         (has_field(header, Field::south) || names.contains("south")) &&
         (has_field(header, Field::north) || names.contains("north"));
}

bool has_a_ply_a_row(const CsvHeader& header) {
  if (header.column_of(Role::moves)) return false;
  return header.column_of(Role::move) ||
         (header.column_of(Role::game) && header.column_of(Role::board) && !lists_results(header));
}

bool is_log(const CsvHeader& header, const ColumnNames& names) {
  // Many tables have positions of other kinds, so these count only under a name that leaves no doubt.
  const auto boards = header.column_of(Role::boards);
  const bool lists_boards =
      boards && (names.contains("positions") || simplified(header.columns[*boards].header) == "boards");
  return header.column_of(Role::moves) || lists_boards || has_a_ply_a_row(header) || lists_results(header, names);
}

// In a table with a game a row, the columns of a table with a ply a row are only tags.
void settle_layout(CsvHeader& header, const ColumnNames& names) {
  if (has_a_ply_a_row(header)) {
    if (header.column_of(Role::game) || header.column_of(Role::ply) || names.contains("move")) return;
    throw UnreadableLog(
        say("the column 'move' needs a column 'game'; pass --column moves={0} if each row is a whole game, or --column "
            "move={0} if all the rows are one game",
            shell_word(header.columns[*header.column_of(Role::move)].header)));
  }
  const bool has_start = has_field(header, Field::position);
  const bool has_rules = has_field(header, Field::rules) || names.contains("rules");
  for (Column& column : header.columns) {
    if (column.role == Role::board && !has_start && !may_be_table_number(column.header)) {
      column.role = Role::field;
      column.field = Field::position;
    } else if (column.role >= Role::game) {
      column.may_name_rules = column.role == Role::game && !has_rules;
      column.role = Role::tag;
    }
  }
}

bool is_pandas_index(std::string_view header) { return header.starts_with("Unnamed: 0"); }

CsvHeader header_from(std::string_view head, const CsvRow& row, char separator) {
  CsvHeader header{separator, row.end, {}};
  std::string storage;
  for (const Span& cell : row.cells) {
    Column column;
    column.header = cell_text(head, cell, storage);
    column.tag = trim_unicode(column.header);
    if (column.header.starts_with(kTagPrefix)) column.tag = column.header.substr(kTagPrefix.size());
    header.columns.push_back(std::move(column));
  }
  while (!header.columns.empty() && header.columns.back().header.empty()) header.columns.pop_back();
  for (std::size_t i = 0; i < header.columns.size(); ++i) {
    if (header.columns[i].header.empty()) header.columns[i].tag = fmt::format("column {}", i + 1);
    // pandas reads such a column back under that name.
    header.columns[i].may_be_index =
        (i == 0 && header.columns[i].header.empty()) || is_pandas_index(header.columns[i].header);
  }
  return header;
}

// Excel's first line "sep=;" names the separator. A tab there is lost when the line is trimmed.
std::string_view possible_separators(std::string_view head) {
  constexpr std::string_view kKey = "sep=";
  std::string_view first = line_at(head, 0);
  if (first.starts_with('"')) first.remove_prefix(1);
  if (!equals_lower(first.substr(0, kKey.size()), kKey)) return ",;\t|";
  return first.size() > kKey.size() ? first.substr(kKey.size(), 1) : "\t";
}

}  // namespace

std::vector<bool> find_derived_columns(const std::vector<std::string>& headers) {
  // A tag may have taken the name, and then ours has underscores after it and stands further right.
  const auto last_named = [&](std::string_view name) {
    const auto has_name = [name](std::string_view header) {
      return header.substr(0, header.find_last_not_of('_') + 1) == name;
    };
    return std::find_if(headers.rbegin(), headers.rend(), has_name).base() - headers.begin() - 1;
  };
  const std::ptrdiff_t next_move = last_named(kNextMoveColumn);
  const std::ptrdiff_t last = last_named(kLastDerivedColumn);
  const std::ptrdiff_t first = last_named(kFirstDerivedColumn);
  std::vector<bool> is_derived(headers.size());
  if (next_move < 0 || first < next_move || last < first) return is_derived;
  is_derived[next_move] = true;
  std::fill(is_derived.begin() + first, is_derived.begin() + last + 1, true);
  return is_derived;
}

void check_roles(const ColumnNames& names) {
  std::vector<std::string_view> roles;
  roles.reserve(kMeanings.size());
  for (const Meaning& meaning : kMeanings) roles.push_back(proper_name(meaning));
  for (const auto& [role, header] : names) {
    if (std::find(roles.begin(), roles.end(), role) != roles.end()) continue;
    throw Error(say("--column cannot set {0}; use one of {1}", quote(role), fmt::to_string(fmt::join(roles, ", "))));
  }
}

std::optional<KnownName> known_name(std::string_view header) {
  const std::string simple = simplified(header);
  for (const Meaning& meaning : kMeanings) {
    if (const std::size_t rank = rank_of(meaning, simple)) return KnownName{meaning.role, meaning.field, rank};
  }
  return std::nullopt;
}

std::string tag_name_for(std::string_view header) { return std::string(header) + (field_named(header) ? "Text" : ""); }

std::optional<std::vector<Column>> columns_of_plies(const std::vector<std::string>& headers, const ColumnNames& names) {
  CsvHeader header;
  for (const std::string& name : headers) header.columns.push_back({.header = name, .tag = name});
  const bool is_clear = assign_roles(header, names).empty();
  const bool is_grouped = header.column_of(Role::game) || header.column_of(Role::ply) || names.contains("move");
  if (!is_clear || !has_a_ply_a_row(header) || !is_grouped) return std::nullopt;
  return header.columns;
}

std::optional<std::size_t> CsvHeader::column_of(Role role) const {
  const auto found =
      std::find_if(columns.begin(), columns.end(), [role](const Column& each) { return each.role == role; });
  return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

std::optional<CsvHeader> find_csv_header(std::string_view head, const ColumnNames& names) {
  check_roles(names);

  // A title such as "Moves" can pass for a header, so the row that names the most columns wins.
  std::optional<CsvHeader> best;
  std::ptrdiff_t best_count = 0;
  std::string complaint;
  CsvRow row;
  for (const char separator : possible_separators(head)) {
    std::size_t at = 0;
    for (int rows = 0; rows < kRowsAboveHeader && at < head.size() && best_count < kColumnsOfSureHeader; ++rows) {
      split_row(head, at, separator, row);
      at = row.end;
      CsvHeader header = header_from(head, row, separator);
      if (header.columns.size() > 3 * limits::kTags) continue;
      std::string objection = assign_roles(header, names);
      const auto count = std::count_if(header.columns.begin(), header.columns.end(),
                                       [](const Column& column) { return column.role != Role::tag; });
      if (!is_log(header, names) || count <= best_count) continue;
      best = std::move(header);
      best_count = count;
      complaint = std::move(objection);
    }
  }
  if (!complaint.empty()) throw UnreadableLog(complaint);
  if (!best) return best;
  for (const Column& column : best->columns) {
    if (find_invalid_utf8(column.header) == std::string_view::npos) continue;
    throw UnreadableLog(
        say("the header {0} is not in the encoding of the rest; save the file as UTF-8, or pass --encoding",
            quote(column.header)));
  }
  settle_layout(*best, names);
  return best;
}

Column column_named(std::string_view header) {
  Column column;
  column.header = header;
  if (header.starts_with(kTagPrefix)) {
    column.tag = header.substr(kTagPrefix.size());
    return column;
  }
  column.tag = header;
  const std::optional<KnownName> known = known_name(header);
  if (known && known->role == Role::board && !may_be_table_number(header)) {
    column.role = Role::field;
    column.field = Field::position;
  } else if (known && known->role < Role::game) {
    column.role = known->role;
    column.field = known->field;
  }
  return column;
}

std::string header_for_tag(std::string_view name) {
  const bool is_taken = known_name(name) || name == kNextMoveColumn || is_pandas_index(name);
  const bool plain = !is_taken && !name.empty() && trim_unicode(name) == name && !name.starts_with(kTagPrefix);
  return std::string(plain ? "" : kTagPrefix) + std::string(name);
}

}  // namespace pitlog
