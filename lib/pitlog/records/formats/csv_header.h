// Finds a table's separator and header, and what each column is for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pitlog/records/formats/reader.h"

namespace pitlog {

/// Those from `game` on belong to a table with a ply a row.
enum class Role : std::uint8_t {
  tag,
  field,
  moves,
  boards,
  comments,
  annotations,
  game,
  move,
  ply,
  side,
  board,
  derived
};

/// In pitlog's own table of plies, these and all between the last two follow from the other columns.
constexpr std::string_view kNextMoveColumn = "next_move";
constexpr std::string_view kFirstDerivedColumn = "mover";
constexpr std::string_view kLastDerivedColumn = "final_margin";

/// For each header, whether it is one of those. None is, unless all three are there in that order.
std::vector<bool> find_derived_columns(const std::vector<std::string>& headers);

struct Column {
  std::string header;  ///< as written
  Role role = Role::tag;
  Field field = Field::rules;
  std::string tag;              ///< the name that it has as a tag
  bool may_name_rules = false;  ///< a column "game" has either the games' numbers or their rules
  bool may_be_index = false;    ///< pandas and R number their rows in a first column with no name
};

struct CsvHeader {
  char separator = ',';
  std::size_t size = 0;  ///< bytes up to the first row of games
  std::vector<Column> columns;

  [[nodiscard]] std::optional<std::size_t> column_of(Role role) const;
};

/// A name that has a meaning.
struct KnownName {
  Role role;
  Field field;
  std::size_t rank;  ///< 1 for the role's proper name, and more for looser synonyms
};
std::optional<KnownName> known_name(std::string_view header);

/// Throws Error for a role that `--column` cannot set.
void check_roles(const ColumnNames& names);

/// The name that a column or a key keeps as a tag. One that is named as a field, and is not that field, gains "Text".
std::string tag_name_for(std::string_view header);

/// Columns with these headers, if they make a table with a ply a row.
std::optional<std::vector<Column>> columns_of_plies(const std::vector<std::string>& headers, const ColumnNames& names);

/// Nothing if no row near the top names the columns of a game log. Throws UnreadableLog if one does, but not usably.
std::optional<CsvHeader> find_csv_header(std::string_view head, const ColumnNames& names);

/// What a column with this header holds in a table with a game a row.
Column column_named(std::string_view header);

/// The header under which a tag reads back as that tag: its name, or "tag:" and its name.
std::string header_for_tag(std::string_view name);

}  // namespace pitlog
