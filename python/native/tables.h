// Games and plies as Arrow tables. docs/python.md describes the columns. The first of each is the game's number.
#pragma once

#include <cstdint>

#include "arrow_column.h"
#include "pitlog/records/record.h"

namespace pitlog::python {

ArrowColumn table_of_no_games();
void add_game_row(ArrowColumn& table, const Record& game, std::int64_t number);

ArrowColumn table_of_no_plies();
void add_ply_rows(ArrowColumn& table, const Record& game, std::int64_t number);

}  // namespace pitlog::python
